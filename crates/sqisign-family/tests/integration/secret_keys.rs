//! Importing secret keys, and the stack that secrets touch.

use std::thread;

use isosign_sqisign_family::round3::{Level1, SigningLevel};
use isosign_traits::{Context, DecodeError, MessageSigner, SignatureScheme, SigningScheme};

use crate::common::*;
use crate::for_each_level;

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

/// Each operation wipes this much stack after itself. If its work went deeper, some of it would
/// stay behind, and the thread here would overflow.
fn secrets_stay_within_the_stack_that_is_wiped<L: SigningLevel>() {
    let wiped = [192 << 10, 288 << 10, 384 << 10][usize::from(nist_level::<L>() / 2)];
    let operations = || {
        let mut rng = NistDrbg::new(b"stack");
        let key = L::decode_signing_key(L::expose_secret(&L::generate(&mut rng).unwrap())).unwrap();
        let mut signer = L::begin_sign(&key, Context::EMPTY, &mut rng).unwrap();
        signer.update(b"stack");
        for signature in [signer.finish(), L::sign(&key, b"stack", Context::EMPTY, &mut rng)] {
            let public = L::verifying_key(&key);
            assert_eq!(
                L::verify_bytes(
                    public.as_ref(),
                    b"stack",
                    signature.unwrap().as_ref(),
                    Context::EMPTY
                ),
                Ok(())
            );
        }
    };
    // The margin is for the thread itself, and for the keys and the signer in the frames above.
    on_each_backend(|_| {
        thread::Builder::new()
            .stack_size(wiped + (32 << 10))
            .spawn(operations)
            .unwrap()
            .join()
            .unwrap()
    });
}
for_each_level!(secrets_stay_within_the_stack_that_is_wiped);
