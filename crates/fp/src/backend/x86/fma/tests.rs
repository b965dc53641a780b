//! The lanes at the limits of their limbs, which values from the public API hardly ever reach.
extern crate std;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::register::Register;
use super::vector::{Limbs, Vector};
use crate::{Backend, Prime};

crate::prime!(pub P192 = "2^170 * 2047 - 1");
crate::prime!(pub P248 = "5 * 2^248 - 1");
crate::prime!(pub P254 = "201 * 2^246 - 1");
crate::prime!(pub P324 = "3 * 2^324 - 1");
crate::prime!(pub P376 = "65 * 2^376 - 1");
crate::prime!(pub P500 = "27 * 2^500 - 1");
crate::prime!(pub P664 = "17 * 2^664 - 1");
crate::prime!(pub Hd254 = "13 * 2^126 * 3^78 - 1");
crate::prime!(pub Hd326 = "11 * 2^167 * 3^98 - 1");
crate::prime!(pub Hd389 = "5 * 2^193 * 3^122 - 1");
crate::prime!(pub Hd519 = "11 * 2^257 * 3^163 - 1");
crate::prime!(pub Csidh = "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b");

/// Calls a generic function on a prime for each kind and size of layout.
macro_rules! for_each_layout {
    ($check:ident $arguments:tt) => {
        for_each_layout!($check $arguments: P192 P248 P254 P324 P376 P500 P664 Hd254 Hd326 Hd389 Hd519 Csidh)
    };
    ($check:ident $arguments:tt: $($prime:ident)*) => {{
        $($check::<crate::backend::x86::fma::tests::$prime> $arguments;)*
    }};
}
pub(super) use for_each_layout;

/// Activates the back end for as long as the guard lives, or says that its tests are skipped.
pub fn activate(backend: Backend) -> Option<MutexGuard<'static, ()>> {
    static CHOICE: Mutex<()> = Mutex::new(());
    let alone = CHOICE.lock().unwrap_or_else(PoisonError::into_inner);
    if backend.activate().is_err() {
        // The test harness cannot skip at run time, and it hides what `eprintln!` writes. `.ci/run`
        // collects the lines that start like this one.
        let note = std::format!("\nSKIPPED the {backend} back end in every test: this processor does not run it\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
        return None;
    }
    Some(alone)
}

pub fn rng() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

/// Limbs at the bounds or just under them, so that rounding errors vary, in a few sign patterns.
pub fn extreme<P: Prime, R: Register>(cpu: R::Cpu, rng: &mut TestRng, bounds: &[u128]) -> Vector<P, R> {
    let mut vector = Vector::zeroed(cpu);
    let signs = R::each(|_| [0, !0, 0x5555, rng.next_u32()][rng.next_u32() as usize % 4]);
    let slack = [1, 1 << 8, 1 << 26][rng.next_u32() as usize % 3];
    for (k, bound) in bounds.iter().enumerate() {
        let lanes = R::each(|lane| {
            let size = bound.saturating_sub(u128::from(rng.next_u32() % slack)) as f64;
            if signs[lane] >> k & 1 == 1 { -size } else { size }
        });
        vector.set(k, R::new(cpu, lanes));
    }
    vector
}

/// The bound on each limb.
pub fn bounds<P: Prime>(bound: impl Fn(usize) -> u128) -> Vec<u128> {
    (0..Limbs::<P>::LIMBS).map(bound).collect()
}

/// The integer in each lane, once every limb is found within its bound.
pub fn integers<P: Prime, R: Register>(vector: &Vector<P, R>, bounds: &[u128]) -> Vec<BigInt> {
    let integer = |lane| {
        bounds.iter().enumerate().rev().fold(BigInt::ZERO, |value, (k, &bound)| {
            let limb = vector.limb(k).lanes()[lane];
            assert!(limb.abs() as u128 <= bound && limb.fract() == 0.0, "limb {k} is {limb}");
            (value << Limbs::<P>::WIDTH) + limb as i64
        })
    };
    (0..R::LANES).map(integer).collect()
}

/// Asserts that each of `found`, times Bⁿ if `is_product`, is congruent to what is expected of its lane.
pub fn assert_congruent<P: Prime>(found: &[BigInt], is_product: bool, expected: &dyn Fn(usize) -> BigInt) {
    let p: BigInt = (0..P::BITS.div_ceil(64)).map(|i| BigInt::from(P::NUMBER.window(64 * i)) << (64 * i)).sum();
    let shift = if is_product { Limbs::<P>::WIDTH * Limbs::<P>::LIMBS } else { 0 };
    for (lane, found) in found.iter().enumerate() {
        assert_eq!(((found << shift) - expected(lane)) % &p, BigInt::ZERO, "lane {lane} at {} bits", P::BITS);
    }
}

/// A lane of the product of two lists of elements of Fp², each as a real and an imaginary part.
pub fn complex_product(x: &[BigInt], y: &[BigInt], lane: usize) -> BigInt {
    let (re, im) = (lane & !1, lane | 1);
    if lane == re { &x[re] * &y[re] - &x[im] * &y[im] } else { &x[re] * &y[im] + &x[im] * &y[re] }
}

/// Entry `index` of the Hadamard transform of four values.
pub fn hadamard(value: impl Fn(usize) -> BigInt, index: usize) -> BigInt {
    (0..4usize).map(|k| if (k & index).count_ones() == 1 { -value(k) } else { value(k) }).sum()
}

/// Carries the largest limbs that may be carried, and takes a lane out.
pub fn check_carry<P: Prime, R: Register>(cpu: R::Cpu, rng: &mut TestRng) {
    let layout = &Limbs::<P>::LAYOUT;
    let (carried, uncarried) = (bounds::<P>(|k| layout.carried(k)), bounds::<P>(|k| layout.uncarried(k)));
    let full = extreme::<P, R>(cpu, rng, &uncarried);
    let before = integers(&full, &uncarried);
    assert_congruent::<P>(&integers(&full.carry(), &carried), false, &|lane| before[lane].clone());

    let (x, lane) = (extreme::<P, R>(cpu, rng, &carried), rng.next_u32() as usize % R::LANES);
    let mut bytes = std::vec![0; P::BYTES];
    x.lane(lane).write_bytes(&mut bytes);
    let stored = BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes);
    assert_congruent::<P>(&[stored], true, &|_| integers(&x, &carried)[lane].clone());
}
