//! A basis of E0\[2ᶠ\], and coordinates in it.

use isosign_fp::{Fp, Fp2, Prime};
use num_bigint::BigUint;

use super::Point;

/// \[m₀₀, m₀₁, m₁₀, m₁₁\] modulo 2ᶠ. It acts on the right: (P, Q)·M = (m₀₀P + m₁₀Q, m₀₁P + m₁₁Q).
pub type Matrix = [BigUint; 4];

/// A basis (P, Q) of E0\[2ᶠ\].
pub struct Basis<P: Prime> {
    /// (2ᵏP, 2ᵏQ) for each k < f.
    doubles: Vec<[Point<P>; 2]>,
}

impl<P: Prime> Basis<P> {
    /// The basis of round-3 SQIsign: the first two independent points of order 2ᶠ that come from
    /// the abscissae 1 + m·i, arranged so that Q is above (0, 0).
    pub fn round3() -> Self {
        let below = |point: Point<P>| point.doubled(P::TWO_ADICITY - 1);
        let mut candidates = (1..1024)
            .filter_map(|m| Point::lift(Fp2::new(Fp::ONE, Fp::from(m))))
            .map(without_odd_order)
            .filter(|&point| below(point) != Point::Identity);
        let p = candidates.next().expect("about three abscissae in eight serve");
        let q = candidates.find(|&q| below(q) != below(p)).expect("about one in four serves");

        let origin = Point::Affine([Fp2::ZERO; 2]);
        let (p, q) = match (below(p) == origin, below(q) == origin) {
            (true, _) => (q, p),
            (false, true) => (p, q),
            (false, false) => (p, p + q),
        };
        let doubles = p.doubles().zip(q.doubles()).map(Into::into);
        Self { doubles: doubles.take(P::TWO_ADICITY).collect() }
    }

    /// P, Q and P − Q.
    pub fn points(&self) -> [Point<P>; 3] {
        let [p, q] = self.doubles[0];
        [p, q, p - q]
    }

    /// The matrix M for which the images of P and Q are (P, Q)·M.
    pub fn matrix_of(&self, endomorphism: fn(Point<P>) -> Point<P>) -> Matrix {
        let [[m00, m10], [m01, m11]] =
            self.doubles[0].map(|point| self.logarithm(endomorphism(point), P::TWO_ADICITY));
        [m00, m01, m10, m11]
    }

    /// The coordinates of a point of E0\[2^`bits`\] in the basis 2^(f − `bits`)·(P, Q), by
    /// Pohlig–Hellman: first the low half of the digits, then the high half.
    fn logarithm(&self, target: Point<P>, bits: usize) -> [BigUint; 2] {
        if bits == 1 {
            return [[0u8, 0], [0, 1], [1, 0], [1, 1]]
                .into_iter()
                .map(|digits| digits.map(BigUint::from))
                .find(|digits| self.combination(digits, 1) == target)
                .expect("the target lies in the span of the basis");
        }
        let low_bits = bits / 2;
        let low = self.logarithm(target.doubled(bits - low_bits), low_bits);
        let high = self.logarithm(target - self.combination(&low, bits), bits - low_bits);
        [0, 1].map(|k| &low[k] + (&high[k] << low_bits))
    }

    /// The point of E0\[2^`bits`\] with these coordinates: the inverse of [`Self::logarithm`].
    fn combination(&self, coordinates: &[BigUint; 2], bits: usize) -> Point<P> {
        (0..)
            .zip(&self.doubles[P::TWO_ADICITY - bits..])
            .flat_map(|(bit, points)| {
                points.iter().zip(coordinates).filter(move |(_, scalar)| scalar.bit(bit))
            })
            .fold(Point::Identity, |sum, (&point, _)| sum + point)
    }
}

/// Multiplies a point by the odd part of its order, which may be a proper divisor of c.
fn without_odd_order<P: Prime>(point: Point<P>) -> Point<P> {
    let odd_component = point.doubled(P::TWO_ADICITY);
    let (mut multiple, mut remainder) = (point, odd_component);
    for _ in 0..u16::MAX {
        if remainder == Point::Identity {
            return multiple;
        }
        (multiple, remainder) = (multiple + point, remainder + odd_component);
    }
    panic!("the odd part of p + 1 must be below 2¹⁶");
}
