//! The equivalent ideals of small prime norm, in order.

use alloc::vec::Vec;

use isosign_fp::array::Map;
use isosign_fp::with_default_floats;

use super::{Equivalent, LeftIdeal};
use crate::{
    Algebra, Backend, Error, Integer, Quaternion, equivalence::NormForm, lattice::nearest,
};

/// A class is skew if it has an ideal of norm below √p/2^this.
const SKEW_BITS: u32 = 10;

/// The ideals of prime norm in a class, least norm first and one for each norm. A norm is tested
/// only when its turn comes.
pub struct EquivalentPrimes<'a, B: Backend> {
    algebra: &'a Algebra<B>,
    ideal: &'a LeftIdeal<B>,
    basis: [Quaternion<B>; 2],
    form: NormForm<B>,
    /// Approximate values of the form with their arguments, the least last.
    pending: Vec<(f64, [i64; 4])>,
    /// The last value tested.
    previous: Integer<B>,
}

impl<'a, B: Backend> EquivalentPrimes<'a, B> {
    /// Starts a list that holds the least norm of the class alone, if that is prime.
    pub fn new(algebra: &'a Algebra<B>, ideal: &'a LeftIdeal<B>) -> Result<Self, Error> {
        let basis = ideal.inert.reduced_basis(algebra)?;
        let form = NormForm::new(algebra, &basis, ideal.inert.norm());
        let pending = Vec::from([(0.0, [1, 0, 0, 0])]);
        Ok(Self { algebra, ideal, basis, form, pending, previous: Integer::zero() })
    }

    pub fn is_skew(&self) -> bool {
        self.form.v_norm.square() << (2 * SKEW_BITS) < *self.algebra.p()
    }

    /// Adds the norms from `low`·√p to `high`·√p. There are about 5·`high`² candidates up to units,
    /// or none in a skew class.
    pub fn extend(&mut self, low: u8, high: u8) {
        with_default_floats(|| self.enumerate(low, high));
    }

    fn enumerate(&mut self, low: u8, high: u8) {
        let NormForm { v_norm, w_norm, mixed } = &self.form;
        let root_p = self.algebra.p().isqrt();
        // Over √p, the form is v·|c₁ + c₂·μ|² + height·|c₂|².
        let v = v_norm.approximate_ratio(&root_p);
        let mu = [&mixed.re, &mixed.im].mapped(|part| part.approximate_ratio(v_norm) / 2.0);
        let height = w_norm.approximate_ratio(&root_p) - v * (mu[0] * mu[0] + mu[1] * mu[1]);
        let range = f64::from(low)..f64::from(high);
        let reach = |scale: f64| ((range.end / scale) as u64).isqrt() as i64;

        // With c₂ = 0 the value has the factor |c₁|². One quadrant of c₂ stands for all four.
        for n2 in 1..=reach(height) {
            for n3 in 0..=reach(height) {
                let (x, y) = (n2 as f64, n3 as f64);
                let centre = [y * mu[1] - x * mu[0], -x * mu[1] - y * mu[0]];
                let around = |part| nearest(part) - reach(v) - 1..=nearest(part) + reach(v) + 1;
                for n0 in around(centre[0]) {
                    for n1 in around(centre[1]) {
                        let (re, im) = (n0 as f64 - centre[0], n1 as f64 - centre[1]);
                        let value = v * (re * re + im * im) + height * (x * x + y * y);
                        if range.contains(&value) {
                            self.pending.push((value, [n0, n1, n2, n3]));
                        }
                    }
                }
            }
        }
        self.pending.sort_by(|first, second| second.0.total_cmp(&first.0));
    }

    pub fn next(&mut self) -> Result<Option<Equivalent<B>>, Error> {
        while let Some((_, coefficients)) = self.pending.pop() {
            let norm = self.form.value(coefficients);
            let is_new = norm != self.previous;
            self.previous = norm;
            if is_new && self.previous.is_odd() && self.previous.is_probable_prime()? {
                return self.ideal.equivalent(self.algebra, &self.basis, coefficients).map(Some);
            }
        }
        Ok(None)
    }
}
