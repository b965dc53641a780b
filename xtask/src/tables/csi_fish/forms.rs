//! The class group of Z[√−p] without curves: reduced binary quadratic forms of discriminant −4p.

use num_bigint::BigInt;
use num_integer::Integer;

/// ax² + bxy + cy², which stands for the ideal (a, −b/2 + √−p).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    a: BigInt,
    b: BigInt,
    c: BigInt,
}

impl Form {
    pub fn identity(p: &BigInt) -> Self {
        Self { a: 1.into(), b: 0.into(), c: p.clone() }
    }

    /// The ideal (ℓ, √−p − 1), for a prime ℓ that divides p + 1.
    pub fn above(prime: u32, p: &BigInt) -> Self {
        Self { a: prime.into(), b: 2.into(), c: (p + 1) / prime }.reduced()
    }

    /// Dirichlet's composition. With e = gcd(a₁, a₂, s) = u·a₁ + v·a₂ + w·s for s = (b₁ + b₂)/2,
    /// the product has a = a₁a₂/e² and b = b₂ + 2(a₂/e)(v(s − b₂) − w·c₂).
    pub fn compose(&self, other: &Self) -> Self {
        let s: BigInt = (&self.b + &other.b) / 2;
        let first = self.a.extended_gcd(&other.a);
        let second = first.gcd.extended_gcd(&s);
        let (e, v, w) = (second.gcd, first.y * second.x, second.y);
        let (a1, a2) = (&self.a / &e, &other.a / &e);
        let shift = (v * (s - &other.b) - w * &other.c).mod_floor(&a1);
        let (a, b): (_, BigInt) = (a1 * &a2, &other.b + 2 * a2 * shift);
        let discriminant = &self.b * &self.b - 4 * &self.a * &self.c;
        let (c, remainder) = BigInt::div_rem(&(&b * &b - discriminant), &(4 * &a));
        assert_eq!(remainder, BigInt::ZERO, "composition keeps the discriminant");
        Self { a, b, c }.reduced()
    }

    /// The one equivalent form with −a < b ≤ a ≤ c, and b ≥ 0 if a = c.
    fn reduced(self) -> Self {
        let Self { mut a, mut b, mut c } = self;
        loop {
            let shift = (&a - &b).div_floor(&(&a * 2));
            let step = &a * &shift;
            b += &step;
            c += &b * shift;
            b += step;
            if a < c || (a == c && b >= BigInt::ZERO) {
                return Self { a, b, c };
            }
            (a, b, c) = (c, -b, a);
        }
    }
}
