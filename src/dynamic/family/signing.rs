//! The family's secret keys and tokens behind the erased traits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::typed::{List, Offered, Typed};
use super::verifying::erase;
use crate::dynamic::erased::{self, SecretKey, Signed, Signing, Slot, downcast_token};
use crate::family::Token;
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

    fn presign(&self, rng: &mut dyn Entropy) -> Result<Box<dyn erased::Token>, SignError> {
        S::presign(&self.0, rng).map(Held::<S, L>::boxed)
    }

    fn begin_sign_with_token(
        &self,
        token: Box<dyn erased::Token>,
        context: Context<'_>,
    ) -> Signing<'_> {
        let token = Held::<S, L>::take(token)?;
        Ok(erased::signer(S::begin_sign_with_token(&self.0, token, context)?, erase::<S, L>))
    }

    fn store_token(&self, token: Box<dyn erased::Token>, out: &mut [u8]) -> Result<(), SignError> {
        S::store_token(&self.0, Held::<S, L>::take(token)?, out)
    }

    fn load_token(&self, stored: &mut [u8]) -> Result<Box<dyn erased::Token>, DecodeError> {
        S::load_token(&self.0, stored).map(Held::<S, L>::boxed)
    }
}

struct Held<S: Offered, L>(Slot<Token<S>>, PhantomData<L>);

impl<S: Offered, L: List<S>> Held<S, L> {
    #[inline(never)]
    fn boxed(token: Token<S>) -> Box<dyn erased::Token> {
        Box::new(Self(Slot::new(token), PhantomData))
    }

    #[inline(never)]
    fn take(token: Box<dyn erased::Token>) -> Result<Token<S>, SignError> {
        Ok(downcast_token::<Self>(token)?.0.into_inner())
    }
}

impl<S: Offered, L: List<S>> erased::Token for Held<S, L> {
    fn publish(&mut self, index: u32) -> Option<&[u8]> {
        L::publish(self.0.get_mut(), index)
    }
}
