//! Greatest common divisors, inverses and Jacobi symbols, by the binary GCD of `isosign-fp` with the
//! odd modulus as an argument (Pornin, "Optimized Binary GCD for Modular Inversion", ePrint 2020/972).

use isosign_fp::binary_gcd::{self, Row, STEPS};

use super::{Cause, Flag, Int, Mask, limbs};
use crate::integer::limbs::invert_limb;

/// Room for a row of a round's matrix, and for the cofactors, which grow by one modulus a round.
const SPARE_BITS: u32 = STEPS as u32 + 10;

/// Runs the rounds on (x mod m, m), and shows each matrix to `follow`. Returns the gcd, and whether
/// the Jacobi symbol (x | m), if it is not 0, is −1.
fn run(x: &Int, modulus: &Int, follow: &mut dyn FnMut([Row; 2])) -> (Int, Mask) {
    let (width, chunks) = (modulus.width, modulus.unsigned_limbs().len());
    let mut values =
        [(x % modulus).wrapped(width + SPARE_BITS), modulus.wrapped(width + SPARE_BITS)];
    let mut flipped = Mask::FALSE;
    for _ in 0..(2 * width as usize - 1).div_ceil(STEPS) {
        let (mut rows, flip) =
            binary_gcd::matrix(chunks, |k| [values[0].limbs[k], values[1].limbs[k]]);
        transform(&mut values, rows, |_| {});
        let signs = [values[0].is_negative(), values[1].is_negative()];
        for ((value, row), sign) in values.iter_mut().zip(&mut rows).zip(signs) {
            value.negate_if(sign);
            *row = row.map(|entry| sign.negate(entry.into()) as i32);
        }
        // (−1 | b) = −1 for b ≡ 3 mod 4.
        flipped = flipped ^ Mask::odd(flip.into()) ^ (signs[0] & values[1].bit(1));
        follow(rows);
    }
    (values[1].wrapped(width), flipped)
}

/// Applies a matrix and divides by 2^`STEPS`. `make_divisible` may first add to each sum.
#[inline(always)]
fn transform(values: &mut [Int; 2], rows: [Row; 2], make_divisible: impl Fn(&mut Int)) {
    let mut sums = [Int::zero(values[0].width), Int::zero(values[0].width)];
    for (sum, [f, g]) in sums.iter_mut().zip(rows) {
        sum.add_scaled(&values[0], f.into());
        sum.add_scaled(&values[1], g.into());
        make_divisible(sum);
    }
    for (value, sum) in values.iter_mut().zip(&sums) {
        let mut above = sum.is_negative().word();
        for (slot, &limb) in value.limbs_mut().iter_mut().zip(sum.limbs()).rev() {
            (*slot, above) = (limbs::funnel(above, limb, STEPS as u64), limb);
        }
    }
}

impl Int {
    /// The greatest common divisor with a positive odd integer.
    pub fn gcd_with_odd(&self, odd: &Self) -> Self {
        run(self, odd, &mut |_| {}).0
    }

    /// The Jacobi symbol for a positive odd modulus, as a secret word.
    pub fn jacobi(&self, modulus: &Self) -> i64 {
        let (gcd, flipped) = run(self, modulus, &mut |_| {});
        flipped.negate(gcd.equals(&Self::one()).bit())
    }

    /// The inverse in [0, `modulus`), for a positive odd modulus. It raises the flag if there is none.
    pub fn inverse_mod_odd(&self, modulus: &Self, flag: &Flag) -> Self {
        // The two values are always these cofactors times x.
        let mut cofactors = [1, 0].map(|start| Self::word(start, modulus.width + SPARE_BITS));
        let minus_inverse = invert_limb(modulus.limbs[0]).wrapping_neg();
        let (gcd, _) = run(self, modulus, &mut |rows| {
            transform(&mut cofactors, rows, |sum| {
                let multiple = sum.limbs[0].wrapping_mul(minus_inverse) & ((1 << STEPS) - 1);
                sum.add_scaled(modulus, multiple as i64);
            });
        });
        flag.require(gcd.equals(&Self::one()), Cause::NotInvertible);
        &cofactors[1] % modulus
    }

    /// The inverse in [0, `modulus`), for a positive even modulus. It raises the flag if there is none.
    pub fn inverse_mod_even(&self, modulus: &Self, flag: &Flag) -> Self {
        // With the roles exchanged, 1/x = (1 − m·(1/m mod x))/x.
        let x = self % modulus;
        flag.require(x.is_odd(), Cause::NotInvertible);
        (Self::one() - modulus * modulus.inverse_mod_odd(&x, flag)).div_rem(&x).0 % modulus
    }

    /// The inverse in [0, 2^`bits`), by Newton's iteration. It raises the flag if the integer is even.
    pub fn inverse_mod_power_of_two(&self, bits: u32, flag: &Flag) -> Self {
        flag.require(self.is_odd(), Cause::NotInvertible);
        let mut inverse = Self::word(invert_limb(self.limbs[0]) as i64, 63).low_bits(bits.min(64));
        while inverse.width < bits {
            let width = bits.min(2 * inverse.width);
            let excess = (self.low_bits(width) * &inverse).low_bits(width);
            inverse = ((Self::word(2, 2) - excess) * inverse).low_bits(width);
        }
        inverse
    }
}
