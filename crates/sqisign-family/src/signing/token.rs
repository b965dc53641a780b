//! Tokens. The body of a stored one is its commitments.

use core::fmt;

use isosign_traits::{DecodeError, SignError, TokenSeal};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{Deuring, Failure, Seed, SigningKey, SigningSizes};
use crate::encoding::{Bytes, Writer};
use crate::keys::VerifyingKey;

pub const TAG_BYTES: usize = TokenSeal::TAG_BYTES;

/// The commitment of one signature in the scheme `S`. It is as secret as the key, cannot be cloned,
/// and is wiped on drop.
pub struct Token<S: SigningSizes> {
    key: VerifyingKey<S::Keys>,
    commitments: S::TokenBytes,
}

impl<S: SigningSizes> Token<S> {
    /// A token with only its first `count` commitments made, each from the next seed.
    pub(crate) fn new(
        key: &SigningKey<S::Keys>,
        count: usize,
        mut seeds: impl FnMut() -> Seed,
    ) -> Result<Self, Failure> {
        let deuring = Deuring::new()?;
        let mut token = Self { key: key.public, commitments: Bytes::ZERO };
        for commitment in token.commitments.as_mut().chunks_mut(S::COMMITMENT_BYTES).take(count) {
            S::commit(&deuring, &seeds(), &mut Writer::new(commitment))?;
        }
        Ok(token)
    }

    /// Moves the token out and wipes where it was, which a plain move would not.
    pub(crate) fn take(&mut self) -> Self {
        let taken = Self { key: self.key, commitments: self.commitments };
        self.commitments.as_mut().zeroize();
        taken
    }

    pub(super) fn commitments(&self) -> impl Iterator<Item = &[u8]> {
        self.commitments.as_ref().chunks(S::COMMITMENT_BYTES)
    }

    pub(crate) fn check_key(&self, key: &SigningKey<S::Keys>) -> Result<(), SignError> {
        if self.key == key.public { Ok(()) } else { Err(SignError::ForeignToken) }
    }

    fn seal(key: &SigningKey<S::Keys>) -> TokenSeal<'_> {
        TokenSeal { scheme: S::INFO.name, secret_key: key.bytes() }
    }

    pub(crate) fn store(&self, key: &SigningKey<S::Keys>, out: &mut [u8]) -> Result<(), SignError> {
        self.check_key(key)?;
        Self::seal(key).store(self.commitments.as_ref(), out);
        Ok(())
    }

    pub(crate) fn load(key: &SigningKey<S::Keys>, stored: &mut [u8]) -> Result<Self, DecodeError> {
        let mut token = Self { key: key.public, commitments: Bytes::ZERO };
        Self::seal(key).load(stored, token.commitments.as_mut())?;
        Ok(token)
    }
}

impl<S: SigningSizes> Drop for Token<S> {
    fn drop(&mut self) {
        self.commitments.as_mut().zeroize();
    }
}

impl<S: SigningSizes> ZeroizeOnDrop for Token<S> {}

impl<S: SigningSizes> fmt::Debug for Token<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("key", &self.key).finish_non_exhaustive()
    }
}
