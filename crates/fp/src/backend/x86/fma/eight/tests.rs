extern crate std;

use std::vec::Vec;

use proptest::prelude::*;

use super::super::Eight;
use super::super::tests::*;
use super::super::twin::Twin;
use super::super::ymm::Avx2;
use super::ifma::Ifma;
use super::kernel::Kernel;
use super::products::{InFp, OfOctets};
use super::*;
use crate::Backend;

fn check_extremes<P: Prime, R: EightLanes>(cpu: R::Cpu, kernel: impl Kernel<P, R>, raw: &[u128]) {
    let (rng, carried) = (&mut rng(), &bounds::<P>(|k| Limbs::<P>::LAYOUT.carried(k)));
    // The product of pairs is a sum of two results. Only two of those are summed before a carry.
    let doubled = &bounds::<P>(|k| 2 * raw[k]);
    for _ in 0..200 {
        let [x, y] = &from_fn(|_| extreme::<P, R>(cpu, rng, carried));
        let (left, right) = (integers(x, carried), integers(y, carried));
        let (quads, squares) = (OfQuads(x, y).run(kernel), Squares(x).run(kernel));
        assert_congruent::<P>(&integers(&quads, raw), true, &|lane| complex_product(&left, &right, lane));
        assert_congruent::<P>(&integers(&squares, raw), true, &|lane| complex_product(&left, &left, lane));
        let (single, double) = (OfOctets([[x, y]]).run(kernel), OfOctets([[x, y], [x, x]]).run(kernel));
        assert_congruent::<P>(&integers(&single, raw), true, &|lane| &left[lane] * &right[lane]);
        assert_congruent::<P>(&integers(&double, raw), true, &|lane| &left[lane] * (&right[lane] + &left[lane]));
        let [x, y] = &[x, y].map(|quad| quad.shuffle([0, 1, 2, 3, 0, 1, 2, 3]));
        let in_fp = integers(&InFp(x, y).run(kernel), raw);
        assert_congruent::<P>(&in_fp, true, &|lane| &left[lane % 4] * &right[lane % 4]);
        let pairs = integers(&OfPairs(x, y).run(kernel), doubled);
        assert_congruent::<P>(&pairs, true, &|lane| complex_product(&left, &right, lane % 4));

        let largest = extreme::<P, R>(cpu, rng, raw);
        let (before, transformed) = (integers(&largest, raw), linear::hadamard::<P, R, 4>(&largest));
        let expected = |lane: usize| hadamard(|k| before[2 * k + lane % 2].clone(), lane / 2);
        assert_congruent::<P>(&integers(&transformed, carried), false, &expected);
        check_carry::<P, R>(cpu, rng);
    }
}

fn check_fma<P: Prime, R: EightLanes>(cpu: R::Cpu) {
    check_extremes(cpu, fma::Fma::<P, R>::new(cpu), &bounds::<P>(|k| Limbs::<P>::LAYOUT.raw(k)));
}

fn check_ifma<P: Prime, R: EightLanes>(cpu: R::Cpu, ifma: R::Ifma) {
    let kernel = Ifma::<P, R>::new(cpu, ifma).expect("the bounds hold for the primes of the schemes");
    check_extremes(cpu, kernel, &bounds::<P>(|k| Ifma::<P, R>::CONSTANTS.raw(&Limbs::<P>::LAYOUT, k)));
}

#[test]
fn extreme_limbs_stay_exact_on_the_twin() {
    fn check<P: Prime>(cpu: Avx2) {
        check_fma::<P, Twin>(cpu);
        check_ifma::<P, Twin>(cpu, cpu);
    }
    let Some(_alone) = activate(Backend::Avx2) else { return };
    // With `--cfg isosign_twin`, the two tests below run every layout on the twin.
    for_each_layout!(check(Avx2::active().unwrap()): P324 P500 Hd254 Csidh);
}

#[test]
fn extreme_limbs_stay_exact_on_doubles() {
    fn check<P: Prime>() {
        check_fma::<P, Eight>(Eight::active().unwrap());
    }
    let Some(_alone) = activate(Backend::Avx512) else { return };
    for_each_layout!(check());
}

#[test]
fn extreme_limbs_stay_exact_on_integers() {
    fn check<P: Prime>() {
        let cpu = Eight::active().unwrap();
        check_ifma::<P, Eight>(cpu, Eight::active_ifma(cpu).unwrap());
    }
    let Some(_alone) = activate(Backend::Avx512Ifma) else { return };
    for_each_layout!(check());
}

#[test]
fn limbs_too_wide_for_ifma_are_refused() {
    let narrow = Limbs::<P324>::LAYOUT;
    let wide = super::super::layout::Layout { limbs: 5, width: 50, top: 5 << 47, table: None };
    assert_eq!([narrow, wide].map(|layout| unsigned::Unsigned::new(&layout).is_exact(&layout)), [true, false]);
}

/// The bits that each operation of a register gives. The doubles are integers, and the words any bits.
fn every_operation<R: EightLanes>(
    cpu: R::Cpu,
    ifma: Option<R::Ifma>,
    (doubles, words, picks): &([[f64; 8]; 4], [[u64; 8]; 4], [usize; 8]),
) -> (Vec<[u64; 8]>, u8) {
    let [a, b, c, d] = doubles.map(|lanes| R::new(cpu, lanes));
    let [w, x, y, z] = words.map(|lanes| R::new(cpu, lanes.map(f64::from_bits)));
    let ([high, low], shift) = (R::add_product([c, d], a, b), words[0][0] as usize % 64);
    let [lower, upper] = ifma.map_or([w, x], |ifma| R::add_integer_product(ifma, [w, x], y, z));
    let on_doubles = [a.add(b), a.sub(b), a.mul_add(b, c), a.mul_sub(b, c), high, low, R::splat(cpu, doubles[0][0])];
    let on_bits = [x.or(y), x.and(y), x.select(y, z), x.shuffle(picks.map(|pick| pick % 8)), x.mix(y, *picks)];
    let on_integers = [x.add_integers(y), x.shift_left(shift), x.shift_right(shift), lower, upper];
    let results = on_doubles.into_iter().chain(on_bits).chain(on_integers);
    (results.map(|register| register.lanes().map(f64::to_bits)).collect(), a.zeros())
}

#[test]
fn each_operation_of_a_register_agrees_with_its_twin() {
    for backend in [Backend::Avx512, Backend::Avx512Ifma] {
        let Some(_alone) = activate(backend) else { return };
        let (real, twin, rng) = (Eight::active().unwrap(), Twin::active().unwrap(), &mut rng());
        for _ in 0..2000 {
            let doubles = from_fn(|_| from_fn(|_| (rng.next_u64().cast_signed() >> (11 + rng.next_u32() % 53)) as f64));
            let words = from_fn(|_| from_fn(|_| [0, !0, rng.next_u64(), rng.next_u64()][rng.next_u32() as usize % 4]));
            let inputs = &(doubles, words, from_fn(|_| rng.next_u32() as usize % 16));
            assert_eq!(
                every_operation::<Eight>(real, Eight::active_ifma(real), inputs),
                every_operation::<Twin>(twin, Twin::active_ifma(twin), inputs),
            );
        }
    }
}
