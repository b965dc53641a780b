//! Tokens: made once, bound to a key, stored under its seal, and spent once.

use isosign_traits::{SignError, SignatureScheme};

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

token_type!(S: TokenSize, SigningKey<S::Set>, VerifyingKey<S::Set>, S::TokenBytes);

impl<S: TokenSize> Token<S> {
    pub(crate) fn new(key: &SigningKey<S::Set>, seed: &Seed) -> Result<Self, Failure> {
        let mut token = Self::blank(key);
        commit(&key.public, S::MODE, S::LISTED, seed, &mut Writer::new(token.body.as_mut()))?;
        Ok(token)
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
}
