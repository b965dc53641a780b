//! Isogeny-based post-quantum signatures behind one trait, with a `no_std` verifier.
//!
//! ```
//! # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
//! use isosign::round3::Level1;
//! use isosign::{Context, SignatureScheme, SigningScheme, SysRng, VerifyError};
//!
//! let key = Level1::generate(&mut SysRng)?;
//! let context = Context::new(b"firmware")?;
//! let signature = Level1::sign(&key, b"release 1.0", context, &mut SysRng)?;
//! assert_eq!(signature.as_ref().len(), 200);
//!
//! let public = Level1::verifying_key(&key);
//! Level1::verify(&public, b"release 1.0", &signature, context)?;
//! assert_eq!(Level1::verify(&public, b"release 6.6", &signature, context), Err(VerifyError::Mismatch));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A parameter set is a type. [`SignatureScheme`] decodes, prepares keys and verifies, and
//! [`SigningScheme`] makes keys and signs. Both can take a message in pieces.
//! [`OfflineSigningScheme`] commits ahead of time, and [`ConvertFrom`] compresses. The fastest
//! [`Backend`] is picked at run time.
//!
//! # Features
//!
//! All are on by default, and none needs `std` or an allocator.
//!
//! | Feature | Gives |
//! |---|---|
//! | `sqisign-r3` | NIST round-3 SQIsign, in `round3` |
//! | `sqisign2d-west` | SQIsign2D-West at the paper's primes, and its heuristic variant, in `west` |
//! | `sign` | key generation and signing |
//! | `getrandom` | the operating system's random generator, `SysRng` |
//!
//! # Security
//!
//! SQIsign is not a standard, and nothing here is audited. Key generation, key import and signing
//! take variable time. Signatures are malleable, so never use their bytes as an identifier.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;
pub use isosign_fp::{Backend, UnavailableBackend};
#[cfg(feature = "sqisign-r3")]
pub use isosign_sqisign_family::round3;
#[cfg(feature = "sqisign2d-west")]
pub use isosign_sqisign_family::west;
pub use isosign_traits::{
    Context, ContextTooLong, ConvertFrom, DecodeError, Entropy, MessageSigner, MessageVerifier,
    Observer, OfflineSigningScheme, Progress, SchemeInfo, Security, SignError, SignatureScheme,
    SigningScheme, VerifyError,
};
pub use {rand_core, signature};

#[cfg(all(doctest, feature = "sqisign-r3", feature = "sign", feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
