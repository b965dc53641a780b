//! Four products in Fp, each of whose terms are shared between the two halves of the lanes.
//!
//! The lower half takes the even rows, and the upper half the odd ones. So that both add to the same
//! column, the upper half has the right operand one limb higher. The halves of a column are merged
//! before it is finished. It then has the terms that it has in the `kernel` module, and the same bounds.

use super::super::layout::MAX_LIMBS;
use super::super::vector::{LaneLimbs, Vector};
use super::super::zmm::EightLanes;
use super::kernel::{Kernel, conclude};
use crate::Prime;

#[inline(always)]
fn halves<R: EightLanes>(lower: R, upper: R) -> R {
    lower.mix(upper, [0, 1, 2, 3, 12, 13, 14, 15])
}

/// a·b/Bⁿ, uncarried, for factors that are the same in both halves. So is the result.
#[inline(always)]
pub fn product<P: Prime, R: EightLanes>(kernel: impl Kernel<P, R>, a: &Vector<P, R>, b: &Vector<P, R>) -> Vector<P, R> {
    let (n, zero) = (P::LaneLimbs::COUNT, a.splat(0.0));
    let mut right = b.zero();
    for k in 0..n {
        right.set(k, halves(b.limb(k), if k > 0 { b.limb(k - 1) } else { zero }));
    }
    let highest = halves(zero, b.limb(n - 1));

    let mut carry = kernel.no_carry();
    let mut columns = [carry; 2 * MAX_LIMBS];
    let mut lower = a.zero();
    unroll!(step < P::LaneLimbs::COUNT.div_ceil(2), {
        let row = 2 * step;
        let left = halves(a.limb(row), if row + 1 < n { a.limb(row + 1) } else { zero });
        for k in 0..n {
            let (column, right) = (&mut columns[row + k], right.limb_from_memory(k));
            let is_new = row == 0 || k + 1 == n;
            *column = if is_new { kernel.first_term(left, right) } else { kernel.add_term(*column, left, right) };
        }
        if row + 1 < n {
            columns[row + n] = kernel.first_term(left, highest);
            let even = kernel.finish(kernel.merge_halves(columns[row]), &mut carry);
            let odd = if row + 2 < n { kernel.finish(kernel.merge_halves(columns[row + 1]), &mut carry) } else { zero };
            lower.set(step, halves(even, odd));
        }
    });

    unroll!(step < P::LaneLimbs::COUNT / 2, {
        for k in 0..n {
            let entries = halves(kernel.entry(2 * step, k), kernel.entry(2 * step + 1, k));
            columns[n - 1 + k] = kernel.add_term(columns[n - 1 + k], lower.limb(step), entries);
        }
    });
    for k in 0..n {
        columns[n - 1 + k] = kernel.merge_halves(columns[n - 1 + k]);
    }
    conclude(kernel, a.cpu, &mut columns, carry)
}
