//! Tokens. A stored one is its commitment, then a tag under the secret key.

use core::fmt;

use isosign_traits::{Context, DecodeError, Entropy, Hedge, SignError, SignatureScheme, TokenSeal};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::commitment::{COMMITMENT_BYTES, Commitment};
use super::{Route, SigningKey, with_retries};
use crate::apres::VerifyingKey;
use crate::apres::scheme::Form;
use crate::encoding::Bytes;
use crate::signing::TAG_BYTES;

pub const TOKEN_BYTES: usize = COMMITMENT_BYTES + TAG_BYTES;

/// A form that can sign. Users cannot name this trait.
pub trait SigningForm: Form<Set: Route> + SignatureScheme {}

impl<S: Form<Set: Route> + SignatureScheme> SigningForm for S {}

/// The commitment of one signature in the scheme `S`. It is as secret as the key, cannot be cloned,
/// and is wiped on drop.
pub struct Token<S: SigningForm> {
    key: VerifyingKey<S::Set>,
    pub(super) commitment: [u8; COMMITMENT_BYTES],
}

impl<S: SigningForm> Token<S> {
    /// `message` is `None` for a signer that must commit before it sees the message.
    pub(super) fn new(
        key: &SigningKey<S::Set>,
        context: Context<'_>,
        message: Option<&[u8]>,
        rng: &mut dyn Entropy,
    ) -> Result<Self, SignError> {
        let mut hedge = Hedge::new(S::INFO.name, &key.bytes, context, message, rng)?;
        Ok(with_retries(|| {
            let mut token = Self { key: key.public, commitment: Bytes::ZERO };
            Commitment::<S::Set>::draw(&hedge.next_seed(), &mut token.commitment).map(|()| token)
        })?)
    }

    /// Moves the token out and wipes where it was, which a plain move would not.
    pub(super) fn take(&mut self) -> Self {
        let taken = Self { ..*self };
        self.commitment.zeroize();
        taken
    }

    pub(super) fn check_key(&self, key: &SigningKey<S::Set>) -> Result<(), SignError> {
        (self.key == key.public).then_some(()).ok_or(SignError::ForeignToken)
    }

    fn seal(key: &SigningKey<S::Set>) -> TokenSeal<'_> {
        TokenSeal { scheme: S::INFO.name, secret_key: &key.bytes }
    }

    pub(super) fn store(&self, key: &SigningKey<S::Set>, out: &mut [u8]) -> Result<(), SignError> {
        self.check_key(key).map(|()| Self::seal(key).store(&self.commitment, out))
    }

    pub(super) fn load(key: &SigningKey<S::Set>, stored: &mut [u8]) -> Result<Self, DecodeError> {
        let mut token = Self { key: key.public, commitment: Bytes::ZERO };
        Self::seal(key).load(stored, &mut token.commitment).map(|()| token)
    }
}

impl<S: SigningForm> Drop for Token<S> {
    fn drop(&mut self) {
        self.commitment.zeroize();
    }
}

impl<S: SigningForm> ZeroizeOnDrop for Token<S> {}

impl<S: SigningForm> fmt::Debug for Token<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("key", &self.key).finish_non_exhaustive()
    }
}
