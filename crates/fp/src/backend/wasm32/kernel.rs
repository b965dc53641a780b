//! Four Montgomery products at once. `integer::layout` gives the bounds.
//!
//! On x86-64, a host spends two shuffles on each `extmul`, which makes products dear beside sums. So
//! the operands are cut into halves of h = ⌈n/2⌉ limbs, and multiplied by one level of Karatsuba's
//! method. A limb of the sum of two halves is at most 4(B + 8), which the layout keeps below 2³¹.
//! The three products may wrap modulo 2⁶⁴, but they add up to the columns of a·b, which do not.

use core::arch::wasm32::*;
use core::hint::black_box;
use core::mem::{MaybeUninit, transmute};

use super::Register;
use crate::backend::integer::{MAX_LIMBS, Vector};
use crate::prime::Prime;

/// `for $k in 0..h`, unrolled at every optimisation level.
macro_rules! each_limb_of_half {
    ($k:ident, $body:block) => {
        each_limb_of_half!($k, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($k:ident, $body:block, $($index:literal)*) => {{
        const { assert!(half::<P>() <= [$($index),*].len()) };
        $(if const { $index < half::<P>() } {
            let $k: usize = $index;
            $body
        })*
    }};
}

/// Four sums of 64 bits, two to a register.
#[derive(Clone, Copy)]
struct Column(v128, v128);

impl Column {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(u64x2_splat(value), u64x2_splat(value))
    }

    #[inline(always)]
    fn product(Register(x): Register, Register(y): Register) -> Self {
        Self(i64x2_extmul_low_i32x4(x, y), i64x2_extmul_high_i32x4(x, y))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(i64x2_add(self.0, other.0), i64x2_add(self.1, other.1))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(i64x2_sub(self.0, other.0), i64x2_sub(self.1, other.1))
    }

    /// The quotients of unsigned sums by 2^`bits`.
    #[inline(always)]
    fn high(self, bits: usize) -> Self {
        Self(u64x2_shr(self.0, bits as u32), u64x2_shr(self.1, bits as u32))
    }

    /// The low 32 bits of each sum.
    #[inline(always)]
    fn low(self) -> Register {
        Register(self.0).evens(Register(self.1))
    }
}

/// h.
const fn half<P: Prime>() -> usize {
    Vector::<P>::LIMBS.div_ceil(2)
}

/// Writes a·b/Bⁿ. Each operand is a sum of at most two carried values.
#[inline(never)]
pub(crate) fn product<P: Prime>(out: &mut MaybeUninit<Vector<P>>, a: &Vector<P>, b: &Vector<P>) {
    let h = const { half::<P>() };
    // Clearing this would be a call into the host.
    let mut scratch = MaybeUninit::<[Column; 3 * MAX_LIMBS]>::uninit();
    let columns = scratch.as_mut_ptr().cast::<Column>();
    // SAFETY: 6h columns fit the scratch space, and the three products write them all before any is
    // read. They include the 2n that the reduction takes.
    unsafe {
        // The lower halves, the upper halves, and the sums of both.
        for part in 0..3 {
            let taken = [part != 1, part != 0];
            multiply_halves(columns.add(2 * h * part), a, b, taken);
        }
        // The third product, less the other two, belongs h columns up.
        for k in 0..h {
            let at = |block: usize| columns.add(k).add(block * h);
            let shared = (*at(1)).sub(*at(2));
            *at(1) = (*at(4)).add(shared).sub(*at(0));
            *at(2) = (*at(5)).sub(shared).sub(*at(3));
        }
        reduce(out, columns);
    }
}

/// Writes the 2h columns of x·y, where x is the sum of the halves of `a` that are `taken`, and y
/// that of `b`.
///
/// # Safety
/// `columns` must have room for them.
#[inline(always)]
unsafe fn multiply_halves<P: Prime>(
    columns: *mut Column,
    a: &Vector<P>,
    b: &Vector<P>,
    taken: [bool; 2],
) {
    let h = const { half::<P>() };
    let (x, y) = (sum_of_halves(a, taken), sum_of_halves(b, taken));
    each_limb_of_half!(k, {
        // Columns k and k + h share the limbs of x between them.
        let mut sums = [Column::splat(0); 2];
        each_limb_of_half!(i, {
            let sum = &mut sums[usize::from(i > k)];
            *sum = sum.add(Column::product(x[i], y[(k + h - i) % h]));
        });
        // SAFETY: k is below h.
        unsafe { (*columns.add(k), *columns.add(k + h)) = (sums[0], sums[1]) };
    });
}

/// The sum of the lower and the upper half, or of the one that is `taken`.
#[inline(always)]
fn sum_of_halves<P: Prime>(x: &Vector<P>, taken: [bool; 2]) -> [Register; MAX_LIMBS / 2] {
    let (lower, upper) = (-i32::from(taken[0]), -i32::from(taken[1]));
    let mut sum = [Register::splat(0); _];
    each_limb_of_half!(k, {
        sum[k] = x.limb(k).and(Register::splat(lower));
        let above = k + const { half::<P>() };
        if above < Vector::<P>::LIMBS {
            sum[k] = sum[k].add(x.limb(above).and(Register::splat(upper)));
        }
    });
    sum
}

/// Writes (c + m·p)/Bⁿ, for the number c that has these columns.
///
/// On x86-64, shifting a signed 64-bit lane takes several instructions. So each column gets an offset
/// of 2⁶³, which makes it unsigned. Its carry brings 2^(63 − w) of that to the next column. Neither
/// offset touches the low 32 bits, as w ≤ 28.
///
/// # Safety
/// There must be 2n columns to read and write.
#[inline(always)]
unsafe fn reduce<P: Prime>(out: &mut MaybeUninit<Vector<P>>, columns: *mut Column) {
    let (n, w) = (Vector::<P>::LIMBS, Vector::<P>::WIDTH);
    let inverse = Register::splat(const { Vector::<P>::LAYOUT.negated_inverse() });
    // The compiler turns `extmul` into `i64x2.mul`, which hosts emulate, if it knows the sign of a
    // factor or can widen it before the loop. So the mask is hidden, and p is read as volatile.
    let mask = black_box(Register::splat((1 << w) - 1));
    let p = const {
        // SAFETY: both types are any bytes. This copy has the alignment that the reads need.
        &unsafe { transmute::<[[i32; 4]; MAX_LIMBS], [Register; MAX_LIMBS]>(*Vector::<P>::MODULUS) }
    };
    // SAFETY: a reference is valid to read.
    let digit = |k: usize| unsafe { (&raw const p[k]).read_volatile() };
    let (mut carry, offset) =
        (Column::splat(1 << (63 - w)), Column::splat((1 << 63) - (1 << (63 - w))));
    let limbs = out.as_mut_ptr().cast::<Register>();
    // SAFETY: every index of a column is below 2n, and every index of a limb is below n.
    unsafe {
        for row in 0..n {
            let above = columns.add(row);
            let mut sum = (*above).add(offset).add(carry);
            let mut m = sum.low().and(mask);
            if const { Vector::<P>::LAYOUT.live_digits() & 1 == 1 } {
                m = m.mul(inverse).and(mask);
                sum = sum.add(Column::product(m, digit(0)));
            }
            carry = sum.high(w);
            let mut live = const { Vector::<P>::LAYOUT.live_digits() & !1 };
            while live != 0 {
                let k = live.trailing_zeros() as usize;
                *above.add(k) = (*above.add(k)).add(Column::product(m, digit(k)));
                live &= live - 1;
            }
        }
        for k in 0..const { Vector::<P>::LIMBS.saturating_sub(1) } {
            let sum = (*columns.add(n + k)).add(offset).add(carry);
            limbs.add(k).write(sum.low().and(mask));
            carry = sum.high(w);
        }
        limbs.add(n - 1).write(carry.low());
    }
}
