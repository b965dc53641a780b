//! Constant-time division and Legendre symbols by the binary GCD, after Pornin, "Optimized Binary
//! GCD for Modular Inversion" (ePrint 2020/972).
//!
//! With b odd, a step replaces (a, b) by (a/2, b) if a is even, and by (|a − b|/2, min(a, b)) if
//! not. From (y, p), 2·bits − 1 steps reach (0, 1). A round does [`STEPS`] of them on 64-bit
//! approximations, then applies their matrix to the full values. An approximation may misjudge
//! which value is smaller; that makes one of them negative, and costs no extra step.
//!
//! With 64-bit words the loops are unrolled, so the parts of a round stay out of line. Each is then
//! compiled once for a length of words, and not twice over for every prime.

use crate::array::Map;
use crate::backend::opaque;
use crate::prime::Prime;
use crate::word::{self, SignedDouble, WORD_BITS, Word, Words};

/// The bound on the rounds needs 2 + `STEPS` top bits, and the symbol as many low ones.
pub const STEPS: usize = 30;
const LOW_HALF: u64 = (1 << 32) - 1;

/// A row (f, g) of a round's matrix, with |f| + |g| ≤ 2^[`STEPS`].
pub type Row = [i32; 2];

/// x/y mod p, and 0 if y = 0.
#[inline(never)]
pub(crate) fn divide<P: Prime>(x: &P::Words, y: &P::Words) -> P::Words {
    // Throughout, a·x ≡ u·y and b·x ≡ v·y.
    let (mut a, mut b) = (*y, P::MONTGOMERY.p);
    let (mut u, mut v) = (*x, P::Words::ZERO);
    for _ in 0..rounds::<P>() {
        let ([row_a, row_b], _) = round(&mut a, &mut b);
        (u, v) = (combine_mod::<P>(&u, &v, row_a), combine_mod::<P>(&u, &v, row_b));
    }
    v
}

/// Whether y, if not zero, is no square mod p.
#[inline(never)]
pub(crate) fn is_non_residue<P: Prime>(y: &P::Words) -> bool {
    let (mut a, mut b) = (*y, P::MONTGOMERY.p);
    (0..rounds::<P>()).fold(false, |flipped, _| flipped ^ round(&mut a, &mut b).1)
}

const fn rounds<P: Prime>() -> usize {
    (2 * P::BITS - 1).div_ceil(STEPS)
}

/// Advances (a, b). Returns the matrix, and whether the Jacobi symbol (a | b) changed sign.
#[cfg_attr(target_pointer_width = "64", inline(never))]
fn round<W: Words>(a: &mut W, b: &mut W) -> ([Row; 2], bool) {
    let chunks = (W::LEN * WORD_BITS).div_ceil(64);
    let ([row_a, row_b], flipped) = matrix(chunks, |i| [word::chunk(a, i), word::chunk(b, i)]);
    let (next_a, row_a, a_was_negative) = absolute_combination(a, b, row_a);
    let (next_b, row_b, _) = absolute_combination(a, b, row_b);
    (*a, *b) = (next_a, next_b);
    // (−1 | b) = −1 for b ≡ 3 mod 4.
    ([row_a, row_b], flipped ^ (a_was_negative & (b.as_ref()[0] & 2 != 0)))
}

/// The matrix of a round, and whether its steps changed the sign of the Jacobi symbol. `chunk` gives
/// 64 bits of a and of b at each index below `chunks`.
#[inline(always)]
pub fn matrix(chunks: usize, chunk: impl Fn(usize) -> [u64; 2]) -> ([Row; 2], bool) {
    steps(approximate(chunks, chunk))
}

/// The low 32 bits of each, under the 32 at the top of the longer. Exact for up to 64 bits.
#[inline(always)]
fn approximate(chunks: usize, chunk: impl Fn(usize) -> [u64; 2]) -> [u64; 2] {
    let (mut high, mut low, mut leading) = (chunk(0), [0; 2], u64::MAX);
    for i in 1..chunks {
        let (upper, lower) = (chunk(i), chunk(i - 1));
        let occupied = wide_mask(upper[0] | upper[1] != 0);
        leading ^= occupied & (leading ^ (upper[0] | upper[1]));
        for k in 0..2 {
            high[k] ^= occupied & (high[k] ^ upper[k]);
            low[k] ^= occupied & (low[k] ^ lower[k]);
        }
    }
    // The extra bit spares the compiler a branch for zero.
    let shift = (leading | 1).leading_zeros();
    [0, 1].mapped(|k| {
        let top = high[k] << shift | low[k] >> 1 >> (63 - shift);
        top & !LOW_HALF | chunk(0)[k] & LOW_HALF
    })
}

