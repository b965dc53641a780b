//! sqisign-rs as a [`Contender`], through the API that its README offers.

use std::marker::PhantomData;

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::SeedableRng;
use sqisign_rs::precomp::p324_3::IBZ_NLIMBS;
use sqisign_rs::{
    CompactPublicKey, CompactSignature, CompactSigningKey, PublicKey, Signature, SigningKey,
};
use sqisign_verify::P324_3;
use sqisign_verify::rng::ShakeRng;

use crate::contender::{Purpose, stream_seed};
use crate::{Contender, Exchange, SharedLevel, Signed};

/// sqisign-rs at the level `L`.
pub struct Peer<L>(PhantomData<L>);

impl<L: SharedLevel> Contender for Peer<L> {
    type Key = SigningKey<L::Theirs>;

    fn generate(seed: u64) -> Self::Key {
        sqisign_rs::generate(&mut ChaCha12Rng::from_seed(stream_seed(Purpose::Key, seed))).1
    }

    fn public_key(key: &Self::Key) -> Vec<u8> {
        key.public_key().to_bytes().to_vec()
    }

    fn sign(key: &Self::Key, message: &[u8], seed: u64) -> Vec<u8> {
        let rng = &mut ChaCha12Rng::from_seed(stream_seed(Purpose::Signature, seed));
        key.sign(message, rng).expect("sqisign-rs signs").to_bytes().to_vec()
    }

    fn accepts(Signed { key, message, signature }: &Signed) -> bool {
        PublicKey::<L::Theirs>::from_bytes(key)
            .and_then(|key| key.verify(message, &Signature::from_bytes(signature)?))
            .is_ok()
    }
}

impl<L: SharedLevel> Exchange for Peer<L> {
    fn import(secret: &[u8]) -> Self::Key {
        SigningKey::from_bytes(secret).expect("sqisign-rs loads the secret key")
    }

    fn export(key: &Self::Key) -> Vec<u8> {
        key.to_bytes().to_vec()
    }
}

/// The `compact` format of sqisign-rs: its own SQIsignHD, on a prime of 326 bits.
pub struct CompactPeer;

impl Contender for CompactPeer {
    type Key = CompactSigningKey<P324_3, IBZ_NLIMBS>;

    fn generate(seed: u64) -> Self::Key {
        let rng = &mut ShakeRng::new(&stream_seed(Purpose::Key, seed), b"");
        sqisign_rs::generate_compact(sqisign_rs::sqisign::level1(), rng)
            .expect("sqisign-rs makes a key")
            .1
    }

    fn public_key(key: &Self::Key) -> Vec<u8> {
        key.public_key().expect("sqisign-rs encodes its key").as_bytes().to_vec()
    }

    fn sign(key: &Self::Key, message: &[u8], seed: u64) -> Vec<u8> {
        let rng = &mut ShakeRng::new(&stream_seed(Purpose::Signature, seed), b"");
        key.sign(message, rng).expect("sqisign-rs signs").as_bytes().to_vec()
    }

    fn accepts(Signed { key, message, signature }: &Signed) -> bool {
        CompactPublicKey::<P324_3>::from_bytes(key)
            .and_then(|key| key.verify_compact(message, &CompactSignature::from_bytes(signature)?))
            .is_ok()
    }
}
