//! From ideals to isogenies, by Qlapoti: one (2,2)-chain from E0 × E0.
//!
//! The integer side takes variable time, on secrets.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::Prime;
use isosign_quaternion::{
    self as quaternion, Algebra, Backend, InertIdeal, Integer, Matrix, TorsionAction,
};
use isosign_theta::{ChainError, Factor, Kernel, Model};
use isosign_traits::SignError;
use zeroize::{Zeroize, Zeroizing};

/// Holds a scalar modulo 2ᶠ at every prime.
const SCALAR_BYTES: usize = 88;

/// A matrix as the curves take it: four little-endian entries, by rows.
pub(crate) struct Entries(Zeroizing<[[u8; SCALAR_BYTES]; 4]>);

impl Entries {
    pub fn new<B: Backend>(matrix: &Matrix<B>) -> Result<Self, Failure> {
        let mut entries = Zeroizing::new([[0; SCALAR_BYTES]; 4]);
        for (bytes, entry) in entries.iter_mut().zip(matrix.rows().as_flattened()) {
            entry.write_le_bytes(bytes)?;
        }
        Ok(Self(entries))
    }

    pub fn get(&self) -> [&[u8]; 4] {
        self.0.each_ref().map(|entry| &entry[..])
    }
}

/// The matrix modulo 2^`bits` with these little-endian entries, by rows.
pub(crate) fn matrix_from_bytes<B: Backend>(entries: [&[u8]; 4], bits: usize) -> Matrix<B> {
    let [m00, m01, m10, m11] = entries.map(Integer::from_le_bytes);
    Matrix::new([[m00, m01], [m10, m11]], bits as u32)
}

/// The two points of `basis`·`matrix`.
pub(crate) fn apply_matrix<P: Prime, B: Backend>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    matrix: &Matrix<B>,
) -> Result<[XPoint<P>; 2], Failure> {
    let points = curve.apply_matrix(basis, Entries::new(matrix)?.get(), matrix.bits() as usize);
    points.ok_or(Failure("applying a matrix to a basis"))
}

/// The M with `other` = ±`basis`·M, on E\[2^`bits`\].
pub(crate) fn change_of_basis<P: Prime, B: Backend>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    other: &Basis<P>,
    bits: usize,
) -> Result<Matrix<B>, Failure> {
    let entries =
        curve.change_of_basis(basis, other, bits).ok_or(Failure("computing a change of basis"))?;
    Ok(matrix_from_bytes(Entries(Zeroizing::new(entries)).get(), bits))
}

/// A step that fails on a negligible share of honest inputs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failure(pub &'static str);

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
            E::ElementSearchExhausted | E::UnitSearchExhausted => "drawing an auxiliary ideal",
            _ => "combining ideals that are not coprime",
        })
    }
}

impl From<ChainError> for Failure {
    fn from(_: ChainError) -> Self {
        Self("computing a chain of (2,2)-isogenies")
    }
}

impl From<Failure> for SignError {
    fn from(Failure(step): Failure) -> Self {
        Self::GaveUp(step)
    }
}

/// E0 with a basis B₀ of E0\[2ᶠ\], and its endomorphism ring with the action on B₀.
pub(crate) struct Deuring<P: Prime, B: Backend> {
    pub algebra: Algebra<B>,
    pub action: TorsionAction<B>,
    pub basis: Basis<P>,
}

/// The isogeny φ of an ideal, by its codomain and φ(B₀) = `images`·`matrix`.
///
/// The matrix is left unapplied: every caller has another to multiply it into.
pub(crate) struct Isogeny<P: Prime, B: Backend> {
    pub codomain: Curve<P>,
    pub images: Basis<P>,
    pub matrix: Matrix<B>,
}

impl<P: Prime, B: Backend> Drop for Isogeny<P, B> {
    fn drop(&mut self) {
        self.images.zeroize();
    }
}

/// An [`Isogeny`] before a model of its codomain is chosen.
pub(crate) type Unmodelled<P, B> = (Factor<P, 3>, Matrix<B>);

/// The curve of a model, and the three images on it.
pub(crate) fn in_model<P: Prime>(factor: &Factor<P, 3>, model: &Model<P>) -> (Curve<P>, Basis<P>) {
    (model.curve(), factor.images.each_ref().map(|image| model.point(image)).into())
}

impl<P: Prime, B: Backend> Deuring<P, B> {
    /// The isogeny of an ideal of odd norm, to the canonical model of its codomain.
    pub fn isogeny(&self, ideal: &InertIdeal<B>) -> Result<Isogeny<P, B>, Failure> {
        let (factor, matrix) = self.codomain(ideal)?;
        let (codomain, images) = in_model(&factor, &factor.line.canonical_model());
        Ok(Isogeny { codomain, images, matrix })
    }

    /// As [`Self::isogeny`], before a model is chosen.
    ///
    /// Two elements β and β′ of the ideal give isogenies σ and σ′ to its codomain, of odd degrees d
    /// and 2ᶠ⁻² − d. The endomorphism χ = σ̂′σ is known, so Kani's lemma recovers σ from it, and
    /// φ = σβ/d.
    pub fn codomain(&self, ideal: &InertIdeal<B>) -> Result<Unmodelled<P, B>, Failure> {
        const { assert!(P::TWO_ADICITY <= 8 * SCALAR_BYTES) };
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
        let [factor, _] = kernel.split(&self.basis.points())?;
        Ok((factor, self.action.matrix(&split.beta).scaled(&inverse_degree)))
    }
}
