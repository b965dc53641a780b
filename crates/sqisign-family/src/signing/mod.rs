//! The signer's side of the one interface under all SQIsign variants. A protocol implements
//! [`Signing`], and gets hedging, streaming, tokens and wiping from here.
//!
//! Every signature goes through a token, which is an encoded commitment. So one path serves
//! ordinary, streaming and offline signing. Nothing here branches on a secret. The signer of round 3
//! does not either, but the others do: only the field and curve arithmetic under them is constant-time.

mod failure;
mod forward;
mod ideals;
mod key;
mod signer;
mod streams;
mod token;

use core::ops::ControlFlow;

pub(crate) use failure::{Failure, with_retries};
pub(crate) use forward::signing_scheme;
pub(crate) use ideals::*;
use isosign_traits::{
    Context, DecodeError, Observer, OfflineSigningScheme, Progress, SignError, TokenSeal,
};
pub use key::SigningKey;
pub use signer::Signer;
pub(crate) use streams::{Domain, Seed, Seeds, Stream};
pub use token::Token;

use crate::encoding::Bytes;
use crate::scheme::{Variant, VerifyingKey};

/// A [`Variant`] that can sign with the enabled features. Only this crate implements it.
pub trait SigningVariant:
    Variant
    + OfflineSigningScheme<
        SigningKey = SigningKey<<Self as SigningVariant>::SecretKeyOwner>,
        Token = Token<Self>,
    >
{
    /// The scheme that names this one's secret keys. It names the public keys too, except in
    /// `apres-p248-uncompressed`.
    type SecretKeyOwner: SigningVariant<SecretKeyOwner = Self::SecretKeyOwner, KeyOwner = Self::SecretKeyOwner>;

    #[doc(hidden)]
    type Protocol: Signing<SecretKeyOwner = Self::SecretKeyOwner>;
    /// What a key keeps beside its bytes, because it is slow to compute from them.
    #[doc(hidden)]
    type Precomputed: Clone + Send + Sync;
    #[doc(hidden)]
    type SecretBytes: Bytes;
    #[doc(hidden)]
    type TokenBytes: Bytes;

    /// Overwrites as much stack as an operation on a secret key may have used.
    #[doc(hidden)]
    fn wipe_stack();
}

type Precomputed<S> = <<S as Signing>::SecretKeyOwner as SigningVariant>::Precomputed;

/// What is particular to a signer. Whatever it writes goes into zeroed bytes of the right length.
pub trait Signing {
    type SecretKeyOwner: SigningVariant;
    /// The hash of a message, and of what comes before it.
    type Transcript: Send + Sync;

    /// The length of a commitment. In a scheme with a public list, it starts with its entry.
    const COMMITMENT_BYTES: usize;
    /// The commitments in a token. Spares stand in for starting again, which a signer cannot do
    /// once the message has gone by. Only one is ever answered.
    const COMMITMENTS: usize = 1;
    /// Whether the transcript leaves out the commitment, which can then wait for the message.
    const COMMITS_LAST: bool = false;
    /// The most stack that an operation uses.
    const STACK_KIB: usize;
    /// What seals a stored token. It changes with the meaning of a commitment's bytes.
    const TOKEN_LABEL: &'static [u8] = TokenSeal::FIRST_LABEL;

    /// Makes a secret key, whose bytes start with the public key.
    fn generate(
        seed: &Seed,
        observer: Observer<'_>,
        out: &mut [u8],
    ) -> Result<Precomputed<Self>, SignError>;

    /// Checks the bytes of a secret key against the public key that they start with.
    fn import(
        public: &VerifyingKey<Self::SecretKeyOwner>,
        bytes: &[u8],
    ) -> Result<Precomputed<Self>, DecodeError>;

    /// Makes one commitment.
    fn commit(
        key: &SigningKey<Self::SecretKeyOwner>,
        seed: &Seed,
        out: &mut [u8],
    ) -> Result<(), SignError>;

    /// Rewrites a commitment that was stored under the first label, where that is not today's.
    fn upgrade(_commitment: &mut [u8]) -> Result<(), DecodeError> {
        Ok(())
    }

    /// Hashes what comes before the message.
    fn transcript(
        key: &SigningKey<Self::SecretKeyOwner>,
        commitments: &[u8],
        context: Context<'_>,
    ) -> Result<Self::Transcript, SignError>;

    fn absorb(transcript: &mut Self::Transcript, piece: &[u8]);

    /// Where the signer commits last, all that the challenge takes from the context and the message.
    fn digest(_: &Self::Transcript) -> Option<[u8; 64]> {
        None
    }

    /// Answers the challenge of the transcript, and writes the signature.
    fn respond(
        key: &SigningKey<Self::SecretKeyOwner>,
        commitments: &[u8],
        transcript: &mut Self::Transcript,
        observer: Observer<'_>,
        out: &mut [u8],
    ) -> Result<(), SignError>;
}

/// Runs `work`, then overwrites the stack where it left secrets.
#[inline]
pub fn wiped<S: SigningVariant, T>(work: impl FnOnce() -> T) -> T {
    isosign_traits::then_wipe_stack(S::wipe_stack, work)
}

/// The observer of an operation that nobody follows.
pub fn unobserved(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
