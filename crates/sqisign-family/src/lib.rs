//! The SQIsign family of signature schemes. Most users want the `isosign` crate, which re-exports
//! them with the traits.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "round3")]
pub mod round3;

#[cfg(all(feature = "sign", feature = "round3"))]
mod deuring;
