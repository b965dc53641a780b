//! Signing in dimension 2. A token is one or more commitments, each of which starts with its curve.

mod commitment;
mod key;
mod response;

pub use commitment::{Commitment, Evaluated, commit_uniformly};
use isosign_traits::{Context, DecodeError, Observer, SignError};
pub use key::{Secret, SecretKeyFormat};
pub use response::{ToChallenge, complete_square, hinted};

use super::challenge::Transcripts;
use super::{Dimension2, Form};
use crate::encoding::{Reader, Scalar, Writer};
use crate::primes::FamilyPrime;
use crate::scheme::VerifyingKey;
use crate::signing::{Deuring, Failure, Seed, Signing, SigningKey, SigningVariant, deuring};

/// The most commitments in a token.
const MAX_COMMITMENTS: usize = 6;

/// What is particular to the signer of one form.
pub trait SigningForm: Form<KeyFormat: SecretKeyFormat> {
    /// The length of a commitment.
    const COMMITMENT_BYTES: usize = Evaluated::<Self::Prime>::BYTES;
    /// The commitments in a token.
    const COMMITMENTS: usize = 1;

    fn commit(
        deuring: &Deuring<Self::Prime>,
        seed: &Seed,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure>;

    /// Writes the signature. It writes nothing if it fails.
    fn respond(
        deuring: &Deuring<Self::Prime>,
        key: (&VerifyingKey<Self::KeyOwner>, &Secret<Self::Prime>),
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure>;
}

impl<F: SigningForm<KeyOwner: SigningVariant<Precomputed = ()>>> Signing for Dimension2<F> {
    type SecretKeyOwner = F::KeyOwner;
    type Transcript = Transcripts<MAX_COMMITMENTS>;

    const COMMITMENT_BYTES: usize = F::COMMITMENT_BYTES;
    const COMMITMENTS: usize = F::COMMITMENTS;
    const STACK_KIB: usize = F::Prime::STACK_KIB;

    fn generate(seed: &Seed, _: Observer<'_>, out: &mut [u8]) -> Result<(), SignError> {
        Ok(key::generate::<F::KeyFormat>(seed, &mut Writer::new(out))?)
    }

    fn import(public: &VerifyingKey<F::KeyOwner>, bytes: &[u8]) -> Result<(), DecodeError> {
        key::check::<F::KeyFormat>(&public.curve, bytes)
    }

    fn commit(_: &SigningKey<F::KeyOwner>, seed: &Seed, out: &mut [u8]) -> Result<(), SignError> {
        Ok(F::commit(&deuring()?, seed, &mut Writer::new(out))?)
    }

    fn transcript(
        key: &SigningKey<F::KeyOwner>,
        commitments: &[u8],
        context: Context<'_>,
    ) -> Result<Self::Transcript, SignError> {
        const { assert!(F::COMMITMENTS <= MAX_COMMITMENTS) };
        let mut hashes = [const { None }; MAX_COMMITMENTS];
        for (hash, commitment) in hashes.iter_mut().zip(commitments.chunks(F::COMMITMENT_BYTES)) {
            let curve = Reader::new(commitment).curve().map_err(Failure::from)?;
            *hash = Some(Self::hash(&key.public, &curve, context));
        }
        Ok(Transcripts(hashes))
    }

    fn absorb(transcripts: &mut Self::Transcript, piece: &[u8]) {
        transcripts.update(piece);
    }

    /// Answers the first commitment that has a response.
    fn respond(
        key: &SigningKey<F::KeyOwner>,
        commitments: &[u8],
        transcripts: &mut Self::Transcript,
        _: Observer<'_>,
        out: &mut [u8],
    ) -> Result<(), SignError> {
        let deuring = &deuring()?;
        let secret = &Secret::read::<F::KeyFormat>(deuring, key.bytes()).map_err(Failure::from)?;
        let mut outcome = Err(Failure("looking for a commitment"));
        for (commitment, challenge) in
            commitments.chunks(F::COMMITMENT_BYTES).zip(transcripts.challenges(F::RULE))
        {
            let (commitment, out) = (&mut Reader::new(commitment), &mut Writer::new(out));
            outcome = F::respond(deuring, (&key.public, secret), commitment, &challenge, out);
            if outcome.is_ok() {
                break;
            }
        }
        Ok(outcome?)
    }
}
