//! Secret keys, signers and tokens.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use zeroize::Zeroize;

use super::verifying::Signature;
use crate::{Context, DecodeError, Entropy, MessageSigner, Observer, Prehash, SignError};

pub type Signed = Result<Box<dyn Signature>, SignError>;
pub type Signing<'a> = Result<Box<dyn Signer + 'a>, SignError>;

/// What a scheme's signer does without a decoded key.
pub trait SigningOperations {
    fn streaming_is_hedged(&self) -> bool;
    fn token_bytes(&self) -> usize;
    fn generate(
        &self,
        rng: &mut dyn Entropy,
        observer: Observer<'_>,
    ) -> Result<Box<dyn SecretKey>, SignError>;
    fn decode(&self, bytes: &[u8]) -> Result<Box<dyn SecretKey>, DecodeError>;
}

pub trait SecretKey: Send + Sync {
    fn secret(&self) -> &[u8];
    fn public(&self) -> Vec<u8>;
    fn duplicate(&self) -> Box<dyn SecretKey>;
    fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Signed;
    fn sign_prehashed(
        &self,
        prehash: &Prehash,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Signed;
    fn begin_sign(&self, context: Context<'_>, rng: &mut dyn Entropy) -> Signing<'_>;
    fn presign(&self, rng: &mut dyn Entropy) -> Result<Box<dyn Token>, SignError>;
    fn begin_sign_with_token(&self, token: Box<dyn Token>, context: Context<'_>) -> Signing<'_>;
    /// `out` must have the length of a stored token.
    fn store_token(&self, token: Box<dyn Token>, out: &mut [u8]) -> Result<(), SignError>;
    fn load_token(&self, stored: &mut [u8]) -> Result<Box<dyn Token>, DecodeError>;
}

pub trait Signer: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>, observer: Observer<'_>) -> Signed;
}

pub trait Token: Any + Send + Sync {
    /// Gives nothing in a scheme without a public list.
    fn publish(&mut self, _index: u32) -> Option<&[u8]> {
        None
    }
}

/// Gives a token its type back, unless it belongs to another scheme.
pub fn downcast_token<T: Token>(token: Box<dyn Token>) -> Result<Box<T>, SignError> {
    (token as Box<dyn Any>).downcast().or(Err(SignError::ForeignToken))
}

/// One secret on the heap. Moving a value out of a `Box` would free its bytes unwiped, whereas a
/// vector lets safe code overwrite the place that the value has left.
pub struct Slot<T>(Vec<T>);

impl<T> Slot<T> {
    pub fn new(secret: T) -> Self {
        Self(alloc::vec![secret])
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }

    pub fn into_inner(mut self) -> T {
        let secret = self.0.pop().expect("a slot is full until it is consumed");
        self.0.spare_capacity_mut().zeroize();
        secret
    }
}

/// A scheme's own signer, with the function that erases the type of its signature.
struct Pending<T: MessageSigner>(Slot<T>, fn(T::Signature) -> Box<dyn Signature>);

pub fn signer<'a, T: MessageSigner + Send + Sync + 'a>(
    signer: T,
    erase: fn(T::Signature) -> Box<dyn Signature>,
) -> Box<dyn Signer + 'a> {
    Box::new(Pending(Slot::new(signer), erase))
}

impl<T: MessageSigner + Send + Sync> Signer for Pending<T> {
    fn update(&mut self, piece: &[u8]) {
        self.0.get_mut().update(piece);
    }

    fn finish(self: Box<Self>, observer: Observer<'_>) -> Signed {
        self.0.into_inner().finish_observed(observer).map(self.1)
    }
}
