//! Exact and approximate quotients, roots and draws, against `num-bigint` and the processor's division.

use isosign_quaternion::Error;
use isosign_quaternion::secret::{Flag, Int, Reciprocal, WordDivisor};
use num_bigint::BigInt;

use super::common::{WIDTHS, magnitudes, power_of_two, random, residue, samples, secret, value};
use crate::common::{Stream, size};

const EXTREME_LIMBS: [u64; 8] =
    [0, 1, 2, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, u64::MAX - 1, u64::MAX];

fn assert_divides((x, width): (&BigInt, u32), (d, divisor_width): (&BigInt, u32)) {
    let (quotient, remainder) = secret(x, width).div_rem(&secret(d, divisor_width));
    let expected = residue(x, d);
    assert_eq!(value(&remainder), expected, "{x} mod {d}");
    assert_eq!(value(&quotient) * d + expected, *x, "{x} / {d}");
}

fn word(stream: &mut Stream, bits: u32) -> u64 {
    random(stream, bits).try_into().unwrap()
}

#[test]
fn division_rounds_down_at_every_width() {
    let stream = &mut Stream::new(b"division", "");
    for width in WIDTHS {
        let dividends = samples(stream, width);
        for divisor_width in [1, 63, 64, 65, 128, 192, width] {
            for d in &magnitudes(stream, divisor_width)[1..] {
                dividends.iter().for_each(|(x, _)| assert_divides((x, width), (d, divisor_width)));
            }
        }
    }
}

/// Random limbs almost never make a digit's estimate overflow a word, or lie 2 too high. These do.
#[test]
fn division_corrects_the_worst_estimates_of_a_digit() {
    let stream = &mut Stream::new(b"estimates", "");
    let mut extreme = |limbs: u32| {
        let mut sum = BigInt::ZERO;
        for _ in 0..limbs {
            sum = (sum << 64) + BigInt::from(EXTREME_LIMBS[word(stream, 3) as usize]);
        }
        sum
    };
    for _ in 0..size(4000, 400_000) {
        let (x, d) = (&extreme(5), &extreme(3).max(1.into()));
        assert_divides((x, 320), (d, 192));
        assert_divides((&-x, 320), (d, 192));
        // The remainder before the last digit is as large as can be.
        assert_divides((&((d << 64) - 1), 256), (d, 192));
    }
}

#[test]
fn exact_division_raises_the_flag_on_any_remainder() {
    let stream = &mut Stream::new(b"exact", "");
    for width in WIDTHS {
        let d = &(random(stream, width) + 2);
        for (q, _) in &samples(stream, 130) {
            for excess in [BigInt::ZERO, 1.into(), d - 1] {
                let (flag, x) = (&Flag::default(), secret(&(q * d + &excess), width + 132));
                assert_eq!(value(&x.div_exact(&secret(d, width + 1), flag)), *q);
                let error = (excess != BigInt::ZERO).then_some(Error::NotAnIdeal);
                assert_eq!(flag.check().err(), error);
            }
        }
    }
}

#[test]
fn remainders_by_a_word_are_those_of_the_processor() {
    let (stream, mut words) = (&mut Stream::new(b"words", ""), EXTREME_LIMBS.to_vec());
    (1..=64).for_each(|bits| words.push(word(stream, bits)));
    for &divisor in words.iter().filter(|&&divisor| divisor != 0) {
        let reciprocal = WordDivisor::new(divisor);
        for &high in &words {
            for &low in &words {
                let expected = (u128::from(high) << 64 | u128::from(low)) % u128::from(divisor);
                assert_eq!(u128::from(reciprocal.remainder([low, high])), expected);
            }
        }
    }
}

#[test]
fn small_roots_round_down_on_both_sides_of_a_square() {
    let stream = &mut Stream::new(b"roots", "");
    for bits in 1..=63 {
        for root in [1 << (bits - 1), (1 << bits) - 1, word(stream, bits) | 1].map(u128::from) {
            for x in [root * root - 1, root * root, root * root + 2 * root] {
                assert_eq!(u128::from(secret(&x.into(), 126).small_root()), x.isqrt());
            }
        }
    }
}

/// Draw(0, n − 1; w) reads ⌈(w + 64)/8⌉ bytes, keeps their low w + 64 bits, and reduces them modulo n.
#[test]
fn draws_follow_the_submission() {
    let counts = &mut Stream::new(b"counts", "");
    let (stream, model) = (&mut Stream::new(b"draws", ""), &mut Stream::new(b"draws", ""));
    for width in WIDTHS {
        for count in &magnitudes(counts, width)[1..] {
            for drawn_width in [width, width + 2] {
                let drawn = Int::draw(&secret(count, width), drawn_width, stream);
                assert_eq!(value(&drawn), random(model, drawn_width + 64) % count);
                assert_eq!(stream.used, model.used);
            }
        }
    }
}

fn nearest(numerator: &BigInt, divisor: &BigInt, width: u32, scale: i64) -> i64 {
    Reciprocal::of(&secret(divisor, width)).nearest(&secret(numerator, width + 70), scale)
}

/// With q the size of the true quotient, min(q, 2⁶⁰)·(1 − 2⁻⁵⁸) − 1/2 ≤ |r| < q + 1/2.
fn assert_near(numerator: &BigInt, divisor: &BigInt, width: u32, scale: i64) {
    let r = nearest(numerator, divisor, width, scale);
    assert!(r == 0 || (r < 0) == (*numerator < BigInt::ZERO));
    // These are q and |r|, times twice the divisor.
    let exact = BigInt::from(numerator.magnitude().clone()) << (scale + 1) as u32;
    let rounded = BigInt::from(2 * r.abs()) * divisor;
    assert!(rounded < &exact + divisor, "{r} is above {numerator}/{divisor}");
    let least = exact.min(divisor << 61u32) * (power_of_two(58) - 1);
    assert!((rounded + divisor) << 58u32 >= least, "{r} is far below {numerator}/{divisor}");
}

#[test]
fn approximate_quotients_are_close_and_never_too_large() {
    let stream = &mut Stream::new(b"approximate", "");
    for width in WIDTHS {
        for divisor in &magnitudes(stream, width)[1..] {
            for (numerator, _) in &samples(stream, width + 59) {
                assert_near(numerator, divisor, width, 0);
            }
            for extra in 0..72 {
                let numerator = &random(stream, (divisor.bits() as u32 + extra).saturating_sub(2));
                assert_near(numerator, divisor, width, [0, -1, 8][extra as usize % 3]);
                assert_near(&-numerator, divisor, width, [-1, 8, 0][extra as usize % 3]);
            }
        }
    }
}

#[test]
fn approximate_quotients_take_a_tie_towards_zero() {
    let stream = &mut Stream::new(b"ties", "");
    for width in WIDTHS {
        for divisor in &magnitudes(stream, width)[1..] {
            for whole in [0i64, 1, 2, 1000, 1 << 50] {
                let odd_multiple = &(divisor * BigInt::from(2 * whole + 1));
                assert_eq!(nearest(odd_multiple, divisor, width, -1), whole);
                assert_eq!(nearest(&-odd_multiple, divisor, width, -1), -whole);
            }
        }
    }
}
