//! Secret keys. The ideal is its norm N and any g with O₀·g + O₀·N for the ideal, by its
//! coefficients of 1, i, j and k in two's complement.

use isosign_quaternion::{InertIdeal, Integer, Quaternion};

use crate::encoding::{Reader, Writer};
use crate::hint::Search;
use crate::keys::Keys;
use crate::primes::FamilyPrime;
use crate::signing::{Deuring, Failure, Ideal, Int, SecretKeys, integer, scalar};
use crate::west::basis::search;
use crate::west::params::{Heuristic, P248, P376, P500, Params};

/// The generator is 2x + (2y + 1)i + j.
fn write_ideal<P: FamilyPrime>(ideal: &Ideal<P>, out: &mut Writer<'_>) -> Result<(), Failure> {
    let [x, y] = ideal.coordinates();
    for value in [ideal.norm().clone(), x * 2, y * 2 + 1, 1.into(), 0.into()] {
        out.scalars(&[scalar(&value, 8 * P::BYTES - 1)?], 8 * P::BYTES);
    }
    Ok(())
}

fn read_ideal<P: FamilyPrime>(
    deuring: &Deuring<P>,
    reader: &mut Reader<'_>,
) -> Result<Ideal<P>, Failure> {
    let bits = 8 * P::BYTES as u32;
    let [norm, coefficients @ ..] = reader.scalars::<5>(bits as usize).each_ref().map(integer);
    let signed = |value: Int<P>| {
        if value.bit(bits - 1) { value - Integer::power_of_two(bits) } else { value }
    };
    let (ideal, _) = InertIdeal::from_generator(
        &deuring.algebra,
        &Quaternion::from_coefficients(coefficients.map(signed)),
        &norm,
    )?;
    // Of the N + 1 ideals of a prime norm, at most two are not inert: those of endomorphisms of E0.
    (*ideal.norm() == norm).then_some(ideal).ok_or(Failure("reading the secret ideal"))
}

macro_rules! secret_keys {
    ($($set:ident: mixing 2^(4 * lambda) + $offset:literal),*) => {$(
        secret_keys!(@ $set, $offset);
        secret_keys!(@ Heuristic<$set>, $offset);
    )*};
    (@ $keys:ty, $offset:literal) => {
        impl SecretKeys for $keys {
            type SecretBytes = [u8; <$keys>::SECRET_KEY_BYTES];

            const COEFFICIENT_BOUND: u16 = 64;
            const NORMALISED: bool = false;
            const SEARCH: Search<Self::Prime> = search;

            fn mixing_norm(_: &Int<Self::Prime>) -> Int<Self::Prime> {
                Integer::power_of_two(4 * Self::SECURITY_BITS as u32) + $offset
            }

            fn write_ideal(ideal: &Ideal<Self::Prime>, out: &mut Writer<'_>) -> Result<(), Failure> {
                write_ideal::<Self::Prime>(ideal, out)
            }

            fn read_ideal(deuring: &Deuring<Self::Prime>, reader: &mut Reader<'_>) -> Result<Ideal<Self::Prime>, Failure> {
                read_ideal(deuring, reader)
            }
        }
    };
}

secret_keys!(P248: mixing 2^(4 * lambda) + 75, P376: mixing 2^(4 * lambda) + 183, P500: mixing 2^(4 * lambda) + 643);
