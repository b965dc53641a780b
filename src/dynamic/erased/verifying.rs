//! Public keys, signatures and the steps between their forms.

use alloc::boxed::Box;
use core::any::Any;

use crate::{Context, MessageVerifier, Prehash, VerifyError};

/// A prepared key.
pub trait PublicKey: Send + Sync {
    fn bytes(&self) -> &[u8];
    /// The scheme's own type of key.
    fn typed(&self) -> &dyn Any;
    fn duplicate(&self) -> Box<dyn PublicKey>;
    fn verify(
        &self,
        message: &[u8],
        signature: &dyn Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError>;
    fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &dyn Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError>;
    fn begin_verify<'a>(
        &'a self,
        signature: &'a dyn Signature,
        context: Context<'_>,
    ) -> Result<Box<dyn Verifier + 'a>, VerifyError>;
}

/// The defaults are those of a scheme without a public list.
pub trait Signature: Send + Sync {
    fn bytes(&self) -> &[u8];
    /// The scheme's own type of signature.
    fn typed(&self) -> &dyn Any;
    fn duplicate(&self) -> Box<dyn Signature>;

    fn list_index(&self) -> Option<u32> {
        None
    }

    fn entry(&self) -> Option<&[u8]> {
        None
    }

    fn attach_entry(&mut self, _entry: &[u8]) -> Result<(), VerifyError> {
        Err(VerifyError::ListEntry)
    }
}

/// Gives a key or signature its type back, unless it belongs to another scheme.
pub fn downcast<T: Any>(typed: &dyn Any) -> Result<&T, VerifyError> {
    typed.downcast_ref().ok_or(VerifyError::Mismatch)
}

pub trait Verifier: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>) -> Result<(), VerifyError>;
}

impl<V: MessageVerifier + Send + Sync> Verifier for V {
    fn update(&mut self, piece: &[u8]) {
        MessageVerifier::update(self, piece);
    }

    fn finish(self: Box<Self>) -> Result<(), VerifyError> {
        MessageVerifier::finish(*self)
    }
}

/// A conversion that awaits its message.
pub trait Converter: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>) -> Converted;
}

pub type Converted = Result<Box<dyn Signature>, VerifyError>;

type Begun = Result<Box<dyn Converter>, VerifyError>;

/// How a signature becomes one of a neighbouring form.
#[derive(Clone, Copy)]
pub enum Step {
    Direct(fn(&dyn PublicKey, &dyn Signature) -> Converted),
    WithMessage(fn(&dyn PublicKey, &dyn Signature, Context<'_>) -> Begun),
}

/// Turns the public key of the scheme that owns the secret keys into that of another form.
pub type Derivation = fn(&dyn PublicKey) -> Result<Box<dyn PublicKey>, VerifyError>;
