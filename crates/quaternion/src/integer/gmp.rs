//! GMP, through `rug`, as a back end. It never overflows, and it is not wiped.

use alloc::vec::Vec;

use gmp_mpfr_sys::gmp::LIMB_BITS;
use rug::{Assign, Integer, integer::Order};

use super::backend::Arithmetic;

impl Arithmetic for Integer {
    fn zero() -> Self {
        Self::new()
    }

    fn set_limbs(&mut self, limbs: impl Iterator<Item = u64>) -> bool {
        self.assign_digits(&limbs.collect::<Vec<_>>(), Order::Lsf);
        true
    }

    #[allow(clippy::useless_conversion, reason = "GMP's limbs have 32 bits on some targets")]
    fn limb(&self, index: usize) -> u64 {
        let count = 64 / LIMB_BITS as usize;
        let parts = self.as_limbs().iter().skip(count * index).take(count);
        parts.rfold(0, |high, &part| high.unbounded_shl(LIMB_BITS as u32) | u64::from(part))
    }

    fn bit_length(&self) -> u32 {
        let limbs = self.as_limbs();
        limbs.last().map_or(0, |top| limbs.len() as u32 * LIMB_BITS as u32 - top.leading_zeros())
    }

    fn is_below_zero(&self) -> bool {
        self.cmp0().is_lt()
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
        self.assign(a * b);
        true
    }

    fn divide(&mut self, divisor: &Self, quotient: &mut Self) {
        (*quotient, *self) = self.div_rem_ref(divisor).into();
    }

    fn native_pow_mod(&self, exponent: &Self, modulus: &Self) -> Option<Self> {
        self.pow_mod_ref(exponent, modulus).map(Self::from)
    }
}