#[inline(always)]
fn wide_mask(bit: bool) -> u64 {
    let mask = opaque(Word::from(bit).wrapping_neg());
    (SignedDouble::from(mask.cast_signed())) as u64
}

#[cfg_attr(target_pointer_width = "64", inline(never))]
#[cfg_attr(not(target_pointer_width = "64"), inline(always))]
fn steps([mut a, mut b]: [u64; 2]) -> ([Row; 2], bool) {
    // A row is packed as f + 2³²·g. Doubling the second row stands for halving the first.
    let (mut row_a, mut row_b) = (1u64, 1u64 << 32);
    let mut flips = 0;
    for _ in 0..STEPS {
        let odd = wide_mask(a & 1 == 1);
        let swap = odd & wide_mask(a < b);
        // Reciprocity: a swap flips the symbol when both are 3 mod 4.
        flips ^= swap & a & b;
        let (values, rows) = (swap & (a ^ b), swap & (row_a ^ row_b));
        (b, row_b) = (b ^ values, row_b ^ rows);
        a = (a ^ values).wrapping_sub(odd & b) >> 1;
        row_a = (row_a ^ rows).wrapping_sub(odd & row_b);
        row_b <<= 1;
        // (2 | b) = −1 for b ≡ ±3 mod 8.
        flips ^= b ^ (b >> 1);
    }
    let unpack = |row: u64| [row as i32, (row.wrapping_add(1 << 31) >> 32) as i32];
    ([unpack(row_a), unpack(row_b)], flips & 2 != 0)
}

/// (Σ factor·value)/2^[`STEPS`] in two's complement, and whether it is negative.
#[inline(always)]
fn shifted_sum<W: Words, const TERMS: usize>(terms: [(&W, i32); TERMS]) -> (W, bool) {
    let mut out = W::ZERO;
    let (mut carry, mut previous): (SignedDouble, Word) = (0, 0);
    unroll!(i < W::LEN, {
        for (value, factor) in terms {
            let term = SignedDouble::from(value.as_ref()[i]).wrapping_mul(factor.into());
            carry = carry.wrapping_add(term);
        }
        if i > 0 {
            out.as_mut()[i - 1] = previous >> STEPS | (carry as Word) << (WORD_BITS - STEPS);
        }
        previous = carry as Word;
        carry >>= WORD_BITS;
    });
    out.as_mut()[W::LEN - 1] = previous >> STEPS | (carry as Word) << (WORD_BITS - STEPS);
    (out, carry < 0)
}

/// |f·a + g·b|/2^[`STEPS`], the row that gives it, and whether that row was negated.
#[cfg_attr(target_pointer_width = "64", inline(never))]
fn absolute_combination<W: Words>(a: &W, b: &W, [f, g]: Row) -> (W, Row, bool) {
    let (value, negative) = shifted_sum([(a, f), (b, g)]);
    let mask = word::mask(negative);
    let row = [f, g].mapped(|entry| (entry ^ mask as i32).wrapping_sub(mask as i32));
    (word::select(&value, &word::sub(&W::ZERO, &value).0, mask), row, negative)
}

/// (f·u + g·v)/2^[`STEPS`] mod p.
#[cfg_attr(target_pointer_width = "64", inline(never))]
fn combine_mod<P: Prime>(u: &P::Words, v: &P::Words, [f, g]: Row) -> P::Words {
    let p = &P::MONTGOMERY.p;
    let low =
        u.as_ref()[0].wrapping_mul(f as Word).wrapping_add(v.as_ref()[0].wrapping_mul(g as Word));
    let clearing = low.wrapping_mul(P::MONTGOMERY.negated_inverse) & ((1 << STEPS) - 1);
    // The quotient lies in (−p, 2p).
    let (quotient, negative) = shifted_sum([(u, f), (v, g), (p, clearing as i32)]);
    word::reduce_once(&word::add_if(&quotient, p, negative), p)
}
