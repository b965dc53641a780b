//! The plane lattice of a round, and the exact s and m of each ℓ.
//!
//! For α = \[ζ, κ\] and r = nrd(α)/N, the lattice holds the s with dot(s, ζ) ≡ 0 modulo its index 4N.
//! Two points *fixed* and *drift* have dot products 2ⁿ − δ·N and 2r with ζ modulo 4N, where δ is 1 for
//! odd r and 3 for even r. The s of a value ℓ has
//!
//! ```text
//! ℓ·s = fixed − ℓ²·drift + k₀·b₀ + k₁·b₁,      m = 2·(2ⁿ − 2ℓ²·r − ℓ·dot(s, ζ))/N − |s|²,
//! ```
//!
//! where the screen picks the multiples k of the reduced basis b.

use isosign_fp::array::Map;

use super::Class;
use super::screen::{Choice, Outline};
use crate::secret::int::Reciprocal;
use crate::secret::{Flag, Form, Gaussian, Int, Level, Quaternion};

/// How many bits longer than √(4N) a basis vector may be. A more skew lattice has few short cosets.
const SKEW_BITS: u32 = 12;

/// ℓ² and the multiples k are below 2^this.
const FACTOR_BITS: u32 = 28;

pub struct Plane {
    /// Fixed, drift, b₀ and b₁.
    points: [Gaussian; 4],
    /// What each of them adds to m, apart from −|s|². So no candidate needs a division by N.
    shares: [Int; 4],
    pub outline: Outline,
}

impl Plane {
    pub fn new(level: &Level, class: &Class, alpha: &Quaternion, flag: &Flag) -> Self {
        let (Class { norm, index, .. }, zeta) = (class, &alpha.a);
        let inverse = &zeta.im.inverse_mod_even(index, flag);
        let slope = Gaussian { re: Int::one(), im: -&(&zeta.re * inverse) % index };
        let form = reduced(level, [Gaussian::real(index.clone()).times_i(), slope], flag);
        let width = index.width() / 2 + SKEW_BITS;
        let [b0, b1] =
            form.basis[0].mapped_ref(|vector| vector.map(|part| part.narrowed(width, flag)));

        // The point i·y with y = value/Im ζ has the right dot product. The basis has determinant −4N, so
        // Cramer's rule gives its coordinates over 4N, and their residues a point in the fundamental cell.
        let coset = |value: &Int| {
            let y = value % index * inverse % index;
            let numerators = [&y * &b1.re % index, -&(&y * &b0.re) % index];
            (
                (&b0 * &numerators[0] + &b1 * &numerators[1])
                    .div_exact(index, flag)
                    .wrapped(width + 1),
                numerators,
            )
        };
        let target = &Int::power_of_two(level.two_adicity - 2);
        let r = alpha.b.norm() * &class.generator_norm;
        let delta = Int::word(r.is_odd().select_signed(1, 3), 2);
        let (fixed, fixed_numerators) = coset(&(target - delta * norm));
        let (drift, drift_numerators) = coset(&r.shl(1));

        let share = |twice: Int, bits: u32| {
            twice.shl(1).div_exact(norm, flag).narrowed(level.candidate_bits + 8 - bits, flag)
        };
        let shares = [
            share(target - fixed.dot(zeta), 0),
            share(r.shl(1) - drift.dot(zeta), FACTOR_BITS),
            share(-&b0.dot(zeta), FACTOR_BITS),
            share(-&b1.dot(zeta), FACTOR_BITS),
        ];
        let points = [fixed, drift, b0, b1];
        // The first share is nearly 2ⁿ⁺¹/N, and m is positive if |s|² is below that.
        let radius = Reciprocal::of(&shares[0]);
        let form = [&form.a, &form.m.re, &form.c];
        let outline =
            Outline::new(index, [fixed_numerators, drift_numerators], (form, &radius), &points);
        Self { points, shares, outline }
    }

    /// s and m.
    pub fn solution(&self, &Choice { ell, multiples: [k0, k1] }: &Choice) -> (Gaussian, Int) {
        let factors = [(ell.value as i64).wrapping_mul(ell.value as i64).wrapping_neg(), k0, k1];
        // s lies in the cell around 0, so the sum for ℓ·s is needed only modulo the width of a point.
        let (mut s, mut m) =
            (self.points[0].clone(), self.shares[0].wrapped(self.shares[0].width() + 2));
        for ((point, share), factor) in self.points[1..].iter().zip(&self.shares[1..]).zip(factors)
        {
            s.add_scaled(point, factor);
            m.add_scaled(share, factor);
        }
        s.re.divide_by_odd(ell);
        s.im.divide_by_odd(ell);
        let m = m - s.norm();
        (s, m)
    }
}

/// The reduced form of the lattice with this basis, whose parts are at most its index.
fn reduced(level: &Level, [b0, b1]: [Gaussian; 2], flag: &Flag) -> Form<1> {
    let width = level.least_norm_bits() + 2;
    let gram = [&b0.norm(), &b0.dot(&b1).shl(1), &b1.norm()];
    let mut form = Form::real(gram, 2 * width + 1, [[b0.wrapped(width), b1.wrapped(width)]]);
    form.reduce(level.plane_steps, flag);
    form
}
