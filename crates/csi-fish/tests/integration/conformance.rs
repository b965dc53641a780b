//! What every scheme promises, through the traits.

use isosign_csi_fish::{Merkle, ParameterSet, Signature, SigningKey, Simple, Typed, VerifyingKey};
use isosign_traits::{
    Context, DecodeError, MessageSigner, MessageVerifier, SignError, SignatureScheme,
    SigningScheme, VerifyError,
};

use crate::common::*;

type Tree = Merkle<8>;

fn tree_key() -> Typed<Tree, SigningKey> {
    Tree::decode_signing_key(MERKLE_KEY.expose_secret()).unwrap()
}

#[test]
fn pieces_of_any_size_make_the_same_message() {
    let (key, context) = (tree_key(), Context::new(b"pieces").unwrap());
    let mut signer = Tree::begin_sign(&key, context, &mut Repeating(&[1])).unwrap();
    MESSAGE.chunks(7).chain([&[][..]]).for_each(|piece| signer.update(piece));
    let signature = signer.finish().unwrap();
    assert_eq!(Tree::sign(&key, MESSAGE, context, &mut Repeating(&[1])).as_ref(), Ok(&signature));

    let prepared = Tree::prepare(&Tree::verifying_key(&key)).unwrap();
    for (message, is_valid) in [(MESSAGE, true), (&MESSAGE[1..], false)] {
        let mut verifier = Tree::begin_verify(&prepared, &signature, context).unwrap();
        message.chunks(1).for_each(|piece| verifier.update(piece));
        assert_eq!(verifier.finish().is_ok(), is_valid);
    }
}

/// The last three would collide if the context were glued to the message.
#[test]
fn a_context_binds_the_signature_and_changes_the_nonces_of_a_stuck_generator() {
    let key = tree_key();
    let cases: [(&[u8], &[u8]); 4] = [(b"", b"b"), (b"", b"ab"), (b"a", b"b"), (b"ab", b"")];
    let cases = cases.map(|(context, message)| (Context::new(context).unwrap(), message));
    let signatures = cases.map(|(context, message)| {
        Tree::sign(&key, message, context, &mut Repeating(&[0])).unwrap()
    });
    for (k, (context, message)) in cases.into_iter().enumerate() {
        assert_eq!(
            Tree::verify(&Tree::verifying_key(&key), message, &signatures[2], context).is_ok(),
            k == 2
        );
    }
    let commitments =
        signatures.iter().flat_map(|signature| signature.as_ref().chunks(64).take(13));
    assert_eq!(commitments.collect::<std::collections::HashSet<_>>().len(), 4 * 13);
}

#[test]
fn a_failing_generator_gives_an_error() {
    let (key, rng) = (tree_key(), &mut Repeating(&[]));
    assert_eq!(Tree::generate(rng).err(), Some(SignError::Randomness));
    assert_eq!(Tree::sign(&key, MESSAGE, Context::EMPTY, rng).err(), Some(SignError::Randomness));
    assert_eq!(key.presign(rng).err(), Some(SignError::Randomness));
}

#[test]
fn wrong_lengths_are_named() {
    let ones = vec![0xff; 9 << 20];
    for &set in ParameterSet::ALL {
        let info = set.info();
        let near = [info.verifying_key_bytes, info.signing_key_bytes].map(|n| [n - 1, n + 1]);
        for found in (0..2300).chain(near.into_iter().flatten()) {
            let bytes = &ones[..found];
            for (error, expected) in [
                (VerifyingKey::from_bytes(set, bytes).err(), info.verifying_key_bytes),
                (SigningKey::from_bytes(set, bytes).err(), info.signing_key_bytes),
            ] {
                assert_eq!(
                    error == Some(DecodeError::Length { expected, found }),
                    found != expected
                );
            }
            let path_fits =
                || found >= set.rounds() * 385 / 4 && (info.signature_bytes - found) % 16 == 0;
            let fits = found == info.signature_bytes
                || set.is_merkle() && found < info.signature_bytes && path_fits();
            assert_eq!(
                matches!(Signature::from_bytes(set, bytes), Err(DecodeError::Length { .. })),
                !fits
            );
        }
    }
}

#[test]
fn a_secret_key_with_a_flipped_bit_is_refused() {
    for key in [&*SIMPLE_KEY, &*MERKLE_KEY] {
        let (set, mut bytes) = (key.verifying_key().set(), key.expose_secret().to_vec());
        assert_eq!(
            SigningKey::from_bytes(set, &bytes).unwrap().verifying_key(),
            key.verifying_key()
        );
        for index in 0..bytes.len() {
            bytes[index] ^= 1 << (index % 8);
            assert_eq!(SigningKey::from_bytes(set, &bytes).err(), Some(DecodeError::Checksum));
            bytes[index] ^= 1 << (index % 8);
        }
    }
}

#[test]
fn a_signature_of_another_set_is_refused() {
    let case = bundled_case("merkle-8/0");
    let signature = Signature::from_bytes(case.set(), &case.bytes("sig")).unwrap();
    let other_set = VerifyingKey::from_bytes(
        Merkle::<10>::SET,
        MERKLE_KEY.verifying_key().as_ref().to_vec().leak(),
    );
    for key in [SIMPLE_KEY.verifying_key(), other_set.unwrap()] {
        assert_eq!(
            key.verify(&case.bytes("msg"), &signature, Context::EMPTY),
            Err(VerifyError::Mismatch)
        );
    }
}

#[test]
fn debug_output_shows_no_secret() {
    let key = tree_key();
    let public = hex::encode(Tree::verifying_key(&key));
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: VerifyingKey({public}), .. }}"));
}

#[test]
fn the_signature_traits_give_the_known_answer() {
    use signature::{RandomizedSigner, SignatureEncoding, Verifier};

    let case = bundled_case("simple-4/0");
    let (message, public) = (case.bytes("msg"), case.bytes("pk"));
    let key = Typed::<Simple<4>, SigningKey>::try_from(SIMPLE_KEY.expose_secret()).unwrap();
    let signature = key.try_sign_with_rng(&mut Repeating(&case.bytes("rnd")), &message).unwrap();
    assert_eq!(signature.to_bytes().as_ref(), case.bytes("sig"));
    let public = Typed::<Simple<4>, VerifyingKey>::try_from(&public[..]).unwrap();
    assert!(Verifier::verify(&public, &message, &signature).is_ok());
    assert!(Verifier::verify(&public, b"other", &signature).is_err());
}

#[test]
fn decoding_alone_refuses_a_response_past_the_class_number() {
    let case = bundled_case("simple-4/4");
    let cause = Signature::from_bytes(case.set(), &case.bytes("sig")).err();
    assert_eq!(cause, Some(DecodeError::ResponseOutOfRange));
}
