//! What every scheme promises, written against the traits.

use std::env;

use isosign_sqisign_family::round3::{Level1, Signature, SigningKey, SigningLevel};
use isosign_traits::{
    Context, DecodeError, MessageSigner, MessageVerifier, SignError, SignatureScheme,
    SigningScheme, VerifyError,
};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::common::*;
use crate::for_each_level;

const MESSAGE: &[u8] = &[0x5a; 300];

fn key_and_rng<S: SigningScheme>() -> (S::SigningKey, NistDrbg) {
    let mut rng = NistDrbg::new(b"conformance");
    (S::generate(&mut rng).unwrap(), rng)
}

fn pieces_of_any_size_make_the_same_message<S: SigningScheme>() {
    let (key, mut rng) = key_and_rng::<S>();
    let context = Context::new(b"pieces").unwrap();
    let mut signer = S::begin_sign(&key, context, &mut rng).unwrap();
    MESSAGE.chunks(7).chain([&[][..]]).for_each(|piece| signer.update(piece));
    let signature = signer.finish().unwrap();
    assert_eq!(S::verify(&S::verifying_key(&key), MESSAGE, &signature, context), Ok(()));

    let prepared = S::prepare(&S::verifying_key(&key)).unwrap();
    for (message, size, verdict) in [
        (MESSAGE, 1, Ok(())),
        (MESSAGE, 136, Ok(())),
        (&MESSAGE[1..], 1, Err(VerifyError::Mismatch)),
    ] {
        let mut verifier = S::begin_verify(&prepared, &signature, context).unwrap();
        message.chunks(size).for_each(|piece| verifier.update(piece));
        assert_eq!(verifier.finish(), verdict);
    }
}
for_each_level!(pieces_of_any_size_make_the_same_message);

fn a_signature_holds_in_its_own_context_alone<S: SigningScheme>() {
    let (key, mut rng) = key_and_rng::<S>();
    // The last three would collide if the context were glued to the message.
    let cases: [(&[u8], &[u8]); 4] = [(&[7; 255], b""), (b"", b"ab"), (b"a", b"b"), (b"ab", b"")];
    for signed in cases {
        let signature = S::sign(&key, signed.1, Context::new(signed.0).unwrap(), &mut rng).unwrap();
        for checked in cases {
            let verdict = S::verify(
                &S::verifying_key(&key),
                checked.1,
                &signature,
                Context::new(checked.0).unwrap(),
            );
            assert_eq!(
                verdict,
                if checked == signed { Ok(()) } else { Err(VerifyError::Mismatch) }
            );
        }
    }
    assert!(Context::new(&[7; 256]).is_err());
}
for_each_level!(a_signature_holds_in_its_own_context_alone);

fn a_failing_generator_gives_an_error<S: SigningScheme>() {
    let (key, _) = key_and_rng::<S>();
    assert_eq!(S::generate(&mut FailingRng).err(), Some(SignError::Randomness));
    assert_eq!(
        S::sign(&key, MESSAGE, Context::EMPTY, &mut FailingRng).err(),
        Some(SignError::Randomness)
    );
    assert_eq!(
        S::begin_sign(&key, Context::EMPTY, &mut FailingRng).err(),
        Some(SignError::Randomness)
    );
}
for_each_level!(a_failing_generator_gives_an_error);

fn wrong_lengths_are_named<S: SigningScheme>() {
    let info = S::INFO;
    for found in 0..=info.signing_key_bytes + 1 {
        let bytes = vec![0xff; found];
        for (error, expected) in [
            (S::decode_verifying_key(&bytes).unwrap_err(), info.verifying_key_bytes),
            (S::decode_signature(&bytes).unwrap_err(), info.signature_bytes),
            (S::decode_signing_key(&bytes).unwrap_err(), info.signing_key_bytes),
        ] {
            let cause = if found == expected {
                DecodeError::NonCanonical
            } else {
                DecodeError::Length { expected, found }
            };
            assert_eq!(error, cause);
        }
    }
}
for_each_level!(wrong_lengths_are_named);

