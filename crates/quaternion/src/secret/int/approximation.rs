//! Quotients from the leading 64 bits of each operand. This is floating point on integer instructions,
//! since the time of the processor's own may depend on the operands.

use super::{Int, Mask};

/// A magnitude just above `mantissa`·2^`exponent`. The top bit of the mantissa is set, except for zero.
struct Leading {
    mantissa: u64,
    exponent: i64,
}

impl Leading {
    #[inline(always)]
    fn of(integer: &Int) -> Self {
        // The magnitude of a negative value is its complement with endless ones after the point.
        let sign = integer.is_negative().word();
        let (mut high, mut low, mut below, mut position) = (sign, sign, sign, -64);
        for (&limb, start) in integer.limbs().iter().zip((0..).step_by(64)) {
            let occupied = Mask::nonzero(limb ^ sign);
            (high, low) = (occupied.select(limb ^ sign, high), occupied.select(below, low));
            (below, position) = (limb ^ sign, occupied.select_signed(start, position));
        }
        // The extra bit spares the compiler a branch for zero.
        let shift = (high | 1).leading_zeros();
        Self {
            mantissa: high << shift | low >> 1 >> (!shift & 63),
            exponent: position.wrapping_sub(shift.into()),
        }
    }
}

/// A little less than 1/d, for a positive integer d.
pub struct Reciprocal(Leading);

impl Reciprocal {
    #[inline]
    pub fn of(divisor: &Int) -> Self {
        let Leading { mantissa, exponent } = Leading::of(divisor);
        // With x = mantissa/2⁶⁴ in [1/2, 1), this holds 2⁶²/x. The line (48 − 32x)/17 is within 1/17
        // of 1/x, and each of Newton's steps squares the error.
        const SEVENTEENTH: u64 = (1 << 62) / 17;
        let high = |a: u64, b: u64| a.carrying_mul(b, 0).1;
        let mut inverse = (48 * SEVENTEENTH).wrapping_sub(high(mantissa, 32 * SEVENTEENTH));
        for _ in 0..4 {
            let (low, top) =
                inverse.carrying_mul((1u64 << 63).wrapping_sub(high(mantissa, inverse)), 0);
            inverse = top << 2 | low >> 62;
        }
        // Rounding added at most 2, and the bits below the mantissa are worth at most 1.
        Self(Leading {
            mantissa: inverse.wrapping_sub(4),
            exponent: (-126i64).wrapping_sub(exponent),
        })
    }

    /// The integer nearest to a value that is a little nearer to zero than 2^`scale`·`numerator`/d. It
    /// is within 2⁻⁵⁸ of that in proportion, and magnitudes above 2⁶⁰ may come out as low as that.
    ///
    /// So a quotient of exactly 1/2 gives 0, and a reduction does not flip for ever on a tie.
    #[inline]
    pub fn nearest(&self, numerator: &Int, scale: i64) -> i64 {
        let Leading { mantissa, exponent } = Leading::of(numerator);
        let product = mantissa.carrying_mul(self.0.mantissa, 0).1;
        // Shifting the product down by this counts halves.
        let shift = (-65 - scale).wrapping_sub(exponent).wrapping_sub(self.0.exponent);
        let shift = Mask::negative(shift).select(0, shift as u64);
        let halves = product >> (Mask::below(shift, 63).select(shift, 63) & 63);
        numerator.is_negative().negate((halves.wrapping_add(1) >> 1) as i64)
    }
}
