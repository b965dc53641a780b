//! The norm equation against its definition, on typical and on extreme ideals.

use isosign_quaternion::{Backend, Error, InertIdeal, Integer, NormSplit};
use num_bigint::BigInt;

use crate::common::{
    Level, Model, Stream, all_ideals, at_all_levels, big, contains, divided, doubled,
};

pub fn assert_solves<B: Backend>(level: &Level<B>, ideal: &InertIdeal<B>, split: &NormSplit<B>) {
    let (model, norm) = (Model::of(&level.algebra), big(ideal.norm()));
    let (degree, chi, beta) = (big(&split.degree), doubled(&split.chi), doubled(&split.beta));
    // χ·β = β′·d.
    let other = divided(model.mul(&chi, &beta), &degree);
    assert!(contains(ideal, &beta) && contains(ideal, &other));
    assert_eq!(model.norm(&beta), &degree * &norm);
    assert_eq!(model.norm(&beta) + model.norm(&other), norm << (level.f - 2));
    assert!(degree.bit(0));
    assert!(chi[2].bit(0) || chi[3].bit(0), "χ is in Z[i] + 2·O₀");
}

fn random_ideal_of_size<B: Backend>(level: &Level<B>, bits: u32) -> InertIdeal<B> {
    let (stream, auxiliary) = (&mut Stream::new(b"size", ""), &mut Stream::new(b"size", "def"));
    InertIdeal::random(&level.algebra, &stream.prime(bits), stream, auxiliary).unwrap()
}

#[test]
fn ideals_of_any_fair_size_are_solved() {
    fn check<B: Backend>(level: &Level<B>) {
        // Up to the longest norm that a secret key can hold.
        for bits in (40..level.f + 12).step_by(level.f as usize / 24).chain([level.f + 12]) {
            let ideal = random_ideal_of_size(level, bits);
            assert_solves(level, &ideal, &ideal.split_norm(&level.algebra, level.f - 2).unwrap());
        }
    }
    at_all_levels!(check);
}

#[test]
fn ideals_with_a_skew_plane_lattice_are_solved() {
    fn check<B: Backend>(level: &Level<B>) {
        let (algebra, stream) = (&level.algebra, &mut Stream::new(b"skew", ""));
        let mut solved = 0;
        // With x = 0, the plane lattice holds the vector 1.
        while solved < 4 {
            let prime: Integer<B> = stream.prime(level.f / 2 - 8);
            let Ok(root) = (-algebra.p()).sqrt_mod(&prime) else { continue };
            let y = if root.is_odd() { root } else { root + &prime } >> 1;
            let ideal = InertIdeal::new(algebra, prime, &0.into(), &y).unwrap();
            assert_solves(level, &ideal, &ideal.split_norm(algebra, level.f - 2).unwrap());
            solved += 1;
        }
    }
    at_all_levels!(check);
}

#[test]
fn tiny_ideals_end_in_a_solution_or_a_named_error() {
    fn check<B: Backend>(level: &Level<B>) {
        let algebra = &level.algebra;
        let tiny = (1..=8).flat_map(|norm| all_ideals(algebra, norm));
        let small = (4..40).step_by(3).map(|bits| random_ideal_of_size(level, bits));
        let ramified =
            InertIdeal::new(algebra, algebra.p().clone(), &0.into(), &(algebra.p() >> 1));
        for ideal in tiny.chain(small).chain([ramified.unwrap()]) {
            match ideal.split_norm(algebra, level.f - 2) {
                Ok(split) => assert_solves(level, &ideal, &split),
                Err(error) => assert_eq!(error, Error::NormEquationExhausted),
            }
        }
    }
    at_all_levels!(check);
}

#[test]
fn elements_of_given_norm_and_units_are_what_they_claim() {
    fn check<B: Backend>(level: &Level<B>) {
        let (algebra, model) = (&level.algebra, Model::of(&level.algebra));
        let stream = &mut Stream::new(b"elements", "");
        for _ in 0..8 {
            let odd = (stream.integer(level.e - 7) * 2 + 1) * 105;
            let norm = &odd * &level.cofactor;
            let element = algebra.element_of_norm(&norm, stream).unwrap();
            assert_eq!(model.norm(&doubled(&element)), big(&norm));
            let unit = algebra.random_unit(&odd, level.e + 1, stream).unwrap();
            let inverse: Option<BigInt> = model.norm(&doubled(&unit)).modinv(&big(&odd));
            assert!(inverse.is_some());
        }
        assert!(matches!(algebra.element_of_norm(algebra.p(), stream), Err(Error::OutOfRange(_))));
    }
    at_all_levels!(check);
}
