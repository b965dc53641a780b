//! SQIsignHD (Dartois, Leroux, Robert and Wesolowski, Eurocrypt 2024, in its fast variant) and
//! Π-signHD (Lin, Wang, Zhao and Zhao), with verification in dimension 4.
//!
//! | Type | Scheme | Signature at [`Hd254`] |
//! |---|---|---|
//! | [`Hd254`], [`Hd326`], [`Hd389`], [`Hd519`] | SQIsignHD | 109 bytes |
//! | [`PiSign<Hd254>`], … | Π-signHD, repaired | 109 bytes |
//! | [`Compressed<PiSign<Hd254>>`], … | the same, with a public list | 65 bytes, and 64 in the list |
//!
//! The schemes on one set share their keys. With a token, their signers do no curve arithmetic, and
//! need only a [`Digest`] of the message.
//!
//! ```
//! # #[cfg(feature = "sign")] {
//! # mod isosign { pub use {getrandom::SysRng, isosign_sqisign_family::*, isosign_traits::*}; }
//! use isosign::hd::{Digest, Hd254, PiSign, SignDigest};
//! use isosign::{Context, OfflineSigningScheme, SignatureScheme, SigningScheme, SysRng};
//!
//! type Scheme = PiSign<Hd254>;
//! let key = Scheme::generate(&mut SysRng)?;
//! let public = Scheme::verifying_key(&key);
//! let token = Scheme::presign(&key, &mut SysRng)?;
//!
//! let digest = Digest::new(&public, Context::EMPTY, b"a document");
//! let signature = Scheme::sign_digest(&key, token, &digest)?;
//! Scheme::verify(&public, b"a document", &signature, Context::EMPTY)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Security
//!
//! Neither paper defines bytes, so the hashing, the bases and the formats are our own. They have had
//! no outside review. The papers' primes were sized before the p^(1/3) attack of 2026, and no set
//! claims a NIST level. Signing takes variable time. A valid signature can sometimes be turned into
//! another for the same message.

mod degree;
mod digest;
mod keys;
mod list;
pub(crate) mod params;
mod protocol;
mod sets;
#[cfg(feature = "sign")]
mod sign;
mod signature;
mod torsion;
mod verify;

pub use digest::{Digest, Hasher};
pub use keys::PreparedKey;
pub use list::ListedScheme;
#[cfg(feature = "insecure-paper-challenge")]
pub use params::InsecurePaperChallenge;
pub use params::{Compressed, PiSign};
pub use protocol::{Verifier, VerifyDigest};
pub use sets::*;
#[cfg(feature = "sign")]
pub use sign::{ListedSigningScheme, SignDigest};

pub use crate::scheme::{Signature, VerifyingKey};
#[cfg(feature = "sign")]
pub use crate::signing::{Signer, SigningKey, Token};
