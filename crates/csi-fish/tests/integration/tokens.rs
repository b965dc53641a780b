//! Offline/online signing.

use isosign_csi_fish::{Merkle, SigningKey, Simple};
use isosign_traits::{Context, DecodeError, MessageSigner, OfflineSigningScheme, SignError};

use crate::common::*;

/// Nonces and commitments with the documented tag.
fn tagged(key: &SigningKey, content: &[u8]) -> Vec<u8> {
    let name = key.verifying_key().set().info().name.as_bytes();
    let fields = [b"isosign token", name, &key.expose_secret()[..32], content];
    let framed = fields.map(|field| [&(field.len() as u64).to_le_bytes(), field].concat());
    [content, &shake::<32>(&[&framed.concat()])].concat()
}

fn a_token_signs_once<S: OfflineSigningScheme>(untyped: &SigningKey) {
    let key = S::decode_signing_key(untyped.expose_secret()).unwrap();
    let mut stored = vec![0; S::TOKEN_BYTES];
    let token = S::presign(&key, &mut Repeating(b"token")).unwrap();
    assert_eq!(format!("{token:?}"), "Token { .. }");
    S::store_token(&key, token, &mut stored).unwrap();
    assert_eq!(stored, tagged(untyped, &stored[..S::TOKEN_BYTES - 32]));
    let mut second = stored.clone();
    S::store_token(&key, S::presign(&key, &mut Repeating(b"token")).unwrap(), &mut second).unwrap();
    assert_ne!(stored, second);

    assert!(matches!(S::load_token(&key, &mut stored[1..]), Err(DecodeError::Length { .. })));
    for index in 0..stored.len() {
        stored[index] ^= 1;
        assert_eq!(S::load_token(&key, &mut stored).err(), Some(DecodeError::ForeignToken));
        stored[index] ^= 1;
    }

    let (token, context) =
        (S::load_token(&key, &mut stored).unwrap(), Context::new(b"online").unwrap());
    let signature = S::sign_with_token(&key, token, MESSAGE, context).unwrap();
    assert_eq!(S::verify(&S::verifying_key(&key), MESSAGE, &signature, context), Ok(()));
    assert!(stored.iter().all(|&byte| byte == 0));
    assert_eq!(S::load_token(&key, &mut stored).err(), Some(DecodeError::ForeignToken));
}

#[test]
fn a_token_signs_once_in_both_kinds_of_set() {
    a_token_signs_once::<Simple<4>>(&SIMPLE_KEY);
    a_token_signs_once::<Merkle<8>>(&MERKLE_KEY);
}

#[test]
fn a_token_is_bound_to_its_key() {
    let [key, other] = [1, 2].map(|byte| key_from_seed(Simple::<1>::SET, &[byte; 32]));
    let mut stored = tagged(&key, &[0; 56 * 97]);
    assert_eq!(other.load_token(&mut stored).err(), Some(DecodeError::ForeignToken));
    let copy = || key.load_token(&mut stored.clone()).unwrap();
    assert_eq!(
        other.begin_sign_with_token(copy(), Context::EMPTY).err(),
        Some(SignError::ForeignToken)
    );
    assert_eq!(other.store_token(copy(), &mut stored.clone()), Err(SignError::ForeignToken));
}

/// These commitments are no curves, and belong to no nonce. An action would fail or replace them.
#[test]
fn the_online_phase_takes_no_action() {
    let commitments = [0xff; 13 * 64];
    let mut stored = tagged(&MERKLE_KEY, &[&[1; 13 * 33][..], &commitments].concat());
    let token = MERKLE_KEY.load_token(&mut stored).unwrap();
    let signature =
        MERKLE_KEY.begin_sign_with_token(token, Context::EMPTY).unwrap().finish().unwrap();
    assert!(signature.as_ref().starts_with(&commitments));
}
