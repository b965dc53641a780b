//! Signing, by each way that the traits offer.

use isosign_traits::{
    Context, DecodeError, MessageSigner, OfflineSigningScheme, SignError, SignatureScheme,
    SigningScheme, VerifyError,
};
use signature::{Keypair, RandomizedSigner, Verifier};

use super::*;
use crate::common::{FailingRng, MESSAGE, framed, key_and_rng, verdict};

fn a_signature_holds_for_its_message_and_context_alone<S: SigningScheme>(length: usize) {
    let (key, mut rng) = key_and_rng::<S>();
    let (public, context) = (S::verifying_key(&key), Context::new(b"context").unwrap());
    let whole = S::sign(&key, MESSAGE, context, &mut rng).unwrap();
    let mut signer = S::begin_sign(&key, context, &mut rng).unwrap();
    MESSAGE.chunks(7).for_each(|piece| signer.update(piece));
    let (streamed, reports) = observed(|observer| signer.finish_observed(observer).unwrap());
    assert_eq!(reports, [0, 1, 2, 3, 4].map(|done| (done, 4)));
    for signature in [whole, streamed] {
        assert_eq!(signature.as_ref().len(), length);
        assert_eq!(S::verify(&public, MESSAGE, &signature, context), Ok(()));
        assert_eq!(S::verify(&public, b"other", &signature, context), Err(VerifyError::Mismatch));
        assert_eq!(verdict::<S>(&key, MESSAGE, signature), Err(VerifyError::Mismatch));
    }

    let signer = S::begin_sign(&key, context, &mut rng).unwrap();
    assert_eq!(signer.finish_observed(&mut stop_after_one_step).err(), Some(SignError::Stopped));
    assert_eq!(S::sign(&key, MESSAGE, context, &mut FailingRng), Err(SignError::Randomness));
    assert_eq!(S::begin_sign(&key, context, &mut FailingRng).err(), Some(SignError::Randomness));
}
for_each!(a_signature_holds_for_its_message_and_context_alone:
    unseeded = P248(157), seeded = Seeded<P248>(167), uncompressed = Uncompressed<P248>(320));

#[test]
fn a_token_signs_once_under_its_own_key_and_form() {
    let (key, mut rng) = key_and_rng::<P248>();
    let other_key = P248::generate(&mut rng).unwrap();
    let token = P248::presign(&key, &mut rng).unwrap();
    assert_eq!(format!("{token:?}"), format!("Token {{ key: {:?}, .. }}", key.verifying_key()));
    let mut stored = vec![0; P248::TOKEN_BYTES];
    P248::store_token(&key, token, &mut stored).unwrap();
    let (commitment, tag) = stored.split_at(272);
    assert_eq!(
        tag,
        framed::<32>([b"isosign token", &b"apres-p248"[..], P248::expose_secret(&key), commitment])
    );

    let (load, foreign) = (
        |key, mut bytes: Vec<u8>| P248::load_token(key, &mut bytes),
        Some(DecodeError::ForeignToken),
    );
    assert_eq!(load(&other_key, stored.clone()).err(), foreign);
    assert_eq!(Seeded::<P248>::load_token(&key, &mut stored).err(), foreign);
    assert!(matches!(load(&key, stored[1..].to_vec()), Err(DecodeError::Length { .. })));
    for index in 0..stored.len() {
        let mut damaged = stored.clone();
        damaged[index] ^= 1;
        assert_eq!(load(&key, damaged).err(), foreign);
    }
    let copy = || load(&key, stored.clone()).unwrap();
    let misplaced = P248::sign_with_token(&other_key, copy(), MESSAGE, Context::EMPTY);
    assert_eq!(misplaced, Err(SignError::ForeignToken));
    assert_eq!(P248::store_token(&other_key, copy(), &mut [0; 304]), Err(SignError::ForeignToken));

    let curve = stored[..64].to_vec();
    let token = P248::load_token(&key, &mut stored).unwrap();
    let signature = P248::sign_with_token(&key, token, MESSAGE, Context::EMPTY).unwrap();
    assert_eq!(verdict::<P248>(&key, MESSAGE, signature), Ok(()));
    let expanded = Uncompressed::<P248>::expand(&key.verifying_key(), &signature).unwrap();
    assert_eq!(expanded.as_ref()[256..], curve);
    assert!(stored == [0; 304] && P248::load_token(&key, &mut stored).err() == foreign);
}

/// The frame in this token is wrong, so every walk misses the challenge.
#[test]
fn a_false_commitment_gives_an_error_and_no_signature() {
    let (key, mut rng) = key_and_rng::<P248>();
    let mut stored = [0; P248::TOKEN_BYTES];
    P248::store_token(&key, P248::presign(&key, &mut rng).unwrap(), &mut stored).unwrap();
    let (commitment, tag) = stored.split_at_mut(272);
    commitment[160..224].iter_mut().skip(1).step_by(16).for_each(|byte| *byte ^= 1);
    tag.copy_from_slice(&framed::<32>([
        b"isosign token",
        &b"apres-p248"[..],
        P248::expose_secret(&key),
        commitment,
    ]));
    let token = P248::load_token(&key, &mut stored).unwrap();
    let outcome = P248::sign_with_token(&key, token, MESSAGE, Context::EMPTY);
    assert!(matches!(outcome, Err(SignError::GaveUp(_))));
}

#[test]
fn the_traits_of_rustcrypto_sign_and_verify() {
    let (key, mut rng) = key_and_rng::<P248>();
    let signature: <Seeded<P248> as SignatureScheme>::Signature<'_> =
        key.sign_with_rng(&mut rng, MESSAGE);
    assert!(key.verifying_key().verify(MESSAGE, &signature).is_ok());
    assert!(key.verifying_key().verify(b"other", &signature).is_err());
}
