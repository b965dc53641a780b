//! Verdicts, causes and exact bytes on the vector files.

use isosign_fp::Backend;
use isosign_sqisign_family::round3::{Level1, SigningLevel};
use isosign_traits::{Context, DecodeError, SignatureScheme, VerifyError};

use crate::common::*;
use crate::for_each_level;

pub fn check<L: SigningLevel>(vector: &Vector, backend: Backend) {
    let case = format!("{} on {backend}", vector.id);
    let verdict =
        L::verify_bytes(&vector.public_key, &vector.message, &vector.signature, Context::EMPTY);
    assert_eq!(verdict.is_ok(), vector.valid, "{case}: {verdict:?}");

    let Some(secret_key) = &vector.secret_key else { return };
    let imported =
        L::decode_signing_key(secret_key).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!(L::verifying_key(&imported).as_ref(), vector.public_key, "{case}");

    let Some(seed) = &vector.seed else { return };
    let mut drbg = NistDrbg::new(seed);
    let key = L::generate(&mut drbg).unwrap();
    assert_eq!(hex::encode(L::expose_secret(&key)), hex::encode(secret_key), "{case}");
    let signature =
        L::hazardous_sign_from_seed(&key, &vector.message, Context::EMPTY, &drbg.bytes()).unwrap();
    assert_eq!(hex::encode(signature), hex::encode(&vector.signature), "{case}");
}

fn bundled_vectors_hold<L: SigningLevel>() {
    let vectors = bundled::<L>();
    assert!(vectors.len() >= 50);
    on_each_backend(|backend| vectors.iter().for_each(|vector| check::<L>(vector, backend)));
}
for_each_level!(bundled_vectors_hold);

fn external_vectors_hold<L: SigningLevel>() {
    let vectors = parse_vectors(&external(&format!("{}.jsonl", nist_level::<L>())));
    assert!(vectors.len() >= 60);
    on_each_backend(|backend| vectors.iter().for_each(|vector| check::<L>(vector, backend)));
}
for_each_level!(
    #[ignore = "reads external vectors"]
    external_vectors_hold
);

#[test]
fn each_defect_is_refused_for_its_own_cause() {
    use DecodeError::*;
    use VerifyError::*;
    for (id, cause) in [
        ("bad-sig-truncated", MalformedSignature(Length { expected: 200, found: 199 })),
        ("bad-sig-extended", MalformedSignature(Length { expected: 200, found: 201 })),
        ("bad-pk-truncated", MalformedKey(Length { expected: 83, found: 82 })),
        ("bad-pk-not-canonical", MalformedKey(NonCanonical)),
        ("bad-aux-imag-not-canonical", MalformedSignature(NonCanonical)),
        ("bad-pk-singular", MalformedKey(SingularCurve)),
        ("bad-aux-singular", MalformedSignature(SingularCurve)),
        ("bad-matrix-out-of-range", MalformedSignature(MatrixOutOfRange)),
        ("bad-matrix-not-normalised", MalformedSignature(MatrixNotNormalised)),
        ("bad-pk-endless-search", KeyBasis),
        ("bad-aux-endless-search", SignatureBasis),
        ("bad-pk-ordinary", ChallengeKernel),
        ("bad-hint-pk-on-twist", ChallengeKernel),
        ("bad-hint-aux-on-twist", ResponsePoints),
        ("bad-matrix-even-determinant", ResponsePoints),
        ("bad-matrix-equal-columns", ResponsePoints),
        ("bad-kernel-not-isotropic-early", ResponseKernel),
        ("bad-kernel-not-isotropic-late", ResponseKernel),
        ("bad-kernel-does-not-split", ResponseCodomain),
        ("bad-factors-swapped", Mismatch),
        ("bad-wrong-message", Mismatch),
    ] {
        let Vector { public_key, message, signature, .. } = bundled_case::<Level1>(id);
        assert_eq!(
            Level1::verify_bytes(&public_key, &message, &signature, Context::EMPTY),
            Err(cause),
            "{id}"
        );
    }
}

#[test]
fn the_first_entry_that_negation_moves_decides_the_sign_of_the_matrix() {
    let honest = bundled_case::<Level1>("msg-empty").signature;
    // Entries of 198 bits, as (lowest byte, highest byte). 2¹⁹⁷ is (0, 0x20).
    let decode = |entries: [(u8, u8); 4]| {
        let mut bytes = honest.clone();
        for (entry, (low, high)) in bytes[82..182].chunks_mut(25).zip(entries) {
            entry.fill(0);
            (entry[0], entry[24]) = (low, high);
        }
        Level1::decode_signature(&bytes).err()
    };
    let refused = Some(DecodeError::MatrixNotNormalised);
    assert_eq!(decode([(0, 0x20), (0, 0), (0, 0x1f), (1, 0x3f)]), None);
    assert_eq!(decode([(0, 0x20), (0, 0), (1, 0x20), (1, 0)]), refused);
    assert_eq!(decode([(0, 0), (0, 0), (0, 0), (0, 0x21)]), refused);
    assert_eq!(decode([(0, 0x20); 4]), None);
    assert_eq!(decode([(1, 0), (0, 0x40), (0, 0), (0, 0)]), Some(DecodeError::MatrixOutOfRange));
}
