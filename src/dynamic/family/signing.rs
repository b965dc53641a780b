//! The family's secret keys and tokens behind the erased traits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::typed::{List, Offered, Typed};
use super::verifying::erase;
use crate::dynamic::erased::{self, SecretKey, Signed, Signing};
use crate::{Context, DecodeError, Entropy, Observer, Prehash, SignError};

impl<S: Offered, L: List<S>> erased::SigningOperations for Typed<S, L> {
    fn streaming_is_hedged(&self) -> bool {
        S::STREAMING_IS_HEDGED
    }

    fn token_bytes(&self) -> usize {
        S::TOKEN_BYTES
    }

    fn generate(
        &self,
        rng: &mut dyn Entropy,
        observer: Observer<'_>,
    ) -> Result<Box<dyn SecretKey>, SignError> {
        S::generate_observed(rng, observer).map(Key::<S, L>::boxed)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Box<dyn SecretKey>, DecodeError> {
        S::decode_signing_key(bytes).map(Key::<S, L>::boxed)
    }
}

struct Key<S: Offered, L>(S::SigningKey, PhantomData<L>);

impl<S: Offered, L: List<S>> Key<S, L> {
    #[inline(never)]
    fn boxed(key: S::SigningKey) -> Box<dyn SecretKey> {
        Box::new(Self(key, PhantomData))
    }
}

impl<S: Offered, L: List<S>> SecretKey for Key<S, L> {
    fn secret(&self) -> &[u8] {
        S::expose_secret(&self.0)
    }

    fn public(&self) -> Vec<u8> {
        S::verifying_key(&self.0).as_ref().into()
    }

    fn duplicate(&self) -> Box<dyn SecretKey> {
        Self::boxed(self.0.clone())
    }

    fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Signed {
        S::sign(&self.0, message, context, rng).map(erase::<S, L>)
    }

    fn sign_prehashed(
        &self,
        prehash: &Prehash,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Signed {
        S::sign_prehashed(&self.0, prehash, context, rng).map(erase::<S, L>)
    }

    fn begin_sign(&self, context: Context<'_>, rng: &mut dyn Entropy) -> Signing<'_> {
        Ok(erased::signer(S::begin_sign(&self.0, context, rng)?, erase::<S, L>))
    }

    fn presign(&self, rng: &mut dyn Entropy, out: &mut [u8]) -> Result<(), SignError> {
        S::store_token(&self.0, S::presign(&self.0, rng)?, out)
    }

    fn spend_token(&self, stored: &mut [u8]) -> Result<(), DecodeError> {
        S::load_token(&self.0, stored).map(drop)
    }

    fn begin_sign_with_token(&self, stored: &mut [u8], context: Context<'_>) -> Signing<'_> {
        let token = S::load_token(&self.0, stored).map_err(|_| SignError::ForeignToken)?;
        Ok(erased::signer(S::begin_sign_with_token(&self.0, token, context)?, erase::<S, L>))
    }

    fn publish(&self, stored: &mut [u8], index: u32) -> Result<Vec<u8>, SignError> {
        L::publish(&self.0, stored, index)
    }
}
