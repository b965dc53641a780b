//! Quaternions, ideals and reduction against their definitions.

use isosign_quaternion::{
    Algebra, Backend, ByteStream, Error, Fixed, Gaussian, InertIdeal, Int, Integer, Quaternion,
};
use num_bigint::BigInt;
use num_integer::Integer as _;

use crate::common::{
    Level, Model, Stream, all_ideals, at_all_levels, ball, big, conjugate, contains,
    contains_split, divided, divides, doubled, quaternion,
};

pub fn toy_algebra() -> Algebra<Fixed<3>> {
    Algebra::new(431.into()).unwrap()
}

pub fn random_element<B: Backend>(stream: &mut Stream, bits: u32) -> Quaternion<B> {
    let [x, y, z, t] = [(); 4].map(|()| stream.integer(bits) - stream.integer(bits));
    quaternion([x * 2 + &t, y * 2 + &z, z, t])
}

/// Asserts that `small` is `ideal`·β̄/N: it has the norm of that ideal, and contains it.
fn assert_equivalent<B: Backend>(
    model: &Model,
    ideal: &InertIdeal<B>,
    (small, beta): &(InertIdeal<B>, Quaternion<B>),
) {
    let (beta, norm) = (doubled(beta), big(ideal.norm()));
    assert!(contains(ideal, &beta));
    assert_eq!(model.norm(&beta), &norm * big(small.norm()));
    for generator in ideal.basis() {
        let image = divided(model.mul(&doubled(&generator), &conjugate(&beta)), &norm);
        assert!(contains(small, &image));
    }
}

fn assert_reduced<B: Backend>(algebra: &Algebra<B>, ideal: &InertIdeal<B>) {
    let (model, norm) = (Model::of(algebra), big(ideal.norm()));
    let [v, w] = ideal.reduced_basis(algebra).unwrap().each_ref().map(doubled);
    assert!(contains(ideal, &v) && contains(ideal, &w));
    // w·v̄ = [⟨v, w⟩/2, N·unit] exactly when (v, w) is a basis.
    let [re, im, c, d] = model.mul(&w, &conjugate(&v));
    assert_eq!(c.pow(2) + d.pow(2), norm.pow(2));
    assert!(model.norm(&v) <= model.norm(&w));
    assert!([re, im].iter().all(|part| (BigInt::ZERO..=model.norm(&v)).contains(part)));
    assert!(v[0] >= BigInt::ZERO && v[1] >= BigInt::ZERO);
}

#[test]
fn products_and_norms_follow_the_multiplication_table() {
    let algebra = Level::<Fixed<19>>::new(1).algebra;
    let (model, stream) = (Model::of(&algebra), &mut Stream::new(b"products", ""));
    for bits in 1..300 {
        let (x, y) = (random_element(stream, bits), random_element(stream, bits));
        assert_eq!(doubled(&algebra.mul(&x, &y)), model.mul(&doubled(&x), &doubled(&y)));
        assert_eq!(big(&algebra.norm(&x)), model.norm(&doubled(&x)));
    }
    let half = quaternion([1, 0, 0, 0].map(Int::from));
    assert!(algebra.mul(&half, &half).checked().is_err());
    assert!(Algebra::<Fixed<1>>::new(13.into()).is_err());
}

#[test]
fn random_ideals_reduce_to_small_equivalent_ones() {
    fn check<B: Backend>(level: &Level<B>) {
        let (algebra, model) = (&level.algebra, Model::of(&level.algebra));
        for seed in 0..12 {
            let stream = &mut Stream::new(&[seed], "key");
            let ideal = level.random_ideal(&[seed], stream);
            assert!(divides(&big(&level.mixing_prime), &model.norm(&doubled(&ideal.basis()[1]))));
            assert_reduced(algebra, &ideal);
            assert_equivalent(&model, &ideal, &ideal.smallest_equivalent(algebra).unwrap());

            let small =
                ideal.small_equivalent(algebra, level.bound, stream, Integer::is_probable_prime);
            let small = small.unwrap();
            assert_equivalent(&model, &ideal, &small);
            let norm = big(small.0.norm());
            assert_eq!(BigInt::from(3).modpow(&(&norm - 1), &norm), 1.into());
        }
    }
    at_all_levels!(check);
}

#[test]
fn reduction_copes_with_skew_and_nearly_parallel_vectors() {
    let algebra = Level::<Fixed<19>>::new(1).algebra;
    let stream = &mut Stream::new(b"skew", "");
    // A principal ideal has a vector far shorter than the other, and starts with a huge quotient.
    for bits in (0..280).step_by(7) {
        let (x, y) = (stream.integer(bits), stream.integer(bits / 2));
        let norm = (x.square() * 4 + (&y * 2 + 1).square() + algebra.p()) / 4;
        let ideal = InertIdeal::new(&algebra, norm, &x, &y).unwrap();
        assert_reduced(&algebra, &ideal);
        assert_eq!(*ideal.smallest_equivalent(&algebra).unwrap().0.norm(), 1);
    }
}

