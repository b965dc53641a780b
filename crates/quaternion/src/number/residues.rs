//! Rings Z/m behind one interface, and exponentiation in them.

use isosign_fp::array::from_fn;

use super::montgomery::Montgomery;
use crate::{Backend, Integer};

/// The ring Z/m. Each operation leaves its result in its first operand.
pub trait Residues<B: Backend> {
    /// Equal classes have equal representations.
    type Element: Clone + PartialEq;

    /// Returns the class of an integer in [0, m).
    fn element(&self, reduced: &Integer<B>) -> Self::Element;
    /// Returns the representative in [0, m).
    fn integer(&self, a: &Self::Element) -> Integer<B>;
    fn double(&self, a: &mut Self::Element);
    fn sub(&self, a: &mut Self::Element, b: &Self::Element);
    fn mul(&self, a: &mut Self::Element, b: &Self::Element);
    fn square(&self, a: &mut Self::Element);
}

/// A computation that works in any representation of Z/m: a closure that is generic in the ring.
pub trait Task<B: Backend> {
    type Output;

    fn run(self, ring: &impl Residues<B>) -> Self::Output;
}

/// Runs `task` in the fastest representation for a positive `modulus`.
pub fn run_modulo<B: Backend, T: Task<B>>(modulus: &Integer<B>, task: T) -> T::Output {
    match &Montgomery::new(modulus) {
        Some(ring) => task.run(ring),
        None => task.run(&ByDivision(modulus)),
    }
}

/// Z/m for even or very long m. In fixed width there must be room for m².
struct ByDivision<'a, B>(&'a Integer<B>);

impl<B: Backend> Residues<B> for ByDivision<'_, B> {
    type Element = Integer<B>;

    fn element(&self, reduced: &Integer<B>) -> Integer<B> {
        reduced.clone()
    }

    fn integer(&self, a: &Integer<B>) -> Integer<B> {
        a.clone()
    }

    fn double(&self, a: &mut Integer<B>) {
        *a = (&*a * 2) % self.0;
    }

    fn sub(&self, a: &mut Integer<B>, b: &Integer<B>) {
        *a = (&*a - b) % self.0;
    }

    fn mul(&self, a: &mut Integer<B>, b: &Integer<B>) {
        *a = &*a * b % self.0;
    }

    fn square(&self, a: &mut Integer<B>) {
        *a = a.square() % self.0;
    }
}

/// The width of the sliding window, the best for exponents of some hundreds of bits.
const WINDOW: u32 = 4;

/// Returns `base`^`exponent`, for a reduced base and a positive exponent.
pub fn power<B: Backend, R: Residues<B>>(
    ring: &R,
    base: &Integer<B>,
    exponent: &Integer<B>,
) -> R::Element {
    let mut result = ring.element(base);
    if *base == 2 {
        // Prime searches mostly use this base, for which a product is a mere doubling.
        for index in (0..exponent.bits() - 1).rev() {
            ring.square(&mut result);
            if exponent.bit(index) {
                ring.double(&mut result);
            }
        }
        return result;
    }

    let mut base_squared = result.clone();
    ring.square(&mut base_squared);
    let odd_powers: [_; 1 << (WINDOW - 1)] = from_fn(|index| {
        if index > 0 {
            ring.mul(&mut result, &base_squared);
        }
        result.clone()
    });
    // Bits of the exponent from `unread` up are in the result.
    let mut unread = exponent.bits() - 1;
    result.clone_from(&odd_powers[0]);
    while unread > 0 {
        let width = if exponent.bit(unread - 1) { WINDOW.min(unread) } else { 1 };
        let digit = exponent.window(unread - width) % (1 << width);
        let zeros = digit.trailing_zeros().min(width - 1);
        for _ in zeros..width {
            ring.square(&mut result);
        }
        if digit != 0 {
            ring.mul(&mut result, &odd_powers[(digit >> zeros) as usize / 2]);
        }
        unread -= width - zeros;
    }
    result
}

struct Power<'a, B> {
    base: &'a Integer<B>,
    exponent: &'a Integer<B>,
}

impl<B: Backend> Task<B> for Power<'_, B> {
    type Output = Integer<B>;

    fn run(self, ring: &impl Residues<B>) -> Integer<B> {
        ring.integer(&power(ring, self.base, self.exponent))
    }
}

impl<B: Backend> Integer<B> {
    /// Returns `self`^`exponent` in [0, `modulus`).
    ///
    /// The result is invalid unless the exponent is non-negative and the modulus positive. Odd
    /// moduli of up to 2048 bits use Montgomery's method; others need room for their square.
    pub fn pow_mod(&self, exponent: &Self, modulus: &Self) -> Self {
        let base = &(self % modulus);
        if !(*base >= 0 && *exponent >= 0 && *modulus > 0) {
            return Self::invalid();
        }
        if exponent.is_zero() {
            return Self::from(1) % modulus;
        }
        base.native_pow_mod(exponent, modulus)
            .unwrap_or_else(|| run_modulo(modulus, Power { base, exponent }))
    }
}
