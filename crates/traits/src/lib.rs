//! The traits that every isosign scheme implements, with their errors and contexts.
//!
//! [`SignatureScheme`] verifies, and [`SigningScheme`] adds key generation and signing.
//! [`OfflineSigningScheme`] splits signing in two. Code written against them serves every scheme:
//!
//! ```
//! use isosign_traits::{Context, MessageVerifier, SignatureScheme, VerifyError};
//!
//! fn check_image<S: SignatureScheme>(key: &[u8], signature: &[u8], image: &[u8]) -> Result<(), VerifyError> {
//!     let key = S::decode_verifying_key(key).map_err(VerifyError::MalformedKey)?;
//!     let signature = S::decode_signature(signature).map_err(VerifyError::MalformedSignature)?;
//!     let prepared = S::prepare(&key)?;
//!     let mut verifier = S::begin_verify(&prepared, &signature, Context::EMPTY)?;
//!     image.chunks(512).for_each(|page| verifier.update(page));
//!     verifier.finish()
//! }
//!
//! // A context is checked once, when it is made.
//! assert!(Context::new(b"firmware").is_ok() && Context::new(&[0; 256]).is_err());
//! ```
//!
//! **Only isosign's own crates implement the traits for schemes**, which may so gain items. Most users
//! want the crate `isosign`, which re-exports all this with the schemes.
#![no_std]
#![forbid(unsafe_code)]

mod context;
mod error;
#[cfg(feature = "text")]
mod fingerprint;
mod info;
#[doc(hidden)]
pub mod interop;
#[cfg(feature = "text")]
#[doc(hidden)]
pub mod key_line;
mod offline;
mod prehash;
mod progress;
mod randomness;
mod scheme;
mod seed;
mod token;
mod wipe;

pub use context::{Context, ContextTooLong};
#[cfg(feature = "text")]
pub use error::KeyLineError;
pub use error::{DecodeError, SignError, VerifyError};
#[cfg(feature = "text")]
pub use fingerprint::{Fingerprint, FingerprintError};
pub use info::{SchemeInfo, Security, Timing};
pub use offline::OfflineSigningScheme;
pub use prehash::{Prehash, PrehashError};
pub use progress::{Observer, Progress};
pub use randomness::Entropy;
#[doc(hidden)]
pub use randomness::{Counted, Hedge, framed_hash};
pub use scheme::{ConvertFrom, MessageSigner, MessageVerifier, SignatureScheme, SigningScheme};
pub use seed::FromSeed;
#[doc(hidden)]
pub use seed::GivenSeed;
#[doc(hidden)]
pub use token::TokenSeal;
#[doc(hidden)]
pub use wipe::then_wipe_stack;
