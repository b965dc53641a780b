//! Tokens. A stored one is its commitment, then a tag under the secret key.

use isosign_traits::{Context, Entropy, Hedge, SignError, SignatureScheme, TokenSeal};

use super::commitment::{COMMITMENT_BYTES, Commitment};
use super::{Route, SigningKey, with_retries};
use crate::apres::VerifyingKey;
use crate::apres::scheme::Form;

pub const TOKEN_BYTES: usize = COMMITMENT_BYTES + TokenSeal::TAG_BYTES;

/// A form that can sign. Users cannot name this trait.
pub trait SigningForm: Form<Set: Route> + SignatureScheme {}

impl<S: Form<Set: Route> + SignatureScheme> SigningForm for S {}

token_type!(S: SigningForm, SigningKey<S::Set>, VerifyingKey<S::Set>, [u8; COMMITMENT_BYTES]);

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
            let mut token = Self::blank(key);
            Commitment::<S::Set>::draw(&hedge.next_seed(), &mut token.body).map(|()| token)
        })?)
    }

    pub(super) fn commitment(&self) -> &[u8; COMMITMENT_BYTES] {
        &self.body
    }
}
