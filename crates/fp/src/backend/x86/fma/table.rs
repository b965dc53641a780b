//! Reduction by a table, for primes of any shape.
//!
//! The kernel carries every column as it finishes it. Each column k < n − 1 then multiplies row k
//! of the table, Bᵏ⁻ⁿ⁺¹ mod p, into the columns from n − 1 on. No row waits for another. One step of
//! Montgomery's clears column n − 1, with p as the last row. The result has carried limbs, but its
//! value may reach about n/4 times p.
//!
//! So a carry first subtracts p times the rounded quotient of the last limbs. Nothing wraps round.
//!
//! If Bᶻ divides p + 1, the z rows before the last are (p + 1)/Bʲ, and the kernel skips their zeros.
//! Folding is the case z = n − 1, in which row k is T at limb k.

use core::ops::Range;

use super::layout::MAX_LIMBS;
use crate::natural::Natural;

/// Limbs of at most B/2 in size.
type Row = [i64; MAX_LIMBS];

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub rows: [Row; MAX_LIMBS],
    /// −1/p mod B, centred.
    pub negated_inverse: i64,
    /// z.
    pub zero_limbs: usize,
}

/// The remainder modulo 2^`width` in [−B/2, B/2).
const fn centred(value: i128, width: usize) -> i64 {
    ((value << (128 - width)) >> (128 - width)) as i64
}

/// The limbs of a row that the kernels read. The others are zero, where the last row counts as p + 1
/// if z > 0.
#[inline(always)]
pub const fn span(limbs: usize, zero_limbs: usize, row: usize) -> Range<usize> {
    let shift = limbs - 1 - row;
    if shift <= zero_limbs { zero_limbs - shift..limbs - shift } else { 0..limbs }
}

impl Table {
    /// The table of an odd p below Bⁿ/4.
    pub const fn new(p: &Natural, limbs: usize, width: usize) -> Self {
        let (mut modulus, mut carry, mut i) = ([0; MAX_LIMBS], 0, 0);
        while i < limbs {
            carry += (p.window(i * width) & ((1 << width) - 1)) as i128;
            modulus[i] = centred(carry, width);
            carry = (carry - modulus[i] as i128) >> width;
            i += 1;
        }
        // Newton's iteration doubles the number of correct bits, from one.
        let (mut inverse, mut correct) = (1i64, 1);
        while correct < width {
            inverse = inverse.wrapping_mul(2i64.wrapping_sub(modulus[0].wrapping_mul(inverse)));
            correct *= 2;
        }
        let negated_inverse = centred(-(inverse as i128), width);
        let zero_limbs = p.successor().trailing_zeros() / width;
        let mut table = Self { rows: [[0; MAX_LIMBS]; MAX_LIMBS], negated_inverse, zero_limbs };

        // Each row is the one after it over B, by a step of Montgomery's.
        let (mut power, mut k) = ([0; MAX_LIMBS], limbs - 1);
        (power[0], table.rows[k]) = (1, modulus);
        while k > 0 {
            k -= 1;
            let m = centred(power[0] as i128 * negated_inverse as i128, width) as i128;
            let (mut carry, mut i) = ((power[0] as i128 + m * modulus[0] as i128) >> width, 1);
            while i <= limbs {
                if i < limbs {
                    carry += power[i] as i128 + m * modulus[i] as i128;
                }
                power[i - 1] = centred(carry, width);
                carry = (carry - power[i - 1] as i128) >> width;
                let span = span(limbs, zero_limbs, k);
                assert!(power[i - 1] == 0 || (span.start < i && i <= span.end));
                i += 1;
            }
            assert!(carry == 0);
            table.rows[k] = power;
        }
        table
    }

    /// The sum of the sizes of this limb in all rows.
    pub const fn weight(&self, limb: usize) -> u128 {
        let (mut sum, mut k) = (0, 0);
        while k < MAX_LIMBS {
            sum += self.rows[k][limb].unsigned_abs() as u128;
            k += 1;
        }
        sum
    }

    /// The rows in doubles, or zeros if there is no table.
    pub const fn doubles(table: &Option<Self>) -> [[f64; MAX_LIMBS]; MAX_LIMBS] {
        let (mut doubles, mut i) = ([[0.0; MAX_LIMBS]; MAX_LIMBS], 0);
        while let Some(Self { rows, .. }) = table
            && i < MAX_LIMBS * MAX_LIMBS
        {
            doubles[i / MAX_LIMBS][i % MAX_LIMBS] = rows[i / MAX_LIMBS][i % MAX_LIMBS] as f64;
            i += 1;
        }
        doubles
    }
}
