//! Verdicts and secret keys of the vector files.

use isosign_fp::Backend;
use isosign_sqisign_family::family::Variant;
use isosign_sqisign_family::inspection::insecure_base_curve_key;
use isosign_traits::{Context, DecodeError, SigningScheme};

use crate::common::*;

/// Checks the verdict. A secret key must load, belong to the public key, and sign.
pub fn check<S: SigningScheme>(vector: &Vector, backend: Backend) {
    let case = format!("{} on {backend}", vector.id);
    assert_eq!(vector.verdict::<S>().is_ok(), vector.valid, "{case}: {:?}", vector.verdict::<S>());

    let Some(secret_key) = &vector.secret_key else { return };
    let key = S::decode_signing_key(secret_key).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!(S::verifying_key(&key).as_ref(), vector.public_key, "{case}");
    // Where there is a seed, the very signature is reproduced instead. Signing is slow, so the
    // other back ends are left to that.
    if vector.seed.is_none() && Backend::available().last() == Some(backend) {
        let signature =
            S::sign(&key, &vector.message, Context::EMPTY, &mut NistDrbg::new(&vector.public_key))
                .unwrap();
        assert_eq!(verdict::<S>(&key, &vector.message, signature), Ok(()), "{case}");
    }
}

fn check_all<S: SigningScheme>(vectors: &[Vector], at_least: usize) {
    assert!(vectors.len() >= at_least);
    on_each_backend(|backend| vectors.iter().for_each(|vector| check::<S>(vector, backend)));
}

fn bundled_vectors_hold<S: SigningScheme>() {
    check_all::<S>(&bundled::<S>(), 50);
}
for_each!(bundled_vectors_hold: r3_1 = Level1(), r3_3 = Level3(), r3_5 = Level5(), west_248 = P248(), west_376 = P376(), west_500 = P500());

/// The references accept this signature, whose key has the fixed basis of E0. Here it passes every
/// check but that of the key.
fn only_decoding_refuses_the_base_curve<K: Variant<KeyOwner = K>>(id: &str) {
    let vector = bundled_case::<K>(id);
    assert_eq!(K::decode_verifying_key(&vector.public_key), Err(DecodeError::BaseCurve));
    let key = insecure_base_curve_key::<K>(&vector.public_key).unwrap();
    let signature = K::decode_signature(&vector.signature).unwrap();
    assert_eq!(K::verify(&key, &vector.message, &signature, Context::EMPTY), Ok(()));
}
for_each!(only_decoding_refuses_the_base_curve:
    r3_1 = Level1("pk-e0"), r3_3 = Level3("pk-e0"), r3_5 = Level5("pk-e0"),
    west_248 = P248("pk-is-e0"), west_376 = P376("pk-is-e0"), west_500 = P500("pk-is-e0")
);

/// The cases of a file whose ids start with `prefix`.
fn external_vectors_hold<S: SigningScheme>(file: &str, prefix: &str, count: usize) {
    let mut vectors = parse_vectors(&external(file));
    vectors.retain(|vector| vector.id.starts_with(prefix));
    check_all::<S>(&vectors, count);
}
for_each!(#[ignore = "reads external vectors"] external_vectors_hold:
    r3_1 = Level1("sqisign-r3/1.jsonl", "", 61),
    r3_3 = Level3("sqisign-r3/3.jsonl", "", 60),
    r3_5 = Level5("sqisign-r3/5.jsonl", "", 61),
    west_248 = P248("sqisign-2d-west/1.jsonl", "", 62),
    west_376 = P376("sqisign-2d-west/3.jsonl", "", 62),
    west_500 = P500("sqisign-2d-west/5.jsonl", "", 62),
    h_248 = Heuristic<P248>("sqisign-2d-west/heuristic.jsonl", "1-", 6),
    h_376 = Heuristic<P376>("sqisign-2d-west/heuristic.jsonl", "3-", 2),
    h_500 = Heuristic<P500>("sqisign-2d-west/heuristic.jsonl", "5-", 2)
);
