//! The Fiat–Shamir transform, on a message that may come in pieces.

use core::{fmt, mem};

use isosign_traits::{Context, SignError};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use super::SigningKey;
use super::params::SigningParams;
use super::protocol::Commitment;
use super::streams::Seed;
use crate::round3::Signature;
use crate::round3::params::MAX_CHALLENGE_BYTES;
use crate::round3::verify::challenge_hash;

/// A signature that awaits its message. Its commitment is secret, and is wiped on drop.
pub struct Signer<'a, L: SigningParams> {
    key: &'a SigningKey<L>,
    commitment: Commitment<L>,
    hash: Shake256,
}

impl<'a, L: SigningParams> Signer<'a, L> {
    pub(super) fn new(
        key: &'a SigningKey<L>,
        context: Context<'_>,
        seed: &Seed,
    ) -> Result<Self, SignError> {
        let commitment = Commitment::new(seed)?;
        Ok(Self {
            key,
            hash: challenge_hash(key.as_ref(), commitment.curve(), context),
            commitment,
        })
    }

    pub(super) fn absorb(&mut self, piece: &[u8]) {
        self.hash.update(piece);
    }

    /// To be called once. It borrows, since a move would leave an unwiped copy behind.
    pub(super) fn respond(&mut self) -> Result<Signature<L>, SignError> {
        let challenge = &mut [0; MAX_CHALLENGE_BYTES][..L::CHALLENGE_BYTES];
        mem::take(&mut self.hash).finalize_xof_into(challenge);
        Ok(self.commitment.respond(self.key, challenge)?)
    }

    pub(super) fn sign(
        key: &'a SigningKey<L>,
        message: &[u8],
        context: Context<'_>,
        seed: &Seed,
    ) -> Result<Signature<L>, SignError> {
        let mut signer = Self::new(key, context, seed)?;
        signer.absorb(message);
        signer.respond()
    }
}

impl<L: SigningParams> fmt::Debug for Signer<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("key", self.key).finish_non_exhaustive()
    }
}
