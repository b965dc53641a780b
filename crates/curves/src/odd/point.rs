//! x-only arithmetic over an extension, on a curve over Fp².

use isosign_fp::extension::{Element, Extension};
use isosign_fp::{Fp2, Prime};

use crate::scalar::{Coordinate, Point};
use crate::{Curve, XPoint};

/// The abscissa X/Z of a point ±P, in an extension of Fp². It is wiped on drop.
pub type ExtensionPoint<P> = Point<Element<P>>;

impl<P: Prime> Coordinate for Element<P> {
    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    fn square(&self) -> Self {
        Self::square(self)
    }
}

impl<P: Prime> ExtensionPoint<P> {
    /// The point with this abscissa.
    pub fn from_x(x: Element<P>) -> Self {
        Self { z: x.field().embed(Fp2::ONE), x }
    }

    /// The abscissa, except at the identity.
    pub fn abscissa(&self) -> Option<Element<P>> {
        Some(&self.x * &self.z.invert_vartime()?)
    }

    pub(super) fn from_rational(point: &XPoint<P>) -> Self {
        Self { x: Extension::BASE.embed(point.x), z: Extension::BASE.embed(point.z) }
    }

    /// The same point, if its field is Fp².
    pub(super) fn rational(&self) -> Option<XPoint<P>> {
        let (&[x], &[z]) = (self.x.coefficients(), self.z.coefficients()) else { return None };
        Some(XPoint { x, z })
    }

    /// Cost: 2M + 2S, and a product with (A + 2)/4.
    pub(super) fn double(&self, a24: &Fp2<P>) -> Self {
        self.double_with(|d, four_xz| (d, four_xz.scale(a24)))
    }

    /// x(kP), for a point of order above 2.
    pub fn multiply(&self, curve: &Curve<P>, k: u128) -> Self {
        if k == 0 {
            let field = self.x.field();
            return Self { x: field.embed(Fp2::ONE), z: field.embed(Fp2::ZERO) };
        }
        if let Some(point) = self.rational() {
            let bytes = &k.to_le_bytes()[..=k.ilog2() as usize / 8];
            return Self::from_rational(&curve.multiply(&point, bytes));
        }
        let (a24, odd) = (curve.a24(), k >> k.trailing_zeros());
        let mut low = self.clone();
        if odd > 1 {
            // (low, high) is (jP, (j+1)P) for a prefix j of the odd part. Its last bit only adds.
            let mut high = self.double(&a24);
            for bit in (1..odd.ilog2()).rev() {
                let sum = high.add(&low, self);
                (low, high) = match odd >> bit & 1 {
                    1 => (sum, high.double(&a24)),
                    _ => (low.double(&a24), sum),
                };
            }
            low = high.add(&low, self);
        }
        (0..k.trailing_zeros()).fold(low, |point, _| point.double(&a24))
    }

    /// x(P + kQ), for a basis (P, Q, P − Q) of odd order.
    pub(super) fn add_multiple(curve: &Curve<P>, basis: [Self; 3], mut k: u128) -> Self {
        let (a24, [mut sum, mut power, mut behind]) = (curve.a24(), basis);
        while k > 0 {
            match k & 1 {
                1 => sum = sum.add(&power, &behind),
                _ => behind = behind.add(&power, &sum),
            }
            k >>= 1;
            if k > 0 {
                power = power.double(&a24);
            }
        }
        sum
    }
}
