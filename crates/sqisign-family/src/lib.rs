//! The SQIsign family of signature schemes. Most users want the `isosign` crate, which re-exports
//! them with the traits.
//!
//! The schemes share their types of keys, signatures and tokens, which differ by a type parameter.
//!
//! ```
//! # #[cfg(all(feature = "round3", feature = "sign"))] {
//! use getrandom::SysRng;
//! use isosign_sqisign_family::round3::Level1;
//! use isosign_traits::{Context, SignatureScheme, SigningScheme};
//!
//! let key = Level1::generate(&mut SysRng)?;
//! let signature = Level1::sign(&key, b"message", Context::EMPTY, &mut SysRng)?;
//! Level1::verify(&Level1::verifying_key(&key), b"message", &signature, Context::EMPTY)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(feature = "round3", feature = "west")),
    allow(unused, reason = "no scheme of dimension 2 is enabled")
)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[macro_use]
mod scheme;
#[cfg(feature = "sign")]
#[macro_use]
mod signing;

mod challenge;
mod encoding;
mod hint;
mod interop;
mod keys;
#[allow(dead_code, reason = "a set of features may leave a prime unused")]
mod primes;
#[rustfmt::skip]
#[allow(dead_code, reason = "as for the primes")]
mod tables;

#[cfg(feature = "apres")]
pub mod apres;
#[cfg(feature = "hd")]
pub mod hd;
#[cfg(feature = "round3")]
pub mod round3;
#[cfg(feature = "west")]
pub mod west;

/// What each scheme's module re-exports.
mod types {
    pub use crate::keys::{PreparedKey, VerifyingKey};
    pub use crate::scheme::{Signature, Verifier};
    #[cfg(feature = "sign")]
    pub use crate::signing::{Signer, SigningKey, Token};
}
