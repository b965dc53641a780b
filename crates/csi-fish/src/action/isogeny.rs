//! Isogenies of odd prime degree ℓ, by Vélu's formulas and their square-root form (Bernstein,
//! De Feo, Leroux and Smith), in the Edwards coordinate y = (X − Z)/(X + Z).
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
//! and odd parts give h(t) and h(−t) at once, and at t = 0 and ∞ it is even. At these sizes
//! Horner's rule on those halves costs fewer products than a remainder tree.

use core::array::from_fn;

use super::Element;
use super::montgomery::{Model, Point};

const MAX_BABIES: usize = 6;
const MAX_GIANTS: usize = 24;

/// How the (ℓ − 1)/2 pairs of the kernel are shared out: 2bg to the square-root form, and the
/// rest to Vélu's.
#[derive(Clone, Copy)]
struct Shape {
    babies: usize,
    giants: usize,
    rest: usize,
}

impl Shape {
    /// The cheapest shape for pushing this many points.
    fn best(degree: usize, points: usize) -> Self {
        let plain = Self { babies: 0, giants: 0, rest: degree / 2 };
        let with_babies = (1..=MAX_BABIES.min(degree / 4)).map(|babies| {
            let giants = (degree / (4 * babies)).min(MAX_GIANTS);
            Self { babies, giants, rest: degree / 2 - 2 * babies * giants }
        });
        with_babies.chain([plain]).min_by_key(|shape| shape.cost(points)).unwrap_or(plain)
    }

    /// The field products that depend on the shape.
    fn cost(&self, points: usize) -> usize {
        let Self { babies: b, giants: g, rest } = *self;
        let velu = rest * (8 + 4 * points);
        if b == 0 {
            return velu - 6;
        }
        let evaluation = g * (2 * b + 2);
        let (steps, codomain) = (15 * b + 10 * g + 9, 2 * (b - 1) * (b + 2) + evaluation);
        velu + steps + codomain + points * (3 * b * b + 5 * b + evaluation)
    }
}

/// The field products for one more point through an isogeny of this degree.
pub fn push_cost(degree: usize) -> u32 {
    let cost = |points| Shape::best(degree, points).cost(points);
    (cost(2) - cost(1) + 4) as u32
}

/// Replaces the curve by its quotient by the group of `kernel`, and `points` by their images.
#[inline(never)]
pub fn step(model: &mut Model, kernel: &Point, degree: usize, points: &mut [Point]) {
    let shape = Shape::best(degree, points.len());
    let mut ends = [Element::ONE; 2];
    let mut ratios = [[Element::ONE; 2]; super::round::MAX_DEGREES];
    let ratios = &mut ratios[..points.len()];

    // The odd multiples from 4bg on are, up to sign, the first even ones.
    let mut generator = *kernel;
    if shape.babies > 0 {
        generator = model.double(kernel);
        let mut steps = Steps::EMPTY;
        steps.compute(model, kernel, &generator, shape);
        ends = steps.at_infinity_and_zero();
        points.iter().zip(&mut *ratios).for_each(|(point, ratio)| *ratio = steps.at_point(point));
    }
    for multiple in multiples(model, &generator).take(shape.rest) {
        let (s, d) = multiple.edwards();
        ends = [ends[0] * s, ends[1] * d];
        for (point, ratio) in points.iter().zip(&mut *ratios) {
            let (point_s, point_d) = point.edwards();
            let (u, v) = (point_d * s, point_s * d);
            *ratio = [ratio[0] * (u + v), ratio[1] * (u - v)];
        }
    }

    for (point, [opposite, own]) in points.iter_mut().zip(ratios) {
        *point = Point { x: point.x * opposite.square(), z: point.z * own.square() };
    }
    model.alpha = power_with_eighth(&model.alpha, degree, &ends[0]);
    model.delta = power_with_eighth(&model.delta, degree, &ends[1]);
}

/// base^exponent · other⁸, with the squarings shared.
fn power_with_eighth(base: &Element, exponent: usize, other: &Element) -> Element {
    let top = exponent.ilog2().max(3);
    let mut power = if exponent >> top == 1 { *base } else { Element::ONE };
    for bit in (0..top).rev() {
        if bit == 2 {
            power *= *other;
        }
        power = power.square();
        if exponent >> bit & 1 == 1 {
            power *= *base;
        }
    }
    power
}

/// P, 2P, 3P, …, each computed when it is asked for.
fn multiples(model: &Model, point: &Point) -> impl Iterator<Item = Point> {
    let mut pair = [*point; 2];
    (0..).map(move |k| {
        pair[k % 2] = match k {
            0 => *point,
            1 => model.double(point),
            _ => pair[1 - k % 2].add(point, &pair[k % 2]),
        };
        pair[k % 2]
    })
}

/// P, 3P, 5P, …, each computed when it is asked for.
fn odd_multiples(point: &Point, twice: &Point) -> impl Iterator<Item = Point> {
    let mut pair = [*point; 2];
    (0..).map(move |k| {
        if k > 0 {
            pair[k % 2] = pair[1 - k % 2].add(twice, &pair[k % 2]);
        }
        pair[k % 2]
    })
}

