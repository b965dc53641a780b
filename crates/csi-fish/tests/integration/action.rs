//! The group action, its exponents and its curves.

use isosign_csi_fish::{Curve, CurveError, Exponent, short_vector, short_vector_in_beam};
use isosign_fp::Backend;
use isosign_traits::{DecodeError, SignError};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::*;

#[test]
fn the_authors_actions_are_reproduced_on_each_backend() {
    let cases = bundled("actions");
    for backend in Backend::available() {
        backend.activate().unwrap();
        for case in &cases {
            let from = Curve::from_bytes(&case.array("from")).unwrap();
            let to = from.act(&exponent(&case.text("a").parse().unwrap()));
            assert_eq!(to.to_bytes(), case.array("to"), "{backend}: {}", case.text("note"));
        }
    }
}

#[test]
fn curves_are_refused_for_their_own_defect() {
    for case in bundled("curves") {
        let bytes = case.array("curve");
        let expected = match case.text("kind") {
            "supersingular" => Ok(bytes),
            "ordinary" => Err(CurveError::NotSupersingular),
            "singular" => Err(DecodeError::SingularCurve.into()),
            _ => Err(DecodeError::NonCanonical.into()),
        };
        let found = Curve::from_bytes(&bytes).map(|curve| curve.to_bytes());
        assert_eq!(found, expected, "{}", case.text("note"));
    }
}

#[test]
fn the_class_of_order_three_takes_the_base_curve_to_six() {
    let image = Curve::BASE.act(&exponent(&(class_number() / 3u8)));
    assert_eq!(BigUint::from_bytes_le(&image.to_bytes()), 6u8.into());
}

#[test]
fn exponents_end_below_the_class_number() {
    assert_eq!(
        Exponent::from_bytes(&exponent_bytes(&(class_number() - 1u8))),
        Some(-Exponent::ONE)
    );
    assert_eq!(Exponent::from_bytes(&exponent_bytes(&class_number())), None);
    assert_eq!(Exponent::random(&mut Repeating(&[])), Err(SignError::Randomness));
    assert_eq!(format!("{:?}", Exponent::ONE), "Exponent { .. }");
}

fn random_exponents() -> impl Iterator<Item = Exponent> {
    (0u32..).map(|seed| Exponent::random(&mut Repeating(&seed.to_le_bytes())).unwrap())
}

/// The top bits are 0, 1 or 2 with probabilities 0.455, 0.455 and 0.091.
#[test]
fn random_exponents_fill_their_range() {
    let mut counts = [0usize; 3];
    random_exponents().take(4000).for_each(|a| counts[usize::from(a.to_bytes()[32])] += 1);
    for (count, expected) in counts.into_iter().zip([1819, 1819, 362]) {
        assert!(count.abs_diff(expected) < 110, "{counts:?}");
    }
}

/// The best mean in the paper's Table 2 is 201.26.
#[test]
fn vectors_are_shorter_than_the_papers_and_stand_for_their_exponent() {
    let logarithms = include_str!("../../../../xtask/src/tables/csi_fish/logarithms.txt").lines();
    let logarithms: Vec<BigInt> =
        logarithms.map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect();
    let edges = [Exponent::ZERO, Exponent::ONE, -Exponent::ONE];
    let mut total = 0;
    for (k, a) in random_exponents().take(200).chain(edges).enumerate() {
        for steps in
            [short_vector(&a), short_vector_in_beam::<1>(&a), short_vector_in_beam::<24>(&a)]
        {
            let sum: BigInt = steps.iter().zip(&logarithms).map(|(e, d)| e * d).sum();
            let error = sum - BigInt::from(BigUint::from_bytes_le(&a.to_bytes()));
            assert_eq!(error.magnitude() % class_number(), BigUint::ZERO);
        }
        total +=
            if k < 200 { short_vector(&a).iter().map(|e| i32::from(e.abs())).sum() } else { 0 };
    }
    assert!(total < 201 * 200, "{total}");
}

fn integer() -> impl Strategy<Value = BigUint> {
    any::<[u8; 40]>().prop_map(|bytes| BigUint::from_bytes_le(&bytes))
}

proptest! {
    #![proptest_config(Config { cases: 12, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn exponents_are_the_integers_modulo_the_class_number(a in integer(), b in integer()) {
        let (x, y) = (exponent(&a), exponent(&b));
        let reduced = |value: BigUint| exponent_bytes(&(value % class_number()));
        prop_assert_eq!((x + y).to_bytes(), reduced(&a + &b));
        prop_assert_eq!((x * y).to_bytes(), reduced(&a * &b));
        prop_assert_eq!((x - y).to_bytes(), reduced(a + (class_number() - 1u8) * b));
    }

    #[test]
    fn the_group_laws_hold(a in integer(), b in integer()) {
        let (a, b) = (exponent(&a), exponent(&b));
        let first = Curve::BASE.act(&a);
        let second = first.act(&b);
        prop_assert_ne!(first, second);
        prop_assert_eq!(second, Curve::BASE.act(&(a + b)));
        prop_assert_eq!(second.act(&-b), first);
        prop_assert_eq!(second.twist(), first.twist().act(&-b));
        prop_assert_eq!(Curve::from_bytes(&second.to_bytes()), Ok(second));
    }
}
