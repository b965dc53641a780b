//! Euclid's algorithm with Lehmer's acceleration, and what follows from its quotients.

use isosign_fp::array::Map;

use crate::{Backend, Error, Integer, integer::limbs::invert_limb};

/// Several steps of Euclid's algorithm, as their effect on a pair.
enum Steps<B> {
    /// A matrix whose rows give the new pair.
    Matrix([[i64; 2]; 2]),
    /// (a, b) becomes (b, a − q·b).
    Quotient(Integer<B>),
}

impl<B: Backend> Steps<B> {
    /// Finds the next steps on a ≥ b > 0 and shows each quotient, modulo 2⁶⁴, to `observe`.
    fn next([a, b]: &[Integer<B>; 2], mut observe: impl FnMut(u64)) -> Self {
        let position = a.bits().saturating_sub(62);
        let (mut x, mut y) = (a.window(position) as i64, b.window(position) as i64);
        let [mut upper, mut lower] = [[1i64, 0], [0, 1]];
        while y != 0 {
            let (quotient, rest) = (x / y, x % y);
            let next = [upper[0] - quotient * lower[0], upper[1] - quotient * lower[1]];
            // Jebelean's condition: the bits below the window cannot change this quotient.
            let certain = rest >= next[1].abs() && y - rest >= (next[1] - lower[1]).abs();
            if position != 0 && !certain {
                break;
            }
            observe(quotient as u64);
            (x, y, upper, lower) = (y, rest, lower, next);
        }
        if upper[1] != 0 {
            return Self::Matrix([upper, lower]);
        }
        let quotient = a / b;
        observe(quotient.limb(0));
        Self::Quotient(quotient)
    }

    fn apply(&self, pair: &mut [Integer<B>; 2]) {
        let [a, b] = &*pair;
        *pair = match self {
            Self::Matrix(rows) => rows.mapped(|[s, t]| {
                let mut combination = a * s;
                combination.add_scaled(b, t);
                combination
            }),
            Self::Quotient(quotient) => [b.clone(), a - quotient * b],
        };
    }
}

/// Returns the gcd of a ≥ b ≥ 0. The `cofactors` undergo the same steps as the pair.
fn euclid<B: Backend>(
    mut pair: [Integer<B>; 2],
    mut cofactors: Option<&mut [Integer<B>; 2]>,
    mut observe: impl FnMut(u64),
) -> Integer<B> {
    // The second entry decreases at each turn, or becomes invalid.
    while pair[0] > 0 && pair[1] > 0 {
        let steps = Steps::next(&pair, &mut observe);
        steps.apply(&mut pair);
        if let Some(cofactors) = &mut cofactors {
            steps.apply(cofactors);
        }
    }
    let [gcd, zero] = pair;
    gcd + zero
}

/// The Jacobi symbol of a pair under Euclid's algorithm, kept from residues modulo 4 alone
/// (Schönhage's rules, as given in Möller, "Efficient computation of the Jacobi symbol").
struct JacobiState {
    larger: u64,
    smaller: u64,
    larger_is_denominator: bool,
    negated: bool,
}

impl JacobiState {
    fn step(&mut self, quotient: u64) {
        let (a, b, q) = (self.larger % 4, self.smaller % 4, quotient % 4);
        if self.larger_is_denominator && b % 2 == 1 {
            self.negated ^= a == 3 && b == 3;
            self.larger_is_denominator = false;
        } else if self.larger_is_denominator && b == 2 {
            // The denominator itself loses q times an even numerator.
            self.negated ^= (q * (a / 2) + q / 2) % 2 == 1;
        }
        (self.larger, self.smaller) = (b, a.wrapping_sub(q * b));
        self.larger_is_denominator ^= true;
    }
}

/// In fixed width, the methods built on Euclid's algorithm need one limb more than their operands.
impl<B: Backend> Integer<B> {
    /// Returns the non-negative greatest common divisor.
    pub fn gcd(&self, other: &Self) -> Self {
        let (a, b) = (self.abs(), other.abs());
        euclid(if a < b { [b, a] } else { [a, b] }, None, |_| ())
    }

