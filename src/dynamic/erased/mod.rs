//! The traits of the schemes, as trait objects.
//!
//! Their methods are compiled once for each scheme in every user's build, so they only forward. All
//! logic belongs to the public types, which are not generic.

#[cfg(all(feature = "sign", feature = "alloc"))]
mod signing;
#[cfg(feature = "alloc")]
mod verifying;

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::panic::RefUnwindSafe;

#[cfg(all(feature = "sign", feature = "alloc"))]
pub use signing::*;
#[cfg(feature = "alloc")]
pub use verifying::*;

use crate::{Context, DecodeError, VerifyError};

/// What a scheme does without a decoded key.
pub trait Operations: Sync + RefUnwindSafe {
    fn check_key(&self, bytes: &[u8]) -> Result<(), DecodeError>;

    fn verify(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
        list: &[u8],
        context: Context<'_>,
    ) -> Result<(), VerifyError>;

    #[cfg(feature = "alloc")]
    fn prepare(&self, bytes: &[u8]) -> Result<Box<dyn PublicKey>, VerifyError>;

    #[cfg(feature = "alloc")]
    fn decode_signature(&self, bytes: &[u8]) -> Result<Box<dyn Signature>, DecodeError>;

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn signing(&self) -> &dyn SigningOperations;
}
