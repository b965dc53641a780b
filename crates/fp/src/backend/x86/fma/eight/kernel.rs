//! Eight Montgomery products at once: the order of the terms, which both kernels share.
//!
//! A product goes row by row, so that only n columns are open at a time and stay in registers. Its
//! lower columns then multiply the rows of the `table`, of which folding is a special case.

use super::super::layout::MAX_LIMBS;
use super::super::table::span;
use super::super::vector::{LaneLimbs, Limbs, Vector};
use super::super::zmm::EightLanes;
use crate::Prime;

/// Up to this many limbs, a product is short enough to be copied into each of its uses. That spares
/// its operands a trip through memory. Longer copies would crowd each other out of the instruction cache.
const SHORT: usize = 7;
/// The registers that the open columns and the right operands may take, of 32.
const REGISTERS: usize = 28;

/// The sum of some products of limbs, in two parts.
pub type Column<R> = [R; 2];

/// What a finished column hands to the next: the upper part of its sum, and the carry out of its value.
pub type Carry<R> = [R; 2];

/// A way to sum the products of limbs. A value has no size, and proves that the processor can run it.
pub trait Kernel<P: Prime, R: EightLanes>: Copy {
    /// Whether a sum of two long products is worth a copy of its own, which reduces only once.
    const SUMS_LONG_PRODUCTS: bool;

    /// Calls `step` in a function that is compiled with the kernel's features.
    fn run<T>(self, step: impl FnOnce() -> T) -> T;

    /// Limb `k` of the double that turns a sum of at most two carried values into a factor.
    fn bias(self, k: usize) -> R;

    /// An entry of the table, as a factor.
    fn entry(self, row: usize, limb: usize) -> R;

    /// The column of one term.
    fn first_term(self, a: R, b: R) -> Column<R>;

    /// The column with one more term.
    fn add_term(self, column: Column<R>, a: R, b: R) -> Column<R>;

    /// The sum of the columns in both halves of the lanes, in each half.
    fn merge_halves(self, column: Column<R>) -> Column<R>;

    /// What the first column is handed.
    fn no_carry(self) -> Carry<R>;

    /// The value of the next column, as a factor.
    fn finish(self, column: Column<R>, carry: &mut Carry<R>) -> R;

    /// Finishes column n − 1, and returns the multiple m of p that clears it. The caller adds m times
    /// the last row, but for its first limb.
    fn clear(self, column: Column<R>, carry: &mut Carry<R>) -> R;

    /// The value of a column without terms, as a factor.
    fn rest(self, carry: Carry<R>) -> R;

    /// A limb of the result, from a factor.
    fn limb(self, factor: R) -> R;

    /// a·b/Bⁿ, uncarried, for factors a and b.
    #[inline(always)]
    fn product(self, a: &Vector<P, R>, b: &Vector<P, R>) -> Vector<P, R> {
        if const { P::LaneLimbs::COUNT <= SHORT } { sum(self, [[a, b]]) } else { long_product(self, a, b) }
    }

    /// (a·b + c·d)/Bⁿ for the factors of carried values, uncarried.
    #[inline(always)]
    fn sum_of_products(self, [a, b]: [&Vector<P, R>; 2], [c, d]: [&Vector<P, R>; 2]) -> Vector<P, R> {
        if const { P::LaneLimbs::COUNT <= SHORT || Self::SUMS_LONG_PRODUCTS } {
            sum(self, [[a, b], [c, d]])
        } else {
            self.product(a, b).add(&self.product(c, d))
        }
    }
}

#[inline(never)]
fn long_product<P: Prime, R: EightLanes>(kernel: impl Kernel<P, R>, a: &Vector<P, R>, b: &Vector<P, R>) -> Vector<P, R> {
    kernel.run(
        #[inline(always)]
        move || sum(kernel, [[a, b]]),
    )
}

