//! The commitments of signatures in dimension 2, which their bytes do not show.

use std::collections::HashSet;

use isosign_sqisign_family::inspection::commitments;
use isosign_traits::{Context, Prehash, SignatureScheme, SigningScheme};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::common::*;

/// Signs six different things with a stuck generator.
fn six_signatures<S: SigningScheme>(key: &S::SigningKey) -> [S::Signature<'static>; 6] {
    let context = Context::new(b"c").unwrap();
    [
        S::sign(key, &[1; 32], Context::EMPTY, &mut StuckRng),
        S::sign(key, &[2; 32], Context::EMPTY, &mut StuckRng),
        S::sign(key, &[1; 32], context, &mut StuckRng),
        S::sign_prehashed(key, &Prehash::Sha256([1; 32]), Context::EMPTY, &mut StuckRng),
        S::sign_prehashed(key, &Prehash::Sha256([1; 32]), context, &mut StuckRng),
        S::sign_prehashed(key, &Prehash::Sha3_256([1; 32]), Context::EMPTY, &mut StuckRng),
    ]
    .map(Result::unwrap)
}

/// The j-invariants of the commitments of those signatures. The bounds that a function would need
/// are private.
macro_rules! invariants {
    ($scheme:ty, $secret_key:expr) => {{
        let key = <$scheme>::decode_signing_key($secret_key).unwrap();
        let prepared = <$scheme>::prepare(&<$scheme>::verifying_key(&key)).unwrap();
        let signatures = six_signatures::<$scheme>(&key);
        let curves = signatures.iter().flat_map(|signature| commitments(&prepared, signature).unwrap());
        Vec::from_iter(curves.map(|curve| format!("{:?}", curve.j_invariant())))
    }};
}

fn are_distinct(values: &[String]) -> bool {
    values.len() >= 12 && HashSet::<_>::from_iter(values).len() == values.len()
}

#[test]
fn a_stuck_generator_repeats_no_commitment() {
    let key = Level1::generate(&mut StuckRng).unwrap();
    let key = Level1::expose_secret(&key);
    let all = [invariants!(Level1, key), invariants!(Compressed<Level1>, key)];
    assert!(are_distinct(&all.concat()) && all[0] == invariants!(Level1, key));

    // These two have keys of different types, but nothing stops a user from moving the bytes.
    let key = P248::generate(&mut StuckRng).unwrap();
    let key = P248::expose_secret(&key);
    assert!(are_distinct(&[invariants!(P248, key), invariants!(Heuristic<P248>, key)].concat()));
}

#[test]
fn a_prehashed_challenge_starts_with_the_documented_tag() {
    let (key, hash) = (Level1::generate(&mut StuckRng).unwrap(), [9; 64]);
    let signature = Level1::sign_prehashed(&key, &Prehash::Sha3_512(hash), Context::EMPTY, &mut StuckRng).unwrap();
    let public = Level1::verifying_key(&key);
    let commitment = commitments(&Level1::prepare(&public).unwrap(), &signature).unwrap().next();
    let (mut curve, mut challenge) = ([0; 82], [0; 16]);
    commitment.unwrap().coefficient().write_bytes(&mut curve);
    let head = Shake256::default().chain(b"isosign\x0a\x00SQI").chain(public);
    head.chain(curve).chain(hash).finalize_xof_into(&mut challenge);
    assert_eq!(signature.as_ref()[182..198], challenge);
}
