//! Tokens: made once, bound to a key, stored under its seal, and spent once.

use core::fmt;

use isosign_traits::{DecodeError, SignError, SignatureScheme, TokenSeal};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::SigningKey;
use super::e0::SigningSet;
use super::phases::{commit, respond};
use crate::encoding::{Bytes, Reader, Writer};
use crate::hd::params::{Set, Variant};
use crate::hd::{Digest, Signature, VerifyingKey};
use crate::signing::{Failure, Seed};

/// A scheme whose token has a size. Users cannot name this trait.
pub trait TokenSize: Variant<Set: SigningSet> + SignatureScheme {
    type TokenBytes: Bytes;
}

/// The commitment of one signature in the scheme `S`. It is as secret as the key, cannot be cloned,
/// and is wiped on drop.
pub struct Token<S: TokenSize> {
    key: VerifyingKey<S::Set>,
    body: S::TokenBytes,
}

impl<S: TokenSize> Token<S> {
    pub(crate) fn new(key: &SigningKey<S::Set>, seed: &Seed) -> Result<Self, Failure> {
        let mut token = Self { key: key.public, body: Bytes::ZERO };
        commit(&key.public, S::MODE, S::LISTED, seed, &mut Writer::new(token.body.as_mut()))?;
        Ok(token)
    }

    /// Moves the token out and wipes where it was, which a plain move would not.
    pub(crate) fn take(&mut self) -> Self {
        let taken = Self { key: self.key, body: self.body };
        self.body.as_mut().zeroize();
        taken
    }

    pub(crate) fn check_key(&self, key: &SigningKey<S::Set>) -> Result<(), SignError> {
        if self.key == key.public { Ok(()) } else { Err(SignError::ForeignToken) }
    }

    /// Sets the index, and returns the entry. For the compressed form only.
    pub(crate) fn publish(&mut self, index: u32) -> &[u8] {
        let (entry, listing) = self.body.as_mut().split_at_mut(S::Set::CURVE_BYTES);
        listing[..size_of::<u32>()].copy_from_slice(&index.to_le_bytes());
        entry
    }

    pub(crate) fn spend(
        self,
        key: &SigningKey<S::Set>,
        digest: &Digest,
    ) -> Result<Signature<S>, SignError> {
        self.check_key(key)?;
        let body = self.body.as_ref();
        let (commitment, response) =
            respond(key, S::MODE, S::LISTED, &mut Reader::new(body), digest)?;
        let entry = Bytes::exact(&body[..S::Set::CURVE_BYTES]).ok().filter(|_| S::LISTED);
        Ok(Signature { entry, ..Signature::new(&commitment, &response) })
    }

    fn seal(key: &SigningKey<S::Set>) -> TokenSeal<'_> {
        TokenSeal { scheme: S::INFO.name, secret_key: key.bytes() }
    }

    pub(crate) fn store(&self, key: &SigningKey<S::Set>, out: &mut [u8]) -> Result<(), SignError> {
        self.check_key(key)?;
        Self::seal(key).store(self.body.as_ref(), out);
        Ok(())
    }

    pub(crate) fn load(key: &SigningKey<S::Set>, stored: &mut [u8]) -> Result<Self, DecodeError> {
        let mut token = Self { key: key.public, body: Bytes::ZERO };
        Self::seal(key).load(stored, token.body.as_mut())?;
        Ok(token)
    }
}

impl<S: TokenSize> Drop for Token<S> {
    fn drop(&mut self) {
        self.body.as_mut().zeroize();
    }
}

impl<S: TokenSize> ZeroizeOnDrop for Token<S> {}

impl<S: TokenSize> fmt::Debug for Token<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("key", &self.key).finish_non_exhaustive()
    }
}
