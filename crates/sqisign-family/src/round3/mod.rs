//! SQIsign as submitted to the third round of NIST's call for additional signatures (v3.0): the
//! scheme of SQIsign2D-West, at today's sizes.
//!
//! | | public key | signature | [`Compressed`] | secret key | p | signer's stack |
//! |---|--:|--:|--:|--:|---|--:|
//! | [`Level1`] | 83 | 200 | 174 | 270 | 3·2³²⁴ − 1 | 192 KiB |
//! | [`Level3`] | 129 | 306 | 266 | 417 | 27·2⁵⁰⁰ − 1 | 320 KiB |
//! | [`Level5`] | 169 | 406 | 352 | 549 | 17·2⁶⁶⁴ − 1 | 384 KiB |
//!
//! The scheme is not a standard, and this code is not audited. Key generation, key import and
//! signing take variable time. Signatures are malleable: anyone can turn one into another for the
//! same message, so never use their bytes as an identifier.

mod basis;
mod compressed;
mod params;
#[cfg(feature = "sign")]
mod sign;
mod verify;

pub use params::{Compressed, Level1, Level3, Level5};
#[cfg(feature = "sign")]
pub use sign::KnownAnswers;

#[cfg(feature = "sign")]
#[doc(hidden)]
pub use crate::signing::Stages;
pub use crate::types::*;
