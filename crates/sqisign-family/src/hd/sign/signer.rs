//! A message in pieces. Only its digest is signed, so the commitment can wait for it.

use core::fmt;

use isosign_traits::{Context, Entropy, Hedge, SignError, framed_hash};
use shake::digest::ExtendableOutput;
use zeroize::{Zeroize, Zeroizing};

use super::{SigningKey, Token, TokenSize};
use crate::hd::{Hasher, Signature};
use crate::signing::Seed;

/// A commitment fails with probability below 2⁻⁶⁰.
const ATTEMPTS: u8 = 3;

/// A signature that awaits its message. Its secrets are wiped on drop.
///
/// Unless it holds a token, it commits only once it has the whole message. So it does not rely on
/// the generator, as the streaming signers of other schemes do.
pub struct Signer<'a, S: TokenSize> {
    key: &'a SigningKey<S::Set>,
    token: Option<Token<S>>,
    /// Stands in for a token.
    seed: Zeroizing<Seed>,
    pub(crate) hasher: Hasher,
}

impl<'a, S: TokenSize> Signer<'a, S> {
    pub(crate) fn fresh_seed(
        key: &SigningKey<S::Set>,
        rng: &mut dyn Entropy,
    ) -> Result<Seed, SignError> {
        Ok(Hedge::new(S::INFO.name, key.bytes(), Context::EMPTY, None, rng)?.next_seed())
    }

    pub(crate) fn new(
        key: &'a SigningKey<S::Set>,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Self, SignError> {
        let seed = Self::fresh_seed(key, rng)?.into();
        Ok(Self { key, token: None, seed, hasher: Hasher::new(&key.public, context) })
    }

    pub(crate) fn with_token(
        key: &'a SigningKey<S::Set>,
        token: Token<S>,
        context: Context<'_>,
    ) -> Result<Self, SignError> {
        token.check_key(key)?;
        let hasher = Hasher::new(&key.public, context);
        Ok(Self { key, token: Some(token), seed: [0; _].into(), hasher })
    }

    /// To be called once. It borrows, since a move would leave an unwiped copy behind.
    pub(crate) fn respond(&mut self) -> Result<Signature<S>, SignError> {
        let digest = self.hasher.clone().finish();
        if let Some(token) = &mut self.token {
            return token.take().spend(self.key, &digest);
        }
        let attempt = |count: u8| {
            let mut seed: Seed = [0; _];
            framed_hash([b"isosign commit", &self.seed[..], digest.as_ref(), &[count]])
                .finalize_xof_into(&mut seed);
            Token::new(self.key, &seed)?.spend(self.key, &digest)
        };
        let outcome =
            (1..ATTEMPTS).fold(attempt(0), |outcome, count| outcome.or_else(|_| attempt(count)));
        self.seed.zeroize();
        outcome
    }
}

impl<S: TokenSize> fmt::Debug for Signer<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("key", self.key).finish_non_exhaustive()
    }
}
