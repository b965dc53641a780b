//! The tests of the public API, in one binary.

mod action;
mod base_curve;
mod common;
mod conformance;
mod generation;
mod stack;
mod tokens;
mod vectors;
