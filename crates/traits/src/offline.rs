//! Signing in two phases.

use core::fmt::Debug;

use crate::{Context, DecodeError, Entropy, MessageSigner, SignError, SigningScheme};

/// A scheme whose commitment can be made before the message is known, as a token.
///
/// **A token is as secret as the key, and two signatures from one token give the key away.** So a
/// token cannot be cloned, every use takes it by value, and it is wiped on drop. A forked process
/// or a restored snapshot defeats that. The signatures are ordinary ones.
pub trait OfflineSigningScheme: SigningScheme {
    /// A commitment for one signature, under one key and in this scheme.
    type Token: Debug + Send;

    /// The length of a stored token.
    const TOKEN_BYTES: usize;

    /// The offline phase. **This relies on the generator**, as [`SigningScheme::begin_sign`] does.
    ///
    /// A counter that the whole process shares goes into each token, so that a stuck generator
    /// repeats none within 2³² calls, and a seeded one does not reproduce them. **That does not
    /// cover a fork, a restart or a restored snapshot**, each of which repeats the counter. On a
    /// target without atomic addition, such as the Cortex-M0, it also does not cover two calls that
    /// overlap, from an interrupt or a second core.
    ///
    /// # Errors
    /// If the generator fails, or with negligible probability [`SignError::GaveUp`].
    fn presign(key: &Self::SigningKey, rng: &mut dyn Entropy) -> Result<Self::Token, SignError>;

    /// Starts the online phase, for a message that comes in pieces. It needs no generator.
    ///
    /// # Errors
    /// If the token was made under another key.
    fn begin_sign_with_token<'a>(
        key: &'a Self::SigningKey,
        token: Self::Token,
        context: Context<'_>,
    ) -> Result<Self::Signer<'a>, SignError>;

    /// The online phase.
    ///
    /// # Errors
    /// If the token was made under another key, or as [`MessageSigner::finish`].
    fn sign_with_token(
        key: &Self::SigningKey,
        token: Self::Token,
        message: &[u8],
        context: Context<'_>,
    ) -> Result<Self::Signature<'static>, SignError> {
        let mut signer = Self::begin_sign_with_token(key, token, context)?;
        signer.update(message);
        signer.finish()
    }

    /// Turns a token into [`Self::TOKEN_BYTES`] secret bytes. They are authenticated under the
    /// secret key, since whoever plants a token learns the key from one signature.
    ///
    /// # Errors
    /// If the token was made under another key.
    ///
    /// # Panics
    /// If `out` has another length.
    fn store_token(
        key: &Self::SigningKey,
        token: Self::Token,
        out: &mut [u8],
    ) -> Result<(), SignError>;

    /// Takes a stored token back, and overwrites `stored` with zeros, which never load.
    ///
    /// **Erase every other copy, durably, before the signature leaves.** Nothing can tell that a
    /// backup of these bytes was already used.
    ///
    /// # Errors
    /// Unless [`Self::store_token`] wrote these bytes with this key. They are left as they are then.
    fn load_token(key: &Self::SigningKey, stored: &mut [u8]) -> Result<Self::Token, DecodeError>;
}
