//! Public keys and signatures of CSI-FiSh.

use alloc::boxed::Box;
use core::any::Any;

use crate::csi_fish::{OwnedVerifyingKey, Signature};
use crate::dynamic::erased::{self, PublicKey, downcast};
use crate::{Context, Prehash, SignatureScheme, VerifyError};

/// Takes the encodings of the key and the signature.
pub type VerifyPrehashed = fn(&[u8], &Prehash, &[u8], Context<'_>) -> Result<(), VerifyError>;

pub fn verify_prehashed<S: SignatureScheme>(
    key: &[u8],
    prehash: &Prehash,
    signature: &[u8],
    context: Context<'_>,
) -> Result<(), VerifyError> {
    let key = S::decode_verifying_key(key).map_err(VerifyError::MalformedKey)?;
    let signature = S::decode_signature(signature).map_err(VerifyError::MalformedSignature)?;
    S::verify_prehashed(&key, prehash, &signature, context)
}

/// CSI-FiSh's prepared key borrows its bytes, so each verification hashes this key again.
#[derive(Clone)]
pub struct Key(pub OwnedVerifyingKey, pub VerifyPrehashed);

impl PublicKey for Key {
    fn bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    fn typed(&self) -> &dyn Any {
        &self.0
    }

    fn duplicate(&self) -> Box<dyn PublicKey> {
        Box::new(self.clone())
    }

    fn verify(
        &self,
        message: &[u8],
        signature: &dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.0.as_key().verify(message, downcast(signature.typed())?, context)
    }

    fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.1(self.bytes(), prehash, signature.bytes(), context)
    }

    fn begin_verify<'a>(
        &'a self,
        signature: &'a dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<Box<dyn erased::Verifier + 'a>, VerifyError> {
        Ok(Box::new(self.0.as_key().prepare().begin_verify(downcast(signature.typed())?, context)))
    }
}

#[inline(never)]
pub fn erase(signature: Signature) -> Box<dyn erased::Signature> {
    Box::new(signature)
}

impl erased::Signature for Signature {
    fn bytes(&self) -> &[u8] {
        self.as_ref()
    }

    fn typed(&self) -> &dyn Any {
        self
    }

    fn duplicate(&self) -> Box<dyn erased::Signature> {
        erase(self.clone())
    }
}
