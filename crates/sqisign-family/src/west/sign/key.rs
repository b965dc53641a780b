//! Secret keys. The ideal is its norm N and any g with O₀·g + O₀·N for the ideal, by its
//! coefficients of 1, i, j and k in two's complement.

use isosign_fp::Prime;
use isosign_quaternion::{InertIdeal, Integer, Quaternion};

use crate::dim2::hint::Search;
use crate::dim2::sign::SecretKeyFormat;
use crate::encoding::{Reader, Writer};
use crate::signing::{Deuring, Failure, Ideal, Int, integer, scalar};
use crate::west::basis::search;
use crate::west::params::{Params, Plain};

/// The coefficients of a short element on a reduced basis are at most this, in every set.
pub const COEFFICIENT_BOUND: u16 = 64;

impl<W: Params> SecretKeyFormat for Plain<W> {
    const COEFFICIENT_BOUND: u16 = COEFFICIENT_BOUND;
    const NORMALISED: bool = false;
    const SEARCH: Search<W::Prime> = search;

    fn mixing_norm(_: &Int<W::Prime>) -> Int<W::Prime> {
        Integer::power_of_two(4 * W::SECURITY_BITS as u32) + W::MIXING_OFFSET
    }

    /// The generator is 2x + (2y + 1)i + j.
    fn write_ideal(ideal: &Ideal<W::Prime>, out: &mut Writer<'_>) -> Result<(), Failure> {
        let ([x, y], bits) = (ideal.coordinates(), 8 * W::Prime::BYTES);
        for value in [ideal.norm().clone(), x * 2, y * 2 + 1, 1.into(), 0.into()] {
            out.scalars(&[scalar(&value, bits - 1)?], bits);
        }
        Ok(())
    }

    fn read_ideal(
        deuring: &Deuring<W::Prime>,
        reader: &mut Reader<'_>,
    ) -> Result<Ideal<W::Prime>, Failure> {
        let bits = 8 * W::Prime::BYTES as u32;
        let norm = integer(&reader.scalar(bits as usize));
        let mut signed = || {
            let value: Int<W::Prime> = integer(&reader.scalar(bits as usize));
            if value.bit(bits - 1) { value - Integer::power_of_two(bits) } else { value }
        };
        let generator = Quaternion::from_coefficients([signed(), signed(), signed(), signed()]);
        let (ideal, _) = InertIdeal::from_generator(&deuring.algebra, &generator, &norm)?;
        // Of the N + 1 ideals of a prime norm, at most two are not inert: those of endomorphisms of E0.
        (*ideal.norm() == norm).then_some(ideal).ok_or(Failure("reading the secret ideal"))
    }
}
