//! Minkowski reduction, and the uniformity of the response.

use std::collections::BTreeMap;

use isosign_quaternion::{
    Algebra, Backend, Error, Fixed, HomLattice, InertIdeal, Int, Integer, Quaternion,
};
use num_bigint::BigInt;

use crate::{
    common::{
        Doubled, Level, Model, Stream, all_ideals, ball, big, conjugate, contains, doubled,
        quaternion,
    },
    ideals::{random_element, toy_algebra},
};

/// For coprime norms, conj(I₁)·I₂ is the intersection of conj(I₁) and I₂.
pub fn is_between<B: Backend>(target: &InertIdeal<B>, source: &InertIdeal<B>, x: &Doubled) -> bool {
    contains(target, &conjugate(x)) && contains(source, x)
}

fn determinant(rows: &[Vec<BigInt>]) -> BigInt {
    let Some((first, rest)) = rows.split_first() else { return 1.into() };
    let minor = |j| rest.iter().map(|row| [&row[..j], &row[j + 1..]].concat()).collect::<Vec<_>>();
    let terms = first.iter().enumerate().map(|(j, entry)| entry * determinant(&minor(j)));
    terms.rev().fold(BigInt::ZERO, |later, term| term - later)
}

/// Asserts that `reduced` spans the lattice of `basis` and meets Minkowski's conditions.
fn assert_minkowski(model: &Model, basis: &[Doubled; 4], reduced: &[Doubled; 4]) {
    let volume = |rows: &[Doubled; 4]| determinant(&rows.clone().map(Vec::from));
    assert_eq!(volume(reduced).magnitude(), volume(basis).magnitude());
    for (vector, k) in reduced.iter().flat_map(|vector| (0..4).map(move |k| (vector, k))) {
        let mut replaced = basis.clone();
        replaced[k] = vector.clone();
        assert_eq!(volume(&replaced) % volume(basis), BigInt::ZERO, "Cramer's rule");
    }
    for code in 0..81 {
        let signs = [0, 1, 2, 3].map(|k| code / 3i32.pow(k) % 3 - 1);
        let Some(last) = signs.iter().rposition(|&sign| sign != 0) else { continue };
        let sum = [0, 1, 2, 3].map(|part| (0..4).map(|k| &reduced[k][part] * signs[k]).sum());
        assert!(reduced[..=last].iter().all(|vector| model.norm(vector) <= model.norm(&sum)));
    }
}

#[test]
fn minkowski_reduction_holds_for_round_and_skew_lattices() {
    let stream = &mut Stream::new(b"minkowski", "");
    for algebra in [Algebra::new(3.into()).unwrap(), Level::<Fixed<19>>::new(1).algebra] {
        for round in 0..150 {
            let sizes = [0, 1, 2, 3].map(|k| 4 + round * (k * round % 5) / 3);
            let mut basis = sizes.map(|bits| random_element(stream, bits));
            for k in 0..round as usize {
                let factor = stream.integer::<Fixed<1>>(2).to_i64().unwrap();
                basis[k % 4] = &basis[k % 4] + &basis[(k + 1 + k / 4 % 3) % 4] * factor;
            }
            let reduced = algebra.minkowski_reduce(basis.clone()).unwrap();
            let [basis, reduced] = [basis, reduced].map(|vectors| vectors.each_ref().map(doubled));
            assert_minkowski(&Model::of(&algebra), &basis, &reduced);
        }
    }
}

#[test]
fn minkowski_reduction_reports_dependence_and_overflow() {
    let stream = &mut Stream::new(b"dependent", "");
    let [x, y, z] = [(); 3].map(|()| random_element(stream, 30));
    let sum: Quaternion<_> = &x * 5 + &y * 7 - &z;
    let dependent = toy_algebra().minkowski_reduce([x.clone(), y.clone(), z.clone(), sum]);
    assert_eq!(dependent, Err(Error::ReductionFailed));
    let long = quaternion([120, 1, 1, 1].map(Int::power_of_two));
    assert_eq!(toy_algebra().minkowski_reduce([x, y, z, long]), Err(Error::InvalidInteger));
}

type Toy = Fixed<3>;
type Sample = Result<(Quaternion<Toy>, Integer<Toy>), Error>;

#[test]
fn responses_are_uniform_among_the_odd_degrees_in_range() {
    assert_uniform(63, (1, 2), |lattice, stream| lattice.sample_odd(6, stream));
}

#[test]
fn responses_are_uniform_in_a_class_of_degrees() {
    // The bound is itself in the class, so the edge of the ball counts.
    assert_uniform(83, (3, 4), |lattice, stream| {
        lattice.sample_congruent(&83.into(), (3, 4), 1 << 14, stream, |_| Ok(true))
    });
}

fn assert_uniform(
    max_degree: i64,
    (residue, modulus): (i64, i64),
    sample: impl Fn(&HomLattice<Toy>, &mut Stream) -> Sample,
) {
    const DRAWS_PER_POINT: usize = 60;
    let (algebra, model) = (toy_algebra(), Model(431.into()));
    let stream = &mut Stream::new(b"uniform", "");
    for (target_norm, source_norm, choice) in [(7, 11, 0), (13, 9, 5), (1, 19, 3), (15, 8, 2)] {
        let pick = |norm| all_ideals(&algebra, norm).into_iter().cycle().nth(choice).unwrap();
        let (target, source) = (pick(target_norm), pick(source_norm));
        let norm = target_norm * source_norm;
        let points =
            ball(431, max_degree * norm).into_iter().filter(|x| is_between(&target, &source, x));
        let mut counts: BTreeMap<_, _> = points
            .filter(|x| model.norm(x) / norm % modulus == residue.into())
            .map(|x| (x, 0))
            .collect();
        assert!(counts.len() > 40);

        let lattice = HomLattice::new(&algebra, &target, &source).unwrap();
        for _ in 0..DRAWS_PER_POINT * counts.len() {
            let (alpha, degree) = sample(&lattice, stream).unwrap();
            assert_eq!(model.norm(&doubled(&alpha)), big(&degree) * norm);
            *counts.get_mut(&doubled(&alpha)).expect("a point of the enumeration") += 1;
        }
        // Pearson's statistic must be within four standard deviations of its mean.
        let (expected, freedom) = (DRAWS_PER_POINT as f64, counts.len() as f64 - 1.0);
        let chi_squared: f64 =
            counts.values().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
        assert!(counts.values().all(|&count| count > 0));
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_squared}");
    }
}

#[test]
fn shared_factors_and_empty_balls_are_errors() {
    let algebra = toy_algebra();
    let [seven, eleven] = [7, 11].map(|norm| all_ideals(&algebra, norm).remove(0));
    assert_eq!(HomLattice::new(&algebra, &seven, &seven).err(), Some(Error::NotInvertible));
    let lattice = HomLattice::new(&algebra, &seven, &eleven).unwrap();
    let response = lattice.sample_odd(0, &mut Stream::new(b"empty", ""));
    assert_eq!(response.err(), Some(Error::ResponseSearchExhausted));
}
