//! Key generation and signing. The response has odd degree, and the signer never walks the
//! challenge isogeny. Every draw is the reference's, so that the known answers come out.

use isosign_deuring::in_model;
use isosign_fp::Prime;
use isosign_fp::array::Map;
use isosign_quaternion::{InertIdeal, Integer};
use isosign_traits::{Context, SignError, SigningScheme};

use super::basis::{search, torsion_bases};
use super::params::{Compressed, Params, Plain};
use super::verify::Response;
use super::{VerifyingKey, compressed};
use crate::dim2::hint::Search;
use crate::dim2::sign::{
    Evaluated, Secret, SecretKeyFormat, SigningForm, ToChallenge, commit_uniformly,
    complete_square, hinted,
};
use crate::encoding::{Reader, Scalar, Writer};
use crate::signing::{
    Deuring, Domain, Failure, Ideal, Int, Seed, Stream, change_of_basis, read_ideal, scalars,
    write_ideal,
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

fn respond<L: Params>(
    deuring: &Deuring<L::Prime>,
    secret: &Secret<L::Prime>,
    commitment: &mut Reader<'_>,
    challenge: &Scalar,
) -> Result<Response<L>, Failure> {
    let Evaluated { commitment, isogeny } = Evaluated::read(deuring, commitment)?;
    let (algebra, stream) =
        (&deuring.algebra, &mut Stream::new(&commitment.seed, Domain::Response));
    let (e, bits) = (L::RESPONSE_BITS, L::MATRIX_BITS);
    let target = ToChallenge::new(
        deuring,
        secret,
        (challenge, L::CHALLENGE_BITS),
        L::COEFFICIENT_BOUND,
        &commitment.seed,
    )?;
    let (alpha, degree) =
        target.responses(deuring, &commitment.ideal)?.sample_odd(e as u32 - 1, stream)?;

    // η̄ is a unit too. It makes the signature independent of which ideal stood for E_chl.
    let codegree = Integer::power_of_two(e as u32) - &degree;
    let cofactor = &(Integer::power_of_two(L::AUXILIARY_COFACTOR.0) + L::AUXILIARY_COFACTOR.1);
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
            .mapped_ref(|factor| in_model(factor, &factor.line.canonical_model()));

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
        hints: hinted.mapped(|(_, hint)| hint),
    })
}

impl<L: Params> SecretKeyFormat for Plain<L> {
    const COEFFICIENT_BOUND: u16 = L::COEFFICIENT_BOUND;
    const NORMALISED: bool = true;
    const SEARCH: Search<L::Prime> = search;

    fn mixing_norm(p: &Int<L::Prime>) -> Int<L::Prime> {
        (p << (2 * L::CHALLENGE_BITS as u32)) + L::MIXING_OFFSET
    }

    fn write_ideal(ideal: &Ideal<L::Prime>, out: &mut Writer<'_>) -> Result<(), Failure> {
        write_ideal(ideal, 8 * L::Prime::BYTES, out)
    }

    fn read_ideal(
        deuring: &Deuring<L::Prime>,
        reader: &mut Reader<'_>,
    ) -> Result<Ideal<L::Prime>, Failure> {
        read_ideal(&deuring.algebra, 8 * L::Prime::BYTES, reader)
    }
}

impl<L: Params> SigningForm for Plain<L> {
    fn commit(
        deuring: &Deuring<L::Prime>,
        seed: &Seed,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure> {
        commit_uniformly::<Plain<L>>(deuring, seed, false, out)
    }

    fn respond(
        deuring: &Deuring<L::Prime>,
        (_, secret): (&VerifyingKey<L>, &Secret<L::Prime>),
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure> {
        respond::<L>(deuring, secret, commitment, challenge).map(|response| response.write(out))
    }
}

impl<L: Params> SigningForm for Compressed<L> {
    fn commit(
        deuring: &Deuring<L::Prime>,
        seed: &Seed,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure> {
        commit_uniformly::<Plain<L>>(deuring, seed, false, out)
    }

    fn respond(
        deuring: &Deuring<L::Prime>,
        (_, secret): (&VerifyingKey<L>, &Secret<L::Prime>),
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
        out: &mut Writer<'_>,
    ) -> Result<(), Failure> {
        respond::<L>(deuring, secret, commitment, challenge)
            .map(|response| compressed::write(&response, out))
    }
}
