//! The maximal order O0 = ⟨1, i, (i + j)/2, (1 + k)/2⟩ as maps on points. i is (x, y) ↦ (−x, i·y),
//! j is the Frobenius map, and k = ij applies j first.

use isosign_fp::{Fp2, Prime};

use super::Point;
use super::fp4::Fp4;
use super::point::sum_along;

/// i, (i + j)/2 and (1 + k)/2, on points of large order.
pub fn order_generators<P: Prime>() -> [fn(Point<P>) -> Point<P>; 3] {
    [i, half_i_plus_j, half_one_plus_k]
}

fn i<P: Prime>(point: Point<P>) -> Point<P> {
    let [x, y] = point.coordinates();
    Point::Affine([-x, y.times_i()])
}

/// i + j on a half of the point. It kills E0\[2\], so any half will do. Halving the matrix of i + j
/// instead would lose its top bit.
fn half_i_plus_j<P: Prime>(point: Point<P>) -> Point<P> {
    let [x, y] = half(point);
    let [x_i, y_i] = [x * Fp4::from(-Fp2::ONE), y * Fp4::from(Fp2::I)];
    let [x_j, y_j] = [x.frobenius(), y.frobenius()];
    let sum = sum_along((y_j - y_i) / (x_j - x_i), [x_i, y_i], x_j);
    Point::Affine(sum.map(|value| value.descend().expect("endomorphisms are defined over Fp²")))
}

/// (1 + k)/2 = 1 + i·(i + j)/2.
fn half_one_plus_k<P: Prime>(point: Point<P>) -> Point<P> {
    point + i(half_i_plus_j(point))
}

/// A half of (x, y), from square roots of x, x − i and x + i whose product is y.
fn half<P: Prime>(point: Point<P>) -> [Fp4<P>; 2] {
    let [x, y] = point.coordinates();
    let (r1, r2) = (Fp4::sqrt_of(x), Fp4::sqrt_of(x - Fp2::I));
    let r3 = Fp4::from(y) / (r1 * r2);
    [Fp4::from(x) + r1 * r2 + r1 * r3 + r2 * r3, (r1 + r2) * (r1 + r3) * (r2 + r3)]
}