/// What a baby step brings to G = (c₀ + c₁t²) + c₂t·u + (c₃ + c₄t²)·u².
type Baby = [Element; 5];

/// The baby steps and the giant steps of a kernel.
struct Steps {
    shape: Shape,
    babies: [Baby; MAX_BABIES],
    /// Each u and u², times a common denominator that the baby steps make up for.
    giants: [[Element; 2]; MAX_GIANTS],
}

impl Steps {
    /// To be filled in place: a returned value is copied in builds optimised for size.
    const EMPTY: Self = Self {
        shape: Shape { babies: 0, giants: 0, rest: 0 },
        babies: [[Element::ZERO; _]; _],
        giants: [[Element::ZERO; _]; _],
    };

    #[inline(never)]
    fn compute(&mut self, model: &Model, kernel: &Point, twice: &Point, shape: Shape) {
        self.shape = shape;
        let b = shape.babies;
        let mut babies = [Point::IDENTITY; MAX_BABIES];
        babies[..b].iter_mut().zip(odd_multiples(kernel, twice)).for_each(|(slot, v)| *slot = v);
        let stride = match b {
            1 => *twice,
            _ if b % 2 == 1 => model.double(&babies[b / 2]),
            _ => babies[b / 2].add(&babies[b / 2 - 1], twice),
        };

        // Each numerator takes the denominators before it, and then those after it.
        let (mut before, mut after) = (Element::ONE, Element::ONE);
        let used = &mut self.giants[..self.shape.giants];
        for (giant, u) in used.iter_mut().zip(odd_multiples(&stride, &model.double(&stride))) {
            let (s, d) = u.edwards();
            (*giant, before) = ([d * before, s], before * s);
        }
        for giant in used.iter_mut().rev() {
            let u = giant[0] * after;
            (*giant, after) = ([u, u.square()], after * giant[1]);
        }

        let Model { alpha, delta } = *model;
        let squared = before.square();
        let (first, middle) = (alpha * squared, (alpha - delta).double() * before);
        for (baby, v) in self.babies.iter_mut().zip(&babies[..b]) {
            let (s, d) = v.edwards();
            let (ss, dd) = (s.square(), d.square());
            let (m, n) = (ss - dd, delta * dd - alpha * ss);
            *baby = [first * m, squared * n, middle * s * d, n, delta * m];
        }
    }

    /// The product over the baby steps of a polynomial with `N` coefficients, lowest first.
    fn expand<const N: usize>(
        &self,
        factor: impl Fn(&Baby) -> [Element; N],
    ) -> [Element; 2 * MAX_BABIES + 1] {
        let mut product = [Element::ZERO; 2 * MAX_BABIES + 1];
        product[..N].copy_from_slice(&factor(&self.babies[0]));
        for k in 1..self.shape.babies {
            let factor = factor(&self.babies[k]);
            for i in (0..=k * (N - 1)).rev() {
                for j in 1..N {
                    product[i + j] += product[i] * factor[j];
                }
                product[i] *= factor[0];
            }
        }
        product
    }

    /// The products over the giant steps of both values that `evaluate` gives at (u, u²).
    fn over_giants(&self, evaluate: impl Fn(&[Element; 2]) -> [Element; 2]) -> [Element; 2] {
        let values = self.giants[..self.shape.giants].iter().map(evaluate);
        values.reduce(|[a, b], [c, d]| [a * c, b * d]).unwrap_or([Element::ONE; 2])
    }

    /// This part of h(∞) and h(0), up to sign and a common factor.
    #[inline(never)]
    fn at_infinity_and_zero(&self) -> [Element; 2] {
        let halves = [self.expand(|c| [c[1], c[4]]), self.expand(|c| [c[0], c[3]])];
        self.over_giants(|[_, uu]| from_fn(|k| horner(&halves[k][..=self.shape.babies], 1, uu)))
    }

    /// This part of h(−t) and h(t), up to a common factor.
    #[inline(never)]
    fn at_point(&self, point: &Point) -> [Element; 2] {
        let (s, d) = point.edwards();
        let (ss, sd, dd) = (s.square(), s * d, d.square());
        let product = self.expand(|c| [c[0] * ss + c[1] * dd, c[2] * sd, c[3] * ss + c[4] * dd]);
        let degree = 2 * self.shape.babies;
        self.over_giants(|[u, uu]| {
            let even = horner(&product[..=degree], 2, uu);
            let odd = horner(&product[1..degree], 2, uu) * *u;
            [even - odd, even + odd]
        })
    }
}

/// The value at `x` of the polynomial that has every `stride`-th of these coefficients.
#[inline(always)]
fn horner(coefficients: &[Element], stride: usize, x: &Element) -> Element {
    let from_the_top = coefficients.iter().rev().step_by(stride).copied();
    from_the_top.reduce(|value, coefficient| value * *x + coefficient).unwrap_or_default()
}
