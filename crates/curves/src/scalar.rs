//! x-only arithmetic on one point, over Fp, Fp² or an extension of Fp².
//!
//! The formulas are Montgomery's ("Speeding the Pollard and elliptic curve methods of
//! factorization", §10.3.1). Lanes need a form of their own, in [`crate::batch`]: a lane product
//! has another type until it is carried, so that their formulas have to place every carry.

use core::ops::{Add, Mul, Sub};

use isosign_fp::{Fp, Fp2, Prime};

/// What the formulas need of a coordinate. They take references, since it may be on the heap.
pub trait Coordinate: Sized {
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn square(&self) -> Self;
}

/// Fp or Fp², the fields over which our curves are defined.
pub trait Field:
    Coordinate + Copy + Eq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    fn invert(&self) -> Self;
}

macro_rules! field {
    ($field:ident) => {
        impl<P: Prime> Coordinate for $field<P> {
            #[inline(always)]
            fn plus(&self, other: &Self) -> Self {
                *self + *other
            }
            #[inline(always)]
            fn minus(&self, other: &Self) -> Self {
                *self - *other
            }
            #[inline(always)]
            fn times(&self, other: &Self) -> Self {
                *self * *other
            }
            #[inline(always)]
            fn square(&self) -> Self {
                Self::square(self)
            }
        }

        impl<P: Prime> Field for $field<P> {
            const ZERO: Self = Self::ZERO;
            const ONE: Self = Self::ONE;
            fn invert(&self) -> Self {
                Self::invert(self)
            }
        }
    };
}

field!(Fp);
field!(Fp2);

/// The point ±P with abscissa X/Z. Z is zero at the identity.
#[derive(Clone, Copy, Debug)]
pub struct Point<F> {
    pub x: F,
    pub z: F,
}

/// A curve as (α : δ) = (A + 2 : A − 2), the coefficients of its twisted Edwards model.
#[derive(Clone, Copy)]
pub struct Model<F> {
    pub alpha: F,
    pub delta: F,
}

impl<F: Coordinate> Point<F> {
    /// (X + Z, X − Z). The second over the first is the Edwards coordinate y.
    #[inline(always)]
    pub fn edwards(&self) -> (F, F) {
        (self.x.plus(&self.z), self.x.minus(&self.z))
    }

    /// P + Q, given P − Q. If that is the identity, the result is (0 : 0). Cost: 4M + 2S.
    #[inline(never)]
    pub fn add(&self, other: &Self, difference: &Self) -> Self {
        let ((s, d), (other_s, other_d)) = (&self.edwards(), &other.edwards());
        let (u, v) = (d.times(other_s), s.times(other_d));
        let (sum, gap) = (u.plus(&v).square(), u.minus(&v).square());
        Self { x: difference.z.times(&sum), z: difference.x.times(&gap) }
    }

    /// 2P on the curve with (A + 2)/4 = a/c, where `scale` takes (u, v) to (c·u, a·v). The caller
    /// scales, because a and c may lie in a subfield, and c may be 1.
    ///
    /// With s = (X + Z)² and d = (X − Z)², the double is (s·cd : (s − d)(cd + a(s − d))).
    ///
    /// Cost: 2M + 2S, and the scaling.
    #[inline(always)]
    pub(crate) fn double_with(&self, scale: impl FnOnce(F, &F) -> (F, F)) -> Self {
        let (sum, difference) = &self.edwards();
        let (s, d) = (sum.square(), difference.square());
        let four_xz = s.minus(&d);
        let (cd, scaled) = &scale(d, &four_xz);
        Self { x: cd.times(&s), z: four_xz.times(&cd.plus(scaled)) }
    }
}

impl<F: Field> Point<F> {
    pub const IDENTITY: Self = Self { x: F::ONE, z: F::ZERO };

    pub fn from_x(x: &F) -> Self {
        Self { x: *x, z: F::ONE }
    }

    pub fn is_identity(&self) -> bool {
        self.z == F::ZERO
    }
}

impl<F: Field> Model<F> {
    pub fn new(a: &F) -> Self {
        let two = F::ONE + F::ONE;
        Self { alpha: *a + two, delta: *a - two }
    }

    /// A.
    pub fn coefficient(&self) -> F {
        let sum = self.alpha + self.delta;
        (sum + sum) * (self.alpha - self.delta).invert()
    }

    /// 2P. Cost: 4M + 2S.
    #[inline(never)]
    pub fn double(&self, point: &Point<F>) -> Point<F> {
        point.double_with(|d, four_xz| ((self.alpha - self.delta) * d, self.alpha * *four_xz))
    }
}
