//! What the public types cannot reach: the commitment of a signature.

extern crate std;

use std::vec::Vec;

use isosign_curves::Curve;
use isosign_fp::Fp2;
use isosign_traits::{Context, Entropy, Prehash, SignError, SignatureScheme, SigningScheme};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::dim2::{Dimension2, Form};
use crate::round3::{Compressed, Level1};
use crate::scheme::Verification;
use crate::signing::SigningVariant;
use crate::west::{Heuristic, P248};

struct Stuck;

impl Entropy for Stuck {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.fill(0);
        Ok(())
    }
}

/// The j-invariants of the commitments, for each of six things to sign.
fn commitments<S, F>(secret_key: &[u8]) -> Vec<Fp2<F::Prime>>
where
    S: SigningVariant<Protocol = Dimension2<F>, SecretKeyOwner = F::KeyOwner>,
    F: Form<KeyOwner: SigningVariant>,
{
    let (key, context) = (&S::decode_signing_key(secret_key).unwrap(), Context::new(b"c").unwrap());
    let signatures = [
        S::sign(key, &[1; 32], Context::EMPTY, &mut Stuck),
        S::sign(key, &[2; 32], Context::EMPTY, &mut Stuck),
        S::sign(key, &[1; 32], context, &mut Stuck),
        S::sign_prehashed(key, &Prehash::Sha256([1; 32]), Context::EMPTY, &mut Stuck),
        S::sign_prehashed(key, &Prehash::Sha256([1; 32]), context, &mut Stuck),
        S::sign_prehashed(key, &Prehash::Sha3_256([1; 32]), Context::EMPTY, &mut Stuck),
    ];
    let prepared = Dimension2::<F>::prepare(&key.public).unwrap();
    let claims = signatures
        .map(|signature| Dimension2::<F>::claim(&prepared, signature.unwrap().as_ref()).unwrap());
    claims
        .iter()
        .flat_map(|claim| claim.commitments.iter().flatten())
        .map(Curve::j_invariant)
        .collect()
}

fn are_distinct<T: PartialEq>(values: &[T]) -> bool {
    (0..values.len()).all(|k| !values[..k].contains(&values[k]))
}

#[test]
fn a_stuck_generator_repeats_no_commitment() {
    let key = Level1::generate(&mut Stuck).unwrap();
    let all =
        [commitments::<Level1, _>(key.bytes()), commitments::<Compressed<Level1>, _>(key.bytes())];
    assert!(are_distinct(&all.concat()) && all[0] == commitments::<Level1, _>(key.bytes()));

    // These two have keys of different types, but nothing stops a user from moving the bytes.
    let key = P248::generate(&mut Stuck).unwrap();
    let all = [commitments::<P248, _>(key.bytes()), commitments::<Heuristic<P248>, _>(key.bytes())];
    assert!(are_distinct(&all.concat()));
}

#[test]
fn a_prehashed_challenge_starts_with_the_documented_tag() {
    let (key, hash) = (Level1::generate(&mut Stuck).unwrap(), [9; 64]);
    let signature =
        Level1::sign_prehashed(&key, &Prehash::Sha3_512(hash), Context::EMPTY, &mut Stuck);
    let signature = signature.unwrap();
    let claim = <Level1 as SigningVariant>::Protocol::claim(
        &Level1::prepare(&key.public).unwrap(),
        signature.as_ref(),
    )
    .unwrap();
    let (mut curve, mut challenge) = ([0; 82], [0; 16]);
    claim.commitments[0].unwrap().coefficient().write_bytes(&mut curve);
    let head = Shake256::default().chain(b"isosign\x0a\x00SQI").chain(key.public);
    head.chain(curve).chain(hash).finalize_xof_into(&mut challenge);
    assert_eq!(signature.as_ref()[182..198], challenge);
}
