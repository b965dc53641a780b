//! Strong approximation: elements of given norm that are multiples of some b·j modulo N.

use isosign_fp::array::Map;

use super::{draw_bit, draw_signed, representation::complete};
use crate::{
    Algebra, Backend, ByteStream, Error, Gaussian, InertIdeal, Integer, Quaternion,
    lattice::{self, Scalars},
};

/// The most points drawn for one equation. If there are as many, about one in 300 is a solution.
const DRAWS: i64 = 1 << 13;

/// The multiples of μ₀ = b·j modulo an odd prime that does not divide |b|².
pub struct Line<'a, B: Backend> {
    prime: &'a Integer<B>,
    b: Gaussian<B>,
}

impl<'a, B: Backend> Line<'a, B> {
    /// Returns the μ₀ with γ·μ₀ in an ideal of prime norm, if they form such a line.
    pub fn into_ideal(
        algebra: &Algebra<B>,
        ideal: &'a InertIdeal<B>,
        gamma: &Quaternion<B>,
    ) -> Option<Self> {
        let [u, v] = defects(algebra, ideal, gamma, &Gaussian::new(1, 0).into());
        if !(u.cross(&v) % ideal.norm()).is_zero() {
            return None;
        }
        Self::new(ideal, v.re, -u.re).or_else(|| Self::new(ideal, v.im, -u.im))
    }

    /// Returns the μ₀ with γ·μ₀·δ in Z + L, for an ideal L of prime norm, if they form such a line.
    pub fn into_eichler_order(
        algebra: &Algebra<B>,
        ideal: &'a InertIdeal<B>,
        gamma: &Quaternion<B>,
        delta: &Quaternion<B>,
    ) -> Option<Self> {
        // Integers have real defects.
        let [u, v] = defects(algebra, ideal, gamma, delta);
        Self::new(ideal, v.im, -u.im)
    }

    fn new(ideal: &'a InertIdeal<B>, re: Integer<B>, im: Integer<B>) -> Option<Self> {
        let (prime, b) = (ideal.norm(), Gaussian { re, im });
        (b.norm() % prime > 0).then_some(Self { prime, b })
    }

    /// Returns λ²: the square of a factor that takes p·|b|² to `target`.
    fn squared_factor(&self, p: &Integer<B>, target: &Integer<B>) -> Result<Integer<B>, Error> {
        Ok(target * (self.b.norm() * p).inverse_mod(self.prime)? % self.prime)
    }
}

/// Returns the defects of γ·j·δ and γ·k·δ. That of \[a, b\] is a − b·z modulo N: it is linear, and
/// zero exactly on the ideal (N, z).
fn defects<B: Backend>(
    algebra: &Algebra<B>,
    ideal: &InertIdeal<B>,
    gamma: &Quaternion<B>,
    delta: &Quaternion<B>,
) -> [Gaussian<B>; 2] {
    [Gaussian::new(2, 0), Gaussian::new(0, 2)].mapped(|b| {
        let middle = Quaternion { a: Gaussian::zero(), b };
        let Quaternion { a, b } = algebra.mul(&algebra.mul(gamma, &middle), delta);
        (a - b * ideal.z()) % ideal.norm()
    })
}

/// The b for which some \[N·t, b\] on given lines modulo N could have norm M. They are those with
/// p·|b|² ≡ 4M modulo N², a coset of a lattice of determinant N³.
pub struct Approximation<'a, B: Backend> {
    algebra: &'a Algebra<B>,
    modulus: Integer<B>,
    /// 4M.
    target: Integer<B>,
    offset: Gaussian<B>,
    /// Reduced.
    basis: [Gaussian<B>; 2],
}

