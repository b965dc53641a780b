//! Keys that hold the base curve, with the signatures that anyone can make under them: every
//! commitment is the base curve too, and every response is zero.

use std::collections::BTreeSet;

use isosign_csi_fish::{Merkle, Simple};
use isosign_traits::{Context, DecodeError, SignatureScheme, VerifyError};

use crate::common::{MESSAGE, bundled_case, shake};

const REFUSED: Result<(), VerifyError> = Err(VerifyError::MalformedKey(DecodeError::BaseCurve));

/// X(n, data) of the manual, in the set with this id.
fn hash<const N: usize>(id: u8, n: u8, data: &[&[u8]]) -> [u8; N] {
    shake(&[b"isosign-csifish1", &[id, n], &data.concat()])
}

/// The hash h, where all the commitments are the base curve.
fn commitment_hash(id: u8, key: &[u8], rounds: usize) -> [u8; 32] {
    let mu: [u8; 64] = hash(id, 5, &[&hash::<64>(id, 4, &[key]), MESSAGE]);
    hash(id, 7, &[&mu, &vec![0; 64 * rounds]])
}

#[test]
fn a_zeroed_simple_key_verifies_nothing() {
    let signature = [&commitment_hash(4, &[0; 1024], 23)[..], &[0; 742]].concat();
    assert_eq!(Simple::<4>::verify_bytes(&[0; 1024], MESSAGE, &signature, Context::EMPTY), REFUSED);
}

#[test]
fn one_base_curve_anywhere_spoils_a_simple_key() {
    let honest = bundled_case("simple-4/0").bytes("pk");
    assert!(Simple::<4>::decode_verifying_key(&honest).is_ok());
    for index in 0..16 {
        let mut key = honest.clone();
        key[64 * index..][..64].fill(0);
        assert_eq!(Simple::<4>::decode_verifying_key(&key), Err(DecodeError::BaseCurve));
    }
}

#[test]
fn a_merkle_root_over_base_curves_verifies_nothing() {
    const ID: u8 = 128 + 8;
    const ROUNDS: usize = 13;
    const SKIPPED: usize = 136 * ((1 << 11) - 1);
    let (salt, mut tree) = ([7; 16], [[0; 16]; 512]);
    for v in (1..512).rev() {
        let below = if v < 256 { [tree[2 * v], tree[2 * v + 1]].concat() } else { vec![0; 64] };
        tree[v] = hash(ID, 3, &[&salt, &(v as u32).to_le_bytes(), &below]);
    }
    let key = [tree[1], salt].concat();

    let stream: [u8; SKIPPED + 4 * ROUNDS] = hash(ID, 8, &[&commitment_hash(ID, &key, ROUNDS)]);
    let mut level =
        BTreeSet::from_iter(stream[SKIPPED..].chunks(4).map(|word| 256 + usize::from(word[0])));
    let mut signature = vec![0; 96 * ROUNDS + ROUNDS.div_ceil(4)];
    while !level.contains(&1) {
        let siblings = level.iter().map(|v| v ^ 1).filter(|v| !level.contains(v));
        signature.extend(siblings.flat_map(|v| tree[v]));
        level = level.iter().map(|v| v / 2).collect();
    }
    // This refusal comes last, so the signature has passed every other check.
    assert_eq!(Merkle::<8>::verify_bytes(&key, MESSAGE, &signature, Context::EMPTY), REFUSED);
}
