//! Minkowski reduction, and the lattice of responses.

use isosign_quaternion::{Algebra, Backend, Error, Fixed, HomLattice, InertIdeal, Int, Quaternion};
use num_bigint::BigInt;

use crate::{
    common::{
        Doubled, Level, Model, Stream, all_ideals, conjugate, contains, doubled, quaternion,
        sample_odd,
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

#[test]
fn shared_factors_and_empty_balls_are_errors() {
    let algebra = toy_algebra();
    let [seven, eleven] = [7, 11].map(|norm| all_ideals(&algebra, norm).remove(0));
    assert_eq!(HomLattice::new(&algebra, &seven, &seven).err(), Some(Error::NotInvertible));
    let lattice = HomLattice::new(&algebra, &seven, &eleven).unwrap();
    let response = sample_odd(&lattice, 0, &mut Stream::new(b"empty", ""));
    assert_eq!(response.err(), Some(Error::ResponseSearchExhausted));
}
