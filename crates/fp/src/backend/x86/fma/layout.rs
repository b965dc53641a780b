//! How an element is cut into limbs, and why arithmetic on them is exact.
//!
//! For p = c·2^e − 1, an element is Σ xₖ·Bᵏ over n signed limbs, with B = 2^w. Each limb is an
//! integer held in a double. Put T = (p + 1)/Bⁿ⁻¹, the "top", so that T·Bⁿ⁻¹ ≡ 1.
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

use crate::natural::Natural;

/// Doubles hold every integer up to this.
const EXACT: u128 = 1 << 53;
/// Past this, the unrolled kernel outgrows the instruction caches.
const MAX_LIMBS: usize = 16;

/// A choice of limbs for a prime c·2^e − 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// n.
    pub limbs: usize,
    /// w.
    pub width: usize,
    /// T.
    pub top: u64,
}

/// The limbs of an element in vector lanes, or 0 if the prime has no layout.
pub const fn limb_count(p: &Natural) -> usize {
    Layout::find(p).limbs
}

impl Layout {
    /// Stands in where a prime has no layout. No engine is made then.
    const NONE: Self = Self { limbs: 0, width: 1, top: 1 };

    /// The exact layout with the fewest and then the narrowest limbs.
    pub const fn find(p: &Natural) -> Self {
        let successor = p.successor();
        // Below four limbs, scalar code is the faster.
        let mut limbs = 4;
        while limbs <= MAX_LIMBS {
            let width = successor.bits().div_ceil(limbs);
            let shift = width * (limbs - 1);
            if 32 <= width && width <= 50 && shift <= successor.trailing_zeros() {
                let layout = Self { limbs, width, top: successor.window(shift) };
                if layout.is_exact() {
                    return layout;
                }
            }
            limbs += 1;
        }
        Self::NONE
    }

    const fn base(&self) -> u128 {
        1 << self.width
    }

    /// The bound on limb `k` after a carry. The quotient by T is computed with a rounded
    /// reciprocal, which adds at most one to it and to its remainder.
    pub const fn carried(&self, k: usize) -> u128 {
        let remainder = if k + 1 < self.limbs { self.base() / 2 } else { self.top as u128 / 2 + 2 };
        let quotient = EXACT / if k > 0 { self.base() } else { self.top as u128 } + 2;
        remainder + quotient
    }

    /// Bounds on |Sₖ| + |Eₖ| and on |tₖ| over all columns, for a signed sum of `calls` products
    /// whose true value is that of `weight` products of carried elements.
    pub const fn columns(&self, weight: u128, calls: u128) -> (u128, u128) {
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
                sum += values[k + 1 - n] * self.top as u128;
                terms += 1;
            }
            let errors = calls * terms * self.base() / 2;
            values[k] = errors + previous.div_ceil(self.base());
            previous = sum + errors;
            largest_sum = max(largest_sum, previous);
            largest_value = max(largest_value, values[k]);
            k += 1;
        }
        (largest_sum, largest_value)
    }

    /// The bound on a limb of an uncarried element of Fp²: of Karatsuba's imaginary part, or of
    /// the real part (x + y)(x − y) of a square.
    pub const fn raw(&self) -> u128 {
        max(self.columns(2, 3).1, self.columns(4, 1).1)
    }

    /// Whether no operation on lanes can round.
    pub const fn is_exact(&self) -> bool {
        // A carried value must lie in (−p, p) with limbs below B. Then it is zero modulo p only
        // if every limb is zero.
        let last = self.limbs - 1;
        if self.carried(0) >= self.base() || self.carried(last) + 2 > self.top as u128 {
            return false;
        }
        // The largest operands of the kernel are sums of two carried elements.
        self.columns(4, 1).0 < self.base() << 51 && 4 * self.raw() <= EXACT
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
        ] {
            let layout = Layout::find(&Natural::parse(p));
            assert_eq!((layout.limbs, layout.width), (limbs, width), "{p}");
        }
        for p in ["13 * 2^126 * 3^78 - 1", "2^255 - 19", "431"] {
            assert_eq!(limb_count(&Natural::parse(p)), 0, "{p}");
        }
    }

    #[test]
    fn wider_limbs_are_refused() {
        assert!(!Layout { limbs: 8, width: 48, top: 65 << 40 }.is_exact());
        assert!(!Layout { limbs: 14, width: 48, top: 17 << 40 }.is_exact());
    }
}
