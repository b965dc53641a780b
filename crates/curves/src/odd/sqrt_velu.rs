//! Isogenies of odd degree ℓ from a rational generator, after √élu (Bernstein, De Feo, Leroux and
//! Smith), in the Edwards coordinate y = (x − 1)/(x + 1).
//!
//! The odd multiples of the generator below 4bb′ are the sums and differences of b baby steps and
//! b′ giant steps. With δ = (A − 2)/(A + 2), the coordinates y of the sum and the difference of
//! points at η and z are the roots of
//!
//! ```text
//! (δy²η² − δy² − δη² + 1)·z² + 2(δ − 1)yη·z + (y² + η² − 1 − δy²η²).
//! ```
//!
//! The product over the baby steps is a polynomial in z, and −y has its values at −z. At these
//! degrees it is fastest to evaluate it at the giant steps by scalar products with stored powers.

use alloc::vec::Vec;

use isosign_fp::extension::{Row, Vector};
use isosign_fp::{Fp2, Prime};

use super::codomain;
use crate::{Basis, Curve, XPoint};

/// The kernel of such an isogeny.
pub(super) struct Kernel<P: Prime> {
    degree: u32,
    /// δ(η² − 1), 1 − δη², η² − 1 and 2(δ − 1)η of each baby step.
    babies: Vector<P>,
    giants: Vector<P>,
    /// The even powers of each giant step.
    powers: Vec<Row<P>>,
    /// The multiples that are no such sum or difference.
    rest: Vector<P>,
}

impl<P: Prime> Kernel<P> {
    /// The generator must have the odd order `degree`.
    pub fn new(curve: &Curve<P>, generator: &XPoint<P>, degree: u32) -> Self {
        let b = (degree as usize / 12).isqrt();
        let giant_count = (degree as usize).checked_div(4 * b).unwrap_or(0);
        let (double, giant) =
            (curve.double(generator), curve.multiply(generator, &(2 * b as u16).to_le_bytes()));
        // The odd multiples that are left are the opposites of the first even ones.
        let rest_count = degree as usize / 2 - 2 * b * giant_count;
        let babies = progression(curve, generator, &double, Some(generator), b);
        let giants = progression(curve, &giant, &curve.double(&giant), Some(&giant), giant_count);
        let rest = progression(curve, &double, &double, None, rest_count);

        let (a, two) = (curve.coefficient(), Fp2::from(2));
        let delta = (a - two) * (a + two).invert();
        let constants = |eta: Fp2<P>| {
            let (shifted, scaled) = (eta.square() - Fp2::ONE, delta * eta.square());
            [scaled - delta, Fp2::ONE - scaled, shifted, (delta - Fp2::ONE).double() * eta]
        };
        let mut table = Vector::from_fn(4 * b, |_| Fp2::ZERO);
        for (row, &eta) in table.as_chunks_mut().0.iter_mut().zip(babies.iter()) {
            *row = constants(eta);
        }
        let even_powers = |z: &Fp2<P>| {
            let (square, mut power) = (z.square(), Fp2::ONE);
            Row::from_fn(b + 1, |k| {
                if k > 0 {
                    power *= square;
                }
                power
            })
        };
        Self {
            degree,
            babies: table,
            powers: giants.iter().map(even_powers).collect(),
            giants,
            rest,
        }
    }

    /// ∏(Y + ηZ) and ∏(Y − ηZ) over the kernel, up to their signs and a factor of the kernel's.
    fn products(&self, y: Fp2<P>, z: Fp2<P>) -> [Fp2<P>; 2] {
        let (yy, zz, yz) = (y.square(), z.square(), y * z);
        let quadratics: Vec<_> = (self.babies.as_chunks().0.iter())
            .map(|&[leading, shared, constant, middle]| {
                let terms = [shared * yy + constant * zz, middle * yz, leading * yy + shared * zz];
                Vector::from_fn(3, |k| terms[k])
            })
            .collect();
        let product = Vector::product(&quadratics);
        let [even, odd] =
            [0, 1].map(|odd| Row::from_fn(quadratics.len() + 1 - odd, |k| product[2 * k + odd]));
        let at_giants = (self.giants.iter().zip(&self.powers))
            .map(|(&giant, powers)| (even.dot(0, powers), -giant * odd.dot(0, powers)));
        let at_rest = self.rest.iter().map(|&eta| (y, eta * z));
        at_giants
            .chain(at_rest)
            .fold([Fp2::ONE; 2], |[plus, minus], (u, v)| [plus * (u + v), minus * (u - v)])
    }

    pub fn codomain(&self, curve: &Curve<P>) -> Option<Curve<P>> {
        let ends = [(Fp2::ZERO, Fp2::ONE), (Fp2::ONE, Fp2::ZERO)];
        codomain(curve, self.degree, ends.map(|(y, z)| self.products(y, z)[0]))
    }

    pub fn image(&self, &XPoint { x, z }: &XPoint<P>) -> XPoint<P> {
        let [plus, minus] = self.products(x - z, x + z);
        XPoint { x: x * plus.square(), z: z * minus.square() }
    }
}

/// The Edwards coordinates of `first` + k·`step`. `before` is the term for k = −1, unless that is
/// the identity.
fn progression<P: Prime>(
    curve: &Curve<P>,
    first: &XPoint<P>,
    step: &XPoint<P>,
    before: Option<&XPoint<P>>,
    count: usize,
) -> Vector<P> {
    let (mut before, mut term) = (before.copied(), *first);
    let mut numerators = Vector::from_fn(count, |_| Fp2::ZERO);
    let denominators = Vector::from_fn(count, |k| {
        if k > 0 {
            term = match before.replace(term) {
                Some(difference) => {
                    curve.differential_add(&Basis { p: term, q: *step, difference })
                }
                None => curve.double(step),
            };
        }
        numerators[k] = term.x - term.z;
        term.x + term.z
    });
    let inverses = denominators.inverses_vartime();
    Vector::from_fn(count, |k| numerators[k] * inverses[k])
}
