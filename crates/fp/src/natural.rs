//! Natural numbers at compile time, to read a prime and derive its constants.

use crate::word::{WORD_BITS, Word};

const LIMBS: usize = 33;

/// A natural number of up to 2112 bits. Overflow panics, which in a constant is a compile error.
#[derive(Clone, Copy, Debug)]
pub struct Natural([u64; LIMBS]);

impl Natural {
    pub(crate) const fn new(value: u64) -> Self {
        let mut limbs = [0; LIMBS];
        limbs[0] = value;
        Self(limbs)
    }

    /// Evaluates sums and differences of products of powers, such as `13 * 2^126 * 3^78 - 1`.
    pub const fn parse(text: &str) -> Self {
        let mut parser = Parser { text: text.as_bytes(), at: 0 };
        let mut value = parser.product();
        loop {
            if parser.take(b'+') {
                value = value.add(&parser.product());
            } else if parser.take(b'-') {
                value = value.checked_sub(&parser.product()).expect("the modulus is negative");
            } else {
                assert!(parser.at == text.len(), "unexpected character in the modulus");
                return value;
            }
        }
    }

    const fn len(&self) -> usize {
        let mut len = LIMBS;
        while len > 0 && self.0[len - 1] == 0 {
            len -= 1;
        }
        len
    }

    pub(crate) const fn bits(&self) -> usize {
        match self.len() {
            0 => 0,
            len => 64 * len - self.0[len - 1].leading_zeros() as usize,
        }
    }

    /// The residue modulo a non-zero `modulus`.
    pub const fn remainder(&self, modulus: u32) -> u32 {
        let (mut residue, mut i) = (0, self.len());
        while i > 0 {
            i -= 1;
            residue = (residue << 64 | self.0[i] as u128) % modulus as u128;
        }
        residue as u32
    }

    /// For a non-zero number.
    pub(crate) const fn trailing_zeros(&self) -> usize {
        let mut i = 0;
        while self.0[i] == 0 {
            i += 1;
        }
        64 * i + self.0[i].trailing_zeros() as usize
    }

    /// Bits `start..start + 64`.
    pub(crate) const fn window(&self, start: usize) -> u64 {
        let i = start / 64;
        let low = if i < LIMBS { self.0[i] } else { 0 };
        let high = if i + 1 < LIMBS { self.0[i + 1] } else { 0 };
        ((low as u128 | (high as u128) << 64) >> (start % 64)) as u64
    }

    /// The `N` words from bit `start` on.
    pub(crate) const fn words<const N: usize>(&self, start: usize) -> [Word; N] {
        let mut words = [0; N];
        let mut i = 0;
        while i < N {
            words[i] = self.window(start + i * WORD_BITS) as Word;
            i += 1;
        }
        words
    }

    pub(crate) const fn successor(&self) -> Self {
        self.add(&Self::new(1))
    }

    /// 2^`exponent` modulo `self`, which exceeds 1.
    pub(crate) const fn power_of_two(&self, exponent: usize) -> Self {
        let mut reached = if exponent < self.bits() - 1 { exponent } else { self.bits() - 1 };
        let mut power = Self::new(0);
        power.0[reached / 64] = 1 << (reached % 64);
        while reached < exponent {
            power = power.add(&power);
            if let Some(reduced) = power.checked_sub(self) {
                power = reduced;
            }
            reached += 1;
        }
        power
    }

    /// The quotient by a non-zero `divisor`, rounded down.
    pub const fn quotient(&self, divisor: u32) -> Self {
        let (mut quotient, mut rest, mut i) = (*self, 0, self.len());
        while i > 0 {
            i -= 1;
            rest = (rest % divisor as u128) << 64 | self.0[i] as u128;
            quotient.0[i] = (rest / divisor as u128) as u64;
        }
        quotient
    }

    /// The product with a factor below 2²⁴, modulo a `modulus` above `self`.
    pub const fn times_modulo(&self, factor: u64, modulus: &Self) -> Self {
        let (product, dropped) = (self.mul(&Self::new(factor)), modulus.bits().saturating_sub(32));
        // The estimate of the quotient is right, or one too small.
        let estimate = product.window(dropped) / (modulus.window(dropped) + (dropped > 0) as u64);
        let rest =
            product.checked_sub(&modulus.mul(&Self::new(estimate))).expect("it is no larger");
        if let Some(reduced) = rest.checked_sub(modulus) { reduced } else { rest }
    }

    pub(crate) const fn add(&self, other: &Self) -> Self {
        let (mut sum, mut carry, mut i) = (*self, 0u128, 0);
        while i < LIMBS {
            carry += self.0[i] as u128 + other.0[i] as u128;
            sum.0[i] = carry as u64;
            carry >>= 64;
            i += 1;
        }
        assert!(carry == 0, "the modulus is too large");
        sum
    }

    const fn checked_sub(&self, other: &Self) -> Option<Self> {
        let (mut difference, mut borrow, mut i) = (*self, 0i128, 0);
        while i < LIMBS {
            borrow += self.0[i] as i128 - other.0[i] as i128;
            difference.0[i] = borrow as u64;
            borrow >>= 64;
            i += 1;
        }
        if borrow == 0 { Some(difference) } else { None }
    }

    pub(crate) const fn mul(&self, other: &Self) -> Self {
        assert!(self.bits() + other.bits() <= 64 * (LIMBS - 1) + 1, "the modulus is too large");
        let (rows, columns) = (self.len(), other.len());
        let (mut product, mut i) = (Self::new(0), 0);
        while i < rows {
            let (mut carry, mut j) = (0u128, 0);
            while j < columns {
                carry += self.0[i] as u128 * other.0[j] as u128 + product.0[i + j] as u128;
                product.0[i + j] = carry as u64;
                carry >>= 64;
                j += 1;
            }
            if carry != 0 {
                product.0[i + columns] = carry as u64;
            }
            i += 1;
        }
        product
    }

    const fn pow(&self, exponent: u64) -> Self {
        if exponent == 0 {
            return Self::new(1);
        }
        let half = self.pow(exponent / 2);
        let square = half.mul(&half);
        if exponent % 2 == 1 { square.mul(self) } else { square }
    }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
}

impl Parser<'_> {
    const fn skip_spaces(&mut self) {
        while self.at < self.text.len() && self.text[self.at].is_ascii_whitespace() {
            self.at += 1;
        }
    }

    const fn take(&mut self, symbol: u8) -> bool {
        self.skip_spaces();
        let found = self.at < self.text.len() && self.text[self.at] == symbol;
        self.at += found as usize;
        found
    }

    const fn product(&mut self) -> Natural {
        let mut product = Natural::new(1);
        loop {
            let mut factor = self.number();
            if self.take(b'^') {
                let exponent = self.number();
                assert!(exponent.bits() <= 64, "the modulus is too large");
                factor = factor.pow(exponent.window(0));
            }
            product = product.mul(&factor);
            if !self.take(b'*') {
                return product;
            }
        }
    }

    const fn number(&mut self) -> Natural {
        self.skip_spaces();
        let radix = match self.text.split_at(self.at).1 {
            [b'0', b'x', ..] => {
                self.at += 2;
                16
            }
            _ => 10,
        };
        let (start, mut value) = (self.at, Natural::new(0));
        while self.at < self.text.len() {
            let Some(digit) = (self.text[self.at] as char).to_digit(radix) else { break };
            value = value.mul(&Natural::new(radix as u64)).add(&Natural::new(digit as u64));
            self.at += 1;
        }
        assert!(self.at > start, "expected a number in the modulus");
        value
    }
}
