//! The commitment and the response.
//!
//! ```text
//!          secret             challenge
//!     E0 ─────────► E_pk ───────────────► E_chl ─────────► E_mid
//!      │                                    ▲   auxiliary
//!      └──────────────► E_com ──────────────┘
//!         commitment           response σ
//! ```
//!
//! The response has odd degree q, and the auxiliary isogeny 2ᵉ − q. Kani's lemma on their composite
//! completes the square with a fourth curve E_aux, and the signature gives the kernel of the
//! isogeny from E_chl × E_aux back to E_com × E_mid. The signer never walks the challenge isogeny.

use isosign_curves::batch::Multiplier;
use isosign_curves::{Basis, Curve};
use isosign_fp::Prime;
use isosign_quaternion::{Algebra, Gaussian, HomLattice, InertIdeal, Integer, Matrix, Quaternion};
use isosign_theta::Kernel;

use super::SigningKey;
use super::params::{Ideal, Int, Setting, SigningParams, random_ideal, setting};
use super::streams::{Domain, Seed, Stream};
use crate::deuring::{Entries, Failure, Isogeny, apply_matrix, change_of_basis, in_model};
use crate::round3::Signature;
use crate::round3::basis::{Hint, torsion_bases};
use crate::round3::params::Params;

/// A commitment, with the randomness of its response. Answering two challenges gives away the key.
pub(super) struct Commitment<L: SigningParams> {
    ideal: Ideal<L>,
    isogeny: Isogeny<L::Prime, L::Integers>,
    response: Stream,
    default: Stream,
}

impl<L: SigningParams> Commitment<L> {
    pub fn new(seed: &Seed) -> Result<Self, Failure> {
        let setting = setting::<L>()?;
        let algebra = &setting.algebra;
        let (mut stream, mut default) =
            (Stream::new(seed, Domain::Commitment), Stream::new(seed, Domain::Default));
        let (ideal, _) = random_ideal::<L>(algebra, &mut stream, &mut default)?.small_equivalent(
            algebra,
            L::COEFFICIENT_BOUND,
            &mut stream,
            |_| Ok(true),
        )?;
        let isogeny = setting.isogeny(&ideal)?;
        Ok(Self { ideal, isogeny, response: Stream::new(seed, Domain::Response), default })
    }

    pub fn curve(&self) -> &Curve<L::Prime> {
        &self.isogeny.codomain
    }

    pub fn respond(
        &mut self,
        key: &SigningKey<L>,
        challenge: &[u8],
    ) -> Result<Signature<L>, Failure> {
        let setting = setting::<L>()?;
        let algebra = &setting.algebra;

        // An ideal of small prime norm N′ that leads to E_chl, and the η that takes it there.
        let (to_challenge, eta) = challenge_ideal(&setting, key, challenge)?.small_equivalent(
            algebra,
            L::COEFFICIENT_BOUND,
            &mut self.default,
            Integer::is_probable_prime,
        )?;

        // σ∘φ_com = φ_chl∘α/N′. Zero knowledge needs α to be uniform.
        let e = L::RESPONSE_BITS as u32;
        let (alpha, degree) = HomLattice::new(algebra, &to_challenge, &self.ideal)?
            .sample_odd(e - 1, &mut self.response)?;

        let (auxiliary, split) = auxiliary_ideal::<L>(
            algebra,
            &(Integer::power_of_two(e) - &degree),
            &eta,
            &mut self.response,
        )?;
        let middle = setting.isogeny(&auxiliary.meet(&split, &to_challenge)?)?;

        // The kernel joins φ_com(B₀) to φ_mid(B₀)·Mat(θα)/(N′q). Any basis on E_com will do, so it
        // is written for the commitment's raw images, which leaves a single matrix to apply.
        let bits = L::MATRIX_BITS as u32;
        let scale = (to_challenge.norm() * degree).inverse_mod_power_of_two(bits)?;
        let endomorphism =
            setting.action.matrix(&alpha.left_scaled(&split)).truncated(bits).scaled(&scale);
        let matrix =
            &middle.matrix * endomorphism * self.isogeny.matrix.truncated(bits).inverse()?;
        let [on_challenge, on_auxiliary] = self.complete_square(&middle, &matrix)?;
        encode(on_challenge, on_auxiliary, challenge)
    }

