//! The kernel of `avx512-ifma`, on unsigned integers. The `unsigned` module gives the method, its
//! constants and its bounds.
//!
//! A column is the sum of the lower 52 bits of its products, and that of the upper ones.

use core::marker::PhantomData;

use super::super::register::Cpu;
use super::super::vector::Limbs;
use super::super::zmm::EightLanes;
use super::SWAP_HALVES;
use super::kernel::{Carry, Column, Kernel};
use super::unsigned::Unsigned;
use crate::Prime;

/// The double 2⁵² + x has x in its lower 52 bits, which are all that IFMA reads.
const OFFSET: f64 = (1u64 << 52) as f64;

#[derive(Clone, Copy)]
pub struct Ifma<P, R: EightLanes>(R::Cpu, R::Ifma, PhantomData<P>);

impl<P: Prime, R: EightLanes> Ifma<P, R> {
    pub const CONSTANTS: &Unsigned = &Unsigned::new(&Limbs::<P>::LAYOUT);

    /// The kernel, unless its bounds fail for this prime.
    #[inline(always)]
    pub fn new(cpu: R::Cpu, ifma: R::Ifma) -> Option<Self> {
        const { Self::CONSTANTS.is_exact(&Limbs::<P>::LAYOUT) }.then_some(Self(cpu, ifma, PhantomData))
    }

    #[inline(always)]
    fn integer(self, value: u64) -> R {
        R::splat(self.0, f64::from_bits(value))
    }

    /// The remainder modulo B as a factor, which has the bits of the offset too. That is one instruction.
    #[inline(always)]
    fn remainder(self, value: R) -> R {
        value.and(self.integer((1 << Limbs::<P>::WIDTH) - 1)).or(R::splat(self.0, OFFSET))
    }

    /// The quotient by B of each part of a column, the upper first.
    #[inline(always)]
    fn quotients(self, [low, high]: Column<R>) -> Carry<R> {
        [high.shift_left(52 - Limbs::<P>::WIDTH), low.shift_right(Limbs::<P>::WIDTH)]
    }
}

impl<P: Prime, R: EightLanes> Kernel<P, R> for Ifma<P, R> {
    const SUMS_LONG_PRODUCTS: bool = true;

    #[inline(always)]
    fn run<T>(self, step: impl FnOnce() -> T) -> T {
        self.1.run(step)
    }

    #[inline(always)]
    fn bias(self, k: usize) -> R {
        self.integer(OFFSET.to_bits() | Self::CONSTANTS.bias[k])
    }

    #[inline(always)]
    fn entry(self, row: usize, limb: usize) -> R {
        self.integer(Self::CONSTANTS.rows[row][limb])
    }

    #[inline(always)]
    fn first_term(self, a: R, b: R) -> Column<R> {
        self.add_term([self.integer(0); 2], a, b)
    }

    #[inline(always)]
    fn add_term(self, column: Column<R>, a: R, b: R) -> Column<R> {
        R::add_integer_product(self.1, column, a, b)
    }

    #[inline(always)]
    fn merge_halves(self, [low, high]: Column<R>) -> Column<R> {
        [low.add_integers(low.shuffle(SWAP_HALVES)), high.add_integers(high.shuffle(SWAP_HALVES))]
    }

    #[inline(always)]
    fn no_carry(self) -> Carry<R> {
        [self.integer(0); 2]
    }

    #[inline(always)]
    fn finish(self, [low, high]: Column<R>, carry: &mut Carry<R>) -> R {
        let value = low.add_integers(carry[0]);
        let digit = self.remainder(value).add_integers(carry[1]);
        *carry = self.quotients([value, high]);
        digit
    }

    #[inline(always)]
    fn clear(self, column: Column<R>, carry: &mut Carry<R>) -> R {
        let digit = self.finish(column, carry);
        if const { Limbs::<P>::LAYOUT.zero_limbs() > 0 } {
            // The last row is p + 1, so adding a multiple of it replaces the digit.
            return digit;
        }
        let multiple = self.remainder(self.first_term(digit, self.integer(Self::CONSTANTS.negated_inverse))[0]);
        let column = [digit.and(self.integer((1 << 52) - 1)), self.integer(0)];
        let [high, low] = self.quotients(self.add_term(column, multiple, self.entry(Limbs::<P>::LIMBS - 1, 0)));
        carry[0] = carry[0].add_integers(high.add_integers(low));
        multiple
    }

    #[inline(always)]
    fn rest(self, [high, carried]: Carry<R>) -> R {
        high.add_integers(carried).or(R::splat(self.0, OFFSET))
    }

    #[inline(always)]
    fn limb(self, factor: R) -> R {
        factor.sub(R::splat(self.0, OFFSET))
    }
}
