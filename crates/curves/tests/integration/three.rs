//! 3-power torsion and signed points, against the group law and Vélu's formulas.

use isosign_curves::signed::{self, multiples_vartime};
use isosign_curves::{Curve, KernelError, XPoint};
use isosign_fp::{Fp2, Prime, prime};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::affine::{Point, transformed, x_only};

prime!(Toy = "2^4 * 3^3 - 1");
// Wide enough for vector lanes.
prime!(Wide = "2^216 * 3^137 - 1");

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn tripled<P: Prime>(point: Point<P>, times: usize) -> Point<P> {
    (0..times).fold(point, |point, _| point.times(3))
}

/// The curve with A = 6, and a basis of its 3^`length`-torsion.
fn basis<P: Prime>(length: usize, rng: &mut TestRng) -> (Curve<P>, [Point<P>; 2]) {
    let curve = Curve::new(6.into()).unwrap();
    let mut points = (0..100).filter_map(|_| {
        let point = Point::random(&curve, rng).doubled(P::TWO_ADICITY);
        Some((point, tripled(point, length - 1).xy?.0))
    });
    let (p, below) = points.next().unwrap();
    (curve, [p, points.find(|(_, x)| *x != below).unwrap().0])
}

#[test]
fn doubling_and_tripling_hold_for_points_of_every_order() {
    let (curve, rng) = (Curve::<Toy>::new(6.into()).unwrap(), &mut seeded());
    for _ in 0..40 {
        let point = Point::random(&curve, rng);
        for (twos, threes) in (0..6).flat_map(|twos| (0..5).map(move |threes| (twos, threes))) {
            let multiple = tripled(point.doubled(twos), threes);
            assert!(multiple.is(&curve.multiply_smooth(&point.x(), twos, threes)));
            let has_order_three = multiple.xy.is_some() && multiple.times(3).xy.is_none();
            assert_eq!(curve.has_order_three(&multiple.x()), has_order_three);
        }
    }
}

/// One step on a point with its sign (Costello and Hisil): y ↦ α·y·f′(x) for f = x(αx − 1)²/(x − α)².
fn velu<P: Prime>(kernel: Point<P>, point: Point<P>) -> Point<P> {
    let (alpha, _) = kernel.xy.unwrap();
    let a = (kernel.a * alpha + Fp2::from(6) * (Fp2::ONE - alpha.square())) * alpha;
    let xy = point.xy.filter(|(x, _)| *x != alpha).map(|(x, y)| {
        let inverse = (x - alpha).invert();
        let ratio = (alpha * x - Fp2::ONE) * inverse;
        let slope = ratio.square() + (x * ratio * (alpha - ratio) * inverse).double();
        (x * ratio.square(), alpha * y * slope)
    });
    Point { a, xy }
}

fn chains_match_velu<P: Prime>(length: usize, steps: usize) {
    let rng = &mut seeded();
    let (curve, [p, q]) = basis::<P>(length, rng);
    let (kernel, other) = (tripled(p, length - steps), Point::random(&curve, rng));
    let (codomain, images) =
        curve.three_isogenies(&kernel.x(), steps, &[other.x(), q.x()]).unwrap();
    let [_, expected @ ..] = (0..steps).rev().fold([kernel, other, q], |points, left| {
        let step = tripled(points[0], left);
        points.map(|point| velu(step, point))
    });
    assert_eq!(codomain.coefficient(), expected[0].a);
    assert!(expected[0].is(&images[0]) && expected[1].is(&images[1]));

    for wrong in [kernel.times(3), kernel.add(other.times(3u128.pow(3)))].iter().take(steps) {
        assert_eq!(curve.three_isogenies(&wrong.x(), steps, &[]).err(), Some(KernelError::Order));
    }
    let too_short = curve.three_isogenies(&p.x(), length - 1, &[]);
    assert_eq!(too_short.err(), Some(KernelError::Order));
}

#[test]
fn chains_of_every_length_match_velu() {
    (0..=3).for_each(|steps| chains_match_velu::<Toy>(3, steps));
    chains_match_velu::<Wide>(137, 24);
}

#[test]
fn every_small_column_is_found() {
    let (curve, basis) = basis::<Toy>(3, &mut seeded());
    for (a, b) in (0..27u8).flat_map(|a| (0..27u8).map(move |b| (a, b))) {
        let matrix = [a, 1, b, 0];
        let other = transformed(basis, matrix.map(u128::from));
        let found = curve.ternary_change_of_basis::<1>(&x_only(basis), &x_only(other));
        match found.map(|entries| entries.map(|[entry]| entry)) {
            Some(found) => assert!(found == matrix || found == matrix.map(|m| (27 - m) % 27)),
            // The first point is O or ±P, the second.
            None => assert!(b == 0 && [0, 1, 26].contains(&a), "({a}, {b})"),
        }
    }
    let dependent = x_only([basis[0], basis[0].times(2).add(basis[1].times(3))]);
    assert_eq!(curve.ternary_change_of_basis::<1>(&dependent, &x_only(basis)), None);
}

#[test]
fn a_wide_matrix_is_found() {
    let (curve, basis) = basis::<Wide>(137, &mut seeded());
    let matrix = [u128::MAX, 3u128.pow(80), 0, 0x0123_4567_89ab_cdef_0011_2233];
    let other = transformed(basis, matrix);
    let found = curve.ternary_change_of_basis::<28>(&x_only(basis), &x_only(other)).unwrap();
    let times = |point: Point<Wide>, entry: &[u8; 28]| {
        entry
            .iter()
            .rfold(point.times(0), |sum, &byte| sum.doubled(8).add(point.times(byte.into())))
    };
    let [r, s] = [0, 1].map(|k| times(basis[0], &found[k]).add(times(basis[1], &found[k + 2])));
    assert!([r, s] == other || [r, s] == other.map(Point::negated));
}

#[test]
fn signed_sums_and_multiples_follow_the_group_law() {
    let (curve, rng) = (Curve::<Toy>::new(6.into()).unwrap(), &mut seeded());
    let signed = |point: Point<Toy>| match point.xy {
        Some((x, y)) => signed::Point { x: x * Fp2::I, y: y * Fp2::I, z: Fp2::I },
        None => signed::Point::IDENTITY,
    };
    let affine = |point: signed::Point<Toy>| {
        let xy = XPoint::abscissae(&[point.x, point.y].map(|x| XPoint { x, z: point.z }));
        Point { a: curve.coefficient(), xy: xy.map(Into::into) }
    };
    for _ in 0..10 {
        let point = Point::random(&curve, rng).times(9);
        for k in 0..50 {
            for other in [point, point.times(k)] {
                let sum = curve.add_vartime(&signed(point.times(k)), &signed(other));
                assert_eq!(affine(sum), point.times(k).add(other));
            }
            let scalars = [k, k + 1, 63 - k, 0].map(|scalar| [scalar as u8]);
            let lanes = scalars.each_ref().map(|scalar| &scalar[..]);
            let multiples = multiples_vartime([&curve; 4], [signed(point); 4], lanes, 6);
            assert_eq!(multiples.map(affine), scalars.map(|[k]| point.times(k.into())));
        }
    }
}
