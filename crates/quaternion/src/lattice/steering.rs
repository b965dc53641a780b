//! Lehmer's idea for lattices: reduce the leading bits in floating point, then apply all the steps
//! to the exact vectors at once.
//!
//! The steps are elementary operations with integer coefficients. Rounding errors can make them
//! poor, but cannot change the lattice.

use isosign_fp::array::{Map, from_fn};
use zeroize::Zeroize;

use super::{Scalars, nearest};
use crate::{Algebra, Backend, Quaternion};

/// Real and imaginary parts.
type Complex = [f64; 2];

/// A step must cut the squared length to this share, a margin far above the rounding errors.
/// So every step truly shortens a vector, and no exact step is ever undone.
const REQUIRED_SHARE: f64 = 0.98;

/// How far a squared length may fall below those of the terms it sums: 42 of 53 bits may cancel.
const MAX_CANCELLATION: f64 = (1u128 << 84) as f64;

/// A bound on the squared size of a coefficient, which keeps coefficients exact in an `f64`.
const MAX_COEFFICIENT: f64 = (1u64 << 52) as f64;

/// Precision runs out after a few dozen sweeps; stopping early would only cost another round.
const MAX_SWEEPS: usize = 64;

/// An approximate vector \[a, b\], and its exact coefficients on the basis at the start.
#[derive(Clone, Copy)]
struct Vector<const RANK: usize> {
    parts: [Complex; 2],
    norm: f64,
    coefficients: [Complex; RANK],
}

struct Approximation<const RANK: usize> {
    vectors: [Vector<RANK>; RANK],
    initial_norms: [f64; RANK],
    /// The mantissa of p. Its exponent is folded into b.
    weight: f64,
}

/// Shortens `basis` as far as one approximation allows, and returns whether it changed.
pub fn shorten<B: Backend, const RANK: usize>(
    algebra: &Algebra<B>,
    basis: &mut [Quaternion<B>; RANK],
    scalars: Scalars,
) -> bool {
    let mut approximation = Approximation::new(algebra, basis);
    let sweeps = (0..MAX_SWEEPS).take_while(|_| approximation.sweep(scalars)).count();
    if sweeps > 0 {
        *basis = from_fn(|k| {
            let mut sum = Quaternion::zero();
            for (term, coefficient) in basis.iter().zip(&approximation.vectors[k].coefficients) {
                let coefficient = coefficient.mapped(|part| part as i64);
                sum.a.add_complex_scaled(&term.a, coefficient);
                sum.b.add_complex_scaled(&term.b, coefficient);
            }
            sum
        });
    }
    sweeps > 0
}

impl<const RANK: usize> Approximation<RANK> {
    fn new<B: Backend>(algebra: &Algebra<B>, basis: &[Quaternion<B>; RANK]) -> Self {
        let half_p_bits = i64::from(algebra.p().bits() / 2);
        let weight = algebra.p().approximate(2 * half_p_bits);
        let offsets = [0, 0, half_p_bits, half_p_bits];
        let sizes = basis.iter().flat_map(|vector| vector.parts().into_iter().zip(offsets));
        let scale = sizes.map(|(part, offset)| i64::from(part.bits()) + offset).fold(0, i64::max);
        let vectors = from_fn(|k| {
            let exact = basis[k].parts();
            let part = |index: usize| exact[index].approximate(scale - offsets[index]);
            let parts = [[part(0), part(1)], [part(2), part(3)]];
            let coefficients = from_fn(|j| [f64::from(j == k), 0.0]);
            Vector { parts, norm: hermitian(&parts, &parts, weight)[0], coefficients }
        });
        Self { vectors, initial_norms: vectors.mapped(|vector| vector.norm), weight }
    }

    /// Tries each vector against each other, and returns whether any got shorter.
    fn sweep(&mut self, scalars: Scalars) -> bool {
        let mut shortened = false;
        for k in 0..RANK {
            for j in (0..RANK).filter(|&j| j != k) {
                if let Some(vector) = self.step(&self.vectors[k], &self.vectors[j], scalars) {
                    self.vectors[k] = vector;
                    shortened = true;
                }
            }
        }
        shortened
    }

    /// Returns w − r·v for the best r, if that is clearly shorter and still accurate.
    fn step(&self, w: &Vector<RANK>, v: &Vector<RANK>, scalars: Scalars) -> Option<Vector<RANK>> {
        let [re, im] = hermitian(&v.parts, &w.parts, self.weight);
        let im = if scalars == Scalars::Gaussians { im } else { 0.0 };
        if 2.0 * re.abs().max(im.abs()) <= v.norm {
            return None;
        }
        let r = [re, im].mapped(|part| nearest(part / v.norm) as f64);
        let parts = from_fn(|index| sub_mul(w.parts[index], r, v.parts[index]));
        let coefficients = from_fn(|j| sub_mul(w.coefficients[j], r, v.coefficients[j]));
        let norm = hermitian(&parts, &parts, self.weight)[0];

        let sizes = coefficients.mapped(|[re, im]| re * re + im * im);
        let summed: f64 = sizes.iter().zip(&self.initial_norms).map(|(size, n)| size * n).sum();
        let accurate = summed < norm * MAX_CANCELLATION;
        let exact = sizes.iter().all(|&size| size < MAX_COEFFICIENT);
        let shorter = norm < REQUIRED_SHARE * w.norm;
        (accurate && exact && shorter).then_some(Vector { parts, norm, coefficients })
    }
}

impl<const RANK: usize> Drop for Approximation<RANK> {
    fn drop(&mut self) {
        for vector in &mut self.vectors {
            vector.parts.zeroize();
            vector.norm.zeroize();
            vector.coefficients.zeroize();
        }
        self.initial_norms.zeroize();
    }
}

#[inline]
fn hermitian([a, b]: &[Complex; 2], [c, d]: &[Complex; 2], weight: f64) -> Complex {
    [
        a[0] * c[0] + a[1] * c[1] + weight * (b[0] * d[0] + b[1] * d[1]),
        a[0] * c[1] - a[1] * c[0] + weight * (b[0] * d[1] - b[1] * d[0]),
    ]
}

/// Returns w − r·v.
#[inline]
fn sub_mul(w: Complex, r: Complex, v: Complex) -> Complex {
    [w[0] - (r[0] * v[0] - r[1] * v[1]), w[1] - (r[0] * v[1] + r[1] * v[0])]
}
