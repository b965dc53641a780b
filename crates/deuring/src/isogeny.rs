//! From ideals to isogenies, by Qlapoti: one (2,2)-chain from E0 × E0.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_quaternion::{self as quaternion, Algebra, Backend, Integer, TorsionAction};
use isosign_theta::{ChainError, Factor, Kernel, Model};
use isosign_traits::SignError;

use crate::encoding::{Scalar, entries};
use crate::primes::FamilyPrime;

pub type Int<P> = Integer<<P as FamilyPrime>::Integers>;
pub type Ideal<P> = quaternion::InertIdeal<<P as FamilyPrime>::Integers>;
pub type Matrix<P> = quaternion::Matrix<<P as FamilyPrime>::Integers>;
pub type Quaternion<P> = quaternion::Quaternion<<P as FamilyPrime>::Integers>;

pub fn integer<B: Backend>(scalar: &Scalar) -> Integer<B> {
    Integer::from_le_bytes(&scalar.0)
}

/// An integer in [0, 2^`bits`).
pub fn scalar<B: Backend>(integer: &Integer<B>, bits: usize) -> Result<Scalar, Failure> {
    let mut scalar = Scalar::ZERO;
    integer.write_le_bytes(&mut scalar.0)?;
    scalar.fits(bits).then_some(scalar).ok_or(Failure("keeping an integer within its size"))
}

/// The entries of a matrix, by rows.
pub fn scalars<B: Backend>(matrix: &quaternion::Matrix<B>) -> Result<[Scalar; 4], Failure> {
    let ([[a, b], [c, d]], bits) = (matrix.rows(), matrix.bits() as usize);
    Ok([scalar(a, bits)?, scalar(b, bits)?, scalar(c, bits)?, scalar(d, bits)?])
}

/// The matrix modulo 2^`bits` with these little-endian entries, by rows.
pub fn matrix<B: Backend>(entries: [&[u8]; 4], bits: usize) -> quaternion::Matrix<B> {
    let [m00, m01, m10, m11] = entries.map(Integer::from_le_bytes);
    quaternion::Matrix::new([[m00, m01], [m10, m11]], bits as u32)
}

/// The two points of `basis`·`matrix`.
pub fn apply_matrix<P: FamilyPrime>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    matrix: &Matrix<P>,
) -> Result<[XPoint<P>; 2], Failure> {
    let points = curve.apply_matrix(basis, entries(&scalars(matrix)?), matrix.bits() as usize);
    points.ok_or(Failure("applying a matrix to a basis"))
}

/// The M with `other` = ±`basis`·M, on E\[2^`bits`\].
pub fn change_of_basis<P: FamilyPrime>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    other: &Basis<P>,
    bits: usize,
) -> Result<Matrix<P>, Failure> {
    change_of_basis_in(curve, basis, other, bits)
}

/// As [`change_of_basis`], at any prime and in any integers.
pub fn change_of_basis_in<B: Backend, P: isosign_fp::Prime>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    other: &Basis<P>,
    bits: usize,
) -> Result<quaternion::Matrix<B>, Failure> {
    let found =
        curve.change_of_basis(basis, other, bits).ok_or(Failure("computing a change of basis"))?;
    Ok(matrix(entries(&found.map(Scalar)), bits))
}

