//! The lanes at the limits of their limbs, which values from the public API hardly ever reach.
extern crate std;

use core::array::from_fn;

use num_bigint::{BigInt, Sign};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::engine::{IntegerEngine, Pair, Quad, Uncarried};
use super::layout::Layout;
use super::vector::Vector;
use crate::Prime;
use crate::backend::arch::Register;
use crate::lanes::{Engine, Lanes, Raw};
use crate::natural::Natural;

crate::prime!(P248 = "5 * 2^248 - 1");
crate::prime!(P324 = "3 * 2^324 - 1");
crate::prime!(P500 = "27 * 2^500 - 1");
crate::prime!(P664 = "17 * 2^664 - 1");
crate::prime!(Hd254 = "13 * 2^126 * 3^78 - 1");
// The lanes need only an odd modulus. These have the largest digits, the most limbs of full width,
// and a small last digit.
crate::prime!(Dense = "0x7ffffff7ffffff7ffffff7ffffff7ffffff7ffffff7ffffff7ffffff");
crate::prime!(Widest = "2^699 - 3^400 - 2");
crate::prime!(SmallTop = "2^677 + 3^400");

/// Lower limbs at or near either of `ends`, under a last limb that takes the value to ±`size`.
fn extreme<P: Prime>(rng: &mut TestRng, ends: [i128; 2], size: i128) -> Vector<P> {
    let highs: [u32; 4] =
        from_fn(|_| [0, !0, 0x5555_5555, rng.next_u32()][rng.next_u32() as usize % 4]);
    let slack = [1, 1 << 8, 1 << 20][rng.next_u32() as usize % 3];
    Vector::new(|k| {
        Register::new(highs.map(|highs| {
            let inwards = i128::from(rng.next_u32() % slack);
            (match (k == Vector::<P>::LIMBS - 1, highs >> k & 1) {
                (true, _) => [2 - size, size - 2][rng.next_u32() as usize % 2],
                (false, 0) => ends[0] + inwards,
                (false, _) => ends[1] - inwards,
            }) as i32
        }))
    })
}

fn integer<P: Prime>(x: &Vector<P>, lane: usize) -> BigInt {
    let limbs = (0..Vector::<P>::LIMBS).map(|k| BigInt::from(x.limb(k).lanes()[lane]));
    limbs.rev().fold(BigInt::ZERO, |value, limb| (value << Vector::<P>::WIDTH) + limb)
}

fn assert_within<P: Prime>(x: &Vector<P>, [least, most]: [i128; 2], size: i128) {
    let last = Vector::<P>::LIMBS - 1;
    let size = BigInt::from(size) << (last * Vector::<P>::WIDTH);
    assert!((0..last).flat_map(|k| x.limb(k).lanes()).all(|x| (least..=most).contains(&x.into())));
    assert!((0..4).all(|lane| integer(x, lane).magnitude() <= size.magnitude()));
}

