//! What import refuses in dimension 2.

use isosign_traits::{Context, DecodeError, SignatureScheme, SigningScheme};
use num_bigint::{BigInt, BigUint, Sign};

use crate::common::*;

// Offsets in a key of `sqisign-r3-1`.
const IDEAL: usize = 83;
const MATRIX: usize = IDEAL + 3 * 41;

fn secret_key(id: &str) -> Vec<u8> {
    bundled_case::<Level1>(id).secret_key.unwrap()
}

#[test]
fn a_flipped_bit_in_any_byte_is_refused_on_import() {
    let honest = secret_key("msg-empty");
    for index in 0..honest.len() {
        let mut damaged = honest.clone();
        damaged[index] ^= 1 << (index % 8);
        let cause = Level1::decode_signing_key(&damaged).unwrap_err();
        match index {
            ..IDEAL => assert!(
                matches!(cause, DecodeError::KeyMismatch | DecodeError::NonCanonical),
                "byte {index}"
            ),
            IDEAL..MATRIX => assert_eq!(cause, DecodeError::InvalidIdeal, "byte {index}"),
            MATRIX.. => assert_eq!(cause, DecodeError::KeyMismatch, "byte {index}"),
        }
    }
}

#[test]
fn sound_parts_of_two_keys_do_not_match() {
    let (first, second) = (secret_key("msg-empty"), secret_key("pk-other-model"));
    for cut in [IDEAL, MATRIX] {
        let spliced = [&first[..cut], &second[cut..]].concat();
        assert_eq!(Level1::decode_signing_key(&spliced).err(), Some(DecodeError::KeyMismatch));
    }
}

#[test]
fn ideals_of_tiny_norm_are_refused() {
    // Every (N, x, y) up to 7, of which some are true ideals: N = 1, x = y = 0 is the order itself.
    let mut bytes = secret_key("msg-empty");
    bytes[IDEAL..MATRIX].fill(0);
    for digits in 0..512 {
        for k in 0..3 {
            bytes[IDEAL + 41 * k] = (digits >> (3 * k) & 7) as u8;
        }
        assert!(matches!(
            Level1::decode_signing_key(&bytes),
            Err(DecodeError::InvalidIdeal | DecodeError::KeyMismatch)
        ));
    }
}

#[test]
fn a_key_in_another_model_signs() {
    let vector = bundled_case::<Level1>("pk-other-model");
    let key = Level1::decode_signing_key(&vector.secret_key.unwrap()).unwrap();
    let signature =
        Level1::sign(&key, b"model", Context::EMPTY, &mut NistDrbg::new(b"model")).unwrap();
    assert_eq!(
        Level1::verify_bytes(&vector.public_key, b"model", signature.as_ref(), Context::EMPTY),
        Ok(())
    );
}

#[test]
fn an_ideal_of_composite_norm_is_refused_as_such() {
    let p = (BigUint::from(3u8) << 324) - 1u8;
    for (exponents, cause) in [(&[127][..], DecodeError::KeyMismatch), (&[61, 107], DecodeError::InvalidIdeal)] {
        let mut bytes = secret_key("msg-empty");
        bytes[IDEAL..MATRIX].copy_from_slice(&mersenne_ideal(&p, exponents, 41));
        assert_eq!(Level1::decode_signing_key(&bytes).err(), Some(cause));
    }
}

/// The signer's widths allow 207 bits, which an honest key passes with probability below 2⁻⁶⁴.
#[test]
fn a_prime_norm_past_the_width_is_refused() {
    // Both are primes that are 3 modulo 4. The narrower is a sound ideal, of another key.
    let (p, power) = ((BigUint::from(3u8) << 324) - 1u8, BigUint::from(1u8) << 207);
    for (norm, cause) in [(&power - 157u32, DecodeError::KeyMismatch), (&power + 203u32, DecodeError::InvalidIdeal)] {
        let mut bytes = secret_key("msg-empty");
        bytes[IDEAL..MATRIX].copy_from_slice(&ideal_of_primes(&p, &[norm], 41));
        assert_eq!(Level1::decode_signing_key(&bytes).err(), Some(cause));
    }
}

#[test]
fn a_coordinate_that_is_not_reduced_is_refused() {
    let honest = secret_key("msg-empty");
    let field = |k: usize| BigUint::from_bytes_le(&honest[IDEAL + 41 * k..][..41]);
    for k in [1, 2] {
        let (mut bytes, sum) = (honest.clone(), (field(0) + field(k)).to_bytes_le());
        bytes[IDEAL + 41 * k..][..sum.len()].copy_from_slice(&sum);
        assert_eq!(Level1::decode_signing_key(&bytes).err(), Some(DecodeError::InvalidIdeal));
    }
}

#[test]
fn a_west_key_with_a_composite_norm_or_another_matrix_is_refused() {
    let honest = P248::expose_secret(&key_and_rng::<P248>().0).to_vec();
    let mut bytes = honest.clone();
    bytes[65 + 5 * 32 + 1] ^= 1;
    assert_eq!(P248::decode_signing_key(&bytes).err(), Some(DecodeError::KeyMismatch));

    // The generator of (N, x, y) is 2x + (2y + 1)i + j.
    let ideal = mersenne_ideal(&((BigUint::from(5u8) << 248) - 1u8), &[61, 107], 32);
    let [norm, x, y] = [0, 32, 64].map(|at| BigUint::from_bytes_le(&ideal[at..][..32]));
    let fields = [norm, x * 2u8, y * 2u8 + 1u8, 1u8.into(), 0u8.into()];
    let mut bytes = honest;
    for (field, value) in bytes[65..].chunks_mut(32).zip(fields.map(|value| value.to_bytes_le())) {
        field.fill(0);
        field[..value.len()].copy_from_slice(&value);
    }
    assert_eq!(P248::decode_signing_key(&bytes).err(), Some(DecodeError::InvalidIdeal));
}

#[test]
fn a_west_key_has_its_matrix_in_range_and_an_ideal_of_its_stated_norm() {
    let honest = P248::expose_secret(&key_and_rng::<P248>().0).to_vec();
    let mut bytes = honest.clone();
    *bytes.last_mut().unwrap() |= 0x80;
    assert_eq!(P248::decode_signing_key(&bytes).err(), Some(DecodeError::MatrixOutOfRange));

    // The generator a + bi + j, times 2 + i, with five times the norm.
    let [norm, a, b] = [65, 97, 129].map(|at| BigInt::from_bytes_le(Sign::Plus, &honest[at..][..32]));
    let fields = [norm * 5, &a * 2 - &b, a + b * 2, 2.into(), (-1).into()];
    let mut bytes = honest;
    for (field, value) in bytes[65..].chunks_mut(32).zip(fields) {
        let wrapped: BigInt = value + (BigInt::from(2) << 256);
        field.copy_from_slice(&wrapped.to_bytes_le().1[..32]);
    }
    assert_eq!(P248::decode_signing_key(&bytes).err(), Some(DecodeError::InvalidIdeal));
}
