//! Key generation and signing. They handle secrets in variable time: only the field arithmetic, the
//! ladders and the isogeny chains under them are constant-time.
//!
//! A key and a commitment are both the end of a *double path* from E0. Its two sides make the
//! curve's 2-power and 3-power torsion known to the quaternions, so that a walk extends an ideal
//! and a response is sampled without any curve arithmetic.

#[macro_use]
mod entry;

mod double_path;
mod e0;
mod handle;
mod key;
mod phases;
mod signer;
#[rustfmt::skip]
pub(super) mod tables;
mod token;

pub use e0::SigningSet;
pub use entry::{ListedSigningScheme, SignDigest};
pub use key::SigningKey;
pub use phases::token_bytes;
pub use signer::Signer;
pub use token::{Token, TokenSize};
