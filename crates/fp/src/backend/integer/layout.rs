//! How an element is cut into limbs, and why arithmetic on them never overflows.
//!
//! An element is Σ xₖ·Bᵏ over n signed 32-bit limbs, with B = 2^w. The digits of p are centred, so
//! that c·2^e − 1 is (−1, 0, …, 0, T). Sizes of whole values are given in units of Bⁿ⁻¹, in which
//! p is within 0.51 of its last digit T.
//!
//! **Carrying** subtracts q·p, where q is the last limb over T, rounded. It then hands the high
//! bits of each limb to the next. If the lower limbs were at most 4(B + 8), and stay below 8B, they
//! end in [−8, B + 8). The value ends within T/2 + 16: the lower limbs hid at most 5 from q, its
//! estimate is off by at most 5/T, and q·p differs from q·T by at most 5.
//!
//! **A product** takes sums of at most two carried values, and is (a·b + m·p)/Bⁿ for an m in
//! [0, Bⁿ). Its columns are summed in 64 bits, and its lower limbs lie in [0, B).
//!
//! **Fp²** leaves in each part of a quad a product, a difference of two, or a carried value. Four of
//! these may be summed before a carry. A pair holds sums of two products, and only two are summed.

use crate::natural::Natural;

/// Enough for every prime of up to 700 bits.
pub const MAX_LIMBS: usize = 32;

/// A choice of limbs for a prime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// n.
    pub limbs: usize,
    /// w.
    pub width: usize,
    /// The digits of p. All but the last lie in [−B/2, B/2).
    pub digits: [i32; MAX_LIMBS],
}

/// The limbs of an element in vector lanes, or 0 if the prime has no layout.
pub const fn limb_count(p: &Natural) -> usize {
    Layout::find(p).limbs
}

impl Layout {
    /// Stands in where a prime has no layout. No engine is made then.
    const NONE: Self = Self { limbs: 0, width: 1, digits: [1; MAX_LIMBS] };

    /// The sound layout with the fewest and then the narrowest limbs.
    pub const fn find(p: &Natural) -> Self {
        let mut limbs = 1;
        while 192 <= p.bits() && p.bits() <= 700 && limbs <= MAX_LIMBS {
            let width = (p.bits() + 1).div_ceil(limbs);
            if width <= 28 && Self::new(p, limbs, width).is_sound() {
                return Self::new(p, limbs, width);
            }
            limbs += 1;
        }
        Self::NONE
    }

    const fn new(p: &Natural, limbs: usize, width: usize) -> Self {
        let (mut digits, mut borrowed, mut k) = ([0; MAX_LIMBS], 0, 0);
        while k < limbs {
            let digit = (p.window(k * width) % (1 << width)) as i32 + borrowed;
            borrowed = (k < limbs - 1 && digit >= 1 << (width - 1)) as i32;
            digits[k] = digit - (borrowed << width);
            k += 1;
        }
        Self { limbs, width, digits }
    }

    /// T.
    pub const fn top(&self) -> i32 {
        self.digits[self.limbs.saturating_sub(1)]
    }

    /// Bounds a lower limb of a carried value, and so of a product.
    pub const fn carried_limb(&self) -> i128 {
        (1 << self.width) + 8
    }

    /// Bounds a carried value.
    pub const fn carried_value(&self) -> i128 {
        self.top() as i128 / 2 + 17
    }

    /// Bounds a product, and a part of an uncarried quad.
    pub const fn raw_value(&self) -> i128 {
        ((2 * self.carried_value()).pow(2) >> self.width) + self.top() as i128 + 2
    }

    /// Whether the argument at the top of this file holds.
    pub const fn is_sound(&self) -> bool {
        let (base, top, limb) = (1i128 << self.width, self.top() as i128, self.carried_limb());
        // Carried values must lie in (−p, p), to be stored and to be told from zero.
        if self.carried_value() >= top - 1 || 2 * top > base {
            return false;
        }
        let quotient = (4 * self.raw_value() + 10 + top / 2) / top;
        let column = self.limbs as i128 * ((2 * limb).pow(2) + base * base / 2) + (1 << 63) / base;
        quotient <= 8
            && 4 * limb + quotient * base / 2 < 8 * base
            && 8 * base <= 1 << 31
            && column < 1 << 63
    }

    /// −1/p modulo 2³², of which w bits count. Newton's iteration doubles the correct bits.
    pub const fn negated_inverse(&self) -> i32 {
        let mut inverse = 1i32;
        while inverse.wrapping_mul(self.digits[0]) != 1 {
            inverse = inverse.wrapping_mul(2i32.wrapping_sub(inverse.wrapping_mul(self.digits[0])));
        }
        inverse.wrapping_neg()
    }

    /// The set of digits that the reduction multiplies by. A first digit of −1 would only clear
    /// bits that the carry drops anyway.
    pub const fn live_digits(&self) -> u32 {
        let (mut live, mut k) = ((self.digits[0] != -1) as u32, 1);
        while k < self.limbs {
            live |= ((self.digits[k] != 0) as u32) << k;
            k += 1;
        }
        live
    }

    /// Each digit in all four lanes.
    pub const fn modulus(&self) -> [[i32; 4]; MAX_LIMBS] {
        let (mut modulus, mut k) = ([[0; 4]; MAX_LIMBS], 0);
        while k < self.limbs {
            modulus[k] = [self.digits[k]; 4];
            k += 1;
        }
        modulus
    }
}
