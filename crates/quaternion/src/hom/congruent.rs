//! Uniform sampling where few degrees will do, so that thousands of points are drawn.
//!
//! Most points are then dismissed in machine words, before any large integer is formed.

use isosign_fp::array::{Map, from_fn};
use isosign_fp::with_default_floats;

use super::HomLattice;
use crate::{Backend, ByteStream, Error, Integer, Quaternion};

/// The monomials xⱼ·xₖ of the degree.
const MONOMIALS: [(usize, usize); 10] =
    [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];

/// The basis is nearly orthogonal, so rounding errors stay far below this margin.
const CLEARLY_OUTSIDE: f64 = 1.001;

/// A uniform point of the box, or rarely none: the few words that would bias it are refused.
fn draw(bounds: &[i64; 4], stream: &mut dyn ByteStream) -> Option<[i64; 4]> {
    let mut words = [[0; 4]; 4];
    stream.fill(words.as_flattened_mut());
    let mut point = [0; 4];
    for ((x, word), bound) in point.iter_mut().zip(words).zip(bounds) {
        let size = 2 * *bound as u32 + 1;
        let (low, high) = u32::from_le_bytes(word).carrying_mul(size, 0);
        if low < size && low < size.wrapping_neg() % size {
            return None;
        }
        *x = i64::from(high) - bound;
    }
    Some(point)
}

impl<B: Backend> HomLattice<'_, B> {
    /// As [`Self::sample`], among the degrees that are `residue` modulo `modulus`, at a small share
    /// of the cost per draw.
    ///
    /// # Errors
    /// As [`Self::sample`], and if a coordinate in the ball can exceed 31 bits.
    #[doc(hidden)]
    pub fn sample_congruent(
        &self,
        max_degree: &Integer<B>,
        (residue, modulus): (u8, u8),
        tries: u32,
        stream: &mut dyn ByteStream,
        mut accept: impl FnMut(&Integer<B>) -> Result<bool, Error>,
    ) -> Result<(Quaternion<B>, Integer<B>), Error> {
        let (bounds, modulus) = (self.bounds(max_degree), i64::from(modulus));
        if modulus == 0 || bounds.iter().any(|bound| bound.bits() > 31) {
            return Err(Error::OutOfRange("the ball is too long, or the modulus is zero"));
        }
        let small = |integer: &Integer<B>| integer.to_i64().ok_or(Error::InvalidInteger);
        let bounds =
            [small(&bounds[0])?, small(&bounds[1])?, small(&bounds[2])?, small(&bounds[3])?];
        let form = MONOMIALS.mapped(|(j, k)| {
            let divisor = &self.norm * if j == k { 4 } else { 2 };
            self.algebra.dot(&self.basis[j], &self.basis[k]).div_exact(&divisor)
        });
        let mut residues = [0; 10];
        for (residue, coefficient) in residues.iter_mut().zip(&form) {
            *residue = small(&(coefficient % modulus))?;
        }
        with_default_floats(|| {
            let shares = form.mapped_ref(|coefficient| coefficient.approximate_ratio(max_degree));

            for _ in 0..tries {
                let Some(x) = draw(&bounds, stream) else { continue };
                let monomials = MONOMIALS.mapped(|(j, k)| x[j] * x[k]);
                if (0..10).map(|n| shares[n] * monomials[n] as f64).sum::<f64>() > CLEARLY_OUTSIDE {
                    continue;
                }
                let reduced: [_; 4] = from_fn(|j| x[j] % modulus);
                let terms =
                    MONOMIALS.iter().zip(residues).map(|(&(j, k), g)| g * reduced[j] * reduced[k]);
                if terms.sum::<i64>().rem_euclid(modulus) != i64::from(residue) {
                    continue;
                }
                let mut degree = Integer::zero();
                form.iter().zip(monomials).for_each(|(g, monomial)| degree.add_scaled(g, monomial));
                degree.check()?;
                if degree <= *max_degree && accept(&degree)? {
                    let mut alpha = Quaternion::zero();
                    self.basis.iter().zip(x).for_each(|(vector, x)| alpha.add_scaled(vector, x));
                    return Ok((alpha.checked()?, degree));
                }
            }
            Err(Error::ResponseSearchExhausted)
        })
    }
}
