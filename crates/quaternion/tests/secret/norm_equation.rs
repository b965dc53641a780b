//! The norm equation and the detour, against their definitions.

use isosign_quaternion::secret::{Ideal, Level, NormSplit};
use isosign_quaternion::{Error, Gaussian};
use num_bigint::BigInt;

use super::common::{
    Setting, commitment, entries, holds, matrix_product, parts, power_of_two, value,
};
use super::vartime::{Oracle, Wide, at_each_level, hidden_ideal};
use crate::common::{
    Doubled, Model, Stream, all_ideals, big, contains, divided, doubled, int, quaternion, size,
};

fn assert_solves(oracle: &Oracle, ideal: &Ideal, split: &NormSplit) {
    let (model, known) = (Model::of(&oracle.algebra), &oracle.shown_ideal(ideal));
    let (degree, chi, beta) = (&value(&split.degree), parts(&split.chi), &parts(&split.beta));
    // χ·β = β′·d.
    let other = &divided(model.mul(&chi, beta), degree);
    assert!(contains(known, beta) && contains(known, other));
    assert_eq!(model.norm(beta), degree * value(&ideal.norm));
    assert_eq!(model.norm(beta) + model.norm(other), value(&ideal.norm) << (oracle.f - 2));
    assert!(degree.bit(0));
    assert!(chi[2].bit(0) || chi[3].bit(0), "χ is in Z[i] + 2·O₀");
}

/// Mat(`element`)/`degree` modulo 2ᶠ, by the variable-time action.
fn scaled_matrix(setting: &Setting, element: &Doubled, degree: &BigInt) -> [BigInt; 4] {
    let element = quaternion(element.each_ref().map(int::<Wide>));
    let inverse = int(degree).inverse_mod_power_of_two(setting.level.two_adicity).unwrap();
    let matrix = setting.torsion_action().matrix(&element).scaled(&inverse);
    let [[a, b], [c, d]] = matrix.rows();
    [big(a), big(b), big(c), big(d)]
}

#[test]
fn detours_solve_the_equation_and_factor_its_matrix() {
    at_each_level(|setting, oracle| {
        let (order, f, a) = (&setting.order(), oracle.f, setting.level.detour_bits());
        let ideal = &commitment(order, &mut Stream::new(b"detours", ""));
        let (mut swaps, mut splits, count) = (0, 0, size(20, 300));
        for seed in 0..count as u32 {
            let stream = || Stream::new(&seed.to_le_bytes(), "");
            let (neighbour, is_split) = order.random_neighbour(ideal, &mut stream());
            let split = &order.split_norm(&neighbour).unwrap().unwrap();
            assert_solves(oracle, &neighbour, split);

            let (detour, degree) =
                (order.detour(ideal, &mut stream()).unwrap(), &value(&split.degree));
            assert_eq!(entries(&detour.kernel), scaled_matrix(setting, &parts(&split.chi), degree));
            let theta = Gaussian::<Wide>::new(1, -i64::from(holds(is_split)));
            let way = Model::of(&oracle.algebra).mul(&parts(&split.beta), &doubled(&theta.into()));
            let mut matrix = scaled_matrix(setting, &way, degree);
            matrix.rotate_left(if holds(detour.swaps) { 2 } else { 0 });
            // With R = P + shear·Q, (P, Q)·M = (R, 2ᵃ·Q)·pending.
            let unshear = [1.into(), BigInt::ZERO, -value(&detour.shear), 1.into()];
            let ([w, x, y, z], pending) =
                (matrix_product(&unshear, &matrix, f), entries(&detour.pending));
            let modulus = &power_of_two(f - a);
            assert_eq!(
                [w % modulus, x % modulus, y, z],
                [pending[0].clone(), pending[1].clone(), &pending[2] << a, &pending[3] << a]
            );
            assert!(pending[0].bit(0) || pending[1].bit(0));
            swaps += usize::from(holds(detour.swaps));
            splits += usize::from(holds(is_split));
        }
        assert!((1..count).contains(&swaps) && (1..count).contains(&splits));
    });
}

/// The argument for the detour needs this, since the way to a class would tell of the curve before it.
#[test]
fn all_ideals_of_a_class_take_the_same_rounds_to_the_same_degree() {
    at_each_level(|setting, oracle| {
        let (order, stream) = (&setting.order(), &mut Stream::new(b"classes", ""));
        for _ in 0..size(2, 100) {
            let (first, _) = order.random_neighbour(&commitment(order, stream), stream);
            let expected = order.split_norm(&first).unwrap().unwrap();
            for _ in 0..4 {
                let other = oracle.shown_ideal(&first).small_equivalent(
                    &oracle.algebra,
                    1000,
                    stream,
                    |_| Ok(true),
                );
                let other = &hidden_ideal(&other.unwrap().0);
                let split = &order.split_norm(other).unwrap().unwrap();
                assert_solves(oracle, other, split);
                assert_eq!(
                    (split.rounds, value(&split.degree)),
                    (expected.rounds, value(&expected.degree))
                );
            }
        }
    });
}

#[test]
fn the_detour_rescues_a_class_whose_own_equation_has_no_solution_in_range() {
    let (setting, stream) = (Setting::new(&Level::I), &mut Stream::new(b"tiny", ""));
    let order = setting.order();
    // The candidates are near 2ᶠ⁻¹/N, and too wide for any N below 2¹³¹.
    let tiny = &hidden_ideal(&Oracle::new(1).prime_ideal(64, stream));
    assert!(order.split_norm(tiny).unwrap().is_none());
    assert!(order.detour(tiny, stream).is_ok());
}

/// Every neighbour of E0 has an ideal of norm 2ᵃ, which is itself too small.
#[test]
fn the_detour_gives_up_on_the_class_of_the_order_itself() {
    // Fewer multipliers make the 2,048 rounds quicker.
    let multipliers = &Level::I.multipliers[..size(16, 256)];
    let (setting, oracle) = (Setting::new(&Level { multipliers, ..Level::I }), Oracle::new(1));
    let whole = &hidden_ideal(&all_ideals(&oracle.algebra, 1)[0]);
    let (order, stream) = (&setting.order(), &mut Stream::new(b"order", ""));
    assert_eq!(order.detour(whole, stream).err(), Some(Error::NormEquationExhausted));
    assert!(order.detour(&commitment(order, stream), stream).is_ok());
}
