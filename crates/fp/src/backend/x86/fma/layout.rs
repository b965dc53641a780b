//! How an element is cut into limbs, and why arithmetic on them is exact.
//!
//! An element is Σ xₖ·Bᵏ over n signed limbs, with B = 2^w. Each limb is an integer held in a
//! double. For p = c·2^e − 1, put T = (p + 1)/Bⁿ⁻¹, the "top". Then T·Bⁿ⁻¹ ≡ 1, and reduction is
//! *folding*, as below. Other primes take a *table*, and the `table` module says what differs.
//!
//! Doubles round without notice, so a layout is used only if [`Layout::is_exact`] proves, from
//! worst cases of every limb at once, that they never do. The argument has three parts.
//!
//! **Carrying** takes limbs of at most 2⁵³. It replaces each by its centred remainder modulo B
//! (modulo T for the last), plus the quotient of the limb below (of the last, for the first).
//! That gives [`Layout::carried`].
//!
//! **A product** sums each column k on top of 1.5·2^(52+w). While the sum stays within 2^(51+w) of
//! that start, it is rounded to a multiple of B at each term, and a second FMA recovers the
//! rounding error, an integer of at most B/2. With Sₖ the true sum and Eₖ that of the errors, the
//! column's value is tₖ = Eₖ + (Sₖ₋₁ − Eₖ₋₁)/B. The reduction adds the term tₖ·T to column
//! k + n − 1, for k < n; the result is the upper n columns. That gives [`Layout::columns`].
//!
//! **Fp²** combines up to three products. Their Sₖ combine linearly, so Karatsuba's cancellation
//! holds for them, but their errors add up. Four such values may then be summed before a carry.

use super::table::Table;
use crate::natural::Natural;

/// Doubles hold every integer up to this.
pub const EXACT: u128 = 1 << 53;
/// Past this, the unrolled kernel outgrows the instruction caches.
pub const MAX_LIMBS: usize = 16;

/// A choice of limbs for a prime.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// n.
    pub limbs: usize,
    /// w.
    pub width: usize,
    /// T, or with a table the last limb of p.
    pub top: u64,
    /// None if the prime folds.
    pub table: Option<Table>,
}

/// The limbs of an element in vector lanes, or 0 if the prime has no layout.
pub const fn limb_count(p: &Natural) -> usize {
    Layout::find(p).limbs
}

impl Layout {
    /// Stands in where a prime has no layout. No engine is made then.
    const NONE: Self = Self { limbs: 0, width: 1, top: 1, table: None };

    /// The exact layout that folds, or else one with a table. Each has the fewest and then the
    /// narrowest limbs.
    pub const fn find(p: &Natural) -> Self {
        match (Self::folding(p), Self::with_table(p)) {
            (Some(layout), _) | (None, Some(layout)) => layout,
            (None, None) => Self::NONE,
        }
    }

    const fn folding(p: &Natural) -> Option<Self> {
        let successor = p.successor();
        // Below four limbs, scalar code is the faster.
        let mut limbs = 4;
        while limbs <= MAX_LIMBS {
            let width = successor.bits().div_ceil(limbs);
            let shift = width * (limbs - 1);
            if 32 <= width && width <= 50 && shift <= successor.trailing_zeros() {
                let layout = Self { limbs, width, top: successor.window(shift), table: None };
                if layout.is_exact() {
                    return Some(layout);
                }
            }
            limbs += 1;
        }
        None
    }

    const fn with_table(p: &Natural) -> Option<Self> {
        // Scalar code on three words is the faster.
        let mut limbs = 4;
        while p.bits() >= 192 && limbs <= MAX_LIMBS {
            // Two spare bits keep the last limb of p below B/2, like the others.
            let width = (p.bits() + 2).div_ceil(limbs);
            if 32 <= width && width <= 50 {
                let table = Table::new(p, limbs, width);
                let top = table.rows[limbs - 1][limbs - 1].cast_unsigned();
                let layout = Self { limbs, width, top, table: Some(table) };
                if layout.is_exact() {
                    return Some(layout);
                }
            }
            limbs += 1;
        }
        None
    }

    /// The kernel's multiplier: T, or with a table −1/p mod B.
    pub const fn multiplier(&self) -> f64 {
        match &self.table {
            None => self.top as f64,
            Some(table) => table.negated_inverse as f64,
        }
    }

    /// The signed limbs of p.
    pub const fn prime(&self) -> [i64; MAX_LIMBS] {
        let (mut limbs, last) = ([0; MAX_LIMBS], self.limbs.saturating_sub(1));
        (limbs[0], limbs[last]) = (-1, self.top.cast_signed());
        if let Some(table) = &self.table { table.rows[last] } else { limbs }
    }

    /// How many low limbs of p + 1 are zero.
    pub const fn zero_limbs(&self) -> usize {
        match &self.table {
            None => self.limbs.saturating_sub(1),
            Some(table) => table.zero_limbs,
        }
    }

    pub const fn base(&self) -> u128 {
        1 << self.width
    }

