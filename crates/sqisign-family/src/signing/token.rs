//! Tokens: commitments that are bound to a key, stored under its seal, and spent once.

use core::fmt;

use isosign_fp::secrecy::public;
use isosign_traits::{Context, DecodeError, Entropy, Hedge, SignError, TokenSeal};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{Seeds, Signing, SigningKey, SigningVariant, with_retries};
use crate::encoding::Bytes;
use crate::scheme::{Signature, VerifyingKey};

pub type KeyOf<S> = SigningKey<<S as SigningVariant>::SecretKeyOwner>;

/// The commitment of one signature in the scheme `S`. It is as secret as the key, cannot be cloned,
/// and is wiped on drop.
pub struct Token<S: SigningVariant> {
    key: VerifyingKey<S::SecretKeyOwner>,
    pub(crate) commitments: S::TokenBytes,
}

impl<S: SigningVariant> Token<S> {
    pub(super) fn blank(key: &KeyOf<S>) -> Self {
        Self { key: key.public, commitments: Bytes::ZERO }
    }

    /// A token with only its first `count` commitments made, each from the next seed.
    #[inline(never)]
    pub(super) fn new(key: &KeyOf<S>, count: usize, seeds: Seeds<'_>) -> Result<Self, SignError> {
        let mut token = Self::blank(key);
        for out in token.commitments.as_mut().chunks_mut(S::Protocol::COMMITMENT_BYTES).take(count)
        {
            S::Protocol::commit(key, &seeds(), out)?;
        }
        Ok(token)
    }

    /// A whole token, for a message that is not known yet. It is hedged with all else that is known.
    #[inline(never)]
    pub(crate) fn ahead(
        key: &KeyOf<S>,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Self, SignError> {
        let mut hedge = Hedge::new(S::INFO.name, key.bytes(), context, None, rng)?;
        with_retries(|| Self::new(key, S::Protocol::COMMITMENTS, &mut || hedge.next_seed()))
    }

    /// Moves the token out and wipes where it was, which a plain move would not.
    pub(crate) fn take(&mut self) -> Self {
        let taken = Self { ..*self };
        self.commitments.as_mut().zeroize();
        taken
    }

    pub(crate) fn check_key(&self, key: &KeyOf<S>) -> Result<(), SignError> {
        (self.key == key.public).then_some(()).ok_or(SignError::ForeignToken)
    }

    /// The signature that `respond` writes, given the commitments. It holds its entry of the list.
    pub(crate) fn answer(
        &self,
        respond: impl FnOnce(&[u8], &mut [u8]) -> Result<(), SignError>,
    ) -> Result<Signature<S>, SignError> {
        let commitments = self.commitments.as_ref();
        let signature = Signature::written(|out| respond(commitments, out))?;
        let entry = Bytes::exact(&commitments[..S::INFO.list_entry_bytes]).ok();
        Ok(Signature { entry, ..signature })
    }

    fn seal<'a>(key: &'a KeyOf<S>, label: &'a [u8]) -> TokenSeal<'a> {
        TokenSeal { label, scheme: S::INFO.name, secret_key: key.bytes() }
    }

    pub(crate) fn store(&self, key: &KeyOf<S>, out: &mut [u8]) -> Result<(), SignError> {
        let seal = Self::seal(key, S::Protocol::TOKEN_LABEL);
        self.check_key(key).map(|()| seal.store(self.commitments.as_ref(), out))
    }

    /// Which label a token has is public.
    pub(crate) fn load(key: &KeyOf<S>, stored: &mut [u8]) -> Result<Self, DecodeError> {
        let (mut token, label) = (Self::blank(key), S::Protocol::TOKEN_LABEL);
        let body = token.commitments.as_mut();
        match Self::seal(key, label).load(stored, body, public) {
            Err(DecodeError::ForeignToken) if label != TokenSeal::FIRST_LABEL => {
                Self::seal(key, TokenSeal::FIRST_LABEL).load(stored, body, public)?;
                body.chunks_mut(S::Protocol::COMMITMENT_BYTES)
                    .try_for_each(S::Protocol::upgrade)?;
            }
            outcome => outcome?,
        }
        Ok(token)
    }
}

impl<S: SigningVariant> Drop for Token<S> {
    #[inline(never)]
    fn drop(&mut self) {
        self.commitments.as_mut().zeroize();
    }
}

impl<S: SigningVariant> ZeroizeOnDrop for Token<S> {}

impl<S: SigningVariant> fmt::Debug for Token<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("key", &self.key).finish_non_exhaustive()
    }
}
