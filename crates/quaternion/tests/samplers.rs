//! The samplers that zero knowledge rests on, at p = 431, where every outcome can be listed.

use std::collections::BTreeMap;

use isosign_quaternion::{Error, Fixed, HomLattice, InertIdeal, Integer, Quaternion};
use num_bigint::BigInt;

use crate::common::{
    Doubled, Model, Stream, all_ideals, ball, big, conjugate, contains, divided, divides, doubled,
    sample_odd,
};
use crate::hom::is_between;
use crate::ideals::toy_algebra;

type Toy = Fixed<3>;
type Sample = Result<(Quaternion<Toy>, Integer<Toy>), Error>;

pub const DRAWS_PER_OUTCOME: usize = 60;

/// Every outcome must occur, and Pearson's statistic be within four standard deviations of its mean.
fn fits(counts: &[usize], weights: &[f64]) -> bool {
    let scale = counts.iter().sum::<usize>() as f64 / weights.iter().sum::<f64>();
    let term = |(&count, weight): (&usize, &f64)| {
        (count as f64 - scale * weight).powi(2) / (scale * weight)
    };
    let (chi_squared, freedom) =
        (counts.iter().zip(weights).map(term).sum::<f64>(), counts.len() as f64 - 1.0);
    !counts.contains(&0) && (chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt()
}

pub fn is_uniform(counts: &[usize]) -> bool {
    fits(counts, &vec![1.0; counts.len()])
}

#[test]
fn responses_are_uniform_among_the_odd_degrees_in_range() {
    assert_uniform(63, |q| q % 2 == 1, |lattice, stream| sample_odd(lattice, 6, stream));
}

#[test]
fn responses_are_uniform_among_all_nonzero_degrees() {
    assert_uniform(
        63,
        |q| q > 0,
        |lattice, stream| {
            lattice.sample(&63.into(), 1 << 12, stream, |degree| Ok(!degree.is_zero()))
        },
    );
}

#[test]
fn responses_are_uniform_in_a_class_of_degrees() {
    // The bound is itself in the class, so the edge of the ball counts.
    assert_uniform(
        83,
        |q| q % 4 == 3,
        |lattice, stream| {
            lattice.sample_congruent(&83.into(), (3, 4), 1 << 14, stream, |_| Ok(true))
        },
    );
}

fn assert_uniform(
    max_degree: i64,
    is_allowed: fn(i64) -> bool,
    sample: impl Fn(&HomLattice<Toy>, &mut Stream) -> Sample,
) {
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    let stream = &mut Stream::new(b"uniform", "");
    for (target_norm, source_norm, choice) in [(7, 11, 0), (13, 9, 5), (1, 19, 3), (15, 8, 2)] {
        let pick = |norm| all_ideals(&algebra, norm).into_iter().cycle().nth(choice).unwrap();
        let (target, source) = (pick(target_norm), pick(source_norm));
        let norm = target_norm * source_norm;
        // The norm is the quicker test, and every point between the ideals passes it.
        let mut counts: BTreeMap<_, _> = (ball(431, max_degree * norm).into_iter())
            .filter(|x| model.norm(x) % norm == BigInt::ZERO && is_between(&target, &source, x))
            .filter(|x| is_allowed((model.norm(x) / norm).try_into().unwrap()))
            .map(|x| (x, 0))
            .collect();
        assert!(counts.len() > 40);

        let lattice = HomLattice::new(&algebra, &target, &source).unwrap();
        for _ in 0..DRAWS_PER_OUTCOME * counts.len() {
            let (alpha, degree) = sample(&lattice, stream).unwrap();
            assert_eq!(model.norm(&doubled(&alpha)), big(&degree) * norm);
            *counts.get_mut(&doubled(&alpha)).expect("a point of the enumeration") += 1;
        }
        assert!(is_uniform(&Vec::from_iter(counts.into_values())));
    }
}

#[test]
fn ideals_of_a_prime_norm_are_uniform_among_those_with_a_nonzero_root() {
    let algebra = toy_algebra();
    let (stream, auxiliary) = (&mut Stream::new(b"cover", ""), &mut Stream::new(b"cover", "def"));
    for prime in [13, 17, 19, 101, 103] {
        let mut all = all_ideals(&algebra, prime);
        all.retain(|ideal| ideal.coordinates()[1] != prime / 2);
        let mut counts = vec![0; all.len()];
        for _ in 0..DRAWS_PER_OUTCOME * all.len() {
            let drawn = InertIdeal::random(&algebra, &prime.into(), stream, auxiliary).unwrap();
            counts[all.iter().position(|ideal| *ideal == drawn).unwrap()] += 1;
        }
        assert!(is_uniform(&counts), "{prime}: {counts:?}");
    }
}

/// The number of β in `first` with `first`·β̄/N = `second`.
fn isomorphisms(
    points: &[(BigInt, Doubled)],
    first: &InertIdeal<Toy>,
    second: &InertIdeal<Toy>,
) -> usize {
    let (model, norm) = (Model(431.into()), big(first.norm()));
    let product = &norm * big(second.norm());
    let maps = |beta: &Doubled| {
        let image = |x: &Quaternion<Toy>| divided(model.mul(&doubled(x), &conjugate(beta)), &norm);
        first.basis().iter().all(|x| contains(second, &image(x)))
    };
    points.iter().filter(|(n, beta)| *n == product && contains(first, beta) && maps(beta)).count()
}

/// Keys and commitments come from these ideals, and a class is a supersingular curve.
#[test]
fn ideals_of_a_large_norm_reach_each_curve_as_eichlers_mass_formula_says() {
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    // Every class has an ideal of norm at most √(p/2).
    let points = Vec::from_iter(ball(431, 14 * 14).into_iter().map(|x| (model.norm(&x), x)));
    let (mut classes, mut class_of) = (Vec::new(), Vec::new());
    for ideal in (1..=14).flat_map(|norm| all_ideals(&algebra, norm)) {
        let known = classes.iter().position(|class| isomorphisms(&points, class, &ideal) > 0);
        class_of.push((ideal.clone(), known.unwrap_or(classes.len())));
        classes.extend(known.is_none().then_some(ideal));
    }
    let weights = Vec::from_iter(
        classes.iter().map(|class| 2.0 / isomorphisms(&points, class, class) as f64),
    );
    assert_eq!(classes.len(), 431 / 12 + 2);
    assert!((weights.iter().sum::<f64>() - 430.0 / 12.0).abs() < 1e-9);

    let (stream, auxiliary) = (&mut Stream::new(b"mass", ""), &mut Stream::new(b"mass", "def"));
    let mut counts = vec![0; classes.len()];
    for _ in 0..4 * DRAWS_PER_OUTCOME * classes.len() {
        let drawn = InertIdeal::random(&algebra, &0x7fff_ffff.into(), stream, auxiliary).unwrap();
        let (small, _) = drawn.smallest_equivalent(&algebra).unwrap();
        counts[class_of.iter().find(|(ideal, _)| *ideal == small).unwrap().1] += 1;
    }
    assert!(fits(&counts, &weights), "{counts:?}");
    // The two curves with extra automorphisms are rarer, and the test is sharp enough to tell.
    assert!(!is_uniform(&counts));
}

/// Two generators give one ideal if x·ȳ is a multiple of the norm in O₀.
pub fn is_same_ideal(model: &Model, norm: i64, x: &Doubled, y: &Doubled) -> bool {
    let [a, b, c, d] = model.mul(x, &conjugate(y));
    [&a - &d, &b - &c, c * 2, d * 2].iter().all(|part| divides(&(2 * norm).into(), part))
}

#[test]
fn auxiliary_ideals_are_uniform_among_the_cyclic_ones_of_their_norm() {
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    let stream = &mut Stream::new(b"auxiliary", "");
    // There are ℓᵏ⁻¹(ℓ + 1) for each prime power.
    for (norm, ideals) in [(21, 4 * 8), (25, 5 * 6), (45, 3 * 4 * 6)] {
        let mut seen: Vec<(Doubled, usize)> = Vec::new();
        for _ in 0..DRAWS_PER_OUTCOME * ideals {
            let drawn = algebra.random_generator((&norm.into(), 6), &1_000_003.into(), stream);
            let drawn = doubled(&drawn.unwrap());
            match seen
                .iter_mut()
                .find(|(generator, _)| is_same_ideal(&model, norm, generator, &drawn))
            {
                Some((_, count)) => *count += 1,
                None => seen.push((drawn, 1)),
            }
        }
        let counts = Vec::from_iter(seen.into_iter().map(|(_, count)| count));
        assert!(counts.len() == ideals && is_uniform(&counts), "{norm}: {counts:?}");
    }
}
