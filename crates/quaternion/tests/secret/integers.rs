//! Sums, products, shifts and comparisons against `num-bigint`. Reading a value also checks its width.

use isosign_quaternion::Error;
use isosign_quaternion::secret::{Flag, Int, Mask};
use num_bigint::BigInt;

use super::common::{WIDTHS, holds, power_of_two, residue, samples, value};
use crate::common::Stream;

#[test]
fn operators_and_comparisons_agree_with_num_bigint() {
    let stream = &mut Stream::new(b"operators", "");
    for (index, width) in WIDTHS.into_iter().enumerate() {
        let lefts = samples(stream, width);
        for other_width in [width, WIDTHS[(index + 1) % 14], WIDTHS[(index + 9) % 14]] {
            for (y, b) in &samples(stream, other_width) {
                for (x, a) in &lefts {
                    assert_eq!(value(&(a + b)), x + y);
                    assert_eq!(value(&(a - b)), x - y);
                    assert_eq!(value(&(a * b)), x * y);
                    assert_eq!(holds(a.is_below(b)), x < y, "{x} < {y}");
                    assert_eq!(holds(a.equals(b)), x == y, "{x} = {y}");
                    assert_eq!(
                        value(&Int::select(a.is_odd(), a, b)),
                        *if x.bit(0) { x } else { y }
                    );
                }
            }
        }
    }
}

#[test]
fn shifts_and_changes_of_width_agree_with_num_bigint() {
    let stream = &mut Stream::new(b"shifts", "");
    for width in WIDTHS {
        for (x, a) in &samples(stream, width) {
            assert_eq!(value(&-a), -x);
            assert_eq!(holds(a.is_zero()), *x == BigInt::ZERO);
            assert_eq!(holds(a.is_negative()), *x < BigInt::ZERO);
            for bits in [0, 1, 37, 63, 64, 65, 128, width - 1, width, width + 1, width + 64] {
                assert_eq!(value(&a.shl(bits)), x << bits);
                assert_eq!(value(&a.shr(bits)), x >> bits);
                assert_eq!(value(&a.low_bits(bits)), residue(x, &power_of_two(bits)));
                assert_eq!(holds(a.bit(bits)), x.bit(bits.into()));

                let (fits, flag) = (x.bits() <= u64::from(bits), &Flag::default());
                let narrowed = a.narrowed(bits, flag);
                assert_eq!(holds(a.fits(bits)), fits, "{x} in {bits} bits");
                assert_eq!(flag.check().err(), (!fits).then_some(Error::InvalidInteger));
                assert!(!fits || value(&narrowed) == *x);
                // What does not fit is still right modulo the limbs of the width.
                let kept = bits / 64 * 64 + 64;
                assert_eq!(value(&a.wrapped(bits).low_bits(kept)), residue(x, &power_of_two(kept)));
            }
        }
    }
}

#[test]
fn updates_in_place_agree_with_num_bigint() {
    let stream = &mut Stream::new(b"updates", "");
    for width in WIDTHS {
        let samples = samples(stream, width);
        for (index, (x, a)) in samples.iter().enumerate() {
            let (y, b) = &samples[(5 * index + 3) % samples.len()];
            for factor in [0, 1, -1, 0x1234_5678_9abc, i64::MAX, i64::MIN] {
                let mut sum = a.wrapped(width + 64);
                sum.add_scaled(b, factor);
                assert_eq!(value(&sum), x + y * BigInt::from(factor));
            }
            for (mask, kept, other) in [(Mask::FALSE, x, y), (Mask::TRUE, y, x)] {
                let (mut assigned, mut first, mut second) = (a.clone(), a.clone(), b.clone());
                assigned.assign_if(b, mask);
                first.swap_if(&mut second, mask);
                assert_eq!(
                    [&value(&assigned), &value(&first), &value(&second)],
                    [kept, kept, other]
                );
                assigned.negate_if(mask);
                assert_eq!(value(&assigned), if holds(mask) { -y } else { x.clone() });
            }
        }
    }
}

#[test]
fn bytes_are_little_endian_and_cut_to_the_width() {
    let bytes: [u8; 21] = std::array::from_fn(|index| 0xff - 7 * index as u8);
    for length in 0..=bytes.len() {
        let whole = BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes[..length]);
        for width in WIDTHS {
            let read = Int::from_le_bytes(&bytes[..length], width);
            assert_eq!(value(&read), residue(&whole, &power_of_two(width)));
        }
    }
    assert_eq!(Int::from_le_bytes(&bytes, 168).to_le_bytes::<11>(), bytes[..11]);
    for word in [0, -2, 0x0102_0304, i64::MAX, -i64::MAX] {
        for width in [63, 64, 200] {
            assert_eq!(Int::word(word, width).to_le_bytes(), i128::from(word).to_le_bytes());
        }
    }
    assert_eq!(value(&Int::power_of_two(128)), power_of_two(128));
}
