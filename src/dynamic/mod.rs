//! A scheme that is chosen at run time, by its name. It offers all that the traits do.
//!
//! ```
//! # #[cfg(all(feature = "sqisign-hd", feature = "sign", feature = "alloc", feature = "getrandom"))] {
//! use isosign::dynamic::Scheme;
//! use isosign::{Context, SysRng};
//!
//! let scheme = Scheme::from_name("sqisign-hd254").ok_or("no such scheme")?;
//! let key = scheme.generate(&mut SysRng)?;
//! let signature = key.sign(b"release 1.0", Context::EMPTY, &mut SysRng)?;
//! scheme.verify(&key.verifying_key(), b"release 1.0", signature.as_ref(), Context::EMPTY)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Type | Features | Serves to |
//! |---|---|---|
//! | [`Scheme`] | none | find a scheme, and verify bare bytes |
//! | `PreparedKey`, `Signature` | `alloc` | verify messages in pieces, hashes and batches, and convert between forms |
//! | `SigningKey`, `Token` | `sign` and `alloc` | make keys and sign, at once or in two phases |
//!
//! Keys, signatures and tokens own their contents. A `Verifier`, `Signer` or `Converter` borrows
//! from them while it awaits its message. All these types are `Send` and `Sync`.
//!
//! A name that comes with a signature is the sender's choice: compare it with the schemes that you
//! trust. This module links every scheme whose feature is on.
#![cfg_attr(
    not(all(feature = "sqisign-hd", feature = "apres-sqi")),
    allow(dead_code, reason = "the schemes that need these items may be disabled")
)]

#[cfg(feature = "alloc")]
mod convert;
#[cfg(feature = "csi-fish")]
mod csi_fish;
mod erased;
#[cfg(any(
    feature = "sqisign-r3",
    feature = "sqisign2d-west",
    feature = "sqisign-hd",
    feature = "sqisign-rigorous",
    feature = "apres-sqi"
))]
mod family;
#[cfg(feature = "pem")]
mod key_line;
mod scheme;
#[cfg(all(feature = "sign", feature = "alloc"))]
mod seed;
#[cfg(feature = "alloc")]
mod signature;
#[cfg(all(feature = "sign", feature = "alloc"))]
mod signing;
mod table;
#[cfg(feature = "alloc")]
mod verifying;

pub use scheme::Scheme;
#[cfg(feature = "pem")]
pub(crate) use table::key_schemes;
#[cfg(feature = "alloc")]
pub use {
    self::signature::Signature,
    convert::{ConvertError, Converter},
    verifying::{PreparedKey, Verifier},
};
#[cfg(all(feature = "sign", feature = "alloc"))]
pub use {
    seed::SeedError,
    signing::{Signer, SigningKey, Token},
};
