//! Every scheme by name, behind other crates' traits, and against hostile bytes, damaged keys and small stacks.

mod dynamic;
mod ecosystem;
mod flips;
mod frozen;
mod lengths;
mod pem;
mod prehash;
mod stack;
mod subject;