    /// Returns (g, s, t) with g = s·`self` + t·`other` the non-negative greatest common divisor.
    /// There must be room for the product of the operands.
    pub fn xgcd(&self, other: &Self) -> (Self, Self, Self) {
        if other.is_zero() {
            let sign = if self.is_negative() { -1 } else { 1 };
            return (self.abs(), sign.into(), Self::zero());
        }
        let (gcd, s) = self.gcd_with_cofactor(&other.abs());
        let t = (&gcd - &s * self).div_exact(other);
        (gcd, s, t)
    }

    /// Returns the gcd g with a positive modulus, and s such that s·`self` ≡ g.
    fn gcd_with_cofactor(&self, modulus: &Self) -> (Self, Self) {
        let mut cofactors = [Self::zero(), Self::from(1)];
        let gcd = euclid([modulus.clone(), self % modulus], Some(&mut cofactors), |_| ());
        let [cofactor, _] = cofactors;
        let cofactor = if gcd.check().is_ok() { cofactor } else { Self::invalid() };
        (gcd, cofactor)
    }

    /// Returns the inverse in [0, `modulus`).
    ///
    /// # Errors
    /// If the modulus is not positive, or shares a factor with `self`.
    pub fn inverse_mod(&self, modulus: &Self) -> Result<Self, Error> {
        if *modulus <= 0 {
            return Err(Error::OutOfRange("the modulus must be positive"));
        }
        let (gcd, cofactor) = self.gcd_with_cofactor(modulus);
        if gcd.checked()? != 1 {
            return Err(Error::NotInvertible);
        }
        (cofactor % modulus).checked()
    }

    /// Returns the inverse in [0, 2^`bits`). There must be room for twice as many bits.
    ///
    /// # Errors
    /// If `self` is even.
    pub fn inverse_mod_power_of_two(&self, bits: u32) -> Result<Self, Error> {
        self.check()?;
        if !self.is_odd() {
            return Err(Error::NotInvertible);
        }
        let mut inverse = Self::from_limbs([invert_limb(self.low_bits(64).limb(0))]);
        let mut precision = 64u32;
        while precision < bits {
            precision = precision.saturating_mul(2).min(bits);
            let correction = (Self::from(2) - self.low_bits(precision) * &inverse).checked()?;
            inverse = (inverse * correction.low_bits(precision)).low_bits(precision);
        }
        inverse.low_bits(bits).checked()
    }

    /// Returns the Jacobi symbol (`self`/`n`).
    ///
    /// # Errors
    /// If `n` is not odd and positive.
    pub fn jacobi(&self, n: &Self) -> Result<i8, Error> {
        n.check_odd_modulus()?;
        let residue = self % n;
        let mut state = JacobiState {
            larger: n.limb(0),
            smaller: residue.limb(0),
            larger_is_denominator: true,
            negated: false,
        };
        let gcd = euclid([n.clone(), residue], None, |quotient| state.step(quotient)).checked()?;
        Ok(i8::from(gcd == 1) * if state.negated { -1 } else { 1 })
    }

    pub(crate) fn check_odd_modulus(&self) -> Result<(), Error> {
        self.check()?;
        if self.is_negative() || !self.is_odd() {
            return Err(Error::OutOfRange("the modulus must be odd and positive"));
        }
        Ok(())
    }
}

/// Returns an inverse of `a`, of magnitude below `modulus`, if there is one.
pub fn invert_small(a: u32, modulus: u32) -> Option<i64> {
    let (mut x, mut y, mut s, mut t) = (modulus, a, 0, 1);
    while let Some(quotient) = x.checked_div(y) {
        (x, y, s, t) = (y, x % y, t, s - i64::from(quotient) * t);
    }
    (x == 1).then_some(s)
}
