//! One interface to both libraries, with bytes wherever a value passes between them.

use std::marker::PhantomData;

use isosign::{Context, OfflineSigningScheme, SigningScheme};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// An implementation of one parameter set. Its randomness comes from a seed, so that runs repeat.
/// It panics where an honest call fails.
pub trait Contender {
    /// A secret key, ready to sign.
    type Key;

    /// Makes a key.
    fn generate(seed: u64) -> Self::Key;

    /// Encodes the public key.
    fn public_key(key: &Self::Key) -> Vec<u8>;

    /// Signs, and encodes the signature.
    fn sign(key: &Self::Key, message: &[u8], seed: u64) -> Vec<u8>;

    /// Decodes the key and the signature, and verifies.
    fn accepts(signed: &Signed) -> bool;
}

/// A contender whose secret keys the other library can read.
pub trait Exchange: Contender {
    /// Decodes a secret key.
    fn import(secret: &[u8]) -> Self::Key;

    /// Encodes a secret key.
    fn export(key: &Self::Key) -> Vec<u8>;
}

/// All that a verifier receives.
#[derive(Clone, Debug)]
pub struct Signed {
    /// The encoded public key.
    pub key: Vec<u8>,
    /// The message.
    pub message: Vec<u8>,
    /// The encoded signature.
    pub signature: Vec<u8>,
}

impl Signed {
    /// The [`message`] of this seed, signed with `key`.
    pub fn with_key<C: Contender>(key: &C::Key, seed: u64) -> Self {
        let message = message(seed).to_vec();
        Self { key: C::public_key(key), signature: C::sign(key, &message, seed), message }
    }

    /// The [`message`] of this seed, signed with the key of this seed.
    pub fn by<C: Contender>(seed: u64) -> Self {
        Self::with_key::<C>(&C::generate(seed), seed)
    }
}

/// A message of a digest's size, different for each seed.
pub fn message(seed: u64) -> [u8; 32] {
    stream(Purpose::Message, seed).random()
}

/// What random bytes are drawn for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A key.
    Key,
    /// A signature or a token.
    Signature,
    /// A message.
    Message,
}

/// A generator for each purpose, or a signature's commitment could repeat its key.
pub(crate) fn stream_seed(purpose: Purpose, seed: u64) -> [u8; 32] {
    let mut bytes = [purpose as u8; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    bytes
}

/// The generator of this seed for this purpose.
pub fn stream(purpose: Purpose, seed: u64) -> StdRng {
    StdRng::from_seed(stream_seed(purpose, seed))
}

/// A scheme of isosign, on the active back end.
pub struct Ours<S>(PhantomData<S>);

impl<S: OfflineSigningScheme> Ours<S> {
    /// Makes a token.
    pub fn presign(key: &S::SigningKey, seed: u64) -> S::Token {
        S::presign(key, &mut stream(Purpose::Signature, seed)).expect("isosign makes a token")
    }
}

impl<S: SigningScheme> Contender for Ours<S> {
    type Key = S::SigningKey;

    fn generate(seed: u64) -> Self::Key {
        S::generate(&mut stream(Purpose::Key, seed)).expect("isosign makes a key")
    }

    fn public_key(key: &Self::Key) -> Vec<u8> {
        S::verifying_key(key).as_ref().to_vec()
    }

    fn sign(key: &Self::Key, message: &[u8], seed: u64) -> Vec<u8> {
        let rng = &mut stream(Purpose::Signature, seed);
        S::sign(key, message, Context::EMPTY, rng).expect("isosign signs").as_ref().to_vec()
    }

    fn accepts(Signed { key, message, signature }: &Signed) -> bool {
        S::verify_bytes(key, message, signature, Context::EMPTY).is_ok()
    }
}

impl<S: SigningScheme> Exchange for Ours<S> {
    fn import(secret: &[u8]) -> Self::Key {
        S::decode_signing_key(secret).expect("isosign loads the secret key")
    }

    fn export(key: &Self::Key) -> Vec<u8> {
        S::expose_secret(key).to_vec()
    }
}
