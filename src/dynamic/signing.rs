//! Secret keys, signers and tokens with their type erased.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use isosign_traits::{Hedge, then_wipe_stack};
use zeroize::{Zeroizing, zeroize_stack};

use super::erased;
use super::scheme::Scheme;
use super::signature::Signature;
use crate::{
    Context, DecodeError, Entropy, MessageSigner, Observer, Prehash, SchemeInfo, SignError,
};

/// A secret key of any scheme. It is wiped on drop, and `Debug` shows no secret.
pub struct SigningKey {
    scheme: Scheme,
    inner: Box<dyn erased::SecretKey>,
}

/// A signature that awaits its message, which it takes as a [`MessageSigner`]. Its secrets are wiped
/// on drop.
#[must_use = "only `finish` gives a signature"]
pub struct Signer<'a> {
    scheme: &'a Scheme,
    inner: Box<dyn erased::Signer + 'a>,
}

/// The commitment of one signature, under one key and in one scheme.
///
/// **A token is as secret as the key, and two signatures from one token give the key away.** It
/// cannot be cloned, and is wiped on drop. The warnings of
/// [`OfflineSigningScheme`](crate::OfflineSigningScheme) hold here too.
///
/// ```
/// # #[cfg(all(feature = "sqisign-hd", feature = "getrandom"))] {
/// use isosign::dynamic::Scheme;
/// use isosign::{Context, SysRng};
///
/// let scheme = Scheme::from_name("pi-sign-hd254-compressed").ok_or("no such scheme")?;
/// let key = scheme.generate(&mut SysRng)?;
/// let mut token = key.presign(&mut SysRng)?;
/// let list = key.publish(&mut token, 0)?;
/// let mut stored = key.store_token(token)?;
///
/// let token = key.load_token(&mut stored)?;
/// let signature = key.sign_with_token(token, b"a document", Context::EMPTY)?;
/// scheme.verify_with_list(&key.verifying_key(), b"a document", signature.as_ref(), &list, Context::EMPTY)?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Token(Zeroizing<Vec<u8>>);

/// A scheme wipes the stack that it uses itself. This wipes the frames above those, through which a
/// key, a signer or a token passes on its way to or from the heap.
fn wiped<T>(work: impl FnOnce() -> T) -> T {
    then_wipe_stack(zeroize_stack::<{ 64 << 10 }>, work)
}

impl Scheme {
    /// Whether [`SigningKey::begin_sign`] commits only after the message, and so is hedged like
    /// [`SigningKey::sign`].
    pub fn streaming_is_hedged(&self) -> bool {
        self.operations.signing().streaming_is_hedged()
    }

    /// The length of a stored token.
    pub fn token_bytes(&self) -> usize {
        self.operations.signing().token_bytes()
    }

    /// Makes a key. In the largest sets of CSI-FiSh, that takes hours.
    ///
    /// # Errors
    /// As [`SigningScheme::generate`](crate::SigningScheme::generate).
    pub fn generate(&self, rng: &mut dyn Entropy) -> Result<SigningKey, SignError> {
        self.generate_observed(rng, &mut |_| ControlFlow::Continue(()))
    }

    /// Makes a key, and reports to `observer` if that is long work in this scheme.
    ///
    /// # Errors
    /// As [`Self::generate`], or [`SignError::Stopped`].
    pub fn generate_observed(
        &self,
        rng: &mut dyn Entropy,
        observer: Observer<'_>,
    ) -> Result<SigningKey, SignError> {
        let inner = wiped(|| self.operations.signing().generate(rng, observer))?;
        Ok(SigningKey { scheme: *self, inner })
    }

    /// Decodes a secret key, and checks it against the public key in it.
    ///
    /// # Errors
    /// If it is malformed or damaged.
    pub fn decode_signing_key(&self, bytes: &[u8]) -> Result<SigningKey, DecodeError> {
        let inner = wiped(|| self.operations.signing().decode(bytes))?;
        Ok(SigningKey { scheme: *self, inner })
    }
}

