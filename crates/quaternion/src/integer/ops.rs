//! Ring operations, division, shifts and comparisons.

use core::{
    cmp::Ordering,
    iter,
    ops::{Add, Div, Mul, Rem, Shl, Shr, Sub},
};

use super::{Backend, Integer, limbs};

impl<B: Backend> Integer<B> {
    /// Adds `other`·`factor`.
    #[inline]
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: i64) {
        let success = self.valid && other.valid && self.value.add_scaled(&other.value, factor);
        self.require(success);
    }

    /// Returns the square.
    #[inline]
    pub fn square(&self) -> Self {
        self * self
    }

    /// Returns the absolute value.
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Returns the quotient rounded down, and the remainder, which has the sign of `divisor`.
    #[inline(never)]
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        if !self.valid || divisor.bits() == 0 {
            return (Self::invalid(), Self::invalid());
        }
        let (mut quotient, mut remainder) = (Self::zero(), self.clone());
        remainder.value.divide(&divisor.value, &mut quotient.value);
        if remainder.is_negative() != divisor.is_negative() && !remainder.is_zero() {
            quotient.add_scaled(&Self::from(1), -1);
            remainder.add_scaled(divisor, 1);
        }
        (quotient, remainder)
    }

    /// Returns the quotient, which is invalid unless the division is exact.
    #[inline(never)]
    pub fn div_exact(&self, divisor: &Self) -> Self {
        let (mut quotient, remainder) = self.div_rem(divisor);
        quotient.require(remainder.is_zero());
        quotient
    }

    /// Returns the integer nearest to the quotient. Ties go towards zero, so that a reduction step
    /// with a non-zero quotient always makes progress.
    pub fn div_nearest(&self, divisor: &Self) -> Self {
        let (quotient, remainder) = self.div_rem(divisor);
        let (below, above) = (remainder.abs(), (divisor - &remainder).abs());
        if above < below || (above == below && quotient.is_negative()) {
            quotient + 1
        } else {
            quotient
        }
    }

    /// Returns the residue modulo 2^`bits`, in [0, 2^`bits`).
    #[inline(never)]
    pub fn low_bits(&self, bits: u32) -> Self {
        let kept = if self.is_negative() { bits } else { bits.min(self.bits()) };
        let mut borrow = false;
        let mut residue = Self::from_limbs((0..kept.div_ceil(64)).map(|index| {
            let mut limb = self.limb(index as usize);
            if self.is_negative() {
                (limb, borrow) = 0u64.borrowing_sub(limb, borrow);
            }
            limb & u64::MAX >> 64u32.saturating_sub(kept - 64 * index)
        }));
        residue.require(self.valid);
        residue
    }

    /// Returns the magnitude modulo a non-zero word.
    pub(crate) fn magnitude_mod(&self, modulus: u64) -> u64 {
        self.limbs().rfold(0, |high, low| limbs::divide_wide(high, low, modulus).1)
    }

    #[inline(never)]
    fn shifted_left(&self, shift: u32) -> Self {
        let mut previous = 0;
        let shifted = self.limbs().chain([0]).map(|limb| {
            let pair = limbs::join(limb, core::mem::replace(&mut previous, limb));
            (pair << (shift % 64) >> 64) as u64
        });
        self.with_magnitude(iter::repeat_n(0, shift as usize / 64).chain(shifted))
    }
}

additive_operators!(Integer);

impl<B: Backend> Mul for &Integer<B> {
    type Output = Integer<B>;
    #[inline(never)]
    fn mul(self, rhs: Self) -> Integer<B> {
        let mut product = Integer::<B>::zero();
        let success = self.valid && rhs.valid && product.value.set_product(&self.value, &rhs.value);
        product.require(success);
        product
    }
}

impl<B: Backend> Div for &Integer<B> {
    type Output = Integer<B>;
    fn div(self, rhs: Self) -> Integer<B> {
        self.div_rem(rhs).0
    }
}

impl<B: Backend> Rem for &Integer<B> {
    type Output = Integer<B>;
    fn rem(self, rhs: Self) -> Integer<B> {
        self.div_rem(rhs).1
    }
}

forward_to_references!(Mul, mul, Integer, Integer);
forward_to_references!(Div, div, Integer, Integer);
forward_to_references!(Rem, rem, Integer, Integer);

impl<B: Backend> Shl<u32> for &Integer<B> {
    type Output = Integer<B>;
    fn shl(self, shift: u32) -> Integer<B> {
        self.shifted_left(shift)
    }
}

impl<B: Backend> Shr<u32> for &Integer<B> {
    type Output = Integer<B>;
    #[inline(never)]
    fn shr(self, shift: u32) -> Integer<B> {
        let positions = (shift..self.bits()).step_by(64);
        let truncated = self.with_magnitude(positions.map(|position| self.window(position)));
        if self.is_negative() && self.trailing_zeros() < shift { truncated - 1 } else { truncated }
    }
}

/// Derives an operator with a primitive on the right.
macro_rules! forward_primitive {
    ($($op:ident::$method:ident($lhs:ty, $rhs:ty) = $body:expr;)*) => {$(
        impl<B: Backend> $op<$rhs> for $lhs {
            type Output = Integer<B>;
            #[inline(never)]
            fn $method(self, rhs: $rhs) -> Integer<B> {
                let body: fn($lhs, $rhs) -> Integer<B> = $body;
                body(self, rhs)
            }
        }
    )*};
}

forward_primitive! {
    Add::add(Integer<B>, i64) = |a, b| a + Integer::from(b);
    Add::add(&Integer<B>, i64) = |a, b| a + Integer::from(b);
    Sub::sub(Integer<B>, i64) = |a, b| a - Integer::from(b);
    Sub::sub(&Integer<B>, i64) = |a, b| a - Integer::from(b);
    Div::div(Integer<B>, i64) = |a, b| a / Integer::from(b);
    Div::div(&Integer<B>, i64) = |a, b| a / Integer::from(b);
    Rem::rem(Integer<B>, i64) = |a, b| a % Integer::from(b);
    Rem::rem(&Integer<B>, i64) = |a, b| a % Integer::from(b);
    Shl::shl(Integer<B>, u32) = |a, b| &a << b;
    Shr::shr(Integer<B>, u32) = |a, b| &a >> b;
}

impl<B: Backend> PartialEq for Integer<B> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<B: Backend> PartialOrd for Integer<B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.valid && other.valid).then(|| self.value.cmp(&other.value))
    }
}

impl<B: Backend> PartialEq<i64> for Integer<B> {
    fn eq(&self, other: &i64) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<B: Backend> PartialOrd<i64> for Integer<B> {
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        // Anything longer than a limb compares like 2⁶⁴.
        let magnitude = if self.bits() > 64 { 1 << 64 } else { i128::from(self.limb(0)) };
        let value = if self.is_negative() { -magnitude } else { magnitude };
        self.valid.then(|| value.cmp(&i128::from(*other)))
    }
}
