//! SQIsign as submitted to the third round of NIST's call for additional signatures (v3.0): the
//! scheme of SQIsign2D-West, at today's sizes.
//!
//! | | public key | signature | secret key | p |
//! |---|--:|--:|--:|---|
//! | [`Level1`] | 83 | 200 | 270 | 3·2³²⁴ − 1 |
//! | [`Level3`] | 129 | 306 | 417 | 27·2⁵⁰⁰ − 1 |
//! | [`Level5`] | 169 | 406 | 549 | 17·2⁶⁶⁴ − 1 |
//!
//! The scheme is not a standard, and this code is not audited. Key generation, key import and
//! signing take variable time. Signatures are malleable: anyone can turn one into another for the
//! same message, so never use their bytes as an identifier.

mod basis;
mod encoding;
mod interop;
mod params;
#[cfg(feature = "sign")]
mod sign;
#[rustfmt::skip]
mod tables;
mod verify;

pub use encoding::{Signature, VerifyingKey};
pub use params::{Level, Level1, Level3, Level5};
#[cfg(feature = "sign")]
pub use sign::{Signer, SigningKey, SigningLevel};
pub use verify::{PreparedKey, Verifier};
