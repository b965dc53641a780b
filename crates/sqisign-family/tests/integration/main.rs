//! The schemes, against outside vectors, hostile input and one conformance suite.
#![cfg(all(feature = "round3", feature = "west", feature = "sign"))]

#[macro_use]
mod common;

mod conformance;
mod known_answers;
mod round3;
mod separation;
mod stack;
mod tokens;
mod vectors;
mod west;