/// A step that failed, which is rare on honest input.
#[derive(Clone, Copy, Debug)]
pub struct Failure(pub &'static str);

impl From<quaternion::Error> for Failure {
    fn from(error: quaternion::Error) -> Self {
        use quaternion::Error as E;
        Self(match error {
            E::InvalidInteger | E::OutOfRange(_) => "keeping an integer within its size",
            E::ReductionFailed => "reducing a lattice",
            E::ResidueSearchExhausted | E::NoSquareRoot => "drawing a random ideal",
            E::EquivalentSearchExhausted => "searching for an equivalent ideal",
            E::NormEquationExhausted => "solving a norm equation",
            E::ResponseSearchExhausted => "sampling a response",
            E::SmoothSearchExhausted => "searching for an isogeny of smooth degree",
            E::ElementSearchExhausted | E::UnitSearchExhausted => {
                "drawing an element of given norm"
            }
            _ => "combining ideals that are not coprime",
        })
    }
}

impl From<ChainError> for Failure {
    fn from(_: ChainError) -> Self {
        Self("computing a chain of (2,2)-isogenies")
    }
}

impl From<isosign_traits::DecodeError> for Failure {
    fn from(_: isosign_traits::DecodeError) -> Self {
        Self("reading a commitment back")
    }
}

impl From<Failure> for SignError {
    fn from(Failure(step): Failure) -> Self {
        Self::GaveUp(step)
    }
}

/// E0 with its basis B₀, and its endomorphism ring with the action on B₀.
pub struct Deuring<P: FamilyPrime> {
    pub algebra: Algebra<P::Integers>,
    pub action: TorsionAction<P::Integers>,
    pub basis: Basis<P>,
}

/// The isogeny φ of an ideal, by its codomain and φ(B₀) = `images`·`matrix`.
///
/// The matrix is left unapplied: every caller has another to multiply it into.
pub struct Isogeny<P: FamilyPrime> {
    pub codomain: Curve<P>,
    pub images: Basis<P>,
    pub matrix: Matrix<P>,
}

/// The curve of a model, and the three images on it.
pub fn in_model<P: FamilyPrime>(factor: &Factor<P, 3>, model: &Model<P>) -> (Curve<P>, Basis<P>) {
    (model.curve(), factor.images.each_ref().map(|image| model.point(image)).into())
}

impl<P: FamilyPrime> Deuring<P> {
    pub fn new() -> Result<Self, Failure> {
        let [i, half_i_plus_j] = P::E0_ACTION.map(|entries| matrix(entries, P::TWO_ADICITY));
        Ok(Self {
            algebra: Algebra::new(
                Int::<P>::power_of_two(P::TWO_ADICITY as u32) * i64::from(P::COFACTOR) - 1,
            )?,
            action: TorsionAction::new(i, half_i_plus_j),
            basis: P::e0_basis(),
        })
    }

    /// The isogeny of an ideal of odd norm, to the canonical model of its codomain. Being a
    /// function of the curve alone, that model tells nothing of the way there.
    pub fn isogeny(&self, ideal: &Ideal<P>) -> Result<Isogeny<P>, Failure> {
        let (factor, matrix) = self.codomain(ideal)?;
        let (codomain, images) = in_model(&factor, &factor.line.canonical_model());
        Ok(Isogeny { codomain, images, matrix })
    }

    /// As [`Self::isogeny`], before a model is chosen.
    pub fn codomain(&self, ideal: &Ideal<P>) -> Result<(Factor<P, 3>, Matrix<P>), Failure> {
        let (kernel, matrix) = self.kernel(ideal)?;
        let [factor, _] = kernel.split(&self.basis.points())?;
        Ok((factor, matrix))
    }

    /// The kernel of the chain, and the matrix that is left to apply after it.
    ///
    /// Two elements β and β′ of the ideal give isogenies σ and σ′ to its codomain, of odd degrees d
    /// and 2ᶠ⁻² − d. The endomorphism χ = σ̂′σ is known, so Kani's lemma recovers σ from it, and
    /// φ = σβ/d.
    pub fn kernel(&self, ideal: &Ideal<P>) -> Result<(Kernel<P>, Matrix<P>), Failure> {
        let length = P::TWO_ADICITY - 2;
        let split = ideal.split_norm(&self.algebra, length as u32)?;
        let inverse_degree = split.degree.inverse_mod_power_of_two(P::TWO_ADICITY as u32)?;
        let [p, q] = apply_matrix(
            &Curve::E0,
            &self.basis,
            &self.action.matrix(&split.chi).scaled(&inverse_degree),
        )?;
        let kernel = Kernel {
            curves: [Curve::E0; 2],
            generators: [[self.basis.p, p], [self.basis.q, q]],
            length,
        };
        Ok((kernel, self.action.matrix(&split.beta).scaled(&inverse_degree)))
    }
}
