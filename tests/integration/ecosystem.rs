//! serde and RustCrypto's `signature`, on one scheme of each kind of types.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use isosign::csi_fish::Simple;
use isosign::hd::{Hd254, PiSign};
use isosign::round3::{Compressed, Level1};
use isosign::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use isosign::west::Heuristic;
use isosign::{Context, SigningScheme, SysRng, apres, west};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::subject::subjects;

/// JSON holds the hex of `bytes`, and postcard their length and them.
fn through_serde<T: Serialize + DeserializeOwned + Eq + Debug>(bytes: &[u8]) -> T {
    let json = format!("\"{}\"", hex::encode(bytes));
    let value: T = serde_json::from_str(&json).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), json);

    let binary = postcard::to_allocvec(bytes).unwrap();
    assert_eq!(postcard::to_allocvec(&value).unwrap(), binary);
    assert_eq!(postcard::from_bytes::<T>(&binary).unwrap(), value);

    for wrong in [bytes[1..].to_vec(), [bytes, &[0]].concat(), vec![0xff; bytes.len()]] {
        assert!(serde_json::from_str::<T>(&format!("\"{}\"", hex::encode(&wrong))).is_err());
        assert!(postcard::from_bytes::<T>(&postcard::to_allocvec(&wrong).unwrap()).is_err());
    }
    value
}

fn check<S: SigningScheme<SigningKey = K, Signature<'static> = T>, K, T>()
where
    K: Signer<T> + Keypair + Serialize + DeserializeOwned + Eq + Debug,
    K::VerifyingKey: Verifier<T> + Serialize + DeserializeOwned + Eq + Hash + Debug,
    T: SignatureEncoding + Serialize + DeserializeOwned + Eq + Hash + Debug,
{
    let frozen = subjects(|name| name == S::INFO.name)[0].frozen();
    let secret: K = through_serde(&frozen.secret_key);
    let public: K::VerifyingKey = through_serde(&frozen.honest.key);
    let signature: T = through_serde(&frozen.honest.signature);
    assert_eq!(signature.to_bytes().as_ref(), frozen.honest.signature);
    assert!(public.verify(&frozen.honest.message, &signature).is_ok());
    assert!(public.verify(b"other", &signature).is_err());

    let fresh = secret.sign(b"other");
    let bytes = fresh.to_bytes();
    assert_eq!(
        S::verify_bytes(&frozen.honest.key, b"other", bytes.as_ref(), Context::EMPTY),
        Ok(())
    );
    assert_eq!(HashSet::from([fresh, signature.clone(), signature]).len(), 2);
    assert_eq!(HashSet::from([public, secret.verifying_key()]).len(), 1);
    assert_ne!(secret, S::generate(&mut SysRng).unwrap());
}

#[test]
fn every_family_has_the_traits() {
    check::<Level1, _, _>();
    check::<Compressed<Level1>, _, _>();
    check::<Heuristic<west::P248>, _, _>();
    check::<PiSign<Hd254>, _, _>();
    check::<apres::Seeded<apres::P248>, _, _>();
    check::<Simple<4>, _, _>();
}