#[test]
fn every_toy_ideal_reduces_to_its_shortest_element() {
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    let mut points = ball(431, 40 * 15);
    points.retain(|x| model.norm(x) > BigInt::ZERO);
    points.sort_by_cached_key(|x| model.norm(x));
    for ideal in (1..=40).flat_map(|norm| all_ideals(&algebra, norm)) {
        assert_reduced(&algebra, &ideal);
        let smallest = ideal.smallest_equivalent(&algebra).unwrap();
        assert_equivalent(&model, &ideal, &smallest);
        let least = points.iter().find(|x| contains(&ideal, x)).map(|x| model.norm(x));
        assert_eq!(Some(model.norm(&doubled(&smallest.1))), least);

        let coprime = [Gaussian::new(2, 1), Gaussian::new(2, -1)];
        assert_equivalent(&model, &ideal, &ideal.equivalent(&algebra, &coprime).unwrap());
        let sharing = [Gaussian::new(2, 1), Gaussian::new(5, 0)];
        assert_eq!(ideal.equivalent(&algebra, &sharing).err(), Some(Error::NotInvertible));
    }
}

#[test]
fn the_constructors_accept_exactly_the_ideals() {
    let algebra = toy_algebra();
    for (norm, x, y) in (0..18 * 18 * 18).map(|k| (k / 324 - 2, k / 18 % 18 - 2, k % 18 - 2)) {
        let in_range = (0..norm).contains(&x) && (0..norm).contains(&y);
        let valid = in_range && (4 * x * x + (2 * y + 1) * (2 * y + 1) + 431) % (4 * norm) == 0;
        let ideal = InertIdeal::new(&algebra, norm.into(), &x.into(), &y.into()).ok();
        assert_eq!(ideal.map(|ideal| ideal.coordinates()), valid.then(|| [x.into(), y.into()]));
        let key = InertIdeal::from_secret_key(&algebra, norm.into(), &x.into(), &y.into());
        assert_eq!(key.is_ok(), valid && norm % 2 == 1);
    }
    let huge = Int::power_of_two(190);
    let too_wide = InertIdeal::new(&algebra, &huge + 1, &huge, &huge);
    assert_eq!(too_wide, Err(Error::InvalidInteger));
}

#[test]
fn a_generator_gives_its_ideal_and_meets_give_intersections() {
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    let stream = &mut Stream::new(b"generators", "");
    let other = &all_ideals(&algebra, 101)[7];
    let mut split_cases = 0;
    for _ in 0..4000 {
        let generator = random_element(stream, 8);
        let norm = model.norm(&doubled(&generator)).gcd(&BigInt::from(27 * 125 * 7 * 169 * 17));
        let content =
            generator.order_coordinates().iter().fold(norm.clone(), |g, x| g.gcd(&big(x)));
        let found = InertIdeal::from_generator(&algebra, &generator, &crate::common::int(&norm));
        if content != 1.into() {
            assert_eq!(found.err(), Some(Error::NotCyclic));
            continue;
        }
        // An ideal of the right norm that holds both generators is the one.
        let found = found.unwrap();
        let (ideal, theta) = &found;
        assert_eq!(big(ideal.norm()) * big(&theta.norm()), norm);
        assert!(contains_split(&model, &found, &doubled(&generator)));
        assert!(contains_split(&model, &found, &[2 * norm, 0.into(), 0.into(), 0.into()]));
        split_cases += i32::from(theta.norm() > 1);

        let meet = ideal.meet(theta, other).unwrap();
        assert_eq!(big(meet.norm()), big(ideal.norm()) * 101);
        let element = doubled(&meet.basis()[1]);
        assert!(contains(ideal, &element));
        assert!(contains(other, &model.mul(&element, &doubled(&theta.clone().into()))));
    }
    assert!(split_cases > 100);
    assert_eq!(other.meet(&Gaussian::new(1, 0), other), Err(Error::NotInvertible));
    let one = Gaussian::new(1, 0).into();
    assert_eq!(
        InertIdeal::from_generator(&algebra, &one, &3.into()).err(),
        Some(Error::NotAnIdeal)
    );
}

#[test]
fn searches_end_when_the_stream_is_stuck() {
    struct Zeros;
    impl ByteStream for Zeros {
        fn fill(&mut self, bytes: &mut [u8]) {
            bytes.fill(0);
        }
    }
    let algebra = toy_algebra();
    // −431 is not a square modulo 7.
    let random = InertIdeal::random(&algebra, &7.into(), &mut Zeros, &mut Zeros);
    assert_eq!(random, Err(Error::ResidueSearchExhausted));
    let small = all_ideals(&algebra, 7)[0].small_equivalent(&algebra, 3, &mut Zeros, |_| Ok(true));
    assert_eq!(small.err(), Some(Error::EquivalentSearchExhausted));
    let element = algebra.element_of_norm(&(2 * 431 + 9).into(), &mut Zeros);
    assert_eq!(element, Err(Error::ElementSearchExhausted));
    // 1 + i + j + k has norm 864.
    assert_eq!(algebra.random_unit(&3.into(), 8, &mut Zeros), Err(Error::UnitSearchExhausted));
}
