//! Sums of products in Fp whose reduction is delayed.

use core::hint::black_box;

use crate::array::Map;
use crate::backend::opaque;
use crate::fp::Fp;
use crate::prime::Prime;
use crate::word::{self, SignedDouble, WORD_BITS, Word, Words};

/// The most terms that [`Wide::dot`] sums in one pass.
pub(super) const RUN: usize = 6;

/// An integer in two's complement, which stands for its quotient by R² modulo p. It may be a signed
/// sum of up to 2³⁰ products.
#[derive(Clone, Copy)]
pub(super) struct Wide<P: Prime> {
    low: P::Words,
    high: P::Words,
    top: Word,
}

impl<P: Prime> Default for Wide<P> {
    fn default() -> Self {
        Self { low: P::Words::ZERO, high: P::Words::ZERO, top: 0 }
    }
}

impl<P: Prime> Wide<P> {
    const LEN: usize = P::Words::LEN;

    /// Σ aᵢ·bᵢ, for slices of one length.
    #[inline(never)]
    pub fn dot(a: &[Fp<P>], b: &[Fp<P>]) -> Self {
        let (mut sum, mut run) = (Self::default(), Self::default());
        for (a, b) in a.chunks(RUN).zip(b.chunks(RUN)) {
            run.set_short_dot(a, b);
            sum.add(&run);
        }
        sum
    }

    /// Becomes Σ aᵢ·bᵢ, for one to [`RUN`] terms.
    #[inline(always)]
    pub fn set_short_dot(&mut self, a: &[Fp<P>], b: &[Fp<P>]) {
        match a.len() {
            1 => self.set_run::<1>(a, b),
            2 => self.set_run::<2>(a, b),
            3 => self.set_run::<3>(a, b),
            4 => self.set_run::<4>(a, b),
            5 => self.set_run::<5>(a, b),
            _ => self.set_run::<RUN>(a, b),
        }
    }

    /// Column by column across all the terms, so that carries are propagated once.
    #[inline(never)]
    fn set_run<const TERMS: usize>(&mut self, a: &[Fp<P>], b: &[Fp<P>]) {
        let factors = [a, b].mapped(|factor| factor.first_chunk::<TERMS>().expect("enough terms"));
        let (factors, mut sum) = (factors.mapped(black_box), [0; 3]);
        unroll!(column < Self::LEN, {
            self.low.as_mut()[column] = Self::column(&mut sum, factors, column);
        });
        unroll!(column < Self::LEN, {
            self.high.as_mut()[column] = Self::column(&mut sum, factors, Self::LEN + column);
        });
        self.top = sum[0];
    }

    /// Adds the word products of one column to the carries in `sum`, and shifts a word out.
    #[inline(always)]
    fn column<const TERMS: usize>(
        sum: &mut [Word; 3],
        [a, b]: [&[Fp<P>; TERMS]; 2],
        column: usize,
    ) -> Word {
        // Without the barriers, the compiler keeps the operands for later columns and spills them.
        black_box(());
        unroll!(term < TERMS, {
            let (a, b) = (a[term].0.as_ref(), b[term].0.as_ref());
            unroll!(i < Self::LEN, { add_word_product(sum, a, b, i, column.wrapping_sub(i)) });
        });
        let [low, high, top] = *sum;
        *sum = [high, top, 0];
        low
    }

    /// Applies `step` to the words of both from the lowest up, with a carry.
    #[inline(always)]
    fn update<C: Default>(&mut self, other: &Self, step: impl Fn(Word, Word, C) -> (Word, C)) {
        let mut carry = C::default();
        for (words, others) in [(&mut self.low, &other.low), (&mut self.high, &other.high)] {
            unroll!(i < Self::LEN, {
                (words.as_mut()[i], carry) = step(words.as_ref()[i], others.as_ref()[i], carry);
            });
        }
        self.top = step(self.top, other.top, carry).0;
    }

    #[inline(never)]
    pub fn add(&mut self, other: &Self) {
        self.update(other, Word::carrying_add);
    }

    #[inline(never)]
    pub fn sub(&mut self, other: &Self) {
        self.update(other, Word::borrowing_sub);
    }

    /// Subtracts `factor`·`other`.
    #[inline(never)]
    pub fn sub_multiple(&mut self, other: &Self, factor: Word) {
        self.update(other, |a, b, borrow| {
            let (low, high) = b.carrying_mul(factor, borrow);
            let (difference, more) = a.overflowing_sub(low);
            (difference, high.wrapping_add(Word::from(more)))
        });
    }

    /// Montgomery's reduction of the low half leaves a small multiple of p, whose quotient by p is
    /// rounded from its top bits.
    #[inline(never)]
    pub fn reduce(&self) -> Fp<P> {
        let constants = P::MONTGOMERY;
        let mut low = self.low;
        unroll!(_row < Self::LEN, {
            Self::shift_out_word(low.as_mut());
        });
        let (mut value, carry) = word::add(&self.high, &low);
        let top = i128::from(self.top.wrapping_add(Word::from(carry)).cast_signed()) as i64;

        let shift = const { P::BITS.saturating_sub(4) };
        let reciprocal = const {
            let dropped = P::BITS.saturating_sub(64);
            let power = 1u128 << (P::BITS.saturating_sub(4) + 64 - dropped);
            (power / P::NUMBER.window(dropped) as u128) as i64
        };
        let top_bits = top.unbounded_shl((Self::LEN * WORD_BITS - shift) as u32);
        let leading = word::window(&value, shift).cast_signed() | top_bits;
        let scaled = i128::from(leading).wrapping_mul(reciprocal.into());
        let quotient = SignedDouble::from((scaled.wrapping_add(1 << 63) >> 64) as i32);
        let mut carry: SignedDouble = 0;
        unroll!(i < Self::LEN, {
            let multiple = quotient.wrapping_mul(constants.p.as_ref()[i].into());
            carry = carry.wrapping_add(value.as_ref()[i].into()).wrapping_sub(multiple);
            value.as_mut()[i] = carry as Word;
            carry >>= WORD_BITS;
        });
        // The remainder lies in (−p, p), and 2p < R.
        Fp(word::add_if(&value, &constants.p, value.as_ref()[Self::LEN - 1].cast_signed() < 0))
    }

    /// Replaces t by (t + m·p)/2^w, for the m that makes the division exact.
    #[inline(always)]
    fn shift_out_word(t: &mut [Word]) {
        let constants = P::MONTGOMERY;
        let (m, mut carry) = (t[0].wrapping_mul(constants.negated_inverse), 0);
        unroll!(j < Self::LEN, {
            let mut sum = t[j];
            if j >= constants.zero_words {
                (sum, carry) = m.carrying_mul_add(constants.reducer.as_ref()[j], sum, carry);
            }
            if j > 0 {
                t[j - 1] = sum;
            }
        });
        t[Self::LEN - 1] = carry;
    }
}

/// Adds aᵢ·bⱼ, if there is a word j. As a function, this is simplified once before it is inlined
/// a thousand times.
#[inline]
fn add_word_product([low, high, top]: &mut [Word; 3], a: &[Word], b: &[Word], i: usize, j: usize) {
    if let Some(&factor) = b.get(j) {
        let product = a[i].carrying_mul(factor, 0);
        let mut carry;
        (*low, carry) = low.overflowing_add(product.0);
        (*high, carry) = high.carrying_add(product.1, carry);
        *top = opaque(top.wrapping_add(Word::from(carry)));
    }
}
