//! The kernel of `avx512`, on doubles. The `layout` module gives the method and its bounds.
//!
//! A column is its rounded sum on top of its start, and the sum of the rounding errors. Both parts
//! of a carry are multiples of B, and the second is used only with a table.

use core::marker::PhantomData;

use super::super::register::Cpu;
use super::super::vector::Limbs;
use super::super::zmm::EightLanes;
use super::SWAP_HALVES;
use super::kernel::{Carry, Column, Kernel};
use crate::Prime;

#[derive(Clone, Copy)]
pub struct Fma<P, R: EightLanes>(R::Cpu, PhantomData<P>);

impl<P: Prime, R: EightLanes> Fma<P, R> {
    #[inline(always)]
    pub fn new(cpu: R::Cpu) -> Self {
        Self(cpu, PhantomData)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> R {
        R::splat(self.0, value)
    }

    #[inline(always)]
    fn add_over_base(self, addend: R, multiple: R) -> R {
        multiple.mul_add(self.splat(1.0 / Limbs::<P>::BASE), addend)
    }
}

impl<P: Prime, R: EightLanes> Kernel<P, R> for Fma<P, R> {
    /// A reduction by a table costs as much as a product, and folding little.
    const SUMS_LONG_PRODUCTS: bool = !Limbs::<P>::FOLDS;

    #[inline(always)]
    fn run<T>(self, step: impl FnOnce() -> T) -> T {
        self.0.run(step)
    }

    /// The compiler drops an addition of −0, but not of +0.
    #[inline(always)]
    fn bias(self, _: usize) -> R {
        self.splat(-0.0)
    }

    #[inline(always)]
    fn entry(self, row: usize, limb: usize) -> R {
        self.splat(match Limbs::<P>::FOLDS {
            true if row == limb => Limbs::<P>::MULTIPLIER,
            true => 0.0,
            false => Limbs::<P>::TABLE[row][limb],
        })
    }

    #[inline(always)]
    fn first_term(self, a: R, b: R) -> Column<R> {
        let start = self.splat(Limbs::<P>::COLUMN_START);
        let high = a.mul_add(b, start);
        [high, a.mul_add(b, start.sub(high))]
    }

    #[inline(always)]
    fn add_term(self, column: Column<R>, a: R, b: R) -> Column<R> {
        R::add_product(column, a, b)
    }

    #[inline(always)]
    fn merge_halves(self, [high, low]: Column<R>) -> Column<R> {
        let rounded = high.sub(self.splat(Limbs::<P>::COLUMN_START));
        [rounded.add(high.shuffle(SWAP_HALVES)), low.add(low.shuffle(SWAP_HALVES))]
    }

    #[inline(always)]
    fn no_carry(self) -> Carry<R> {
        [self.splat(-0.0); 2]
    }

    #[inline(always)]
    fn finish(self, [high, low]: Column<R>, [rounded, carried]: &mut Carry<R>) -> R {
        let start = self.splat(Limbs::<P>::COLUMN_START);
        let value = self.add_over_base(low, *rounded);
        *rounded = high.sub(start);
        if Limbs::<P>::FOLDS {
            return value;
        }
        let incoming = core::mem::replace(carried, value.add(start).sub(start));
        self.add_over_base(value.sub(*carried), incoming)
    }

    #[inline(always)]
    fn clear(self, column: Column<R>, carry: &mut Carry<R>) -> R {
        let value = self.finish(column, carry);
        if Limbs::<P>::FOLDS {
            return value;
        }
        // The rounding error of a product is its remainder modulo B.
        let [_, multiple] = self.first_term(value, self.splat(Limbs::<P>::MULTIPLIER));
        carry[0] = carry[0].add(multiple.mul_add(self.entry(Limbs::<P>::LIMBS - 1, 0), value));
        multiple
    }

    #[inline(always)]
    fn rest(self, [rounded, carried]: Carry<R>) -> R {
        self.add_over_base(self.splat(-0.0), rounded.add(carried))
    }

    #[inline(always)]
    fn limb(self, factor: R) -> R {
        factor
    }
}
