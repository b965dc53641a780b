//! Key generation and signing. The response has odd degree, and the signer never walks the
//! challenge isogeny. Every draw is the reference's, so that the known answers come out.

use isosign_quaternion::{InertIdeal, Integer};
use isosign_traits::{Context, SignError, SigningScheme};

use super::basis::{search, torsion_bases};
use super::params::{Compressed, Level1, Level3, Level5, Params};
use super::verify::Response;
use super::{Signature, Signer, SigningKey, compressed};
use crate::encoding::{Reader, Scalar, Writer};
use crate::hint::Search;
use crate::keys::Keys;
use crate::scheme::PrimeOf;
use crate::signing::{
    Commitment, Deuring, Domain, Evaluated, Failure, Ideal, Int, SecretKeys, Seed, Signing, Stream,
    ToChallenge, change_of_basis, commit_uniformly, complete_square, hinted, in_model, scalars,
    then_wipe_stack,
};

/// Signing from a given seed, for known-answer tests. [`SigningScheme::generate`] needs no such
/// entry: its root seed is the generator's next 48 bytes.
pub trait KnownAnswers: SigningScheme + Params {
    /// The signature that the reference implementation makes from this root seed. **Hazardous:**
    /// a seed that is known, or used for two messages, gives away the key.
    ///
    /// # Errors
    /// [`SignError::GaveUp`], with negligible probability.
    fn hazardous_sign_from_seed(
        key: &Self::SigningKey,
        message: &[u8],
        context: Context<'_>,
        seed: &[u8; 48],
    ) -> Result<Self::Signature<'static>, SignError>;
}

/// `cofactor` is a prime that lifts the auxiliary degree above p.
fn respond<L: Params + SecretKeys>(
    deuring: &Deuring<L::Prime>,
    key: &SigningKey<L>,
    commitment: &mut Reader<'_>,
    challenge: &Scalar,
    cofactor: &Int<L::Prime>,
) -> Result<Response<L>, Failure> {
    let Evaluated { commitment, isogeny } = Evaluated::read(deuring, commitment)?;
    let (algebra, stream) =
        (&deuring.algebra, &mut Stream::new(&commitment.seed, Domain::Response));
    let (e, bits) = (L::RESPONSE_BITS, L::MATRIX_BITS);
    let target = ToChallenge::new(
        deuring,
        &key.secret(deuring)?,
        (challenge, L::CHALLENGE_BITS),
        &commitment.seed,
    )?;
    let (alpha, degree) =
        target.responses(deuring, &commitment.ideal)?.sample_odd(e as u32 - 1, stream)?;

    // η̄ is a unit too. It makes the signature independent of which ideal stood for E_chl.
    let codegree = Integer::power_of_two(e as u32) - &degree;
    let generator = algebra.mul(
        &algebra.random_generator((&codegree, e as u32), cofactor, stream)?,
        &target.eta.conjugate(),
    );
    let (auxiliary, split) = InertIdeal::from_generator(algebra, &generator, &codegree)?;
    let middle = deuring.isogeny(&auxiliary.meet(&split, &target.ideal)?)?;

    // σ and the auxiliary isogeny take φ_com(B₀) to φ_mid(B₀)·Mat(θα)/N′.
    let scale = (target.ideal.norm() * degree).inverse_mod_power_of_two(bits as u32)?;
    let twist =
        deuring.action.matrix(&alpha.left_scaled(&split)).truncated(bits as u32).scaled(&scale);
    let [(challenge_curve, challenge_images), (auxiliary_curve, auxiliary_images)] =
        complete_square(&isogeny, &middle, &twist, e, 0)?
            .each_ref()
            .map(|factor| in_model(factor, &factor.line.canonical_model()));

    // Express the kernel in the deterministic bases, with that of E_aux as its second components.
    let hinted = [hinted(auxiliary_curve, search)?, hinted(challenge_curve, search)?];
    let [auxiliary_basis, challenge_basis] =
        torsion_bases(hinted, bits).ok_or(Failure("computing a torsion basis"))?;
    let matrix = change_of_basis(&challenge_curve, &challenge_basis, &challenge_images, bits)?
        * change_of_basis(&auxiliary_curve, &auxiliary_images, &auxiliary_basis, bits)?;
    Ok(Response {
        auxiliary_curve,
        matrix: scalars(&matrix.normalized())?,
        challenge: *challenge,
        hints: hinted.map(|(_, hint)| hint),
    })
}

macro_rules! signing {
    ($level:ident, mixing p * 4^lambda + $offset:literal, bound $bound:literal, cofactor 2^$exponent:literal + $addend:literal) => {
        impl SecretKeys for $level {
            type SecretBytes = [u8; Self::SECRET_KEY_BYTES];

            const COEFFICIENT_BOUND: u16 = $bound;
            const NORMALISED: bool = true;
            const SEARCH: Search<Self::Prime> = search;

            fn mixing_norm(p: &Int<Self::Prime>) -> Int<Self::Prime> {
                (p << (2 * Self::CHALLENGE_BITS as u32)) + $offset
            }

            fn write_ideal(ideal: &Ideal<Self::Prime>, out: &mut Writer<'_>) -> Result<(), Failure> {
                Commitment::<Self::Prime>::write_ideal(ideal, out)
            }

            fn read_ideal(deuring: &Deuring<Self::Prime>, reader: &mut Reader<'_>) -> Result<Ideal<Self::Prime>, Failure> {
                Commitment::read_ideal(deuring, reader)
            }
        }

        impl KnownAnswers for $level {
            #[inline(never)]
            fn hazardous_sign_from_seed(key: &SigningKey<Self>, message: &[u8], context: Context<'_>, seed: &Seed) -> Result<Signature<Self>, SignError> {
                then_wipe_stack::<PrimeOf<Self>, _>(|| Signer::sign_from_seed(key, message, context, seed))
            }
        }

        signing!(@ $level, $level, Response::write, $exponent, $addend);
        signing!(@ Compressed<$level>, $level, compressed::write, $exponent, $addend);
    };
    (@ $scheme:ty, $level:ident, $write:path, $exponent:literal, $addend:literal) => {
        impl Signing for $scheme {
            const COMMITMENT_BYTES: usize = Evaluated::<PrimeOf<Self>>::BYTES;

            fn commit(deuring: &Deuring<PrimeOf<Self>>, seed: &Seed, out: &mut Writer<'_>) -> Result<(), Failure> {
                commit_uniformly::<$level>(deuring, seed, false, out)
            }

            fn respond(
                deuring: &Deuring<PrimeOf<Self>>,
                key: &SigningKey<$level>,
                commitment: &mut Reader<'_>,
                challenge: &Scalar,
            ) -> Result<Signature<Self>, Failure> {
                let response = respond(deuring, key, commitment, challenge, &(Integer::power_of_two($exponent) + $addend))?;
                Ok(Signature::written(|out| $write(&response, out)))
            }
        }
    };
}

signing!(Level1, mixing p * 4^lambda + 155, bound 15, cofactor 2^146 + 85);
signing!(Level3, mixing p * 4^lambda + 1295, bound 19, cofactor 2^220 + 217);
signing!(Level5, mixing p * 4^lambda + 81, bound 22, cofactor 2^286 + 43);
