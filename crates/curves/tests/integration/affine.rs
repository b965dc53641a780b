//! The group law by the book, with y-coordinates.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::{Fp, Fp2, Prime};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use subtle::ConstantTimeEq;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point<P: Prime> {
    pub a: Fp2<P>,
    pub xy: Option<(Fp2<P>, Fp2<P>)>,
}

impl<P: Prime> Point<P> {
    pub fn add(self, other: Self) -> Self {
        let (Some((x1, y1)), Some((x2, y2))) = (self.xy, other.xy) else {
            return Self { xy: self.xy.or(other.xy), ..self };
        };
        let slope = if x1 != x2 {
            (y2 - y1) * (x2 - x1).invert()
        } else if y1 == -y2 {
            return Self { xy: None, ..self };
        } else {
            (Fp2::from(3) * x1.square() + (self.a * x1).double() + Fp2::ONE) * y1.double().invert()
        };
        let x = slope.square() - self.a - x1 - x2;
        Self { xy: Some((x, slope * (x1 - x) - y1)), ..self }
    }

    pub fn negated(self) -> Self {
        Self { xy: self.xy.map(|(x, y)| (x, -y)), ..self }
    }

    pub fn times(self, k: u128) -> Self {
        (0..128 - k.leading_zeros()).rev().fold(Self { xy: None, ..self }, |sum, i| {
            if k >> i & 1 == 1 { sum.add(sum).add(self) } else { sum.add(sum) }
        })
    }

    pub fn doubled(self, times: usize) -> Self {
        (0..times).fold(self, |point, _| point.add(point))
    }

    /// With a Z other than 1.
    pub fn x(self) -> XPoint<P> {
        let z = Fp2::new(Fp::from(5), Fp::from(7));
        self.xy.map_or(XPoint::IDENTITY, |(x, _)| XPoint { x: x * z, z })
    }

    pub fn is(self, point: &XPoint<P>) -> bool {
        (point.x != Fp2::ZERO || point.z != Fp2::ZERO) && bool::from(self.x().ct_eq(point))
    }

    pub fn random(curve: &Curve<P>, rng: &mut TestRng) -> Self {
        let lift = |_| {
            let x = Fp2::new(rng.next_u32().into(), rng.next_u32().into());
            let y = (x * x * x + curve.coefficient() * x * x + x).sqrt().into_option()?;
            Some(Self { a: curve.coefficient(), xy: Some((x, y)) })
        };
        (0..200).find_map(lift).unwrap()
    }

    /// A basis of E[2^bits], for p = cofactor·2ᶠ − 1, whose second point is above (0, 0).
    pub fn basis(curve: &Curve<P>, cofactor: u128, bits: usize, rng: &mut TestRng) -> [Self; 2] {
        [false, true].map(|above_origin| {
            let mut points = (0..200)
                .map(|_| Self::random(curve, rng).times(cofactor).doubled(P::TWO_ADICITY - bits));
            points
                .find(|point| {
                    point
                        .doubled(bits - 1)
                        .xy
                        .is_some_and(|(x, _)| (x == Fp2::ZERO) == above_origin)
                })
                .unwrap()
        })
    }
}

pub fn x_only<P: Prime>([p, q]: [Point<P>; 2]) -> Basis<P> {
    Basis { p: p.x(), q: q.x(), difference: p.add(q.negated()).x() }
}

pub fn transformed<P: Prime>(
    [p, q]: [Point<P>; 2],
    [m00, m01, m10, m11]: [u128; 4],
) -> [Point<P>; 2] {
    [p.times(m00).add(q.times(m10)), p.times(m01).add(q.times(m11))]
}
