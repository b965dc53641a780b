//! Isogenies of odd degree ℓ, by Vélu's formulas and their square-root form (Bernstein, De Feo,
//! Leroux and Smith, "Faster computation of isogenies of large prime degree", §4), in the Edwards
//! coordinate y = (X − Z)/(X + Z). They take a time that depends on ℓ.
//!
//! Let h(t) = ∏ (t − y(P)) over one of each pair ±P of the kernel. The codomain has
//! δ′/α′ = (δ/α)^ℓ·(h(0)/h(∞))⁸, and a point with coordinate t has x′ = x·(h(−t)/h(t))².
//!
//! For b baby steps V = K, 3K, …, (2b − 1)K and g giant steps U = 2bK, 6bK, …, the points U ± V
//! are the odd multiples of the generator K below 4bg. With u = y(U) and v = y(V), the two
//! y(U ± V) are the roots in t of
//!
//! ```text
//! G = α(1 − v²) + (δv² − α)·t²  +  2(α − δ)vt·u  +  ((δv² − α) + δ(1 − v²)·t²)·u².
//! ```
//!
//! So that part of h(t) is the product over V, as a polynomial in u, taken at every U. Its even
//! and odd parts give h(t) and h(−t) at once, and at t = 0 and ∞ it is even.
//!
//! This module holds the steps, G, the codomain and the map. Its two users, `odd` and CSI-FiSh,
//! each multiply and evaluate the polynomials in the way that their memory allows.

use crate::scalar::{Field, Model, Point};

/// How the (ℓ − 1)/2 pairs of the kernel are shared out: 2bg to the square-root form, and the
/// rest to Vélu's. Up to sign, the rest are 2K, 4K, and so on.
#[derive(Clone, Copy)]
pub struct Shape {
    pub babies: usize,
    pub giants: usize,
    pub rest: usize,
}

impl Shape {
    /// The shape with as many giant steps as fit, up to `max_giants`.
    #[inline]
    pub fn new(degree: usize, babies: usize, max_giants: usize) -> Self {
        let giants = degree.checked_div(4 * babies).unwrap_or(0).min(max_giants);
        Self { babies, giants, rest: degree / 2 - 2 * babies * giants }
    }
}

/// What a baby step brings to G = (c₀ + c₁t²) + c₂t·u + (c₃ + c₄t²)·u².
pub type Biquadratic<F> = [F; 5];

/// The coefficients in u of each G at the coordinate t of a point, up to a common factor.
#[inline(always)]
pub fn at_point<F: Field>(point: &Point<F>) -> impl Fn(&Biquadratic<F>) -> [F; 3] + use<F> {
    let (s, d) = point.edwards();
    let (ss, sd, dd) = (s.square(), s * d, d.square());
    move |c| [c[0] * ss + c[1] * dd, c[2] * sd, c[3] * ss + c[4] * dd]
}

/// The image of a point, from h(−t) and h(t) up to signs and a common factor.
#[inline(always)]
pub fn image<F: Field>(point: &Point<F>, [opposite, own]: &[F; 2]) -> Point<F> {
    Point { x: point.x * opposite.square(), z: point.z * own.square() }
}

/// P, 3P, 5P, …, each computed when it is asked for.
pub fn odd_multiples<F: Field>(
    point: &Point<F>,
    twice: &Point<F>,
) -> impl Iterator<Item = Point<F>> {
    let mut pair = [*point; 2];
    (0..).map(move |k| {
        if k > 0 {
            pair[k % 2] = pair[1 - k % 2].add(twice, &pair[k % 2]);
        }
        pair[k % 2]
    })
}

impl<F: Field> Model<F> {
    /// P, 2P, 3P, …, each computed when it is asked for.
    pub fn multiples(&self, point: &Point<F>) -> impl Iterator<Item = Point<F>> {
        let mut pair = [*point; 2];
        (0..).map(move |k| {
            pair[k % 2] = match k {
                0 => *point,
                1 => self.double(point),
                _ => pair[1 - k % 2].add(point, &pair[k % 2]),
            };
            pair[k % 2]
        })
    }

    /// The first giant step 2bK, from 2K and the b > 0 baby steps.
    pub fn first_giant(
        &self,
        twice: &Point<F>,
        b: usize,
        baby: impl Fn(usize) -> Point<F>,
    ) -> Point<F> {
        match b {
            1 => *twice,
            _ if b % 2 == 1 => self.double(&baby(b / 2)),
            _ => baby(b / 2).add(&baby(b / 2 - 1), twice),
        }
    }

    /// The G of each baby step, for giant steps whose u is given times `denominator`.
    #[inline(always)]
    pub fn biquadratics(&self, denominator: F) -> impl Fn(&Point<F>) -> Biquadratic<F> + use<F> {
        let (Self { alpha, delta }, squared) = (*self, denominator.square());
        let (first, half_middle) = (alpha * squared, (alpha - delta) * denominator);
        let middle = half_middle + half_middle;
        move |baby| {
            let (s, d) = baby.edwards();
            let (ss, dd) = (s.square(), d.square());
            let (m, n) = (ss - dd, delta * dd - alpha * ss);
            [first * m, squared * n, middle * s * d, n, delta * m]
        }
    }

    /// Replaces the curve by the codomain, given h(∞) and h(0) up to signs and a common factor.
    /// The formula is Moody and Shumow's, as Meyer and Reith use it.
    #[inline(always)]
    pub fn set_codomain(&mut self, degree: usize, [at_infinity, at_zero]: &[F; 2]) {
        self.alpha = power_with_eighth(&self.alpha, degree, at_infinity);
        self.delta = power_with_eighth(&self.delta, degree, at_zero);
    }
}

/// base^exponent · other⁸, with the squarings shared.
#[inline(never)]
fn power_with_eighth<F: Field>(base: &F, exponent: usize, other: &F) -> F {
    let top = exponent.ilog2().max(3);
    let mut power = if exponent >> top == 1 { *base } else { F::ONE };
    for bit in (0..top).rev() {
        if bit == 2 {
            power = power * *other;
        }
        power = power.square();
        if exponent >> bit & 1 == 1 {
            power = power * *base;
        }
    }
    power
}
