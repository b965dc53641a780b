//! Signing, with timing that is independent of the secret key. The response has odd degree q, and the
//! auxiliary isogeny, of degree 2ᵉ − q, continues it to a curve E_mid. Kani's lemma on their
//! composite gives the curve E_aux, and the signature is the kernel of the isogeny from
//! E_chl × E_aux back to E_com × E_mid.
//!
//! The quaternions are in [`isosign_quaternion::secret`]. Every draw that reaches the output is the
//! reference's, so that the known answers come out.

mod commitment;
mod key;

use commitment::Commitment;
use isosign_curves::Curve;
use isosign_deuring::blinded::{self, Isogeny, apply_matrix, change_of_basis};
use isosign_deuring::in_model;
use isosign_fp::array::{Map, from_fn};
use isosign_fp::secrecy::{Reason, declassify, declassify_bytes};
use isosign_fp::{Prime, in_place};
use isosign_quaternion::secret::{self, Cursor, Ideal, Int, Matrix, Order};
use isosign_theta::{Factor, Kernel};
use isosign_traits::{Context, DecodeError, SignError, SigningScheme};
pub(super) use key::key_ideal;

use super::basis::{search, torsion_bases};
use super::params::{Compressed, Params, Plain};
use super::verify::Response;
use super::{VerifyingKey, compressed};
use crate::dim2::sign::{Layout, SigningForm, hinted};
use crate::encoding::{Reader, Scalar, Writer};
use crate::hint::Hint;
use crate::primes::FamilyPrime;
use crate::signing::{Domain, Failure, Seed, Stream};

/// The label under which a token is authenticated if its points have order 2ᵉ⁺². Older tokens,
/// whose points have order 2ᶠ, have `TokenSeal::FIRST_LABEL`.
const TOKEN_LABEL: &[u8] = b"isosign token 2";

/// Signing from a given seed, for known-answer tests. Their keys come from
/// [`FromSeed`](isosign_traits::FromSeed).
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

pub(super) fn order<L: Params>() -> Order<'static> {
    Order::new(L::LEVEL, L::Prime::E0_ACTION)
}

/// Reads N, x and y. It raises the order's failure flag unless they describe an ideal.
fn read_ideal<P: FamilyPrime>(order: &Order<'_>, reader: &mut Reader<'_>) -> Ideal {
    let bits = Layout::<P>::FIELD_BITS;
    order.read_ideal(&from_fn(|_| Int::from_le_bytes(&reader.scalar(bits).0, bits as u32)))
}

fn write_ideal<P: FamilyPrime>(ideal: &Ideal, out: &mut Writer<'_>) {
    out.scalars(
        &ideal.fields().mapped_ref(|field| Scalar(field.to_le_bytes())),
        Layout::<P>::FIELD_BITS,
    );
}

fn scalars(matrix: &Matrix) -> [Scalar; 4] {
    matrix.to_le_bytes().mapped(Scalar)
}

/// Makes public a curve that the key or the signature gives, and searches for its hint.
fn published<P: Prime>(curve: Curve<P>) -> Result<(Curve<P>, Hint), Failure> {
    hinted(declassify(Reason::Output, curve), search)
}

/// The response of SQIsign 3.0, Algorithm 3.23. The steps after `respond_in_quaternions` are the
/// part of Algorithm 3.21 that runs on curves.
///
/// Each phase has its own stack frame: see "Saving stack" in the architecture.
#[inline(never)]
fn respond<L: Params>(
    key: &[u8],
    commitment: &mut Reader<'_>,
    challenge: &Scalar,
) -> Result<Response<L>, Failure> {
    let order = &order::<L>();
    let commitment = Commitment::read(order, commitment, L::MATRIX_BITS);
    let Commitment { ideal, seed, isogeny } = in_place(&commitment)?;
    let quaternions = respond_in_quaternions::<L>(order, key, (ideal, seed), challenge);
    let secret::Response { middle, twist } = in_place(&quaternions)?;
    let detour = &mut Stream::new(seed, Domain::ResponseDetour);
    let middle = blinded::isogeny(order, &L::Prime::e0_basis(), middle, detour);
    dual_kernel(
        order,
        in_place(&complete_square(order, isogeny, in_place(&middle)?, twist))?,
        challenge,
    )
}