    /// E_chl and E_aux, each with the image of one basis of E_com\[2ᵉ⁺²\].
    fn complete_square(
        &self,
        middle: &Isogeny<L::Prime, L::Integers>,
        matrix: &Matrix<L::Integers>,
    ) -> Result<[Based<L>; 2], Failure> {
        let Isogeny { codomain: curve, images, .. } = &self.isogeny;
        let mut couples = [
            (*curve, [images.p, images.q]),
            (middle.codomain, apply_matrix(&middle.codomain, &middle.images, matrix)?),
            (*curve, [images.difference; 2]),
        ];
        Multiplier { cofactor: false, doublings: L::Prime::TWO_ADICITY - L::MATRIX_BITS }
            .apply(&mut couples);
        let [(_, [p, q]), (_, [middle_p, middle_q]), (_, [difference, _])] = couples;
        let kernel = Kernel {
            curves: [*curve, middle.codomain],
            generators: [[p, middle_p], [q, middle_q]],
            length: L::RESPONSE_BITS,
        };
        let factors = kernel.split(&[p, q, difference])?;
        Ok(factors.each_ref().map(|factor| in_model(factor, &factor.line.canonical_model())))
    }
}

/// A curve with a basis.
type Based<L> = (Curve<<L as Params>::Prime>, Basis<<L as Params>::Prime>);

/// An ideal that leads from E0 to the challenge curve: S pulls the kernel P + challenge·Q back to E0.
fn challenge_ideal<L: SigningParams>(
    setting: &Setting<L>,
    key: &SigningKey<L>,
    challenge: &[u8],
) -> Result<Ideal<L>, Failure> {
    let kernel = key.matrix().apply(&[1.into(), Integer::from_le_bytes(challenge)]);
    let (ideal, split) =
        setting.action.kernel_to_ideal(&setting.algebra, &kernel, L::CHALLENGE_BITS as u32)?;
    Ok(ideal.meet(&split, &key.ideal(&setting.algebra)?)?)
}

/// A uniform ideal of the given odd norm, with its split part θ: any element whose norm is a
/// multiple of it, times a uniform unit.
///
/// The factor η̄ is a unit too. It makes the signature independent of which ideal stood for E_chl.
fn auxiliary_ideal<L: SigningParams>(
    algebra: &Algebra<L::Integers>,
    norm: &Int<L>,
    eta: &Quaternion<L::Integers>,
    stream: &mut Stream,
) -> Result<(Ideal<L>, Gaussian<L::Integers>), Failure> {
    let (exponent, offset) = L::AUXILIARY_COFACTOR;
    let element =
        algebra.element_of_norm(&(norm * (Integer::power_of_two(exponent) + offset)), stream)?;
    let unit = algebra.random_unit(norm, L::RESPONSE_BITS as u32 + 1, stream)?;
    let generator = algebra.mul(&algebra.mul(&element, &unit), &eta.conjugate());
    Ok(InertIdeal::from_generator(algebra, &generator, norm)?)
}

/// Expresses the kernel in the deterministic bases, with that of E_aux as its second components.
fn encode<L: SigningParams>(
    (challenge_curve, challenge_images): Based<L>,
    (auxiliary_curve, auxiliary_images): Based<L>,
    challenge: &[u8],
) -> Result<Signature<L>, Failure> {
    let hinted =
        |curve| Hint::of(&curve).map(|hint| (curve, hint)).ok_or(Failure("searching for a hint"));
    let hinted = [hinted(auxiliary_curve)?, hinted(challenge_curve)?];
    let bits = L::MATRIX_BITS;
    let [auxiliary_basis, challenge_basis] =
        torsion_bases::<L, 2>(hinted, bits).ok_or(Failure("computing a torsion basis"))?;
    let matrix: Matrix<L::Integers> =
        change_of_basis(&challenge_curve, &challenge_basis, &challenge_images, bits)?
            * change_of_basis(&auxiliary_curve, &auxiliary_images, &auxiliary_basis, bits)?;
    Ok(Signature::new(
        auxiliary_curve,
        Entries::new(&matrix.normalized())?.get(),
        challenge,
        hinted.map(|(_, hint)| hint),
    ))
}
