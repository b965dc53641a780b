//! The proof that the kernels round no integer, from the tables that they read.
//!
//! Each bound is a sum of the sizes of all terms, so it holds for every partial sum too.

use super::moduli::{COUNT, DIGITS, MODULI, QUOTIENT, Restoring, Row, SHARE, System, WIDTH};
use crate::natural::Natural;

/// A double holds every integer up to this size.
const EXACT: u128 = 1 << 53;
/// The sizes that adding `ROUNDER` rounds to an integer.
const ROUNDABLE: u128 = 1 << 51;

/// The quantity that may be too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    /// The sum of a factor's digits times their weights.
    Conversion,
    /// A residue of a coefficient of a product.
    Product,
    /// The integer for which those residues stand, against M/4.
    Integer,
    /// The error in one of the two estimates that are rounded on the way back.
    Estimate,
    /// A digit on the way back.
    Digit,
}

/// Checks products of up to `degree` coefficients, modulo polynomials with t up to `constant`.
///
/// The chain of squarings is the worst case. Its factors have carried digits and stand for integers
/// in (−p, p), and it restores a sum of two squares and one product in Fp².
pub const fn prove(
    system: &System,
    tables: &Restoring,
    p: &Natural,
    degree: usize,
    constant: u32,
) -> Result<(), Excess> {
    // A part of a coefficient sums 2k products in Fp. The modulus adds t + 2 parts of the upper half.
    let (terms, folds) = (2 * degree as u128, constant as u128 + 2);
    let (mut product, mut j) = (Natural::new(1), 0);
    while j < COUNT {
        let (mut weights, mut digit) = (0, 0);
        while digit < DIGITS {
            (weights, digit) = (weights + size(system.weights[digit].0[j]), digit + 1);
        }
        if weights * CARRIED > EXACT {
            return Err(Excess::Conversion);
        }
        if (2 * terms + 2) * reduced(j) * reduced(j) + 2 * folds * reduced(j) > EXACT {
            return Err(Excess::Product);
        }
        (product, j) = (product.mul(&Natural::new(MODULI[j])), j + 1);
    }
    let largest = p.mul(p).mul(&Natural::new((2 * terms * (folds + 1) + 2) as u64));
    if largest.bits() + 2 >= product.bits() {
        return Err(Excess::Integer);
    }
    prove_way_back(tables, p)
}

const fn prove_way_back(tables: &Restoring, p: &Natural) -> Result<(), Excess> {
    // Each yⱼ/mⱼ is about 1/2 at most, and this many times M is taken off.
    let products = COUNT as u128 / 2 + 1;
    let primes = column(tables, QUOTIENT, products) + 1;
    // An entry of these columns errs by less than 2⁻⁵¹, and each of the sums by 2⁻⁵³ of its size.
    // The exact share is within 1/4 of an integer, so an error below 1/4 leaves its rounding alone.
    // In the quotient, such an error leaves a remainder below 3p/4. Both are far below `ROUNDABLE`.
    let largest = column(tables, SHARE, 0) + primes;
    if (COUNT as u128 + 1 + 4) * largest >= EXACT / 4 {
        return Err(Excess::Estimate);
    }
    let mut digit = 0;
    while digit < DIGITS {
        if column(tables, digit, products) + primes * entry(&tables.prime, digit) > EXACT {
            return Err(Excess::Digit);
        }
        digit += 1;
    }
    // The last digit is not carried. It differs from the top of the remainder by what the others hold.
    let last = p.window((DIGITS - 1) * WIDTH) as u128 + 1 + (CARRIED >> (WIDTH - 1)) + 1;
    if last > CARRIED { Err(Excess::Digit) } else { Ok(()) }
}

/// The size of a carried digit: its own lower bits, centred, and the upper bits of the one below.
const CARRIED: u128 = (1 << (WIDTH - 1)) + (EXACT >> WIDTH);

// A carried digit is read from the low bits of a double, and two are joined in a signed word.
const _: () = assert!(CARRIED <= ROUNDABLE && CARRIED + (CARRIED << WIDTH) < 1 << 63);
// The digits that are cut from an element hold all of it, and are no larger than carried ones.
const _: () = assert!(1 << WIDTH <= CARRIED && DIGITS.is_multiple_of(2) && DIGITS * WIDTH >= 256);

/// The size of a reduced residue. The reciprocal errs by a part in 2⁵³, which moves the remainder of
/// an exact integer by at most 1 past half the modulus.
const fn reduced(j: usize) -> u128 {
    assert!(EXACT / MODULI[j] as u128 <= ROUNDABLE / 2);
    MODULI[j] as u128 / 2 + 1
}

/// The size of Σ yⱼ·rowⱼ in one column, less up to `products` times the row of M.
const fn column(tables: &Restoring, index: usize, products: u128) -> u128 {
    let (mut sum, mut j) = (products * entry(&tables.product, index), 0);
    while j < COUNT {
        (sum, j) = (sum + reduced(j) * entry(&tables.rows[j], index), j + 1);
    }
    sum
}

const fn entry(row: &Row, index: usize) -> u128 {
    size(row.0[index])
}

/// |x|, rounded up.
const fn size(x: f64) -> u128 {
    let floor = x.abs() as u128;
    floor + ((floor as f64) < x.abs()) as u128
}
