//! Odd isogenies and bases on supersingular curves, for primes 3·5·13·29·2ᶠ − 1.

use isosign_curves::{Curve, XPoint};
use isosign_fp::{Fp2, Prime};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use subtle::ConstantTimeEq;

const COFACTOR: u32 = 3 * 5 * 13 * 29;

pub fn times<P: Prime>(curve: &Curve<P>, point: &XPoint<P>, k: u32) -> XPoint<P> {
    curve.multiply(point, &k.to_le_bytes())
}

fn doubled<P: Prime>(curve: &Curve<P>, point: XPoint<P>, count: usize) -> XPoint<P> {
    (0..count).fold(point, |point, _| curve.double(&point))
}

/// Random points whose order divides `odd`·2^`bits`.
fn torsion<P: Prime>(
    curve: &Curve<P>,
    odd: u32,
    bits: usize,
    rng: &mut TestRng,
) -> impl Iterator<Item = XPoint<P>> {
    let abscissae = (0..500).map(|_| Fp2::new(rng.next_u32().into(), rng.next_u32().into()));
    abscissae.filter(|x| curve.y_squared(x).is_square().into()).map(move |x| {
        doubled(curve, times(curve, &XPoint::from_x(x), COFACTOR / odd), P::TWO_ADICITY - bits)
    })
}

pub fn basis<P: Prime>(curve: &Curve<P>, bits: usize, rng: &mut TestRng) -> [XPoint<P>; 2] {
    let below = |point: &XPoint<P>| doubled(curve, *point, bits - 1);
    let mut points =
        torsion(curve, 1, bits, rng).filter(|point| curve.has_order_two(&below(point)).into());
    let first = points.next().unwrap();
    [first, points.find(|point| !bool::from(below(point).ct_eq(&below(&first)))).unwrap()]
}

/// Takes the curve and the points through a random isogeny of each prime degree in turn, by the
/// formulas of Costello and Hisil.
pub fn walk<P: Prime>(
    curve: &mut Curve<P>,
    points: &mut [XPoint<P>],
    degrees: &[u32],
    rng: &mut TestRng,
) {
    for &degree in degrees {
        let generator = torsion(curve, degree, 0, rng).find(|point| point.z != Fp2::ZERO).unwrap();
        let (mut sum, mut product) = (curve.coefficient(), Fp2::ONE);
        let inputs = points.to_vec();
        for k in 1..=degree / 2 {
            let [root] = XPoint::abscissae(&[times(curve, &generator, k)]).unwrap();
            sum += Fp2::from(6) * (root.invert() - root);
            product *= root;
            for (image, XPoint { x, z }) in points.iter_mut().zip(&inputs) {
                image.x *= (*x * root - *z).square();
                image.z *= (*x - *z * root).square();
            }
        }
        *curve = Curve::new(sum * product.square()).unwrap();
    }
}
