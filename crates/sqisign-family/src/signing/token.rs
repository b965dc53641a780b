//! Tokens in dimension 2. The body is their commitments.

use super::{Deuring, Failure, Seed, SigningKey, SigningSizes};
use crate::encoding::Writer;
use crate::keys::VerifyingKey;

token_type!(S: SigningSizes, SigningKey<S::Keys>, VerifyingKey<S::Keys>, S::TokenBytes);

impl<S: SigningSizes> Token<S> {
    /// A token with only its first `count` commitments made, each from the next seed.
    pub(crate) fn new(
        key: &SigningKey<S::Keys>,
        count: usize,
        mut seeds: impl FnMut() -> Seed,
    ) -> Result<Self, Failure> {
        let (deuring, mut token) = (Deuring::new()?, Self::blank(key));
        for commitment in token.body.as_mut().chunks_mut(S::COMMITMENT_BYTES).take(count) {
            S::commit(&deuring, &seeds(), &mut Writer::new(commitment))?;
        }
        Ok(token)
    }

    pub(super) fn commitments(&self) -> impl Iterator<Item = &[u8]> {
        self.body.as_ref().chunks(S::COMMITMENT_BYTES)
    }
}
