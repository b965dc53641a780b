//! Points of E0 and its twist over an extension of Fp², in variable time. This shares only the
//! fields with the library, so a mistake in the library's curve formulas cannot reach the tables.

use isosign_fp::extension::Element;
use isosign_fp::{Fp2, Prime};
use num_bigint::BigUint;

/// An affine point, or the identity.
pub type Point<P> = Option<[Element<P>; 2]>;

/// The curve d·y² = x³ + x.
pub struct Twist<P: Prime> {
    d: Element<P>,
}

pub fn characteristic<P: Prime>() -> BigUint {
    let mut bytes = vec![0; P::BYTES];
    (-Fp2::<P>::ONE).re.write_bytes(&mut bytes);
    BigUint::from_bytes_le(&bytes) + 1u8
}

pub fn cubic<P: Prime>(x: &Element<P>) -> Element<P> {
    &(&x.square() * x) + x
}

/// x(kP) on E0 by Montgomery's ladder, unless kP is the identity.
pub fn ladder<P: Prime>(x: &Element<P>, k: &BigUint) -> Option<Element<P>> {
    let [zero, one] = [Fp2::ZERO, Fp2::ONE].map(|value| x.field().embed(value));
    let mut points = [[one.clone(), zero], [x.clone(), one]];
    for bit in (0..k.bits()).rev().map(|bit| usize::from(k.bit(bit))) {
        let [first, second] = points.each_ref().map(|[x, z]| [x + z, x - z]);
        let (u, v) = (&first[0] * &second[1], &first[1] * &second[0]);
        points[1 - bit] = [(&u + &v).square(), x * &(&u - &v).square()];
        let [s, d] = [&first, &second][bit].each_ref().map(Element::square);
        points[bit] = [&(&s + &s) * &d, &(&s - &d) * &(&s + &d)];
    }
    let [[x, z], _] = points;
    Some(&x * &z.invert_vartime()?)
}

/// The automorphism (x, y) ↦ (−x, i·y).
pub fn i<P: Prime>(point: &Point<P>) -> Point<P> {
    point.as_ref().map(|[x, y]| [-x, y.scale(&Fp2::I)])
}

pub fn negated<P: Prime>(point: &Point<P>) -> Point<P> {
    i(&i(point))
}

impl<P: Prime> Twist<P> {
    /// The twist through (x, 1), that point R, and its image jR under the Frobenius map of E0.
    pub fn through(x: &Element<P>) -> (Self, [Point<P>; 2]) {
        let d = cubic(x);
        let y = d.pow(&(characteristic::<P>() / 2u8).to_bytes_le());
        (Self { d }, [Some([x.clone(), x.field().embed(Fp2::ONE)]), Some([x.frobenius(), y])])
    }

    pub fn add(&self, first: &Point<P>, second: &Point<P>) -> Point<P> {
        let (Some([x1, y1]), Some([x2, y2])) = (first, second) else {
            return first.clone().or_else(|| second.clone());
        };
        let (rise, run) = if x1 == x2 {
            let one = x1.field().embed(Fp2::ONE);
            (&x1.square().scale(&Fp2::from(3)) + &one, &self.d * &(y1 + y2))
        } else {
            (y2 - y1, x2 - x1)
        };
        let slope = &rise * &run.invert_vartime()?;
        let x = &(&self.d * &slope.square()) - &(x1 + x2);
        let y = &(&slope * &(x1 - &x)) - y1;
        Some([x, y])
    }

    pub fn multiply(&self, point: &Point<P>, k: &BigUint) -> Point<P> {
        (0..k.bits()).rev().fold(None, |sum, bit| {
            let double = self.add(&sum, &sum);
            if k.bit(bit) { self.add(&double, point) } else { double }
        })
    }

    /// (a + b·i)P.
    pub fn gaussian_multiple(&self, point: &Point<P>, [a, b]: &[BigUint; 2]) -> Point<P> {
        self.add(&self.multiply(point, a), &self.multiply(&i(point), b))
    }
}