fn debug_output_shows_no_secret<S: SigningScheme>() {
    let (key, _) = key_and_rng::<S>();
    let public = format!("{:?}", S::verifying_key(&key));
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: {public}, .. }}"));
}
for_each_level!(debug_output_shows_no_secret);

/// `ISOSIGN_SOAK=full` makes it long enough to meet rare cases.
fn soak_with_fresh_keys<S: SigningScheme>() {
    let mut rng = NistDrbg::new(b"soak");
    for _ in 0..if env::var("ISOSIGN_SOAK").is_ok_and(|mode| mode == "full") { 300 } else { 20 } {
        let key = S::decode_signing_key(S::expose_secret(&S::generate(&mut rng).unwrap())).unwrap();
        for message in [b"1", b"2", b"3"] {
            let signature = S::sign(&key, message, Context::EMPTY, &mut rng).unwrap();
            let verdict = S::verify_bytes(
                S::verifying_key(&key).as_ref(),
                message,
                signature.as_ref(),
                Context::EMPTY,
            );
            assert_eq!(verdict, Ok(()));
        }
    }
}
for_each_level!(
    #[ignore = "slow"]
    soak_with_fresh_keys
);

/// The root seed is recomputed here from its documented recipe. It covers all that the challenge
/// does, so a stuck generator still never puts two challenges to one commitment.
#[test]
fn the_signing_seed_is_hedged_with_the_key_the_context_and_the_message() {
    let (key, rng) = key_and_rng::<Level1>();
    let context = Context::new(b"context").unwrap();
    let expected = |fresh: [u8; 48], message: Option<&[u8]>| {
        let fields = [
            b"isosign hedge",
            &b"sqisign-r3-1"[..],
            Level1::expose_secret(&key),
            &fresh,
            b"context",
        ];
        let fields = fields.into_iter().chain(message);
        let hash = fields.fold(Shake256::default(), |hash, field| {
            hash.chain((field.len() as u64).to_le_bytes()).chain(field)
        });
        let mut seed = [0; 48];
        hash.finalize_xof_into(&mut seed);
        Level1::hazardous_sign_from_seed(&key, MESSAGE, context, &seed)
    };
    assert_eq!(
        Level1::sign(&key, MESSAGE, context, &mut StuckRng),
        expected([0; 48], Some(MESSAGE))
    );
    assert_eq!(
        Level1::sign(&key, MESSAGE, context, &mut rng.clone()),
        expected(rng.clone().bytes(), Some(MESSAGE))
    );
    let mut signer = Level1::begin_sign(&key, context, &mut rng.clone()).unwrap();
    signer.update(MESSAGE);
    assert_eq!(signer.finish(), expected(rng.clone().bytes(), None));
}

#[test]
fn the_rustcrypto_traits_use_the_empty_context() {
    use signature::{Keypair, RandomizedSigner, SignatureEncoding, Verifier};
    let vector = bundled_case::<Level1>("msg-one-byte");
    let key = SigningKey::<Level1>::try_from(&vector.secret_key.unwrap()[..]).unwrap();
    let theirs = Signature::try_from(&vector.signature[..]).unwrap();
    assert!(key.verifying_key().verify(&vector.message, &theirs).is_ok());
    assert!(key.verifying_key().verify(b"other", &theirs).is_err());
    let ours = key.sign_with_rng(&mut NistDrbg::new(b"rustcrypto"), MESSAGE).to_bytes();
    assert_eq!(Level1::verify_bytes(&vector.public_key, MESSAGE, &ours, Context::EMPTY), Ok(()));
}

/// The two top bits of a matrix entry may re-encode the signature. They are bits 4 and 5 of their
/// byte, so those are left alone.
#[test]
fn a_flipped_bit_in_any_byte_is_refused() {
    let Vector { public_key, message, signature, .. } = bundled_case::<Level1>("msg-one-byte");
    let pair = [public_key, signature].concat();
    for index in 0..pair.len() {
        let mut damaged = pair.clone();
        damaged[index] ^= 1 << (index % 4);
        let (key, signature) = damaged.split_at(83);
        assert!(
            Level1::verify_bytes(key, &message, signature, Context::EMPTY).is_err(),
            "byte {index}"
        );
    }
}