#[inline(never)]
fn respond_in_quaternions<L: Params>(
    order: &Order<'_>,
    key: &[u8],
    (commitment, seed): (&Ideal, &Seed),
    challenge: &Scalar,
) -> Result<secret::Response, isosign_quaternion::Error> {
    let (key, key_matrix) = &key::read::<L>(order, key);
    let challenge = Int::from_le_bytes(&challenge.0, L::LEVEL.challenge_bits);
    order.respond(
        (key, key_matrix),
        commitment,
        challenge,
        Cursor::new(&[seed, Domain::Response.label()]),
    )
}

/// The chain of length e from E_com × E_mid, whose factors are E_chl and E_aux. It carries the
/// commitment's images.
///
/// The kernel pairs φ_com(B₀) with φ_mid(B₀)·`twist`, where φ_mid is `middle`. Any basis on E_com
/// will do, so it is written for `commitment.images`, which leaves a single matrix to apply.
#[inline(never)]
fn complete_square<P: Prime>(
    order: &Order<'_>,
    commitment: &Isogeny<P>,
    middle: &Isogeny<P>,
    twist: &Matrix,
) -> Result<[Factor<P, 3>; 2], Failure> {
    let matrix = &(&middle.matrix * twist) * &commitment.matrix.inverse(&order.flag);
    order.flag.check()?;
    let ([r, s], images) =
        (apply_matrix(&middle.codomain, &middle.images, &matrix)?, &commitment.images);
    let kernel = Kernel {
        curves: [commitment.codomain, middle.codomain],
        generators: [[images.p, r], [images.q, s]],
        length: order.level.response_bits() as usize,
    };
    Ok(kernel.split(&images.points())?)
}

/// Computes the signature's matrix. The images on the two factors generate the kernel of the dual
/// chain. The matrix rewrites them so that their components on E_aux are its deterministic basis.
#[inline(never)]
fn dual_kernel<L: Params>(
    order: &Order<'_>,
    factors: &[Factor<L::Prime, 3>; 2],
    challenge: &Scalar,
) -> Result<Response<L>, Failure> {
    let [(challenge_curve, challenge_images), (auxiliary_curve, auxiliary_images)] =
        factors.mapped_ref(|factor| in_model(factor, &factor.line.canonical_model()));
    let (hinted, bits) = (
        [published(auxiliary_curve)?, published(challenge_curve)?],
        order.level.torsion_bits() as usize,
    );
    let [auxiliary_basis, challenge_basis] =
        torsion_bases(hinted, bits).ok_or(Failure("computing a torsion basis"))?;
    let matrix = &change_of_basis(&challenge_curve, &challenge_basis, &challenge_images, bits)?
        * &change_of_basis(&auxiliary_curve, &auxiliary_images, &auxiliary_basis, bits)?;
    let (matrix, hints) = (scalars(&matrix.normalized()), hinted.mapped(|(_, hint)| hint));
    Ok(Response { auxiliary_curve: hinted[0].0, matrix, challenge: *challenge, hints })
}

impl<L: Params> SigningForm for Plain<L> {
    const STACK_KIB: usize = L::SIGNER_STACK_KIB;
    const TOKEN_LABEL: &'static [u8] = TOKEN_LABEL;

    fn commit(seed: &Seed, out: &mut Writer<'_>) -> Result<(), Failure> {
        commitment::commit::<L>(seed, out)
    }

    fn upgrade(commitment: &mut [u8]) -> Result<(), DecodeError> {
        commitment::upgrade::<L>(commitment)
    }

    fn respond(
        (_, key): (&VerifyingKey<L>, &[u8]),
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
        out: &mut [u8],
    ) -> Result<(), Failure> {
        respond::<L>(key, commitment, challenge)?.write(&mut Writer::new(out));
        declassify_bytes(Reason::Output, out);
        Ok(())
    }
}

impl<L: Params> SigningForm for Compressed<L> {
    const STACK_KIB: usize = L::SIGNER_STACK_KIB;
    const TOKEN_LABEL: &'static [u8] = TOKEN_LABEL;

    fn commit(seed: &Seed, out: &mut Writer<'_>) -> Result<(), Failure> {
        commitment::commit::<L>(seed, out)
    }

    fn upgrade(commitment: &mut [u8]) -> Result<(), DecodeError> {
        commitment::upgrade::<L>(commitment)
    }

    fn respond(
        (_, key): (&VerifyingKey<L>, &[u8]),
        commitment: &mut Reader<'_>,
        challenge: &Scalar,
        out: &mut [u8],
    ) -> Result<(), Failure> {
        compressed::write(&respond::<L>(key, commitment, challenge)?, &mut Writer::new(out));
        declassify_bytes(Reason::Output, out);
        Ok(())
    }
}