/// Into how many blocks the right operands are cut, so that each limb of a block has a register, and
/// each open column two.
const fn blocks(limbs: usize, pairs: usize) -> usize {
    limbs.div_ceil(REGISTERS / (2 + pairs))
}

/// Σ a·b/Bⁿ over the pairs (a, b).
#[inline(always)]
fn sum<P: Prime, R: EightLanes, const PAIRS: usize>(
    kernel: impl Kernel<P, R>,
    pairs: [[&Vector<P, R>; 2]; PAIRS],
) -> Vector<P, R> {
    let (n, zero_limbs) = (P::LaneLimbs::COUNT, const { Limbs::<P>::LAYOUT.zero_limbs() });
    // Declared in a tuple, the columns would be on the stack twice below `opt-level = 3`.
    let mut carry = kernel.no_carry();
    let mut columns = [carry; 2 * MAX_LIMBS];
    let (mut lower, mut is_open) = (pairs[0][0].zero(), [false; 2 * MAX_LIMBS]);
    unroll!(block < blocks(P::LaneLimbs::COUNT, PAIRS), {
        let size = n.div_ceil(blocks(n, PAIRS));
        let (start, end) = (block * size, n.min(block * size + size));
        let mut right = [lower; PAIRS];
        for pair in 0..PAIRS {
            for k in start..end {
                right[pair].set(k, if size == n { pairs[pair][1].limb(k) } else { pairs[pair][1].limb_from_memory(k) });
            }
        }
        unroll!(row < P::LaneLimbs::COUNT, {
            for pair in 0..PAIRS {
                let left = if size == n { pairs[pair][0].limb(row) } else { pairs[pair][0].limb_from_memory(row) };
                for k in start..end {
                    let (column, right) = (&mut columns[row + k], right[pair].limb(k));
                    let is_open = core::mem::replace(&mut is_open[row + k], true);
                    *column = if is_open { kernel.add_term(*column, left, right) } else { kernel.first_term(left, right) };
                }
            }
            // In folding, the column before has one term to add, to a column that is open. Doing that now
            // lets the processor finish columns while it multiplies.
            if const { Limbs::<P>::FOLDS } && end == n && row > 0 {
                let column = &mut columns[row + n - 2];
                *column = kernel.add_term(*column, lower.limb(row - 1), kernel.entry(row - 1, row - 1));
            }
            if start + row < end.min(n - 1) {
                lower.set(start + row, kernel.finish(columns[start + row], &mut carry));
            }
        });
    });

    if const { !Limbs::<P>::FOLDS } {
        unroll!(row < P::LaneLimbs::COUNT.saturating_sub(1), {
            for k in span(n, zero_limbs, row) {
                columns[n - 1 + k] = kernel.add_term(columns[n - 1 + k], lower.limb(row), kernel.entry(row, k));
            }
        });
    }
    conclude(kernel, lower.cpu, &mut columns, carry)
}

/// The result, from the upper columns with every row of the table but the last.
#[inline(always)]
pub fn conclude<P: Prime, R: EightLanes>(
    kernel: impl Kernel<P, R>,
    cpu: R::Cpu,
    columns: &mut [Column<R>; 2 * MAX_LIMBS],
    mut carry: Carry<R>,
) -> Vector<P, R> {
    let (n, zero_limbs) = (P::LaneLimbs::COUNT, const { Limbs::<P>::LAYOUT.zero_limbs() });
    let mut out = Vector::zeroed(cpu);
    let multiple = kernel.clear(columns[n - 1], &mut carry);
    for k in zero_limbs.max(1)..n {
        columns[n - 1 + k] = kernel.add_term(columns[n - 1 + k], multiple, kernel.entry(n - 1, k));
    }
    unroll!(k < P::LaneLimbs::COUNT, {
        let factor = if k + 1 < n { kernel.finish(columns[n + k], &mut carry) } else { kernel.rest(carry) };
        out.set(k, kernel.limb(factor));
    });
    out
}
