//! The group law of E0 in affine coordinates.

use std::iter::successors;
use std::ops::{Add, Mul, Neg, Sub};

use isosign_fp::{Fp2, Prime};

/// A point of E0(Fp²).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point<P: Prime> {
    Identity,
    Affine([Fp2<P>; 2]),
}

/// The sum of two points, given the slope of the line through them, over any field.
pub fn sum_along<F>(slope: F, [x1, y1]: [F; 2], x2: F) -> [F; 2]
where
    F: Copy + Mul<Output = F> + Sub<Output = F>,
{
    let x = slope * slope - x1 - x2;
    [x, slope * (x1 - x) - y1]
}

impl<P: Prime> Point<P> {
    /// The point with this abscissa whose ordinate is the smaller, comparing real parts first.
    pub fn lift(x: Fp2<P>) -> Option<Self> {
        let y = (x * x.square() + x).sqrt().into_option()?;
        let deciding = if y.re.is_zero().into() { y.im } else { y.re };
        Some(Self::Affine([x, if deciding.is_below(&-deciding).into() { y } else { -y }]))
    }

    /// x and y.
    ///
    /// # Panics
    /// At the identity.
    pub fn coordinates(self) -> [Fp2<P>; 2] {
        match self {
            Self::Identity => panic!("the identity has no affine coordinates"),
            Self::Affine(coordinates) => coordinates,
        }
    }

    /// P, 2P, 4P, …
    pub fn doubles(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |&point| Some(point + point))
    }

    /// 2ⁿP.
    pub fn doubled(self, n: usize) -> Self {
        (0..n).fold(self, |point, _| point + point)
    }
}

impl<P: Prime> Add for Point<P> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ([x1, y1], [x2, y2]) = match (self, other) {
            (Self::Identity, point) | (point, Self::Identity) => return point,
            _ if self == -other => return Self::Identity,
            (Self::Affine(first), Self::Affine(second)) => (first, second),
        };
        let slope = if self == other {
            (Fp2::from(3) * x1.square() + Fp2::ONE) * y1.double().invert()
        } else {
            (y2 - y1) * (x2 - x1).invert()
        };
        Self::Affine(sum_along(slope, [x1, y1], x2))
    }
}

impl<P: Prime> Neg for Point<P> {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Identity => self,
            Self::Affine([x, y]) => Self::Affine([x, -y]),
        }
    }
}

impl<P: Prime> Sub for Point<P> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
