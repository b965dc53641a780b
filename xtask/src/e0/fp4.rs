//! Fp⁴ = Fp²(t), where t² is a non-square of Fp². Every element of Fp² has its square roots here.

use std::ops::{Add, Div, Mul, Sub};

use isosign_fp::{Fp, Fp2, Prime};

/// a + b·t. It carries t², which depends on the prime and is found by a search.
#[derive(Clone, Copy, Debug)]
pub struct Fp4<P: Prime> {
    a: Fp2<P>,
    b: Fp2<P>,
    t_squared: Fp2<P>,
}

impl<P: Prime> From<Fp2<P>> for Fp4<P> {
    fn from(a: Fp2<P>) -> Self {
        let t_squared = (1..256)
            .map(|n| Fp2::new(Fp::from(n), Fp::ONE))
            .find(|candidate| !bool::from(candidate.is_square()))
            .expect("about half of the n + i are non-squares");
        Self { a, b: Fp2::ZERO, t_squared }
    }
}

impl<P: Prime> Fp4<P> {
    /// A square root of an element of Fp².
    pub fn sqrt_of(value: Fp2<P>) -> Self {
        let zero = Self::from(Fp2::ZERO);
        match value.sqrt().into_option() {
            Some(a) => Self { a, ..zero },
            None => {
                let quotient = value * zero.t_squared.invert();
                Self { b: quotient.sqrt().expect("a quotient of non-squares is a square"), ..zero }
            }
        }
    }

    /// The same element in Fp², if it lies there.
    pub fn descend(self) -> Option<Fp2<P>> {
        (self.b == Fp2::ZERO).then_some(self.a)
    }

    /// x^p = x^(c·2ᶠ)/x, for x ≠ 0.
    pub fn frobenius(self) -> Self {
        let one = Self { a: Fp2::ONE, b: Fp2::ZERO, ..self };
        let successor_bits = Fp::<P>::cofactor_bits().chain(vec![false; P::TWO_ADICITY]);
        successor_bits.fold(one, |power, bit| power * power * if bit { self } else { one }) / self
    }
}

impl<P: Prime> Add for Fp4<P> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { a: self.a + other.a, b: self.b + other.b, ..self }
    }
}

impl<P: Prime> Sub for Fp4<P> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { a: self.a - other.a, b: self.b - other.b, ..self }
    }
}

impl<P: Prime> Mul for Fp4<P> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let a = self.a * other.a + self.b * other.b * self.t_squared;
        Self { a, b: self.a * other.b + self.b * other.a, ..self }
    }
}

impl<P: Prime> Div for Fp4<P> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let conjugate = Self { b: -other.b, ..other };
        let inverse_norm = (other * conjugate).a.invert();
        self * conjugate * Self { a: inverse_norm, b: Fp2::ZERO, ..self }
    }
}
