//! What is particular to SQIsign2D-West and its heuristic variant.

use std::collections::HashSet;

use isosign_traits::{
    Context, DecodeError, OfflineSigningScheme, SignError, SignatureScheme, SigningScheme,
    VerifyError,
};

use crate::common::*;
use crate::tokens::tagged;

/// Signs until `shape` has given `count` values on the bytes after the curve.
fn reach_shapes<S: SigningScheme, T: std::hash::Hash + Eq>(
    count: usize,
    shape: impl Fn(&[u8]) -> T,
) {
    let (key, mut rng) = key_and_rng::<S>();
    let mut seen = HashSet::new();
    let reached = (0..200).any(|message| {
        let signature = S::sign(&key, &[message], Context::EMPTY, &mut rng).unwrap();
        assert_eq!(verdict::<S>(&key, &[message], &signature), Ok(()));
        seen.insert(shape(&signature.as_ref()[S::INFO.verifying_key_bytes - 1..]));
        seen.len() == count
    });
    assert!(reached, "only {} shapes", seen.len());
}

/// With and without backtracking; with no even part, and with one from either column.
fn signatures_of_every_shape_verify<W: SigningScheme>(entry_bytes: usize) {
    reach_shapes::<W, _>(6, |bytes| {
        let first_column_is_odd = (bytes[2] | bytes[2 + 2 * entry_bytes]) & 1 == 1;
        (bytes[0] > 0, (bytes[1] > 0).then_some(first_column_is_odd))
    });
}
for_each!(signatures_of_every_shape_verify: west_248 = P248(16), west_376 = P376(25), west_500 = P500(32));

fn heuristic_signatures_with_even_parts_verify<H: SigningScheme>(signature_bytes: usize) {
    assert_eq!(H::INFO.signature_bytes, signature_bytes);
    reach_shapes::<H, _>(4, |bytes| bytes[0].min(3));
}
for_each!(heuristic_signatures_with_even_parts_verify: h_248 = Heuristic<P248>(145), h_376 = Heuristic<P376>(217), h_500 = Heuristic<P500>(288));

#[test]
fn each_defect_is_refused_for_its_own_cause() {
    use DecodeError::*;
    use VerifyError::*;
    for (id, cause) in [
        ("pk-noncanonical-zero", MalformedKey(NonCanonical)),
        ("pk-is-e0", MalformedKey(BaseCurve)),
        ("aux-singular", MalformedSignature(SingularCurve)),
        ("backtracking-255", MalformedSignature(FieldOutOfRange)),
        ("length-n-1", MalformedSignature(FieldOutOfRange)),
        ("challenge-out-of-range", MalformedSignature(FieldOutOfRange)),
        ("matrix-out-of-range", MalformedSignature(MatrixOutOfRange)),
        ("pk-hint-endless", KeyBasis),
        ("aux-hint-endless", SignatureBasis),
        ("pk-hint-twist", ChallengeKernel),
        ("even-kernel-backtracks", EvenPart),
        ("matrix-equal-columns", ResponsePoints),
        ("matrix-bit-flip", ResponseKernel),
        ("matrix-isotropic-no-split", ResponseCodomain),
        ("wrong-message", Mismatch),
    ] {
        assert_eq!(bundled_case::<P248>(id).verdict::<P248>(), Err(cause), "{id}");
    }
}

/// Round 2 fixes the relative sign of the two points, which round 3 leaves to the gluing.
#[test]
fn a_negated_column_is_refused() {
    let mut vector = bundled_case::<P248>("odd-response");
    for (column, expected) in [(0, Err(VerifyError::ResponseKernel)), (1, Ok(()))] {
        for entry in
            vector.signature[66..130].as_chunks_mut::<16>().0.iter_mut().skip(column).step_by(2)
        {
            *entry = u128::from_le_bytes(*entry).wrapping_neg().to_le_bytes();
        }
        assert_eq!(vector.verdict::<P248>(), expected);
    }
}

#[test]
fn a_heuristic_signature_has_its_lengths_and_padding_checked() {
    type H = Heuristic<P248>;
    let (key, mut rng) = key_and_rng::<H>();
    let honest = H::sign(&key, MESSAGE, Context::EMPTY, &mut rng).unwrap();
    for (index, value, cause) in [
        (64, 123, DecodeError::FieldOutOfRange),
        (64, 122, DecodeError::Padding),
        (144, 0x04, DecodeError::Padding),
    ] {
        let mut bytes = honest.as_ref().to_vec();
        bytes[index] = value;
        assert_eq!(H::decode_signature(&bytes).err(), Some(cause));
    }
}

/// These were made without the secret key. The first passes the chain and is the control: the others
/// differ from it only in the even degree of their response.
#[test]
fn a_heuristic_signature_of_even_degree_is_refused_by_the_chain() {
    let forgeries = parse_vectors(include_str!("../vectors/heuristic-even.jsonl"));
    assert_eq!(forgeries.len(), 11);
    on_each_backend(|backend| {
        assert_eq!(forgeries[0].verdict::<Heuristic<P248>>(), Err(VerifyError::Mismatch));
        for forgery in &forgeries[1..] {
            use VerifyError::*;
            let verdict = forgery.verdict::<Heuristic<P248>>();
            let by_chain = matches!(verdict, Err(ResponsePoints | ResponseKernel | ResponseCodomain));
            assert!(by_chain, "{} on {backend}: {verdict:?}", forgery.id);
        }
    });
}

/// Finds a message to which a token's first commitment has no response, by filling a token with
/// copies of it. Never do this with a real key: one commitment answers many challenges here.
#[test]
fn a_heuristic_token_falls_back_on_its_spare_commitments() {
    type H = Heuristic<P248>;
    // At most one message in a thousand is such, so one was searched for.
    let case: serde_json::Value = serde_json::from_str(include_str!("../vectors/heuristic-spare.json")).unwrap();
    let [key, mut stored, message] = ["sk", "token", "msg"].map(|field| hex::decode(case[field].as_str().unwrap()).unwrap());
    let key = H::decode_signing_key(&key).unwrap();
    let mut copies = tagged::<H>(&key, &stored[..208].repeat((stored.len() - 32) / 208));
    let sign = |token: &mut [u8]| H::sign_with_token(&key, H::load_token(&key, token).unwrap(), &message, Context::EMPTY);
    assert_eq!(sign(&mut copies), Err(SignError::GaveUp("sampling a response that does not backtrack")));
    assert_eq!(verdict::<H>(&key, &message, sign(&mut stored).unwrap()), Ok(()));
}