impl<'a, B: Backend> Approximation<'a, B> {
    /// Takes lines modulo distinct primes, whose product is N. Each has no point of the right norm
    /// half the time, and the result is then `None`.
    pub fn new(
        algebra: &'a Algebra<B>,
        lines: &[Line<'_, B>],
        norm: &Integer<B>,
        stream: &mut dyn ByteStream,
    ) -> Result<Option<Self>, Error> {
        let (p, target) = (algebra.p(), norm * 4);
        for line in lines {
            if (line.b.norm() * p * &target).jacobi(line.prime)? != 1 {
                return Ok(None);
            }
        }
        let (mut modulus, mut b) = (Integer::from(1), Gaussian::zero());
        for line in lines {
            let root = line.squared_factor(p, &target)?.sqrt_mod(line.prime)?;
            let point = &line.b * if draw_bit(stream) { -root } else { root };
            b = &b + (point - &b) * modulus.inverse_mod(line.prime)? % line.prime * &modulus;
            modulus = modulus * line.prime;
        }
        let Ok(inverse) = b.re.inverse_mod(&modulus) else { return Ok(None) };

        // Hensel's lemma gives one solution. The others differ by N·u, with dot(u, b) ≡ 0.
        let value = b.norm() * p;
        let step = (&target - &value).div_exact(&modulus) * (value * 2).inverse_mod(&modulus)?;
        let offset = &b + &b * (step % &modulus) * &modulus;
        let generators =
            [Gaussian::new(-&b.im * inverse % &modulus, 1), Gaussian::new(modulus.clone(), 0)];
        let mut vectors = generators.mapped(|a| Quaternion { a, b: Gaussian::zero() });
        lattice::reduce(algebra, &mut vectors, Scalars::Integers)?;
        let basis = vectors.mapped(|vector| vector.a * &modulus);
        Ok(Some(Self { algebra, modulus, target, offset, basis }))
    }

    /// Keeps the b that give an odd trace and no coefficient of j outside Z.
    pub fn with_odd_trace(mut self) -> Self {
        // The determinant is odd, so exactly one class modulo 2 is right.
        let [b0, b1] = &self.basis;
        let shifted =
            [Gaussian::zero(), b0.clone(), b1.clone(), b0 + b1].mapped(|b| b + &self.offset);
        if let Some(offset) = shifted.into_iter().find(|b| !b.re.is_odd() && b.im.is_odd()) {
            self.offset = offset;
        }
        self.basis = self.basis.mapped(|vector| vector * 2);
        self
    }

    /// Returns an element of norm M that passes `accept`, from a b that is uniform among those that
    /// give one, or `None` if the search fails.
    pub fn solve(
        &self,
        stream: &mut dyn ByteStream,
        accept: impl Fn(&Quaternion<B>) -> bool,
    ) -> Result<Option<Quaternion<B>>, Error> {
        let (p, [b0, b1]) = (self.algebra.p(), &self.basis);
        let determinant = b0.cross(b1);
        let [x, y] = [self.offset.cross(b1), b0.cross(&self.offset)]
            .mapped(|numerator| numerator.div_nearest(&determinant));
        let centre = &self.offset - b0 * x - b1 * y;
        // By Cramer's rule, this box around the centre holds the whole disc p·|b|² < 4M.
        let scale = determinant.square() * p;
        let [width, height] =
            [b1, b0].mapped(|other| (&self.target * other.norm() / &scale).isqrt() + 1);
        let points = ((&width * 2 + 1) * (&height * 2 + 1)).checked()?;

        let squared_modulus = self.modulus.square();
        for _ in 0..(points * 2).to_i64().map_or(DRAWS, |draws| draws.min(DRAWS)) {
            let b =
                b0 * draw_signed(&width, stream)? + b1 * draw_signed(&height, stream)? + &centre;
            let rest = &self.target - b.norm() * p;
            if rest.is_negative() {
                continue;
            }
            match complete(b, &rest.div_exact(&squared_modulus), &self.modulus, stream)? {
                Some(element) if accept(&element) => return Ok(Some(element)),
                _ => {}
            }
        }
        Ok(None)
    }
}
