//! Endomorphisms of odd smooth degree, on the curve of an ideal.

use super::{
    Equivalent, LeftIdeal,
    approximation::{Approximation, Line},
    primes::EquivalentPrimes,
};
use crate::{Algebra, Backend, ByteStream, Error, Gaussian, InertIdeal, Integer, Quaternion};

/// Multiples of √p between which prime norms are listed, in turn. At 256-bit primes there are about
/// 4 in the first band and 55 in the second.
const BANDS: [(u8, u8); 2] = [(0, 8), (8, 32)];

/// An odd number T, somewhat above p^(5/4), with its prime factors in increasing order.
#[derive(Clone, Debug)]
pub struct OddDegree<'a, B: Backend> {
    /// T.
    pub value: Integer<B>,
    /// Its prime factors.
    pub primes: &'a [u32],
}

/// An equivalent ideal L of prime norm, and an endomorphism β of its curve.
#[derive(Clone, Debug)]
pub struct Eichler<B: Backend> {
    /// L, and the δ that gives it.
    pub equivalent: Equivalent<B>,
    /// β, as [`OddDegree::endomorphism`] describes it.
    pub beta: Quaternion<B>,
}

impl<B: Backend> OddDegree<'_, B> {
    /// Returns a β in Z + L, for an ideal L of prime norm, unless none is found. Its norm is T² or
    /// T²/ℓ, and no prime of T divides it. Its trace is odd too, so it fixes no line modulo 2.
    ///
    /// # Errors
    /// On overflow.
    pub fn endomorphism(
        &self,
        algebra: &Algebra<B>,
        ideal: &InertIdeal<B>,
        stream: &mut dyn ByteStream,
    ) -> Result<Option<Quaternion<B>>, Error> {
        let one = Gaussian::new(1, 0).into();
        let Some(line) = Line::into_eichler_order(algebra, ideal, &one, &one) else {
            return Ok(None);
        };
        let (lines, square) = ([line], self.value.square());
        let least = ideal.norm().square() * ideal.norm() * algebra.p();
        let norms = [1].iter().chain(self.primes).map(|&prime| &square / i64::from(prime));
        for norm in norms.take_while(|norm| *norm > least) {
            let Some(equation) = Approximation::new(algebra, &lines, &norm, stream)? else {
                continue;
            };
            let beta = equation.with_odd_trace().solve(stream, |beta| beta.content() == 1)?;
            if beta.is_some() {
                return Ok(beta);
            }
        }
        Ok(None)
    }

    /// SpecialEichlerNorm: finds an [endomorphism](Self::endomorphism) for an equivalent ideal of
    /// prime norm, least norm first.
    ///
    /// # Errors
    /// [`Error::SmoothSearchExhausted`] if there is none, as in a class that is close to O₀.
    pub fn special_eichler_norm(
        &self,
        algebra: &Algebra<B>,
        ideal: &LeftIdeal<B>,
        stream: &mut dyn ByteStream,
    ) -> Result<Eichler<B>, Error> {
        let mut primes = EquivalentPrimes::new(algebra, ideal)?;
        for (low, high) in BANDS {
            primes.extend(low, high);
            while let Some(equivalent) = primes.next()? {
                if let Some(beta) = self.endomorphism(algebra, &equivalent.ideal, stream)? {
                    return Ok(Eichler { equivalent, beta });
                }
            }
        }
        Err(Error::SmoothSearchExhausted)
    }
}
