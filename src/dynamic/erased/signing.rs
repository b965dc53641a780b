//! Secret keys, signers and tokens.

use alloc::boxed::Box;
use alloc::vec::Vec;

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
    /// Tokens cross this trait in their stored form, so that no scheme needs a type for them. `out`
    /// must have the length of one.
    fn presign(&self, rng: &mut dyn Entropy, out: &mut [u8]) -> Result<(), SignError>;
    /// Overwrites the bytes with zeros if they are a token of this key.
    fn spend_token(&self, stored: &mut [u8]) -> Result<(), DecodeError>;
    fn begin_sign_with_token(&self, stored: &mut [u8], context: Context<'_>) -> Signing<'_>;

    /// Gives the token's entry, which is empty in a scheme without a public list.
    fn publish(&self, _stored: &mut [u8], _index: u32) -> Result<Vec<u8>, SignError> {
        Ok(Vec::new())
    }
}

pub trait Signer: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>, observer: Observer<'_>) -> Signed;
}

/// A scheme's own signer, with the function that erases the type of its signature.
///
/// Moving the signer out of a `Box` would free its secrets unwiped. So it is the one element of a
/// vector, which lets safe code overwrite the place that it has left.
struct Pending<T: MessageSigner>(Vec<T>, fn(T::Signature) -> Box<dyn Signature>);

#[inline(never)]
pub fn signer<'a, T: MessageSigner + Send + Sync + 'a>(
    signer: T,
    erase: fn(T::Signature) -> Box<dyn Signature>,
) -> Box<dyn Signer + 'a> {
    Box::new(Pending(alloc::vec![signer], erase))
}

impl<T: MessageSigner + Send + Sync> Signer for Pending<T> {
    fn update(&mut self, piece: &[u8]) {
        self.0[0].update(piece);
    }

    fn finish(mut self: Box<Self>, observer: Observer<'_>) -> Signed {
        let signer = self.0.pop().expect("the signer is there until this consumes it");
        self.0.spare_capacity_mut().zeroize();
        signer.finish_observed(observer).map(self.1)
    }
}
