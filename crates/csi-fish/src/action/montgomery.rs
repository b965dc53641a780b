//! x-only arithmetic on y² = x³ + Ax² + x and its twist, over Fp.

use super::Element;

/// The point ±P with abscissa X/Z.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: Element,
    pub z: Element,
}

/// A curve as (α : δ) = (A + 2 : A − 2), the coefficients of its twisted Edwards model.
#[derive(Clone, Copy)]
pub struct Model {
    pub alpha: Element,
    pub delta: Element,
}

impl Point {
    pub const IDENTITY: Self = Self { x: Element::ONE, z: Element::ZERO };

    pub fn from_x(x: &Element) -> Self {
        Self { x: *x, z: Element::ONE }
    }

    pub fn is_identity(&self) -> bool {
        self.z == Element::ZERO
    }

    /// (X + Z, X − Z). The second over the first is the Edwards coordinate y.
    #[inline(always)]
    pub fn edwards(&self) -> (Element, Element) {
        (self.x + self.z, self.x - self.z)
    }

    /// P + Q, given P − Q. If that is the identity, the result is (0 : 0). Cost: 4M + 2S.
    pub fn add(&self, other: &Self, difference: &Self) -> Self {
        let ((s, d), (other_s, other_d)) = (self.edwards(), other.edwards());
        let (u, v) = (d * other_s, s * other_d);
        let (sum, gap) = ((u + v).square(), (u - v).square());
        Self { x: difference.z * sum, z: difference.x * gap }
    }
}

impl Model {
    pub fn new(a: &Element) -> Self {
        let two = Element::ONE.double();
        Self { alpha: *a + two, delta: *a - two }
    }

    /// A.
    pub fn coefficient(&self) -> Element {
        (self.alpha + self.delta).double() * (self.alpha - self.delta).invert()
    }

    /// 1 if `x` is an abscissa of the curve, −1 if of the twist, and 0 for a point of order 2.
    pub fn side(&self, x: &Element) -> i8 {
        let (a, c) = ((self.alpha + self.delta).double(), self.alpha - self.delta);
        let cx = c * *x;
        (cx * ((cx + a) * *x + c)).legendre()
    }

    /// 2P. Cost: 4M + 2S.
    pub fn double(&self, point: &Point) -> Point {
        let (s, d) = point.edwards();
        let (u, v) = (s.square(), d.square());
        let (four_xz, scaled) = (u - v, (self.alpha - self.delta) * v);
        Point { x: scaled * u, z: four_xz * (scaled + self.alpha * four_xz) }
    }
}
