//! `num_bigint::BigInt` as a back end. It never overflows, and it is not wiped.

use alloc::vec::Vec;

use num_bigint::{BigInt, Sign};

use super::{Integer, backend::Arithmetic};
use crate::Error;

impl Arithmetic for BigInt {
    fn zero() -> Self {
        Self::ZERO
    }

    fn set_limbs(&mut self, limbs: impl Iterator<Item = u64>) -> bool {
        let mut digits = Vec::with_capacity(2 * limbs.size_hint().0);
        limbs.for_each(|limb| digits.extend([limb as u32, (limb >> 32) as u32]));
        *self = Self::new(Sign::Plus, digits);
        true
    }

    fn limb(&self, index: usize) -> u64 {
        self.iter_u64_digits().nth(index).unwrap_or(0)
    }

    fn bit_length(&self) -> u32 {
        u32::try_from(self.bits()).unwrap_or(u32::MAX)
    }

    fn is_below_zero(&self) -> bool {
        self.sign() == Sign::Minus
    }

    fn add_scaled(&mut self, other: &Self, factor: i64) -> bool {
        match factor {
            1 => *self += other,
            -1 => *self -= other,
            _ => *self += other * factor,
        }
        true
    }

    fn set_product(&mut self, a: &Self, b: &Self) -> bool {
        *self = a * b;
        true
    }

    fn divide(&mut self, divisor: &Self, quotient: &mut Self) {
        (*quotient, *self) = num_integer::Integer::div_rem(self, divisor);
    }
}

impl From<BigInt> for Integer<BigInt> {
    fn from(value: BigInt) -> Self {
        Self { value, valid: true }
    }
}

impl TryFrom<Integer<BigInt>> for BigInt {
    type Error = Error;

    fn try_from(integer: Integer<BigInt>) -> Result<Self, Error> {
        Ok(integer.checked()?.value)
    }
}
