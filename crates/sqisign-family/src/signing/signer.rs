//! The Fiat–Shamir transform, on a message that may come in pieces.

use core::fmt;

use isosign_traits::{Context, Entropy, Hedge, SignError, SignatureScheme};

use super::{Deuring, Failure, SecretKeys, Seed, SigningKey, Token};
use crate::challenge::Transcripts;
use crate::encoding::{Bytes, Reader, Scalar, Writer};
use crate::scheme::{PrimeOf, Scheme, Signature};

/// The most commitments in a token.
const MAX_COMMITMENTS: usize = 6;
/// A signer that has the whole message can start again. In SQIsign2D-H up to one attempt in a
/// thousand fails, and all of these do with probability below 2⁻¹²⁸.
const ATTEMPTS: usize = 16;

/// What is particular to a scheme's signer. Users cannot name this trait.
pub trait Signing: Scheme<Keys: SecretKeys> + SignatureScheme {
    /// The length of a commitment, which starts with its curve.
    const COMMITMENT_BYTES: usize;
    /// The commitments in a token. Spares stand in for starting again, which a signer cannot do
    /// once the message has gone by. Only one is ever answered.
    const COMMITMENTS: usize = 1;

    fn commit(
        deuring: &Deuring<PrimeOf<Self>>,
        seed: &Seed,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure>;

    fn respond(
        deuring: &Deuring<PrimeOf<Self>>,
        key: &SigningKey<Self::Keys>,
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
    ) -> Result<Signature<Self>, Failure>;
}

/// A signer whose sizes are types. `signing_scheme!` implements it.
pub trait SigningSizes: Signing {
    type TokenBytes: Bytes;
}

/// A signature that awaits its message. Its commitment is secret, and is wiped on drop.
pub struct Signer<'a, S: SigningSizes> {
    key: &'a SigningKey<S::Keys>,
    token: Token<S>,
    pub(crate) transcripts: Transcripts<MAX_COMMITMENTS>,
}

impl<'a, S: SigningSizes> Signer<'a, S> {
    pub(crate) fn with_token(
        key: &'a SigningKey<S::Keys>,
        token: Token<S>,
        context: Context<'_>,
    ) -> Result<Self, SignError> {
        Self::new(key, token, S::COMMITMENTS, context)
    }

    /// Uses the first `count` commitments of the token.
    fn new(
        key: &'a SigningKey<S::Keys>,
        token: Token<S>,
        count: usize,
        context: Context<'_>,
    ) -> Result<Self, SignError> {
        const { assert!(S::COMMITMENTS <= MAX_COMMITMENTS) };
        token.check_key(key)?;
        let mut transcripts = Transcripts([const { None }; MAX_COMMITMENTS]);
        for (transcript, commitment) in
            transcripts.0.iter_mut().zip(token.commitments().take(count))
        {
            let curve = Reader::new(commitment).curve().map_err(Failure::from)?;
            *transcript = Some(S::transcript(&key.public, &curve, context));
        }
        Ok(Self { key, token, transcripts })
    }

    /// Answers the first commitment that has a response. To be called once; it borrows, since a
    /// move would leave an unwiped copy behind.
    pub(crate) fn respond(&mut self) -> Result<Signature<S>, SignError> {
        let deuring = Deuring::new()?;
        let mut outcome = Err(Failure("looking for a commitment"));
        for (commitment, challenge) in
            self.token.commitments().zip(self.transcripts.challenges(S::RULE))
        {
            outcome = S::respond(&deuring, self.key, &mut Reader::new(commitment), &challenge);
            if outcome.is_ok() {
                break;
            }
        }
        Ok(outcome?)
    }

    /// One attempt, with one commitment.
    pub(crate) fn sign_from_seed(
        key: &'a SigningKey<S::Keys>,
        message: &[u8],
        context: Context<'_>,
        seed: &Seed,
    ) -> Result<Signature<S>, SignError> {
        let mut signer = Self::new(key, Token::new(key, 1, || *seed)?, 1, context)?;
        signer.transcripts.update(message);
        signer.respond()
    }

    pub(crate) fn sign(
        key: &'a SigningKey<S::Keys>,
        message: &[u8],
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signature<S>, SignError> {
        let mut hedge = Hedge::new(S::INFO.name, key.bytes(), context, Some(message), rng)?;
        let mut attempt = || Self::sign_from_seed(key, message, context, &hedge.next_seed());
        (1..ATTEMPTS).fold(attempt(), |outcome, _| outcome.or_else(|_| attempt()))
    }

    pub(crate) fn presign(
        key: &SigningKey<S::Keys>,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Token<S>, SignError> {
        let mut hedge = Hedge::new(S::INFO.name, key.bytes(), context, None, rng)?;
        Ok(Token::new(key, S::COMMITMENTS, || hedge.next_seed())?)
    }
}

impl<S: SigningSizes> fmt::Debug for Signer<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("key", self.key).finish_non_exhaustive()
    }
}
