//! What the signers share. They handle secrets in variable time: only the field and curve
//! arithmetic under them is constant-time.
//!
//! Every signature goes through a token, which is an encoded commitment. So one path serves
//! ordinary, streaming and offline signing.

#[macro_use]
mod entry;
#[macro_use]
mod token_type;

mod commitment;
mod deuring;
mod key;
mod response;
mod signer;
#[cfg(feature = "round3")]
mod stages;
mod streams;
#[cfg(all(test, feature = "round3", feature = "west"))]
mod tests;
mod token;

pub(crate) use commitment::{Commitment, Evaluated, commit_uniformly};
#[cfg(any(feature = "hd", all(feature = "apres", feature = "alloc")))]
pub(crate) use deuring::change_of_basis_in;
pub(crate) use deuring::{
    Deuring, Failure, Ideal, Int, Isogeny, Matrix, Quaternion, apply_matrix, change_of_basis,
    in_model, integer, matrix, scalar, scalars,
};
#[allow(unused_imports, reason = "some schemes need no bound of their own")]
pub(crate) use entry::{StackBound, then_wipe_stack};
#[cfg(feature = "west")]
pub(crate) use key::Secret;
pub use key::{SecretKeys, SigningKey};
pub(crate) use response::{ToChallenge, complete_square, hinted};
pub use signer::{Signer, Signing, SigningSizes};
#[cfg(feature = "round3")]
pub use stages::Stages;
pub(crate) use streams::{Domain, Seed, Stream};
pub use token::Token;
