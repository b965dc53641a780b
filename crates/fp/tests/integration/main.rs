//! Field arithmetic against `num-bigint`, on every back end.

mod common;
mod lanes;
mod scalars;
