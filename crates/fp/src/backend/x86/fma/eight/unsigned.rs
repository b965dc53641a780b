//! The constants of the IFMA kernel, and why its arithmetic is exact.
//!
//! IFMA multiplies unsigned integers of 52 bits, and the limbs of the `layout` are signed. So the
//! kernel adds a *bias* to each operand: 2p, written with limbs so large that no sum is negative.
//! The rows of its table are unsigned too.
//!
//! A column sums the lower and the upper 52 bits of its products in two words. Its value is the lower
//! sum, plus 2⁵²/B times the upper sum of the column before. The kernel carries each value once, which
//! leaves a *digit*: its remainder modulo B, plus the quotient of the value before. Nothing is
//! negative, so the last limb of the result is at most the whole result over Bⁿ⁻¹.

use super::super::layout::{Layout, MAX_LIMBS};
use super::super::table::span;

type Row = [u64; MAX_LIMBS];

/// IFMA reads no more of a factor.
const FACTOR_LIMIT: u128 = 1 << 52;

pub struct Unsigned {
    pub bias: Row,
    /// The rows of the table, in [0, p]. The last is p + 1 if B divides that, and otherwise p.
    pub rows: [Row; MAX_LIMBS],
    /// −1/p mod B.
    pub negated_inverse: u64,
}

/// The digits in [0, B) of `times`·p + `row`, but for the last, which takes the rest and its sign.
const fn digits(layout: &Layout, times: i64, row: &[i64; MAX_LIMBS]) -> Row {
    let (p, mut digits, mut carry, mut k) = (layout.prime(), [0; MAX_LIMBS], 0, 0);
    while k < layout.limbs {
        carry += times * p[k] + row[k];
        digits[k] = if k + 1 < layout.limbs { carry & ((1 << layout.width) - 1) } else { carry } as u64;
        (carry, k) = (carry >> layout.width, k + 1);
    }
    digits
}

impl Unsigned {
    pub const fn new(layout: &Layout) -> Self {
        let mut unsigned = Self { bias: digits(layout, 2, &[0; _]), rows: [[0; _]; _], negated_inverse: 1 };
        let mut k = 0;
        while k < layout.limbs {
            let mut row = [0; MAX_LIMBS];
            match &layout.table {
                None => row[k] = layout.top.cast_signed(),
                Some(table) => {
                    row = table.rows[k];
                    row[0] += (k + 1 == layout.limbs && table.zero_limbs > 0) as i64;
                    unsigned.negated_inverse = table.negated_inverse.cast_unsigned() % (1 << layout.width);
                }
            }
            let is_negative = digits(layout, 0, &row)[layout.limbs - 1].cast_signed() < 0;
            unsigned.rows[k] = digits(layout, is_negative as i64, &row);

            // Each limb of the bias borrows 2B from the next.
            if k + 1 < layout.limbs {
                unsigned.bias[k] = unsigned.bias[k].wrapping_add(2 << layout.width);
                unsigned.bias[k + 1] = unsigned.bias[k + 1].wrapping_sub(2);
            }
            k += 1;
        }
        unsigned
    }

    /// The bound on limb `k` of an operand: the bias, and two carried values.
    const fn operand(&self, layout: &Layout, k: usize) -> u128 {
        self.bias[k] as u128 + 2 * layout.carried(k)
    }

    /// The bound on a digit, whose value fits a word.
    const fn digit(layout: &Layout) -> u128 {
        layout.base() + (1 << 64) / layout.base()
    }

    /// The bound on limb `k` of a sum of two products.
    pub const fn raw(&self, layout: &Layout, k: usize) -> u128 {
        let last = layout.limbs - 1;
        if k < last {
            return Self::digit(layout);
        }
        // In units of Bⁿ⁻¹, the lower limbs of an operand add less than 6, and those of a row less than 1.
        let (mut sum, mut row) = (2 * (self.operand(layout, last) + 6).pow(2), 0);
        while row <= last {
            (sum, row) = (sum + Self::digit(layout) * (self.rows[row][last] as u128 + 1), row + 1);
        }
        sum / layout.base()
    }

    /// Whether no factor loses a bit, no word overflows, and four results may be summed before a carry.
    pub const fn is_exact(&self, layout: &Layout) -> bool {
        let (n, largest_factor) = (layout.limbs, 5 * layout.base());
        let mut k = 0;
        while k < n {
            let is_positive = self.bias[k] as u128 >= 2 * layout.carried(k);
            if !is_positive || self.operand(layout, k) > largest_factor || 4 * self.raw(layout, k) > layout.uncarried(k) {
                return false;
            }
            let (span, mut limb) = (span(n, layout.zero_limbs(), k), 0);
            while limb < n {
                let limit = if span.start <= limb && limb < span.end { largest_factor } else { 0 };
                if self.rows[k][limb] as u128 > limit {
                    return false;
                }
                limb += 1;
            }
            k += 1;
        }
        // A column has at most n terms from each of two products, and n from the table.
        let value = 3 * n as u128 * (FACTOR_LIMIT + largest_factor.pow(2) / layout.base());
        Self::digit(layout) <= largest_factor && largest_factor < FACTOR_LIMIT && value < 1 << 63
    }
}
