//! The Montgomery product in plain Rust.

use crate::prime::Prime;
use crate::word::{self, Word, Words};

/// a·b/R mod p, for a·b < R·p and b + p ≤ R, a word of a at a time. The running value stays
/// below b + p, and ends below 2p.
#[inline(always)]
pub(crate) fn montgomery_product<P: Prime>(a: &P::Words, b: &P::Words) -> P::Words {
    let mut running = P::Words::ZERO;
    unroll!(i < P::Words::LEN, {
        add_row_and_shift::<P>(running.as_mut(), a.as_ref()[i], b.as_ref());
    });
    word::reduce_once(&running, &P::MONTGOMERY.p)
}

/// Replaces t by (t + digit·b + m·p)/2^w, for the m that makes the division exact.
#[inline(always)]
fn add_row_and_shift<P: Prime>(t: &mut [Word], digit: Word, b: &[Word]) {
    let constants = P::MONTGOMERY;
    let mut top = 0;
    unroll!(j < P::Words::LEN, {
        (t[j], top) = digit.carrying_mul_add(b[j], t[j], top);
    });
    let m = t[0].wrapping_mul(constants.negated_inverse);
    let mut carry = 0;
    unroll!(j < P::Words::LEN, {
        let mut sum = t[j];
        if j >= constants.zero_words {
            (sum, carry) = m.carrying_mul_add(constants.reducer.as_ref()[j], sum, carry);
        }
        if j > 0 {
            t[j - 1] = sum;
        }
    });
    t[P::Words::LEN - 1] = top.wrapping_add(carry);
}

/// Only x86-64 has something faster than Karatsuba's method on scalars.
#[allow(dead_code, reason = "x86-64 has its own")]
#[inline(always)]
pub(crate) fn complex_product<T>(_: &T, _: &T) -> Option<T> {
    None
}

/// The same for extensions of Fp².
#[allow(dead_code, reason = "x86-64 has its own")]
#[cfg(feature = "alloc")]
pub(crate) fn ring_product<T>(_: &mut [T], _: &[T], _: Option<&[T]>, _: u16) -> bool {
    false
}

/// The same for a chain of squarings in an extension.
#[allow(dead_code, reason = "x86-64 has its own")]
#[cfg(feature = "alloc")]
pub(crate) fn squaring_chain<T>(_: [&mut [T]; 2], _: &[T], _: u16) -> bool {
    false
}

/// The same for a modulus that is known only at run time.
#[allow(dead_code, reason = "x86-64 has its own")]
#[inline(always)]
pub fn assembly_product<T>(_: &T, _: &T, _: (&T, u64)) -> Option<T> {
    None
}
