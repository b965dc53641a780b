//! Every scheme against hostile bytes, damaged keys and small stacks.

mod flips;
mod frozen;
mod lengths;
mod pem;
mod prehash;
mod stack;
mod subject;
