//! Short elements of an ideal, and the equivalent ideals of small norm that they give.

use isosign_fp::array::Map;
use zeroize::Zeroizing;

use crate::{
    Algebra, Backend, ByteStream, Error, Gaussian, InertIdeal, Integer, Quaternion,
    lattice::{self, Scalars},
    stream::draw_word,
};

/// A draw has prime norm with probability about 1/ln N, which is over 1/400 for N < 2⁵⁰⁰. The
/// search then fails with probability below 2⁻²⁰⁰, unless the box holds too few points.
const EQUIVALENT_TRIES: u32 = 1 << 16;

/// The width with which SQIsign draws a coefficient.
const COEFFICIENT_WIDTH: u32 = 33;

/// nrd(c₁·v + c₂·w)/N = |c₁|²·`v_norm` + |c₂|²·`w_norm` + Re(c̄₁·c₂·`mixed`), for a basis (v, w) of
/// an ideal of norm N.
pub(crate) struct NormForm<B: Backend> {
    pub v_norm: Integer<B>,
    pub w_norm: Integer<B>,
    pub mixed: Gaussian<B>,
}

impl<B: Backend> NormForm<B> {
    pub fn new(algebra: &Algebra<B>, [v, w]: &[Quaternion<B>; 2], norm: &Integer<B>) -> Self {
        let [v_norm, w_norm] = [v, w].mapped(|vector| algebra.norm(vector).div_exact(norm));
        Self { v_norm, w_norm, mixed: algebra.hermitian(v, w).div_exact(&(norm * 2)) }
    }

    /// Returns the value at c₁ = n₀ + n₁·i and c₂ = n₂ + n₃·i.
    pub fn value(&self, [n0, n1, n2, n3]: [i64; 4]) -> Integer<B> {
        let mut value = &self.v_norm * (n0 * n0 + n1 * n1);
        value.add_scaled(&self.w_norm, n2 * n2 + n3 * n3);
        value.add_scaled(&self.mixed.re, n0 * n2 + n1 * n3);
        value.add_scaled(&self.mixed.im, n1 * n2 - n0 * n3);
        value
    }
}

impl<B: Backend> InertIdeal<B> {
    /// Returns a reduced basis (v, w) over Z\[i\]: v is a shortest element, and nrd(v)/N ≤ √(p/2).
    ///
    /// Units are fixed as in SQIsign's key generation: neither the first component of v nor
    /// ⟨v, w⟩ has a negative part.
    ///
    /// # Errors
    /// On overflow. Room for 4N² + p and two more bits is always enough.
    pub fn reduced_basis(&self, algebra: &Algebra<B>) -> Result<[Quaternion<B>; 2], Error> {
        let mut basis = self.basis();
        lattice::reduce(algebra, &mut basis, Scalars::Gaussians)?;
        let [v, w] = basis;
        let v = v.left_scaled(&v.a.unit_to_first_quadrant());
        let product = algebra.hermitian(&v, &w);
        product.check()?;
        Ok([v, w.left_scaled(&product.unit_to_first_quadrant())])
    }

    /// Returns (I·β̄/N, β) for a shortest β in this ideal I: an ideal of least norm in its class.
    ///
    /// # Errors
    /// On overflow.
    pub fn smallest_equivalent(
        &self,
        algebra: &Algebra<B>,
    ) -> Result<(Self, Quaternion<B>), Error> {
        let [v, w] = self.reduced_basis(algebra)?;
        Ok((self.equivalent_by_basis(algebra, &v, &w)?, v))
    }

    /// Returns (I·β̄/N, β) for β = c₁·v + c₂·w, where (v, w) is the reduced basis of this ideal I.
    ///
    /// # Errors
    /// [`Error::NotInvertible`] unless c₁ and c₂ are coprime, which makes the result inert.
    pub fn equivalent(
        &self,
        algebra: &Algebra<B>,
        coefficients: &[Gaussian<B>; 2],
    ) -> Result<(Self, Quaternion<B>), Error> {
        self.equivalent_by_coefficients(algebra, &self.reduced_basis(algebra)?, coefficients)
    }

    /// Returns (I·β̄/N, β) for a random short β in this ideal I, such that the new norm is odd and
    /// passes `accept`. The coefficients of β on v, i·v, w and i·w are drawn from
    /// [−`bound`, `bound`] and divided by their gcd, as in SQIsign's key generation.
    ///
    /// # Errors
    /// On overflow, if `accept` fails, or if 2¹⁶ draws give no such β.
    pub fn small_equivalent(
        &self,
        algebra: &Algebra<B>,
        bound: u16,
        stream: &mut dyn ByteStream,
        mut accept: impl FnMut(&Integer<B>) -> Result<bool, Error>,
    ) -> Result<(Self, Quaternion<B>), Error> {
        let basis = self.reduced_basis(algebra)?;
        let form = NormForm::new(algebra, &basis, self.norm());
        for _ in 0..EQUIVALENT_TRIES {
            let Some(drawn) = draw_primitive(bound, stream) else { continue };
            let [n0, n1, n2, n3] = *drawn;
            let norm = form.value(*drawn).checked()?;
            if norm.is_odd() && accept(&norm)? {
                let coefficients = [Gaussian::new(n0, n1), Gaussian::new(n2, n3)];
                match self.equivalent_by_coefficients(algebra, &basis, &coefficients) {
                    Err(Error::NotInvertible) => {}
                    result => return result,
                }
            }
        }
        Err(Error::EquivalentSearchExhausted)
    }

    pub(crate) fn equivalent_by_coefficients(
        &self,
        algebra: &Algebra<B>,
        [v, w]: &[Quaternion<B>; 2],
        [c1, c2]: &[Gaussian<B>; 2],
    ) -> Result<(Self, Quaternion<B>), Error> {
        let (gcd, s, t) = c1.xgcd(c2)?;
        if gcd.norm().checked()? != 1 {
            return Err(Error::NotInvertible);
        }
        let beta = v.left_scaled(c1) + w.left_scaled(c2);
        let complement = w.left_scaled(&s) - v.left_scaled(&t);
        Ok((self.equivalent_by_basis(algebra, &beta, &complement)?, beta))
    }

    /// Returns I·β̄/N, given a basis (β, β′) of I. Multiplying by β̄/N takes that basis to the new
    /// norm and to some \[z, u\], where the index of the ideal in O₀ forces u to be a unit.
    fn equivalent_by_basis(
        &self,
        algebra: &Algebra<B>,
        beta: &Quaternion<B>,
        complement: &Quaternion<B>,
    ) -> Result<Self, Error> {
        let Quaternion { a: z, b: unit } =
            algebra.mul(complement, &beta.conjugate()).div_exact(self.norm());
        if unit.norm().checked()? != 1 {
            return Err(Error::NotAnIdeal);
        }
        Self::from_residue(algebra.norm(beta).div_exact(self.norm()), &(z * unit.conjugate()))
    }
}

/// Draws four integers from [−`bound`, `bound`] and divides them by their gcd, unless all are zero.
fn draw_primitive(bound: u16, stream: &mut dyn ByteStream) -> Option<Zeroizing<[i64; 4]>> {
    let mut drawn = Zeroizing::new([0; 4]);
    let mut gcd = 0;
    for n in drawn.iter_mut() {
        *n = draw_word(2 * u64::from(bound), COEFFICIENT_WIDTH, stream) as i64 - i64::from(bound);
        let mut other = n.abs();
        while other != 0 {
            (gcd, other) = (other, gcd % other);
        }
    }
    (gcd != 0).then(|| Zeroizing::new(drawn.mapped(|n| n / gcd)))
}
