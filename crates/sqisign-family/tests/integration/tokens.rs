//! Offline/online signing.

use isosign_traits::{
    Context, DecodeError, Entropy, MessageSigner, OfflineSigningScheme, SignError, SigningScheme,
};

use crate::common::*;

pub fn stored_token<S: OfflineSigningScheme>(key: &S::SigningKey, rng: &mut dyn Entropy) -> Vec<u8> {
    let mut stored = vec![0; S::TOKEN_BYTES];
    S::store_token(key, S::presign(key, rng).unwrap(), &mut stored).unwrap();
    stored
}

/// Commitments with the documented tag, which takes the secret key.
pub fn tagged<S: SigningScheme>(key: &S::SigningKey, commitments: &[u8]) -> Vec<u8> {
    let name = S::INFO.name;
    let label = if name.starts_with("sqisign-r3") { "isosign token 2" } else { "isosign token" };
    let tag: [u8; 32] =
        framed([label.as_bytes(), name.as_bytes(), S::expose_secret(key), commitments]);
    [commitments, &tag].concat()
}

fn a_token_signs_once_under_its_own_key<S: OfflineSigningScheme>() {
    let (key, mut rng) = key_and_rng::<S>();
    let other_key = S::generate(&mut rng).unwrap();
    let context = Context::new(b"online").unwrap();
    assert_eq!(S::presign(&key, &mut FailingRng).err(), Some(SignError::Randomness));
    assert_ne!(stored_token::<S>(&key, &mut StuckRng), stored_token::<S>(&key, &mut StuckRng));

    let token = S::presign(&key, &mut rng).unwrap();
    assert_eq!(format!("{token:?}"), format!("Token {{ key: {:?}, .. }}", S::verifying_key(&key)));
    let signature = S::sign_with_token(&key, token, MESSAGE, context).unwrap();
    assert_eq!(S::verify(&S::verifying_key(&key), MESSAGE, &signature, context), Ok(()));

    let mut stored = stored_token::<S>(&key, &mut rng);
    assert_eq!(stored, tagged::<S>(&key, &stored[..S::TOKEN_BYTES - 32]));
    let load = |key, mut bytes: Vec<u8>| S::load_token(key, &mut bytes);
    assert_eq!(load(&other_key, stored.clone()).err(), Some(DecodeError::ForeignToken));
    assert!(matches!(load(&key, stored[1..].to_vec()), Err(DecodeError::Length { .. })));
    for index in (0..stored.len()).step_by(7) {
        let mut damaged = stored.clone();
        damaged[index] ^= 1;
        assert_eq!(load(&key, damaged).err(), Some(DecodeError::ForeignToken));
    }
    let copy = || load(&key, stored.clone()).unwrap();
    assert_eq!(
        S::sign_with_token(&other_key, copy(), MESSAGE, context).err(),
        Some(SignError::ForeignToken)
    );
    assert_eq!(
        S::store_token(&other_key, copy(), &mut stored.clone()),
        Err(SignError::ForeignToken)
    );

    let mut signer =
        S::begin_sign_with_token(&key, S::load_token(&key, &mut stored).unwrap(), Context::EMPTY)
            .unwrap();
    MESSAGE.chunks(77).for_each(|piece| signer.update(piece));
    assert_eq!(verdict::<S>(&key, MESSAGE, signer.finish().unwrap()), Ok(()));
    assert!(stored.iter().all(|&byte| byte == 0));
    assert_eq!(S::load_token(&key, &mut stored).err(), Some(DecodeError::ForeignToken));
}
for_each!(a_token_signs_once_under_its_own_key in all);

/// The online phase takes its commitment from the token as it stands. Were it to commit again from
/// the token's seed, another seed would give another challenge.
#[test]
fn the_online_phase_computes_no_commitment() {
    let (key, mut rng) = key_and_rng::<Level1>();
    let stored = stored_token::<Level1>(&key, &mut rng);
    let [first, second] = [0, 1].map(|flip| {
        let mut commitment = stored[..stored.len() - 32].to_vec();
        commitment[82 + 3 * 41] ^= flip;
        let token = Level1::load_token(&key, &mut tagged::<Level1>(&key, &commitment)).unwrap();
        let signature = Level1::sign_with_token(&key, token, MESSAGE, Context::EMPTY).unwrap();
        assert_eq!(verdict::<Level1>(&key, MESSAGE, signature), Ok(()));
        signature.as_ref().to_vec()
    });
    assert!(first[..182] != second[..182] && first[182..198] == second[182..198]);
}

#[test]
fn a_token_is_bound_to_its_form_of_a_scheme() {
    let (key, mut rng) = key_and_rng::<Level1>();
    let mut stored = stored_token::<Level1>(&key, &mut rng);
    assert_eq!(
        Compressed::<Level1>::load_token(&key, &mut stored).err(),
        Some(DecodeError::ForeignToken)
    );
    assert!(Level1::load_token(&key, &mut stored).is_ok());
}
