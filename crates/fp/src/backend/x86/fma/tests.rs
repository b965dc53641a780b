//! The lanes at the limits of their limbs, which values from the public API hardly ever reach.
extern crate std;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::register::Register;
use super::*;

crate::prime!(P192 = "2^170 * 2047 - 1");
crate::prime!(P248 = "5 * 2^248 - 1");
crate::prime!(P254 = "201 * 2^246 - 1");
crate::prime!(P324 = "3 * 2^324 - 1");
crate::prime!(P376 = "65 * 2^376 - 1");
crate::prime!(P500 = "27 * 2^500 - 1");
crate::prime!(P664 = "17 * 2^664 - 1");
crate::prime!(Hd254 = "13 * 2^126 * 3^78 - 1");
crate::prime!(Hd326 = "11 * 2^167 * 3^98 - 1");
crate::prime!(Hd389 = "5 * 2^193 * 3^122 - 1");
crate::prime!(Hd519 = "11 * 2^257 * 3^163 - 1");
crate::prime!(Csidh = "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b");

/// Limbs at the bound or just under it, so that rounding errors vary, in a few sign patterns.
fn extreme<P: Prime>(cpu: Avx2, rng: &mut TestRng, bound: impl Fn(usize) -> u128) -> Vector<P> {
    let mut vector = Vector::zeroed(cpu);
    let signs: [u32; 4] = from_fn(|_| [0, !0, 0x5555, rng.next_u32()][rng.next_u32() as usize % 4]);
    let slack = [1, 1 << 8, 1 << 26][rng.next_u32() as usize % 3];
    for k in 0..Vector::<P>::LIMBS {
        let lanes = signs.map(|signs| {
            let size = bound(k).saturating_sub(u128::from(rng.next_u32() % slack)) as f64;
            if signs >> k & 1 == 1 { -size } else { size }
        });
        vector.set(k, Register::new(cpu, lanes));
    }
    vector
}

fn integer<P: Prime>(vector: &Vector<P>, lane: usize) -> BigInt {
    (0..Vector::<P>::LIMBS).rev().fold(BigInt::ZERO, |value, k| {
        (value << Vector::<P>::LAYOUT.width) + vector.limb(k).lanes()[lane] as i64
    })
}

fn within<P: Prime>(vector: &Vector<P>, bound: impl Fn(usize) -> u128) -> bool {
    (0..Vector::<P>::LIMBS).all(|k| vector.limb(k).lanes().iter().all(|x| x.abs() as u128 <= bound(k)))
}

fn join<P: Prime>(low: &Pair<P>, high: &Pair<P>) -> Quad<P> {
    Quad::repeat(low).mix(&Quad::repeat(high), [0, 1, 4, 5])
}

fn check_extremes<P: Prime>(cpu: Avx2) {
    let layout = Vector::<P>::LAYOUT;
    let p = (0..P::BITS.div_ceil(64)).map(|i| BigInt::from(P::NUMBER.window(64 * i)) << (64 * i)).sum::<BigInt>();
    let radix = BigInt::from(1) << (layout.width * layout.limbs);
    let congruent = |a: BigInt, b: BigInt| (a - b) % &p == BigInt::ZERO;
    let carried = |k| layout.carried(k);
    let raw_bounds: std::vec::Vec<_> = (0..layout.limbs).map(|k| layout.raw(k)).collect();
    let raw = |k: usize| raw_bounds[k];
    let parts = |x: &Quad<P>, lane| (integer(&x.re, lane), integer(&x.im, lane));
    let rng = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for _ in 0..400 {
        let [x, y] = from_fn(|_| Quad::<P> { re: extreme(cpu, rng, carried), im: extreme(cpu, rng, carried) });
        let (low_x, low_y) = (FmaEngine::extract(&x, [0, 1]), FmaEngine::extract(&y, [0, 1]));
        let (high_x, high_y) = (FmaEngine::extract(&x, [2, 3]), FmaEngine::extract(&y, [2, 3]));
        for (product, factor) in [
            (x.mul(&y).0, &y),
            (x.square().0, &x),
            (join(&low_x.mul(&low_y).0, &high_x.mul(&high_y).0), &y),
            (join(&low_x.square().0, &high_x.square().0), &x),
        ] {
            assert!(within(&product.re, raw) && within(&product.im, raw));
            for lane in 0..4 {
                let ((a, b), (c, d), (re, im)) = (parts(&x, lane), parts(factor, lane), parts(&product, lane));
                assert!(congruent(re * &radix, &a * &c - &b * &d));
                assert!(congruent(im * &radix, a * d + b * c));
            }
        }

        let largest = extreme::<P>(cpu, rng, raw);
        let transformed = Uncarried(Quad { re: largest, im: largest }).hadamard().re;
        assert!(within(&transformed, carried));
        for lane in 0..4usize {
            let sign = |k: usize| if (k & lane).count_ones() == 1 { -1 } else { 1 };
            let expected = (0..4).map(|k| integer(&largest, k) * sign(k)).sum();
            assert!(congruent(integer(&transformed, lane), expected));
        }

        let full = extreme::<P>(cpu, rng, |k| layout.uncarried(k));
        assert!(within(&full.carry(), carried));
        assert!(congruent(integer(&full.carry(), 0), integer(&full, 0)));

        let mut bytes = std::vec![0; P::BYTES];
        x.re.lane(0).write_bytes(&mut bytes);
        let stored = BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes);
        assert!(congruent(stored * &radix, integer(&x.re, 0)));
    }
}

#[test]
fn extreme_limbs_stay_exact_and_within_their_bounds() {
    let Some(FmaEngine(cpu, _)) = FmaEngine::<P324>::active() else {
        // The test harness cannot skip at run time, and it hides what `eprintln!` writes. `.ci/run`
        // collects the lines that start like this one.
        let note = b"\nSKIPPED the avx2 back end in every test: this processor does not run it\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    };
    check_extremes::<P192>(cpu);
    check_extremes::<P248>(cpu);
    check_extremes::<P254>(cpu);
    check_extremes::<P324>(cpu);
    check_extremes::<P376>(cpu);
    check_extremes::<P500>(cpu);
    check_extremes::<P664>(cpu);
    check_extremes::<Hd254>(cpu);
    check_extremes::<Hd326>(cpu);
    check_extremes::<Hd389>(cpu);
    check_extremes::<Hd519>(cpu);
    check_extremes::<Csidh>(cpu);
}