fn check_extremes<P: Prime>() {
    let layout = Vector::<P>::LAYOUT;
    let p: BigInt = (0..11).map(|i| BigInt::from(P::NUMBER.window(64 * i)) << (64 * i)).sum();
    let radix = BigInt::from(1) << (layout.width * layout.limbs);
    let assert_congruent = |a: BigInt, b: BigInt| assert_eq!((a - b) % &p, BigInt::ZERO);
    let (limb, size, raw_size) =
        (layout.carried_limb(), layout.carried_value(), layout.raw_value());
    let (carried, raw) = ([-8, limb - 1], [-limb, limb]);
    let parts = |x: &Quad<P>, lane| (integer(&x.0, lane), integer(&x.1, lane));
    let rng = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for _ in 0..200 {
        let [x, y] =
            from_fn(|_| Quad::<P>(extreme(rng, carried, size), extreme(rng, carried, size)));
        let [u, v] = [&x, &y].map(|quad| IntegerEngine::extract(quad, [0, 1]));
        let widen = |Uncarried(pair): Uncarried<Pair<P>>| Uncarried(Quad::repeat(&pair));
        for (Uncarried(product), factor, lanes) in [
            (x.mul(&y), &y, 4),
            (x.square(), &x, 4),
            (widen(u.mul(&v)), &y, 2),
            (widen(u.square()), &x, 2),
        ] {
            let weight = 4 / lanes as i128;
            for part in [&product.0, &product.1] {
                assert_within(part, raw.map(|end| weight * end), weight * raw_size);
            }
            for lane in 0..lanes {
                let ((a, b), (c, d), (re, im)) =
                    (parts(&x, lane), parts(factor, lane), parts(&product, lane));
                assert_congruent(re * &radix, &a * &c - &b * &d);
                assert_congruent(im * &radix, a * d + b * c);
            }
        }

        // The portable code is the kernel's twin.
        let product = x.0.zip(&x.1, Register::add).product(&y.0.zip(&y.1, Register::sub)).carried();
        for lane in 0..4 {
            let [a, b, c, d] = [&x.0, &x.1, &y.0, &y.1].map(|part| part.scalar(lane));
            assert_eq!(product.scalar(lane), (a + b) * (c - d));
        }

        let largest = Quad::<P>(extreme(rng, raw, raw_size), extreme(rng, raw, raw_size));
        let transformed = Uncarried(largest).hadamard();
        for (before, after) in [(&largest.0, &transformed.0), (&largest.1, &transformed.1)] {
            assert_within(after, carried, size);
            for lane in 0..4usize {
                let sign = |k: usize| if (k & lane).count_ones() == 1 { -1 } else { 1 };
                assert_congruent(
                    integer(after, lane),
                    (0..4).map(|k| integer(before, k) * sign(k)).sum(),
                );
            }
        }

        // The quotient is least certain half-way between two multiples of p.
        let odd_halves = i128::from(2 * (rng.next_u32() % 4) + 1) * i128::from(layout.top()) / 2;
        let near = odd_halves + i128::from(rng.next_u32() % 8);
        let halfway = extreme::<P>(rng, raw.map(|end| 4 * end), near);
        assert_within(&halfway.carried(), carried, size);
        assert_congruent(integer(&halfway.carried(), 0), integer(&halfway, 0));

        let mut bytes = std::vec![0; P::BYTES];
        x.0.scalar(3).write_bytes(&mut bytes);
        assert_congruent(BigInt::from_bytes_le(Sign::Plus, &bytes) * &radix, integer(&x.0, 3));
    }
}

#[test]
fn extreme_limbs_stay_exact_and_within_their_bounds() {
    check_extremes::<P248>();
    check_extremes::<P324>();
    check_extremes::<P500>();
    check_extremes::<P664>();
    check_extremes::<Hd254>();
    check_extremes::<Dense>();
    check_extremes::<Widest>();
    check_extremes::<SmallTop>();
}

#[test]
fn limbs_that_cancel_are_zero() {
    let base = 1 << Vector::<P248>::WIDTH;
    let x = Vector::<P248>::new(|k| match k {
        0 => Register::new([base, base, 0, base + 1]),
        8 => Register::new([-1, 0, 0, -1]),
        _ => Register::new([base - 1, base - 1, 0, base - 1]),
    });
    assert_eq!(x.zero_lanes(), 0b0101);
}

#[test]
fn every_size_has_a_layout_and_special_primes_reduce_by_one_digit() {
    for bits in 192..=700 {
        for text in [std::format!("2^{bits} - 1"), std::format!("2^{} + 1", bits - 1)] {
            assert_ne!(Layout::find(&Natural::parse(&text)).limbs, 0, "{text}");
        }
    }
    assert_eq!(Vector::<P248>::LAYOUT.live_digits(), 1 << 8);
    assert_eq!(Vector::<P324>::LAYOUT.live_digits(), 1 << 11);
}
