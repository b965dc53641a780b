//! The constants of the residue number system. The parent module gives the method.

use crate::natural::Natural;

/// The number of moduli.
pub const COUNT: usize = 24;
/// An element is cut into this many digits,
pub const DIGITS: usize = 10;
/// of this many bits.
pub const WIDTH: usize = 26;

/// The largest primes below 2²³ that are 3 mod 4. Their product M exceeds 2⁵⁵¹.
pub const MODULI: [u64; COUNT] = {
    let (mut moduli, mut candidate, mut j) = ([0; COUNT], (1 << 23) - 1, 0);
    while j < COUNT {
        let mut divisor = 3;
        while divisor * divisor <= candidate && candidate % divisor != 0 {
            divisor += 2;
        }
        if divisor * divisor > candidate {
            (moduli[j], j) = (candidate, j + 1);
        }
        candidate -= 4;
    }
    moduli
};

/// A double for each modulus.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Residues(pub [f64; COUNT]);

/// What depends on the moduli alone.
#[derive(Clone, Copy)]
pub struct System {
    /// mⱼ.
    pub moduli: Residues,
    /// 1/mⱼ.
    pub reciprocals: Residues,
    /// For each digit, its weight times sⱼ, centred modulo mⱼ.
    pub weights: [Residues; DIGITS],
}

pub const SYSTEM: &System = &{
    let zeros = Residues([0.0; COUNT]);
    let mut system = System { moduli: zeros, reciprocals: zeros, weights: [zeros; DIGITS] };
    let mut j = 0;
    while j < COUNT {
        let (m, mut weight, mut digit) = (MODULI[j], scaling(j).0, 0);
        (system.moduli.0[j], system.reciprocals.0[j]) = (m as f64, 1.0 / m as f64);
        while digit < DIGITS {
            system.weights[digit].0[j] =
                weight as f64 - if 2 * weight > m { m as f64 } else { 0.0 };
            (weight, digit) = ((weight << WIDTH) % m, digit + 1);
        }
        j += 1;
    }
    system
};

/// sⱼ, and the sign εⱼ = sⱼ²·M/mⱼ mod mⱼ.
const fn scaling(j: usize) -> (u64, f64) {
    let (m, mut cofactor, mut k) = (MODULI[j], 1, 0);
    while k < COUNT {
        cofactor = if k == j { cofactor } else { cofactor * MODULI[k] % m };
        k += 1;
    }
    let root = power(power(cofactor, m - 2, m), (m + 1) / 4, m);
    let sign = root * root % m * cofactor % m;
    assert!(sign == 1 || sign == m - 1, "a modulus is no prime that is 3 mod 4, or occurs twice");
    (root, if sign == 1 { 1.0 } else { -1.0 })
}

/// An integer c as its centred digits, and then the columns [`SHARE`] and [`QUOTIENT`].
#[derive(Clone, Copy)]
pub struct Row(pub [f64; DIGITS + 2]);

/// The column that holds the part of M for which a row stands.
pub const SHARE: usize = DIGITS;
/// The column that holds c/p.
pub const QUOTIENT: usize = DIGITS + 1;

/// The way back, for one prime.
#[derive(Clone, Copy)]
pub struct Restoring {
    /// εⱼ·M/(mⱼ·R) mod p, with the share εⱼ/mⱼ.
    pub rows: [Row; COUNT],
    /// M/R mod p.
    pub product: Row,
    /// p.
    pub prime: Row,
}

impl Restoring {
    /// For a prime of four words.
    pub const fn derive(p: &Natural) -> Self {
        let zero = Row([0.0; DIGITS + 2]);
        let mut tables = Self { rows: [zero; COUNT], product: zero, prime: zero };
        let (mut product, mut j) = (Natural::new(1), 0);
        while j < COUNT {
            (product, j) = (product.times_modulo(MODULI[j], p), j + 1);
        }
        j = 0;
        while j < 256 / 16 {
            (product, j) = (divide(&product, 1 << 16, 1 << 15, p), j + 1);
        }
        (tables.product, tables.prime) = (Row::new(&product, 1.0, p), Row::new(p, 1.0, p));
        j = 0;
        while j < COUNT {
            let (m, sign) = (MODULI[j], scaling(j).1);
            tables.rows[j] = Row::new(&divide(&product, m, m - 1, p), sign, p);
            tables.rows[j].0[SHARE] = sign / m as f64;
            j += 1;
        }
        tables
    }
}

impl Row {
    const fn new(c: &Natural, sign: f64, p: &Natural) -> Self {
        let (mut row, mut carry, mut digit) = ([0.0; DIGITS + 2], 0, 0);
        while digit < DIGITS {
            let value = (c.window(digit * WIDTH) & ((1 << WIDTH) - 1)) + carry;
            carry = (value + (1 << (WIDTH - 1))) >> WIDTH;
            row[digit] = sign * (value as f64 - (carry << WIDTH) as f64);
            digit += 1;
        }
        assert!(carry == 0 && c.bits() <= DIGITS * WIDTH, "the digits do not hold the integer");
        row[QUOTIENT] = sign * c.window(p.bits() - 64) as f64 / p.window(p.bits() - 64) as f64;
        Self(row)
    }
}

/// x/d mod p, where `totient` is φ(d): a multiple of p makes the division exact.
const fn divide(x: &Natural, d: u64, totient: u64, p: &Natural) -> Natural {
    let inverse = power(p.remainder(d as u32) as u64, totient - 1, d);
    let multiple = (d - x.remainder(d as u32) as u64) * inverse % d;
    x.add(&p.mul(&Natural::new(multiple))).quotient(d as u32)
}

const fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        result = if exponent & 1 == 1 { result * base % modulus } else { result };
        (base, exponent) = (base * base % modulus, exponent >> 1);
    }
    result
}
