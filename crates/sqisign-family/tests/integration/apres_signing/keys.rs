//! Secret keys, and what import refuses.

use isosign_traits::{DecodeError, SignError, SignatureScheme, SigningScheme};

use super::*;
use crate::common::{FailingRng, NistDrbg, framed, key_and_rng};

/// A key with the documented checksum.
fn sealed<S: SignatureScheme>(body: &[u8]) -> Vec<u8> {
    let checksum: [u8; 32] = framed([b"isosign key checksum", S::INFO.name.as_bytes(), body]);
    [body, &checksum].concat()
}

fn import<S: SigningScheme>(bytes: &[u8]) -> Result<(), DecodeError> {
    S::decode_signing_key(bytes).map(drop)
}

#[test]
fn a_key_is_its_public_key_an_ideal_and_a_checksum() {
    let (key, _) = key_and_rng::<P248>();
    let (bytes, public) = (P248::expose_secret(&key), P248::verifying_key(&key));
    assert_eq!((&bytes[..64], bytes), (public.as_ref(), &sealed::<P248>(&bytes[..88])[..]));
    let [n, x, y] = [64, 72, 80].map(|at| num_bigint::BigUint::from_bytes_le(&bytes[at..at + 8]));
    let p = (num_bigint::BigUint::from(5u8) << 248) - 1u8;
    let norm: num_bigint::BigUint = (x * 2u8).pow(2) + (y * 2u8 + 1u8).pow(2) + p;
    assert!(n.bits() == 64 && (norm % (n * 4u8)).bits() == 0);

    assert_eq!(P248::expose_secret(&P248::decode_signing_key(bytes).unwrap()), bytes);
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: {public:?}, .. }}"));
    assert_eq!(P248::generate(&mut FailingRng).err(), Some(SignError::Randomness));
}

#[test]
fn a_right_checksum_does_not_save_a_wrong_key() {
    let rng = &mut NistDrbg::new(b"two keys");
    let [first, second] =
        [(); 2].map(|()| P248::expose_secret(&P248::generate(rng).unwrap()).to_vec());
    let mixed = sealed::<P248>(&[&first[..64], &second[64..88]].concat());
    assert_eq!(import::<P248>(&mixed), Err(DecodeError::KeyMismatch));
    for bit in 0..8 * 88 {
        let mut body = first[..88].to_vec();
        body[bit / 8] ^= 1 << (bit % 8);
        let refusal =
            (bit >= 8 * 64 || bit % 37 == 0).then(|| import::<P248>(&sealed::<P248>(&body)));
        match refusal {
            Some(Err(DecodeError::InvalidIdeal)) => assert!(bit >= 8 * 64),
            Some(Err(DecodeError::KeyMismatch | DecodeError::NonCanonical)) => {
                assert!(bit < 8 * 64)
            }
            Some(other) => panic!("bit {bit}: {other:?}"),
            None => {}
        }
    }
    // O₀ itself is an ideal, but its curve is E0.
    let whole_order = [&first[..64], &[1], &[0; 23]].concat();
    assert_eq!(import::<P248>(&sealed::<P248>(&whole_order)), Err(DecodeError::InvalidIdeal));
}
