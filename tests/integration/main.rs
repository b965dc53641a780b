//! Every scheme by name, behind other crates' traits, and against hostile bytes, damaged keys and small stacks.

mod base_curve;
mod dynamic;
mod ecosystem;
mod flips;
mod floats;
mod frozen;
mod lengths;
mod pem;
mod prehash;
mod stack;
mod subject;
mod text;
