//! Keys, signatures and verdicts from a separate model of the format.

use std::env;

use isosign_csi_fish::{ParameterSet, SigningKey, VerifyingKey};
use isosign_traits::DecodeError::{
    Length, NonCanonical, Padding, ResponseOutOfRange, SingularCurve,
};
use isosign_traits::VerifyError::{self, *};
use isosign_traits::{Context, MessageVerifier};

use crate::common::*;

/// Whether this is the refusal that the case's defect calls for.
fn names_the_defect(case: &Case, error: VerifyError) -> bool {
    let says = |words| case.text("note").contains(words);
    match error {
        MalformedKey(Length { .. }) => says("key one byte short"),
        MalformedSignature(Length { .. }) => says("one byte") || says("empty"),
        MalformedSignature(ResponseOutOfRange) => case.text("note") == "a response plus N",
        MalformedSignature(Padding) => says("padding"),
        MalformedKey(NonCanonical) | MalformedSignature(NonCanonical) => says("plus p"),
        MalformedKey(SingularCurve) | MalformedSignature(SingularCurve) => says("singular"),
        NotSupersingular => says("ordinary"),
        Mismatch | MerkleProof => {
            let has_another_cause =
                ["one byte", "empty", "padding", "plus p", "singular", "ordinary"];
            !has_another_cause.into_iter().any(says)
                && (error == MerkleProof) == case.set().is_merkle()
        }
        _ => false,
    }
}

fn check_verdicts(cases: &[Case]) {
    assert!(cases.len() > 40);
    for case in cases {
        let (id, verdict) = (case.text("id"), case.verdict());
        assert_eq!(verdict.is_ok(), case.0["valid"], "{id}: {verdict:?}");
        assert!(
            verdict.err().is_none_or(|error| names_the_defect(case, error)),
            "{id}: {verdict:?}"
        );
    }
}

fn check_seeds(cases: &[Case]) {
    let mut keys = vec![SIMPLE_KEY.clone(), MERKLE_KEY.clone()];
    let seeded: Vec<_> = cases.iter().filter(|case| case.0["sk"].is_string()).collect();
    assert!(seeded.len() > 5);
    for case in seeded {
        let (id, seed) = (case.text("id"), case.array("sk"));
        let fits = |key: &SigningKey| {
            key.verifying_key().set() == case.set() && key.expose_secret()[..32] == seed
        };
        if !keys.iter().any(fits) {
            keys.push(key_from_seed(case.set(), &seed));
        }
        let key = keys.iter().find(|key| fits(key)).unwrap();
        assert_eq!(key.verifying_key().as_ref(), case.bytes("pk"), "{id}");
        let signature =
            key.sign(&case.bytes("msg"), Context::EMPTY, &mut Repeating(&case.bytes("rnd")));
        assert_eq!(signature.unwrap().as_ref(), case.bytes("sig"), "{id}");
    }
}

#[test]
fn bundled_vectors_get_their_verdicts() {
    check_verdicts(&bundled("signatures"));
}

#[test]
fn bundled_seeds_give_their_keys_and_signatures() {
    check_seeds(&bundled("signatures"));
}

#[test]
#[ignore = "reads ISOSIGN_VECTORS"]
fn all_vectors_get_their_verdicts_and_bytes() {
    check_verdicts(&external());
    check_seeds(&external());
}

#[test]
fn the_full_check_finds_an_ordinary_curve_that_no_challenge_meets() {
    let case = bundled_case("simple-4/18");
    let bytes = case.bytes("pk");
    let key = VerifyingKey::from_bytes(case.set(), &bytes).unwrap();
    assert_eq!(key.validate().err(), Some(NotSupersingular));

    let case = bundled_case("simple-4/0");
    let signature =
        isosign_csi_fish::Signature::from_bytes(case.set(), &case.bytes("sig")).unwrap();
    let mut verifier =
        SIMPLE_KEY.verifying_key().validate().unwrap().begin_verify(&signature, Context::EMPTY);
    verifier.update(&case.bytes("msg"));
    assert_eq!(verifier.finish(), Ok(()));
}

#[test]
fn the_sets_have_their_documented_sizes() {
    let sizes = ParameterSet::ALL.iter().map(ParameterSet::info);
    let (keys, signatures): (Vec<_>, Vec<_>) =
        sizes.map(|info| (info.verifying_key_bytes, info.signature_bytes)).unzip();
    assert_eq!(
        keys,
        [128, 256, 512, 1024, 4096, 16384, 65536, 262144, 2097152, 32, 32, 32, 32, 32]
    );
    assert_eq!(
        signatures,
        [1838, 1258, 935, 774, 548, 452, 387, 323, 258, 2132, 2195, 2131, 2034, 2050]
    );
    assert_eq!([ParameterSet::simple(18), ParameterSet::merkle(4)], [None; 2]);
}

/// A full soak makes the keys of 2¹² curves, and a sample those of 2⁶ and 2⁸.
#[test]
#[ignore = "slow"]
fn soak_with_large_fresh_keys() {
    let is_full = env::var("ISOSIGN_SOAK").is_ok_and(|mode| mode == "full");
    let [simple, merkle] = if is_full { [12, 12] } else { [6, 8] };
    for set in [ParameterSet::simple(simple), ParameterSet::merkle(merkle)].map(Option::unwrap) {
        let key = SigningKey::generate(set, &mut Repeating(b"soak")).unwrap();
        let key = SigningKey::from_bytes(set, key.expose_secret()).unwrap();
        for message in 0..8 {
            let signature = key.sign(&[message], Context::EMPTY, &mut Repeating(b"soak")).unwrap();
            assert_eq!(key.verifying_key().verify(&[message], &signature, Context::EMPTY), Ok(()));
            assert!(key.verifying_key().verify(b"other", &signature, Context::EMPTY).is_err());
        }
    }
}
