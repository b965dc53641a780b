//! CSI-FiSh, the signature scheme of Beullens, Kleinjung and Vercauteren, and the class group
//! action of CSIDH-512 on which it rests.
//!
//! | To | Use |
//! |---|---|
//! | name a parameter set at compile time | [`Simple`] or [`Merkle`], with the traits of `isosign-traits` |
//! | choose one at run time | a [`ParameterSet`], with the methods of the keys |
//! | build another protocol | [`Curve`] and [`Exponent`] |
//!
//! ```
//! # #[cfg(feature = "sign")] {
//! # mod isosign { pub use {getrandom::SysRng, isosign_traits::*}; pub mod csi_fish { pub use isosign_csi_fish::*; } }
//! use isosign::csi_fish::Simple;
//! use isosign::{Context, SignatureScheme, SigningScheme, SysRng};
//!
//! let key = Simple::<4>::generate(&mut SysRng)?;
//! let signature = Simple::<4>::sign(&key, b"release 1.0", Context::EMPTY, &mut SysRng)?;
//! Simple::<4>::verify(&Simple::<4>::verifying_key(&key), b"release 1.0", &signature, Context::EMPTY)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Security
//!
//! CSIDH-512 gives about 128 bits against classical attacks. **Its quantum security is disputed**,
//! and no NIST level is claimed. The formats are this library's own, and nothing is audited.
//!
//! **The action takes variable time.** Key generation leaks about the secrets, and signing about
//! the nonces, each of which gives a secret together with its response. Only the arithmetic of
//! [`Exponent`]s is constant-time.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod action;
mod curve;
mod exponent;
mod hash;
mod interop;
mod lattice;
#[cfg(feature = "alloc")]
mod owned;
mod params;
#[cfg(feature = "sign")]
mod sign;
mod signature;
mod tree;
mod typed;
mod verify;
mod work;

pub use self::signature::Signature;
pub use curve::{Curve, CurveError};
pub use exponent::Exponent;
#[doc(hidden)]
pub use lattice::{short_vector, short_vector_in_beam};
#[cfg(feature = "alloc")]
pub use owned::OwnedVerifyingKey;
pub use params::ParameterSet;
#[cfg(feature = "sign")]
pub use sign::{KeyGeneration, Signer, SigningKey, Token};
pub use typed::{CsiFish, Merkle, Simple, Typed};
pub use verify::{PreparedKey, Verifier, VerifyingKey};