    /// The bound on limb `k` after a carry. The quotient by T is computed with a rounded
    /// reciprocal, which adds at most one to it and to its remainder.
    pub const fn carried(&self, k: usize) -> u128 {
        let remainder = if k + 1 < self.limbs { self.base() / 2 } else { self.top as u128 / 2 + 2 };
        let wraps = k == 0 && self.table.is_none();
        remainder + EXACT / if wraps { self.top as u128 } else { self.base() } + 2
    }

    /// The bound on limb `k` before a carry. With a table, a carry first subtracts a multiple of p,
    /// which may take the other half of the range.
    pub const fn uncarried(&self, k: usize) -> u128 {
        match self.table {
            None => EXACT,
            Some(_) if k + 1 < self.limbs => EXACT / 2,
            Some(_) => (EXACT / self.base() - 1) * self.top as u128,
        }
    }

    /// Bounds on |Sₖ| + |Eₖ| and on |tₖ| over all columns, and on the last tₖ, for a signed sum of
    /// `calls` products whose true value is that of `weight` products of carried elements.
    pub const fn columns(&self, weight: u128, calls: u128) -> (u128, u128, u128) {
        let n = self.limbs;
        let mut values = [0; 2 * MAX_LIMBS];
        let (mut largest_sum, mut largest_value, mut previous, mut k) = (0, 0, 0u128, 0);
        while k < 2 * n {
            let (mut sum, mut terms, mut i) = (0, 0, 0);
            while i < n {
                if i <= k && k - i < n {
                    sum += weight * self.carried(i) * self.carried(k - i);
                    terms += 1;
                }
                i += 1;
            }
            if n - 1 <= k && k < 2 * n - 1 {
                let (added, count) = match &self.table {
                    None => (values[k + 1 - n] * self.top as u128, 1),
                    Some(table) => (calls * self.carried(0) * table.weight(k + 1 - n), n as u128),
                };
                sum += added;
                terms += count;
            }
            let errors = calls * terms * self.base() / 2;
            values[k] = errors + previous.div_ceil(self.base());
            previous = sum + errors;
            largest_sum = max(largest_sum, previous);
            largest_value = max(largest_value, values[k]);
            k += 1;
        }
        (largest_sum, largest_value, values[2 * n - 1])
    }

    /// The bound on limb `k` of an uncarried element of Fp²: of Karatsuba's imaginary part, or of
    /// the real part (x + y)(x − y) of a square.
    pub const fn raw(&self, k: usize) -> u128 {
        let (karatsuba, square) = (self.columns(2, 3), self.columns(4, 1));
        match self.table {
            None => max(karatsuba.1, square.1),
            Some(_) if k + 1 < self.limbs => 3 * self.carried(k),
            Some(_) => max(karatsuba.2, square.2) + 3 * (EXACT / self.base() + 1),
        }
    }

    /// Whether no operation on lanes can round.
    pub const fn is_exact(&self) -> bool {
        // A carried value must lie in (−p, p) with limbs below B. Then it is zero modulo p only
        // if every limb is zero.
        let last = self.limbs - 1;
        if self.top == 0 || self.carried(0) >= self.base() || self.carried(last) + 3 > self.top as u128 {
            return false;
        }
        // The largest operands of a kernel are sums of two carried elements. On eight lanes, one
        // also sums two products of carried elements before it reduces.
        let (square, two) = (self.columns(4, 1), self.columns(2, 2));
        let (sum, value) = (max(square.0, two.0), max(square.1, two.1));
        sum < self.base() << 51
            && value <= EXACT
            && 4 * self.raw(0) <= self.uncarried(0)
            && 4 * self.raw(last) <= self.uncarried(last)
    }
}

const fn max(a: u128, b: u128) -> u128 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primes_of_the_schemes_get_their_layouts() {
        for (p, limbs, width) in [
            ("5 * 2^248 - 1", 6, 42),
            ("201 * 2^246 - 1", 6, 43),
            ("3 * 2^324 - 1", 7, 47),
            ("65 * 2^376 - 1", 9, 43),
            ("27 * 2^500 - 1", 11, 46),
            ("17 * 2^664 - 1", 15, 45),
            ("13 * 2^126 * 3^78 - 1", 6, 43),
            ("11 * 2^167 * 3^98 - 1", 7, 47),
            ("5 * 2^193 * 3^122 - 1", 9, 44),
            ("11 * 2^257 * 3^163 - 1", 12, 44),
            ("2^511 - 187", 11, 47),
        ] {
            let layout = Layout::find(&Natural::parse(p));
            assert_eq!((layout.limbs, layout.width), (limbs, width), "{p}");
        }
        for p in ["2^130 - 5", "2^1279 - 1", "431"] {
            assert_eq!(limb_count(&Natural::parse(p)), 0, "{p}");
        }
    }

    #[test]
    fn wider_limbs_are_refused() {
        assert!(!Layout { limbs: 8, width: 48, top: 65 << 40, table: None }.is_exact());
        assert!(!Layout { limbs: 14, width: 48, top: 17 << 40, table: None }.is_exact());
        let table = Table::new(&Natural::parse("11 * 2^257 * 3^163 - 1"), 11, 48);
        let top = table.rows[10][10].cast_unsigned();
        assert!(!Layout { limbs: 11, width: 48, top, table: Some(table) }.is_exact());
    }
}
