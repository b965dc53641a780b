//! Round-3 SQIsign, against outside vectors and hostile input.
#![cfg(all(feature = "round3", feature = "sign"))]

mod common;
mod conformance;
mod known_answers;
mod secret_keys;
mod vectors;
