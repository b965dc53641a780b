//! The proof against systems that are not exact, and the way back at the limits of its digits.
extern crate std;

use std::vec::Vec;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::super::twin::Twin;
use super::bounds::{Excess, prove};
use super::moduli::{MODULI, QUOTIENT, Residues, SHARE};
use super::*;

crate::prime!(P193 = "2^192 + 133");
crate::prime!(P254 = "2^145 * 3^9 * 59^3 * 311^3 * 317^3 * 503^3 - 1");
crate::prime!(P255 = "2^255 - 765");

#[test]
fn the_proof_fails_when_any_quantity_is_too_large() {
    let (p, tables) = (&P255::NUMBER, Restoring::derive(&P255::NUMBER));
    assert_eq!(prove(SYSTEM, &tables, p, 64, 1 << 16), Ok(()));
    // 4k products of residues of 22 bits pass 2⁵³ after k = 128.
    assert_eq!(prove(SYSTEM, &tables, p, 129, 0), Err(Excess::Product));
    // 4k·t·p² is about 2⁵³⁴ for this p, and 2⁵⁵² with 9 more bits.
    let larger = p.mul(&crate::natural::Natural::new(1 << 9));
    assert_eq!(prove(SYSTEM, &tables, &larger, 64, 1 << 16), Err(Excess::Integer));

    let mut system = *SYSTEM;
    system.weights[3].0[5] = f64::from(1 << 27);
    assert_eq!(prove(&system, &tables, p, 64, 0), Err(Excess::Conversion));
    for (column, excess) in
        [(4, Excess::Digit), (SHARE, Excess::Estimate), (QUOTIENT, Excess::Estimate)]
    {
        let mut tables = tables;
        tables.rows[7].0[column] = -f64::from(u32::MAX);
        assert_eq!(prove(SYSTEM, &tables, p, 64, 0), Err(excess));
    }
}

/// Residues near ±mⱼ/2, with the signs that make one column as large as it can be.
fn check_way_back<P: Prime>(kernels: &dyn Kernels) {
    let words = |word: &dyn Fn(usize) -> u64| {
        (0..4).map(|i| BigInt::from(word(i)) << (64 * i)).sum::<BigInt>()
    };
    let (p, tables) = (words(&|i| P::NUMBER.window(64 * i)), Restoring::derive(&P::NUMBER));
    let product: BigInt = MODULI.iter().map(|&m| BigInt::from(m)).product();
    let (rng, mut checked) = (&mut TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
    for round in 0..240 {
        let mut extreme = || {
            Residues(core::array::from_fn(|j| {
                let size = MODULI[j] / 2 - u64::from(rng.next_u32() % (1 << 19));
                (size as f64).copysign(tables.rows[j].0[round % (DIGITS + 2)])
            }))
        };
        let group: Vec<_> =
            (0..=round / (DIGITS + 2) % GROUP).map(|_| [extreme(), extreme()]).collect();
        let (digits, mut values) = (&mut Digits::default(), std::vec![Fp2::<P>::ZERO; group.len()]);
        kernels.restore(&group, &tables, digits);
        join(digits, values.iter_mut());
        for (residues, part) in
            group.as_flattened().iter().zip(values.iter().flat_map(|x| [x.re, x.im]))
        {
            let term = |j: usize| {
                &product / MODULI[j] * (residues.0[j] * tables.rows[j].0[SHARE].signum()) as i64
            };
            let sum = (0..MODULI.len()).map(term).sum::<BigInt>() + &product * 16 + &product / 4;
            let shifted: BigInt = sum % &product;
            // Only integers below M/4 are ever restored.
            if shifted < &product / 2 {
                let found = words(&|i| part.0.as_ref()[i]);
                assert!(found < p);
                assert_eq!((shifted - &product / 4 - (found << 256)) % &p, BigInt::ZERO);
                checked += 1;
            }
        }
    }
    assert!(checked > 300);
}

#[test]
fn extreme_residues_are_restored_exactly() {
    // The tests of the lanes report a back end that is skipped.
    let Some(cpu) = Avx2::active() else { return };
    let (four, twin, eight) = (On::<Ymm>(cpu), On::<Twin>(cpu), Eight::active().map(On::<Eight>));
    for kernels in
        [&four as &dyn Kernels, &twin].into_iter().chain(eight.as_ref().map(|on| on as _))
    {
        check_way_back::<P193>(kernels);
        check_way_back::<P254>(kernels);
        check_way_back::<P255>(kernels);
    }
}
