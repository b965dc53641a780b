//! Machine words, and constant-time arithmetic on little-endian arrays of them.
//!
//! Words have 64 bits on 64-bit targets and 32 bits elsewhere. `--cfg isosign_word32` picks the
//! narrow ones anywhere, so that a desktop can test what a microcontroller runs.

use subtle::Choice;

use crate::backend::opaque;

cfg_select! {
    all(target_pointer_width = "64", not(isosign_word32)) => {
        /// A digit of a field element.
        pub type Word = u64;
        pub(crate) type SignedDouble = i128;

        /// `for $i in 0..$n`, for a constant `$n`. The compiler keeps carries in the flags only in
        /// straight-line code, and a library cannot raise its unrolling threshold.
        macro_rules! unroll {
            ($i:ident < $n:expr, $body:block) => {
                unroll!(@ $i, $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
            };
            (@ $i:ident, $n:expr, $body:block, $($k:literal)*) => {{
                $(if const { $k < $n } {
                    let $i: usize = $k;
                    $body
                })*
                if const { $n > 16 } {
                    for $i in 16..$n $body
                }
            }};
        }
    }
    _ => {
        /// A digit of a field element.
        pub type Word = u32;
        pub(crate) type SignedDouble = i64;

        /// `for $i in 0..$n`. Small targets are short of flash, so their loops stay rolled.
        macro_rules! unroll {
            ($i:ident < $n:expr, $body:block) => {
                for $i in 0..$n $body
            };
        }
    }
}

pub(crate) const WORD_BITS: usize = Word::BITS as usize;

mod sealed {
    pub trait Sealed {}
    impl<const N: usize> Sealed for [super::Word; N] {}
}

/// An array of exactly [`Self::LEN`] words.
pub trait Words:
    sealed::Sealed + Copy + Send + Sync + AsRef<[Word]> + AsMut<[Word]> + 'static
{
    /// The number of words.
    const LEN: usize;
    /// All words zero.
    const ZERO: Self;
}

impl<const N: usize> Words for [Word; N] {
    const LEN: usize = N;
    const ZERO: Self = [0; N];
}

/// All ones if `bit` is set, else zero.
#[inline(always)]
pub(crate) fn mask(bit: bool) -> Word {
    opaque(Word::from(bit).wrapping_neg())
}

#[inline(always)]
pub(crate) fn choice_mask(choice: Choice) -> Word {
    opaque(Word::from(choice.unwrap_u8()).wrapping_neg())
}

/// a + b, and the carry.
#[inline(always)]
pub(crate) fn add<W: Words>(a: &W, b: &W) -> (W, bool) {
    let (mut sum, mut carry) = (W::ZERO, false);
    unroll!(i < W::LEN, {
        (sum.as_mut()[i], carry) = a.as_ref()[i].carrying_add(b.as_ref()[i], carry);
    });
    (sum, carry)
}

/// a − b, and the borrow.
#[inline(always)]
pub(crate) fn sub<W: Words>(a: &W, b: &W) -> (W, bool) {
    let (mut difference, mut borrow) = (W::ZERO, false);
    unroll!(i < W::LEN, {
        (difference.as_mut()[i], borrow) = a.as_ref()[i].borrowing_sub(b.as_ref()[i], borrow);
    });
    (difference, borrow)
}

/// `b` where `mask` is set, `a` elsewhere.
#[inline(always)]
pub(crate) fn select<W: Words>(a: &W, b: &W, mask: Word) -> W {
    let mut out = *a;
    unroll!(i < W::LEN, {
        out.as_mut()[i] ^= mask & (a.as_ref()[i] ^ b.as_ref()[i]);
    });
    out
}

/// a + b if `condition`, else a, dropping the carry.
#[inline(always)]
pub(crate) fn add_if<W: Words>(a: &W, b: &W, condition: bool) -> W {
    let mask = mask(condition);
    let mut addend = W::ZERO;
    // A mask per word, through the barrier: vector registers would only be a detour here.
    unroll!(i < W::LEN, {
        addend.as_mut()[i] = opaque(b.as_ref()[i] & mask);
    });
    add(a, &addend).0
}

/// a − b, plus p if that is negative.
#[inline(always)]
pub(crate) fn sub_mod<W: Words>(a: &W, b: &W, p: &W) -> W {
    let (difference, borrow) = sub(a, b);
    add_if(&difference, p, borrow)
}

/// Brings a value below 2p into [0, p).
#[inline(always)]
pub(crate) fn reduce_once<W: Words>(a: &W, p: &W) -> W {
    sub_mod(a, p, p)
}

/// Bits 64·`index` to 64·`index` + 63, with zeros beyond the end.
#[inline(always)]
#[allow(clippy::useless_conversion, reason = "words may be narrower")]
pub(crate) fn chunk<W: Words>(a: &W, index: usize) -> u64 {
    let words = 64 / WORD_BITS;
    let word = |k: usize| a.as_ref().get(words * index + k).map_or(0, |&word| u64::from(word));
    if words == 1 { word(0) } else { word(0) | word(1) << 32 }
}

/// Bits `start..start + 64`, with zeros beyond the end.
#[inline(always)]
pub(crate) fn window<W: Words>(a: &W, start: usize) -> u64 {
    let mut bits = 0u128;
    for k in 0..=64 / WORD_BITS {
        let word = a.as_ref().get(start / WORD_BITS + k).copied().unwrap_or(0);
        bits |= u128::from(word) << (k * WORD_BITS);
    }
    (bits >> (start % WORD_BITS)) as u64
}

/// The low `count` bits, most significant first.
pub(crate) fn bits_from_the_top(
    words: &[Word],
    count: usize,
) -> impl ExactSizeIterator<Item = bool> {
    (0..count).rev().map(|i| words[i / WORD_BITS] >> (i % WORD_BITS) & 1 == 1)
}
