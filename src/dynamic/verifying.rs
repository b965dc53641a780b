//! Public keys with their type erased.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::erased;
use super::scheme::Scheme;
use super::signature::Signature;
use crate::{Context, MessageVerifier, Prehash, VerifyError};

/// A public key of any scheme, with the work done that all its signatures share. `as_ref` gives its
/// encoding.
///
/// It verifies in its own scheme alone. A signature of any other, even one that shares its keys, is
/// refused with [`VerifyError::Mismatch`].
///
/// ```
/// # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
/// use isosign::dynamic::Scheme;
/// use isosign::{Context, MessageVerifier, SysRng};
///
/// let scheme = Scheme::from_name("sqisign-r3-1").ok_or("no such scheme")?;
/// let secret = scheme.generate(&mut SysRng)?;
/// let sent = secret.sign(b"release 1.0", Context::EMPTY, &mut SysRng)?;
///
/// let key = scheme.prepare(&secret.verifying_key())?;
/// let signature = scheme.decode_signature(sent.as_ref())?;
/// let mut verifier = key.begin_verify(&signature, Context::EMPTY)?;
/// verifier.update(b"release");
/// verifier.update(b" 1.0");
/// verifier.finish()?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PreparedKey {
    pub(super) scheme: Scheme,
    pub(super) inner: Box<dyn erased::PublicKey>,
}

/// A verification that awaits its message, which it takes as a [`MessageVerifier`].
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier<'a>(Box<dyn erased::Verifier + 'a>);

impl Scheme {
    /// Decodes a public key and prepares it, once for any number of signatures.
    ///
    /// # Errors
    /// [`VerifyError::MalformedKey`] unless it decodes, or another if no signature is valid under it.
    pub fn prepare(&self, key: &[u8]) -> Result<PreparedKey, VerifyError> {
        self.operations.prepare(key).map(|inner| PreparedKey { scheme: *self, inner })
    }
}

impl PreparedKey {
    /// The scheme that it verifies in.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Verifies.
    ///
    /// # Errors
    /// Unless the signature is valid.
    pub fn verify(
        &self,
        message: &[u8],
        signature: &Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.inner.verify(message, self.own(signature)?, context)
    }

    /// Verifies the signature of a message's hash.
    ///
    /// # Errors
    /// Unless the signature is valid for this hash by this function.
    pub fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.inner.verify_prehashed(prehash, self.own(signature)?, context)
    }

    /// A verdict for each message with its signature and context, in their order. Under the feature
    /// `parallel`, they are verified on all the threads of the current rayon pool.
    pub fn verify_many(
        &self,
        batch: &[(&[u8], &Signature, Context<'_>)],
    ) -> Vec<Result<(), VerifyError>> {
        crate::many::verdicts(batch.len(), &|index| {
            let (message, signature, context) = batch[index];
            self.verify(message, signature, context)
        })
    }

    /// Starts to verify a message that comes in pieces, in constant memory.
    ///
    /// # Errors
    /// If the signature is valid for no message. Success is no verdict: only
    /// [`MessageVerifier::finish`] gives one.
    pub fn begin_verify<'a>(
        &'a self,
        signature: &'a Signature,
        context: Context<'_>,
    ) -> Result<Verifier<'a>, VerifyError> {
        self.inner.begin_verify(self.own(signature)?, context).map(Verifier)
    }

    fn own<'a>(&self, signature: &'a Signature) -> Result<&'a dyn erased::Signature, VerifyError> {
        (signature.scheme == self.scheme).then_some(&*signature.inner).ok_or(VerifyError::Mismatch)
    }
}

impl AsRef<[u8]> for PreparedKey {
    fn as_ref(&self) -> &[u8] {
        self.inner.bytes()
    }
}

impl Clone for PreparedKey {
    fn clone(&self) -> Self {
        Self { scheme: self.scheme, inner: self.inner.duplicate() }
    }
}

impl fmt::Debug for PreparedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedKey")
            .field("scheme", &self.scheme.info.name)
            .finish_non_exhaustive()
    }
}

impl MessageVerifier for Verifier<'_> {
    fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    fn finish(self) -> Result<(), VerifyError> {
        self.0.finish()
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
