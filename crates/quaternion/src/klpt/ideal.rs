//! Cyclic left ideals of O₀ of any norm.

use crate::{
    Algebra, Backend, Error, Gaussian, InertIdeal, Integer, Quaternion, equivalence::NormForm,
};

/// The cyclic left ideal I·θ, for an inert ideal I and a Gaussian integer θ.
#[derive(Clone, Debug)]
pub struct LeftIdeal<B: Backend> {
    /// I.
    pub inert: InertIdeal<B>,
    /// θ.
    pub split: Gaussian<B>,
}

/// An element δ of an ideal J, and the ideal L = J·δ̄/nrd(J). The isogenies of J and L lead to one
/// curve, and φ_L = φ_J∘δ̄/nrd(J).
#[derive(Clone, Debug)]
pub struct Equivalent<B: Backend> {
    /// L.
    pub ideal: InertIdeal<B>,
    /// δ.
    pub delta: Quaternion<B>,
}

impl<B: Backend> From<InertIdeal<B>> for LeftIdeal<B> {
    fn from(inert: InertIdeal<B>) -> Self {
        Self { inert, split: Gaussian::new(1, 0) }
    }
}

impl<B: Backend> LeftIdeal<B> {
    /// Returns O₀·`generator` + O₀·`norm`.
    ///
    /// # Errors
    /// Unless `norm` is positive and divides that of the generator, and none of its prime factors
    /// divides the generator itself.
    pub fn new(
        algebra: &Algebra<B>,
        generator: &Quaternion<B>,
        norm: &Integer<B>,
    ) -> Result<Self, Error> {
        let mut twos = norm.trailing_zeros();
        let odd_norm = norm >> twos;
        if !algebra.norm(generator).low_bits(twos).checked()?.is_zero() {
            return Err(Error::NotAnIdeal);
        }
        if twos > 0 && generator.is_even() {
            return Err(Error::NotCyclic);
        }
        let ramified = Gaussian::new(1, 1);
        let is_split = twos > 0 && times(generator, &ramified).is_even();
        let even_split = if is_split { ramified } else { Gaussian::new(1, 0) };
        twos -= u32::from(is_split);

        let generator = over(generator, &even_split);
        let (odd, odd_split) = InertIdeal::from_generator(algebra, &generator, &odd_norm)?;
        let even = inert_at_two(algebra, over(&generator, &odd_split), twos)?;
        Ok(Self { inert: even.meet(&Gaussian::new(1, 0), &odd)?, split: odd_split * even_split })
    }

    /// Returns the intersection with an ideal whose norm is odd and prime to this one's.
    ///
    /// # Errors
    /// If it is not.
    pub fn meet(&self, other: &InertIdeal<B>) -> Result<Self, Error> {
        Ok(Self { inert: self.inert.meet(&self.split, other)?, split: self.split.clone() })
    }

    /// Returns an equivalent ideal of small odd norm.
    ///
    /// # Errors
    /// On overflow.
    pub fn odd_equivalent(&self, algebra: &Algebra<B>) -> Result<Equivalent<B>, Error> {
        let basis = self.inert.reduced_basis(algebra)?;
        let form = NormForm::new(algebra, &basis, self.inert.norm());
        // These four values determine the form, which is not even.
        let coefficients = [[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, -1, 0], [1, 0, 0, 1]]
            .into_iter()
            .find(|&coefficients| form.value(coefficients).is_odd());
        self.equivalent(algebra, &basis, coefficients.ok_or(Error::NotAnIdeal)?)
    }

    /// Takes δ by its coefficients on a basis of the inert part.
    pub(super) fn equivalent(
        &self,
        algebra: &Algebra<B>,
        basis: &[Quaternion<B>; 2],
        [n0, n1, n2, n3]: [i64; 4],
    ) -> Result<Equivalent<B>, Error> {
        let coefficients = [Gaussian::new(n0, n1), Gaussian::new(n2, n3)];
        let (ideal, delta) =
            self.inert.equivalent_by_coefficients(algebra, basis, &coefficients)?;
        Ok(Equivalent { ideal, delta: times(&delta, &self.split) })
    }
}

/// Returns x·θ.
pub(super) fn times<B: Backend>(x: &Quaternion<B>, theta: &Gaussian<B>) -> Quaternion<B> {
    Quaternion { a: &x.a * theta, b: &x.b * theta.conjugate() }
}

/// Returns x·θ⁻¹.
fn over<B: Backend>(x: &Quaternion<B>, theta: &Gaussian<B>) -> Quaternion<B> {
    times(x, &theta.conjugate()).div_exact(&theta.norm())
}

/// Returns O₀·`generator` + O₀·2^`twos`, which must be inert.
fn inert_at_two<B: Backend>(
    algebra: &Algebra<B>,
    mut generator: Quaternion<B>,
    twos: u32,
) -> Result<InertIdeal<B>, Error> {
    let half_i_plus_j = Quaternion { a: Gaussian::new(0, 1), b: Gaussian::new(1, 0) };
    if twos == 0 {
        return InertIdeal::from_residue(1.into(), &half_i_plus_j.a);
    }
    // Over Z[i], g and (i + j)/2·g span O₀·g. So one of them is some [a, b] with b a unit.
    if !generator.b.norm().is_odd() {
        generator = algebra.mul(&half_i_plus_j, &generator);
    }
    let Quaternion { a, b } = generator;
    let inverse = b.conjugate() * b.norm().inverse_mod_power_of_two(twos + 1)?;
    InertIdeal::from_residue(Integer::power_of_two(twos), &(a * inverse))
}
