//! The types that all schemes of the SQIsign family share, and the bounds for generic code on them.
//! Each scheme's module re-exports the types.
//!
//! Code that should serve CSI-FiSh too takes `S: SignatureScheme` and its associated types instead.
//!
//! ```
//! # mod isosign { pub use isosign_sqisign_family::*; }
//! use isosign::family::{Signature, Variant, VerifyingKey};
//!
//! struct Release<S: Variant> {
//!     signer: VerifyingKey<S::KeyOwner>,
//!     signature: Signature<S>,
//! }
//! ```

pub use crate::scheme::{Signature, Variant, VerifyingKey};
#[cfg(feature = "sign")]
pub use crate::signing::{Signer, SigningKey, SigningVariant, Token};

/// A parameter set of SQIsignHD, such as [`Hd254`](crate::hd::Hd254). Only this crate implements it.
#[cfg(feature = "hd")]
pub trait HdSet: crate::hd::params::Set {}

#[cfg(feature = "hd")]
impl<H: crate::hd::params::Set> HdSet for H {}

/// A prime of AprèsSQI, such as [`P7`](crate::apres::P7). Only this crate implements it.
#[cfg(feature = "apres")]
pub trait ApresSet: crate::apres::params::Params {}

#[cfg(feature = "apres")]
impl<A: crate::apres::params::Params> ApresSet for A {}
