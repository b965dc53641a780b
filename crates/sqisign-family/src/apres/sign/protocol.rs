//! The Fiat–Shamir transform, on a message that may come in pieces.

use core::fmt;

use isosign_traits::{Context, Observer, SignError};

use super::response::respond;
use super::token::{SigningForm, Token};
use super::{Halt, SigningKey, report, unobserved};
use crate::apres::challenge::Challenge;
use crate::apres::params::Params;
use crate::apres::{Signature, VerifyingKey};
use crate::encoding::Reader;
use crate::signing::Failure;

/// A signature that awaits its message. Its commitment is secret, and is wiped on drop.
pub struct Signer<'a, S: SigningForm> {
    key: &'a SigningKey<S::Set>,
    token: Token<S>,
    pub(super) challenge: Challenge<S::Set>,
}

impl<'a, S: SigningForm> Signer<'a, S> {
    pub(super) fn with_token(
        key: &'a SigningKey<S::Set>,
        token: Token<S>,
        context: Context<'_>,
    ) -> Result<Self, SignError> {
        token.check_key(key)?;
        let curve = Reader::new(token.commitment()).curve().map_err(Failure::from)?;
        Ok(Self { key, challenge: Challenge::new(&key.public.bytes, &curve, context), token })
    }

    pub(super) fn respond(&self) -> Result<Signature<S>, SignError>
    where
        VerifyingKey<S::Keys>: From<VerifyingKey<S::Set>>,
    {
        Ok(self.respond_observed(&mut unobserved)?)
    }

    /// To be called once. It borrows, since a move would leave an unwiped copy behind.
    pub(super) fn respond_observed(&self, observer: Observer<'_>) -> Result<Signature<S>, Halt>
    where
        VerifyingKey<S::Keys>: From<VerifyingKey<S::Set>>,
    {
        let Self { key, token, challenge } = self;
        let response = respond(key, token.commitment(), &challenge.kernel()?, observer)?;
        let signature = Signature::<S>::encode(&key.start.station.rooted, &response)?;

        // The message has gone by, so the verifier gets our hash once it has found our commitment.
        let mut verifier = signature.begin_verify(&key.public.into(), Context::EMPTY)?;
        if verifier.challenge.commitment != challenge.commitment {
            return Err(Failure("verifying the signature").into());
        }
        verifier.challenge = challenge.clone();
        verifier.verdict()?;
        report(S::Set::BLOCKS, S::Set::BLOCKS, observer).map(|()| signature)
    }
}

impl<S: SigningForm> fmt::Debug for Signer<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("key", self.key).finish_non_exhaustive()
    }
}
