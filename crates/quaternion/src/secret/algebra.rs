//! Z\[i\] and the quaternions, on secret integers. The conventions are those of [`crate::Quaternion`].

use isosign_fp::array::Map;

use super::int::operator;
use super::{Flag, Int, Mask, Order};
use crate::formulas;

/// The Gaussian integer `re` + `im`·i.
#[derive(Clone)]
pub struct Gaussian {
    pub re: Int,
    pub im: Int,
}

impl Gaussian {
    /// Two words, which must have that width.
    pub fn words([re, im]: [i64; 2], width: u32) -> Self {
        Self { re: Int::word(re, width), im: Int::word(im, width) }
    }

    pub fn real(re: Int) -> Self {
        Self { re, im: Int::zero(0) }
    }

    pub(super) fn pair(&self) -> [&Int; 2] {
        [&self.re, &self.im]
    }

    pub(super) fn map(&self, function: impl Fn(&Int) -> Int) -> Self {
        Self { re: function(&self.re), im: function(&self.im) }
    }

    /// See [`Int::wrapped`].
    pub fn wrapped(&self, width: u32) -> Self {
        self.map(|part| part.wrapped(width))
    }

    pub fn conjugate(&self) -> Self {
        Self { re: self.re.clone(), im: -&self.im }
    }

    pub fn times_i(&self) -> Self {
        Self { re: -&self.im, im: self.re.clone() }
    }

    /// The product with i if `condition`, and else the same value.
    pub fn times_i_if(&self, condition: Mask) -> Self {
        let turned = self.times_i();
        Self {
            re: Int::select(condition, &turned.re, &self.re),
            im: Int::select(condition, &turned.im, &self.im),
        }
    }

    /// The real part of conj(`self`)·`other`.
    pub fn dot(&self, other: &Self) -> Int {
        formulas::dot(self.pair(), other.pair())
    }

    /// The imaginary part of conj(`self`)·`other`.
    pub fn cross(&self, other: &Self) -> Int {
        formulas::cross(self.pair(), other.pair())
    }

    pub fn norm(&self) -> Int {
        self.dot(self)
    }

    pub fn div_exact(&self, divisor: &Int, flag: &Flag) -> Self {
        self.map(|part| part.div_exact(divisor, flag))
    }

    /// See [`Int::add_scaled`].
    #[inline]
    pub(super) fn add_scaled(&mut self, term: &Self, factor: i64) {
        self.re.add_scaled(&term.re, factor);
        self.im.add_scaled(&term.im, factor);
    }

    #[inline]
    pub(super) fn negate_if(&mut self, condition: Mask) {
        self.re.negate_if(condition);
        self.im.negate_if(condition);
    }

    #[inline]
    pub(super) fn swap_if(&mut self, other: &mut Self, condition: Mask) {
        self.re.swap_if(&mut other.re, condition);
        self.im.swap_if(&mut other.im, condition);
    }
}

impl From<[Int; 2]> for Gaussian {
    fn from([re, im]: [Int; 2]) -> Self {
        Self { re, im }
    }
}

operator!(Add, add, Gaussian, Gaussian, |x, y| Gaussian { re: &x.re + &y.re, im: &x.im + &y.im });
operator!(Sub, sub, Gaussian, Gaussian, |x, y| Gaussian { re: &x.re - &y.re, im: &x.im - &y.im });
operator!(Mul, mul, Gaussian, Gaussian, |x, y| formulas::product(x.pair(), y.pair()).into());
operator!(Mul, mul, Gaussian, Int, |x, factor| x.map(|part| part * factor));
operator!(Rem, rem, Gaussian, Int, |x, modulus| x.map(|part| part % modulus));

/// The quaternion \[a, b\] = (a + b·j)/2.
#[derive(Clone)]
pub struct Quaternion {
    pub a: Gaussian,
    pub b: Gaussian,
}

impl Quaternion {
    /// The quaternion with these coefficients of 1, i, j and k.
    pub fn from_coefficients(coefficients: &[Int; 4]) -> Self {
        let [x, y, z, t] = coefficients.mapped_ref(|coefficient| coefficient.shl(1));
        Self { a: [x, y].into(), b: [z, t].into() }
    }

    fn pairs(&self) -> [[&Int; 2]; 2] {
        [self.a.pair(), self.b.pair()]
    }

    pub fn conjugate(&self) -> Self {
        Self { a: self.a.conjugate(), b: self.b.map(|part| -part) }
    }

    /// `factor`·`self`, with the Gaussian integer on the left.
    pub fn left_scaled(&self, factor: &Gaussian) -> Self {
        Self { a: factor * &self.a, b: factor * &self.b }
    }

    pub fn div_exact(&self, divisor: &Int, flag: &Flag) -> Self {
        Self { a: self.a.div_exact(divisor, flag), b: self.b.div_exact(divisor, flag) }
    }

    /// See [`Int::add_scaled`].
    pub(super) fn add_scaled(&mut self, term: &Self, factor: i64) {
        self.a.add_scaled(&term.a, factor);
        self.b.add_scaled(&term.b, factor);
    }

    pub(super) fn negate_if(&mut self, condition: Mask) {
        self.a.negate_if(condition);
        self.b.negate_if(condition);
    }

    pub(super) fn swap_if(&mut self, other: &mut Self, condition: Mask) {
        self.a.swap_if(&mut other.a, condition);
        self.b.swap_if(&mut other.b, condition);
    }
}

impl Order<'_> {
    /// x·y, for elements of O₀. As endomorphisms, y acts first.
    pub fn mul(&self, x: &Quaternion, y: &Quaternion) -> Quaternion {
        let [a, b] = formulas::twice_product(x.pairs(), y.pairs(), &self.p)
            .mapped_ref(|parts| parts.mapped_ref(|part| part.shr(1)).into());
        Quaternion { a, b }
    }

    /// The reduced norm of an element of O₀.
    pub fn norm(&self, x: &Quaternion) -> Int {
        self.inner(x, x).shr(2)
    }

    /// Re⟨x, y⟩, which is 4·nrd x for y = x.
    pub(super) fn inner(&self, x: &Quaternion, y: &Quaternion) -> Int {
        formulas::inner(x.pairs(), y.pairs(), &self.p)
    }

    /// Room for any element of O₀ whose norm is below 2^`bits`, holding \[a, b\] as far as it fits.
    pub(super) fn element(&self, a: &Gaussian, b: &Gaussian, bits: u32) -> Quaternion {
        // 4·nrd = |a|² + p·|b|².
        let room = |bits: u32| (bits + 3).div_ceil(2);
        Quaternion {
            a: a.wrapped(room(bits)),
            b: b.wrapped(room(bits.saturating_sub(self.p.width()))),
        }
    }
}
