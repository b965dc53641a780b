//! Secret keys with their type erased.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::{List, Scheme};
use crate::{Context, DecodeError, Entropy, SchemeInfo, SignError, SigningScheme};

/// A secret key of any scheme. It is wiped on drop, and `Debug` shows no secret.
pub struct SigningKey(Box<dyn Erased>);

/// What a [`SigningKey`] makes. `as_ref` gives its encoding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    bytes: Vec<u8>,
    list: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Keys {
    generate: fn(&mut dyn Entropy) -> Result<SigningKey, SignError>,
    decode: fn(&[u8]) -> Result<SigningKey, DecodeError>,
}

impl Keys {
    pub(super) const fn of<S: SigningScheme, L: List<S>>() -> Self {
        Self {
            generate: |rng| S::generate(rng).map(erased::<S, L>),
            decode: |bytes| S::decode_signing_key(bytes).map(erased::<S, L>),
        }
    }
}

impl Scheme {
    /// Makes a key. In the largest sets of CSI-FiSh, that takes hours.
    ///
    /// # Errors
    /// As [`SigningScheme::generate`].
    pub fn generate(&self, rng: &mut dyn Entropy) -> Result<SigningKey, SignError> {
        (self.keys.generate)(rng)
    }

    /// Decodes a secret key, and checks it against the public key in it.
    ///
    /// # Errors
    /// If it is malformed or damaged.
    pub fn decode_signing_key(&self, bytes: &[u8]) -> Result<SigningKey, DecodeError> {
        (self.keys.decode)(bytes)
    }
}

impl SigningKey {
    /// The scheme that it signs in.
    pub fn info(&self) -> SchemeInfo {
        self.0.info()
    }

    /// The encoding. Copies of it are the caller's to wipe.
    pub fn expose_secret(&self) -> &[u8] {
        self.0.secret()
    }

    /// The encoding of the public key.
    pub fn verifying_key(&self) -> Vec<u8> {
        self.0.public()
    }

    /// Signs, hedged as [`SigningScheme::sign`] is.
    ///
    /// # Errors
    /// As that.
    pub fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Result<Signature, SignError> {
        self.0.sign(message, context, rng)
    }
}

impl Clone for SigningKey {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("scheme", &self.info().name).finish_non_exhaustive()
    }
}

impl Signature {
    /// The list that [`Scheme::verify_with_list`] needs: one entry in compressed Π-signHD, and else
    /// nothing.
    pub fn list(&self) -> &[u8] {
        &self.list
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

trait Erased: Send + Sync {
    fn info(&self) -> SchemeInfo;
    fn secret(&self) -> &[u8];
    fn public(&self) -> Vec<u8>;
    fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Result<Signature, SignError>;
    fn duplicate(&self) -> SigningKey;
}

struct Typed<S: SigningScheme, L>(S::SigningKey, PhantomData<fn() -> L>);

fn erased<S: SigningScheme, L: List<S>>(key: S::SigningKey) -> SigningKey {
    SigningKey(Box::new(Typed::<S, L>(key, PhantomData)))
}

impl<S: SigningScheme, L: List<S>> Erased for Typed<S, L> {
    fn info(&self) -> SchemeInfo {
        S::INFO
    }

    fn secret(&self) -> &[u8] {
        S::expose_secret(&self.0)
    }

    fn public(&self) -> Vec<u8> {
        S::verifying_key(&self.0).as_ref().into()
    }

    fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Result<Signature, SignError> {
        let signature = S::sign(&self.0, message, context, rng)?;
        Ok(Signature { bytes: signature.as_ref().into(), list: L::entry(&signature).into() })
    }

    fn duplicate(&self) -> SigningKey {
        erased::<S, L>(self.0.clone())
    }
}