impl SigningKey {
    /// The scheme that it signs in.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The name, sizes and security status of that scheme.
    pub fn info(&self) -> SchemeInfo {
        self.scheme.info
    }

    /// The encoding. Copies of it are the caller's to wipe.
    pub fn expose_secret(&self) -> &[u8] {
        self.inner.secret()
    }

    /// The encoding of the public key.
    pub fn verifying_key(&self) -> Vec<u8> {
        self.inner.public()
    }

    /// Signs, hedged as [`SigningScheme::sign`](crate::SigningScheme::sign) is.
    ///
    /// # Errors
    /// If the generator fails, or with negligible probability [`SignError::GaveUp`].
    pub fn sign(
        &self,
        message: &[u8],
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signature, SignError> {
        self.inner.sign(message, context, rng).map(|inner| Signature { scheme: self.scheme, inner })
    }

    /// Signs, hedged as [`Self::sign`] is, and reports to `observer` if that is long work in this
    /// scheme.
    ///
    /// # Errors
    /// As [`Self::sign`], or [`SignError::Stopped`].
    pub fn sign_observed(
        &self,
        message: &[u8],
        context: Context<'_>,
        rng: &mut dyn Entropy,
        observer: Observer<'_>,
    ) -> Result<Signature, SignError> {
        if !self.scheme.marks.reports_progress {
            return self.sign(message, context, rng);
        }
        // Only a streaming signer takes an observer. The label parts a message from the equal hash of another.
        let mut signer = self.begin_hedged_with(b"message", message, context, rng)?;
        signer.update(message);
        signer.finish_observed(observer)
    }

    /// Signs the hash of a message, hedged as [`Self::sign`] is. Only
    /// [`verify_prehashed`](super::PreparedKey::verify_prehashed) accepts the result.
    ///
    /// # Errors
    /// As [`Self::sign`].
    pub fn sign_prehashed(
        &self,
        prehash: &Prehash,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signature, SignError> {
        let inner = self.inner.sign_prehashed(prehash, context, rng)?;
        Ok(Signature { scheme: self.scheme, inner })
    }

    /// Starts to sign a message that comes in pieces, in constant memory.
    ///
    /// **This relies on the generator**, unless [`Scheme::streaming_is_hedged`]. If the generator
    /// repeats its output for two messages, their signatures give away the key. So does finishing one
    /// signer twice, from a forked process or a restored snapshot.
    ///
    /// # Errors
    /// As [`Self::sign`].
    pub fn begin_sign(
        &self,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signer<'_>, SignError> {
        let inner = wiped(|| self.inner.begin_sign(context, rng))?;
        Ok(Signer { scheme: &self.scheme, inner })
    }

    /// As [`Self::begin_sign`], for a message that can be read twice. `hash` comes from the first
    /// reading, by any collision-resistant function, and hedges the commitment. The result is an
    /// ordinary signature of the pieces that the signer is given.
    ///
    /// **Hash those pieces again, and drop the signer if the hashes differ.** With the hash of another
    /// message, this relies on the generator as much as [`Self::begin_sign`] does.
    ///
    /// # Errors
    /// As [`Self::sign`].
    pub fn begin_sign_hedged(
        &self,
        hash: &[u8],
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signer<'_>, SignError> {
        self.begin_hedged_with(b"", hash, context, rng)
    }

    fn begin_hedged_with(
        &self,
        label: &[u8],
        bytes: &[u8],
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Result<Signer<'_>, SignError> {
        // The scheme's signer adds the secret key to whatever its generator gives, so the label takes its place here.
        wiped(|| {
            let hedge = Hedge::new(self.scheme.info.name, label, context, Some(bytes), rng)?;
            self.begin_sign(context, &mut Hedged(hedge))
        })
    }

    /// The offline phase. **This relies on the generator**, as far as
    /// [`OfflineSigningScheme::presign`](crate::OfflineSigningScheme::presign) says.
    ///
    /// # Errors
    /// As [`Self::sign`].
    pub fn presign(&self, rng: &mut dyn Entropy) -> Result<Token, SignError> {
        let mut stored = Zeroizing::new(alloc::vec![0; self.scheme.token_bytes()]);
        wiped(|| self.inner.presign(rng, &mut stored)).map(|()| Token(stored))
    }

    /// Assigns a token its position in the public list, and returns the entry to publish there. The
    /// rest of the token stays secret. A scheme without a list does nothing, and gives no bytes.
    ///
    /// # Errors
    /// As [`Self::begin_sign_with_token`], in a scheme with a list.
    pub fn publish(&self, token: &mut Token, index: u32) -> Result<Vec<u8>, SignError> {
        wiped(|| self.inner.publish(&mut token.0, index))
    }

    /// The online phase. It needs no generator.
    ///
    /// # Errors
    /// As [`Self::begin_sign_with_token`], or with negligible probability [`SignError::GaveUp`].
    pub fn sign_with_token(
        &self,
        token: Token,
        message: &[u8],
        context: Context<'_>,
    ) -> Result<Signature, SignError> {
        let mut signer = self.begin_sign_with_token(token, context)?;
        signer.update(message);
        signer.finish()
    }

    /// Starts the online phase, for a message that comes in pieces.
    ///
    /// # Errors
    /// [`SignError::ForeignToken`] if the token was made under another key or in another scheme.
    pub fn begin_sign_with_token(
        &self,
        mut token: Token,
        context: Context<'_>,
    ) -> Result<Signer<'_>, SignError> {
        let inner = wiped(|| self.inner.begin_sign_with_token(&mut token.0, context))?;
        Ok(Signer { scheme: &self.scheme, inner })
    }

    /// Turns a token into [`Scheme::token_bytes`] secret bytes, authenticated under this key.
    ///
    /// # Errors
    /// As [`Self::begin_sign_with_token`].
    pub fn store_token(&self, mut token: Token) -> Result<Zeroizing<Vec<u8>>, SignError> {
        // A token is held in its stored form, so loading it only checks whose it is.
        self.load_token(&mut token.0).map(|token| token.0).or(Err(SignError::ForeignToken))
    }

    /// Takes a stored token back, and overwrites `stored` with zeros, which never load.
    ///
    /// **Erase every other copy, durably, before the signature leaves.**
    ///
    /// # Errors
    /// Unless [`Self::store_token`] wrote these bytes with this key. They are left as they are then.
    pub fn load_token(&self, stored: &mut [u8]) -> Result<Token, DecodeError> {
        let copy = Zeroizing::new(stored[..stored.len().min(self.scheme.token_bytes())].to_vec());
        wiped(|| self.inner.spend_token(stored)).map(|()| Token(copy))
    }
}

impl Clone for SigningKey {
    fn clone(&self) -> Self {
        Self { scheme: self.scheme, inner: wiped(|| self.inner.duplicate()) }
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("scheme", &self.info().name).finish_non_exhaustive()
    }
}

/// A generator whose output depends on a message's hash too.
struct Hedged(Hedge);

impl Entropy for Hedged {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.fill_with(|| u8::from_le_bytes(self.0.next_seed()));
        Ok(())
    }
}

impl MessageSigner for Signer<'_> {
    type Signature = Signature;

    fn update(&mut self, piece: &[u8]) {
        self.inner.update(piece);
    }

    fn finish(self) -> Result<Signature, SignError> {
        self.finish_observed(&mut |_| ControlFlow::Continue(()))
    }

    fn finish_observed(self, observer: Observer<'_>) -> Result<Signature, SignError> {
        let Self { scheme, inner } = self;
        wiped(|| inner.finish(observer)).map(|inner| Signature { scheme: *scheme, inner })
    }
}

impl fmt::Debug for Signer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("scheme", &self.scheme.info.name).finish_non_exhaustive()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").finish_non_exhaustive()
    }
}
