//! Greedy reduction of lattices of quaternions, over Z in rank up to 4 or over Z\[i\] in rank 2.
//!
//! In rank 2 this is the algorithm of Lagrange and Gauss. Up to rank 4, a sorted basis is
//! Minkowski-reduced when no vector gets shorter by adding a {−1, 0, 1}-combination of the earlier
//! ones (Nguyen and Stehlé, "Low-dimensional lattice basis reduction revisited").
//!
//! Floating point finds most of the steps. Only exact arithmetic declares a basis reduced.

mod steering;

use isosign_fp::array::{Map, from_fn};
use isosign_fp::with_default_floats;

use crate::{Algebra, Backend, Error, Gaussian, Integer, Quaternion};

/// The ring of coefficients of a lattice, which acts on the left.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalars {
    Integers,
    Gaussians,
}

/// A bound on the rounds per bit of input. Exact rounds alone gain a bit in every few, so
/// independent vectors stay far below it.
const ROUNDS_PER_BIT: u32 = 32;

impl<B: Backend> Algebra<B> {
    /// Returns a Minkowski-reduced basis, shortest first, of the lattice that `basis` spans over Z.
    ///
    /// # Errors
    /// If the vectors are dependent, or their norms do not fit.
    pub fn minkowski_reduce(
        &self,
        mut basis: [Quaternion<B>; 4],
    ) -> Result<[Quaternion<B>; 4], Error> {
        reduce(self, &mut basis, Scalars::Integers)?;
        Ok(basis)
    }
}

/// Reduces `basis` in place, and sorts it by norm.
pub fn reduce<B: Backend, const RANK: usize>(
    algebra: &Algebra<B>,
    basis: &mut [Quaternion<B>; RANK],
    scalars: Scalars,
) -> Result<(), Error> {
    let longest = basis.iter().flat_map(Quaternion::parts).map(Integer::bits).fold(0, u32::max);
    for _ in 0..ROUNDS_PER_BIT.saturating_mul(longest + algebra.p().bits()) {
        let steered = with_default_floats(|| steering::shorten(algebra, basis, scalars));
        if !steered && !shorten(algebra, basis, scalars)? {
            return Ok(());
        }
    }
    Err(Error::ReductionFailed)
}

/// Sorts the basis and shortens the first vector that is not reduced, or returns `false`.
fn shorten<B: Backend, const RANK: usize>(
    algebra: &Algebra<B>,
    basis: &mut [Quaternion<B>; RANK],
    scalars: Scalars,
) -> Result<bool, Error> {
    let mut norms = basis.mapped_ref(|vector| algebra.dot(vector, vector));
    norms.iter().try_for_each(Integer::check)?;
    for unsorted in 1..RANK {
        for k in (1..=unsorted).rev() {
            if norms[k] < norms[k - 1] {
                norms.swap(k, k - 1);
                basis.swap(k, k - 1);
            }
        }
    }
    if norms[0].is_zero() {
        return Err(Error::ReductionFailed);
    }

    // Entry [k][j] is Re⟨basis[j], basis[k]⟩, for j < k.
    let mut products = from_fn(|_| from_fn(|_| Integer::zero()));
    for k in 1..RANK {
        let mut shortened = false;
        for j in (0..k).rev() {
            let product = match scalars {
                Scalars::Integers => Gaussian::new(algebra.dot(&basis[j], &basis[k]), 0),
                Scalars::Gaussians => algebra.hermitian(&basis[j], &basis[k]),
            };
            let quotient = product.map(|part| part.div_nearest(&norms[j]));
            quotient.check()?;
            if !quotient.is_zero() {
                basis[k] = &basis[k] - basis[j].left_scaled(&quotient);
                shortened = true;
            }
            let row: &mut [Integer<B>; RANK] = &mut products[k];
            row[j] = product.re;
        }
        if shortened {
            return Ok(true);
        }
        if let Some(signs) = shortening_combination(&norms, &products, k)? {
            basis[k] = (0..k).fold(basis[k].clone(), |sum, j| sum + &basis[j] * signs[j]);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns coefficients in {−1, 0, 1} for the vectors before the `k`-th that shorten it, if any do.
fn shortening_combination<B: Backend, const RANK: usize>(
    norms: &[Integer<B>; RANK],
    products: &[[Integer<B>; RANK]; RANK],
    k: usize,
) -> Result<Option<[i64; RANK]>, Error> {
    for code in 1..3i64.pow(k as u32) {
        let signs: [i64; RANK] = from_fn(|j| (code / 3i64.pow(j as u32) + 1) % 3 - 1);
        let mut change = Integer::zero();
        for j in (0..k).filter(|&j| signs[j] != 0) {
            change.add_scaled(&norms[j], 1);
            change.add_scaled(&products[k][j], 2 * signs[j]);
            for i in 0..j {
                change.add_scaled(&products[j][i], 2 * signs[i] * signs[j]);
            }
        }
        if change.checked()?.is_negative() {
            return Ok(Some(signs));
        }
    }
    Ok(None)
}

/// Returns an integer nearest to `x`; `core` has no `round`.
pub fn nearest(x: f64) -> i64 {
    (x + 0.5f64.copysign(x)) as i64
}
