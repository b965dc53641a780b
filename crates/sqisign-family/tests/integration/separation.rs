//! Schemes do not accept each other's signatures, even where keys look alike.

use isosign_traits::{Context, SignatureScheme, SigningScheme, VerifyError};

use crate::common::*;

struct Sample {
    public_key: Vec<u8>,
    signature: Vec<u8>,
    signature_bytes: usize,
    verify: fn(&[u8], &[u8]) -> Result<(), VerifyError>,
}

fn sample<S: SigningScheme>(key: &S::SigningKey) -> Sample {
    Sample {
        public_key: S::verifying_key(key).as_ref().to_vec(),
        signature: S::sign(key, MESSAGE, Context::EMPTY, &mut NistDrbg::new(b"apart"))
            .unwrap()
            .as_ref()
            .to_vec(),
        signature_bytes: S::INFO.signature_bytes,
        verify: |key, signature| S::verify_bytes(key, MESSAGE, signature, Context::EMPTY),
    }
}

/// Both forms of a scheme, on the same secret bytes.
fn both<S: SigningScheme, T: SigningScheme>() -> [Sample; 2] {
    let (key, _) = key_and_rng::<S>();
    [sample::<S>(&key), sample::<T>(&T::decode_signing_key(S::expose_secret(&key)).unwrap())]
}

#[test]
fn no_signature_verifies_in_another_scheme() {
    let samples = [
        both::<Level1, Compressed<Level1>>(),
        both::<Level3, Compressed<Level3>>(),
        both::<Level5, Compressed<Level5>>(),
        both::<P248, Heuristic<P248>>(),
        both::<P376, Heuristic<P376>>(),
        both::<P500, Heuristic<P500>>(),
    ];
    for (i, signer) in samples.as_flattened().iter().enumerate() {
        for (j, verifier) in samples.as_flattened().iter().enumerate() {
            assert_eq!((verifier.verify)(&signer.public_key, &signer.signature).is_ok(), i == j);
            // The lengths all differ, which alone would be a thin defence.
            let mut resized = signer.signature.clone();
            resized.resize(verifier.signature_bytes, 0);
            assert_eq!((verifier.verify)(&signer.public_key, &resized).is_ok(), i == j);
        }
    }
}

#[test]
fn only_the_two_forms_of_a_level_share_their_keys() {
    assert_eq!(Compressed::<Level3>::INFO.key_scheme, Level3::INFO.name);
    for info in [Level3::INFO, P500::INFO, Heuristic::<P500>::INFO] {
        assert_eq!((info.key_scheme, info.verifying_key_bytes), (info.name, 129));
    }
    assert!(P500::decode_signing_key(Level3::expose_secret(&key_and_rng::<Level3>().0)).is_err());
    assert!(Level3::decode_signing_key(P500::expose_secret(&key_and_rng::<P500>().0)).is_err());
}
