//! The protocol of SQIsignHD and Π-signHD, whose verifier hashes the message before any isogeny.

use core::fmt;
use core::marker::PhantomData;

use isosign_traits::{Context, DecodeError, MessageVerifier, SignatureScheme, VerifyError};

use super::digest::{Digest, Hasher};
use super::keys::PreparedKey;
use super::params::{Degrees, Form};
use super::signature::{parse, signature_bytes};
use super::verify::verify;
use crate::scheme::{Encoded, Variant, Verification, VerifyingKey};

/// A scheme that needs only the [`Digest`] of a message.
pub trait VerifyDigest: SignatureScheme {
    /// Verifies.
    ///
    /// # Errors
    /// Unless the signature is valid for the message and context with this digest.
    fn verify_digest(
        key: &Self::PreparedKey<'_>,
        digest: &Digest,
        signature: &Self::Signature<'_>,
    ) -> Result<(), VerifyError>;
}

/// The protocol of the scheme `S`.
pub struct Hd<S>(PhantomData<S>);

impl<S: Form> Hd<S> {
    pub(super) fn verify_digest(
        key: &PreparedKey<S::Set>,
        digest: &Digest,
        signature: Encoded<'_>,
    ) -> Result<(), VerifyError> {
        let fields =
            parse::<S::Set>(signature.bytes, S::LISTED).map_err(VerifyError::MalformedSignature)?;
        verify(key, S::MODE, &fields, signature.entry, digest)
    }
}

impl<S: Form> Verification for Hd<S> {
    type Prime = <S::Set as Degrees>::Prime;
    type KeyOwner = S::Set;
    type PreparedKey = PreparedKey<S::Set>;
    type Verifier<'a> = Verifier<'a, S>;

    const KEY_BYTES: usize = S::Set::CURVE_BYTES;
    /// The public key, and four integers modulo p.
    const SECRET_KEY_BYTES: usize = 3 * S::Set::CURVE_BYTES;
    const SIGNATURE_BYTES: usize = signature_bytes::<S::Set>(S::LISTED);
    const ENTRY_BYTES: usize = if S::LISTED { S::Set::CURVE_BYTES } else { 0 };

    fn check_signature(bytes: &[u8]) -> Result<(), DecodeError> {
        parse::<S::Set>(bytes, S::LISTED).map(drop)
    }

    fn prepare(key: &VerifyingKey<S::Set>) -> Result<Self::PreparedKey, VerifyError> {
        super::keys::prepare(key)
    }

    fn begin<'a>(
        key: &'a Self::PreparedKey,
        signature: Encoded<'a>,
        context: Context<'_>,
    ) -> Result<Self::Verifier<'a>, VerifyError> {
        Ok(Verifier {
            key,
            signature,
            hasher: Hasher::new(&key.key, context),
            verify_digest: Self::verify_digest,
        })
    }

    fn verify(
        key: &Self::PreparedKey,
        message: &[u8],
        signature: Encoded<'_>,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        Self::verify_digest(key, &Digest::new(&key.key, context, message), signature)
    }
}

/// A verification that awaits its message. All the isogenies come at the end.
#[derive(Clone)]
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier<'a, S: Variant> {
    key: &'a PreparedKey<S::KeyOwner>,
    signature: Encoded<'a>,
    hasher: Hasher,
    /// A pointer keeps the arithmetic out of `finish`, which is compiled in the user's crate.
    verify_digest: DigestCheck<S::KeyOwner>,
}

type DigestCheck<H> = fn(&PreparedKey<H>, &Digest, Encoded<'_>) -> Result<(), VerifyError>;

impl<S: Variant> MessageVerifier for Verifier<'_, S> {
    fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    fn finish(self) -> Result<(), VerifyError> {
        (self.verify_digest)(self.key, &self.hasher.finish(), self.signature)
    }
}

impl<S: Variant> fmt::Debug for Verifier<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
