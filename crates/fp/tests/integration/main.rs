//! Field arithmetic against `num-bigint`, on every back end.

mod common;
#[cfg(feature = "alloc")]
mod extension;
mod lanes;
mod run_time_modulus;
mod scalars;
