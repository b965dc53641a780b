//! The family's public keys and signatures behind the erased traits.

use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;

use super::typed::{List, Offered};
use crate::dynamic::erased::{self, PublicKey, Step, downcast};
use crate::family::{Signature, VerifyingKey};
use crate::{Context, ConvertFrom, Prehash, VerifyError};
#[cfg(feature = "apres-sqi")]
use crate::{apres::Compressor, family::ApresSet};

struct Prepared<S: Offered> {
    key: VerifyingKey<S::KeyOwner>,
    prepared: S::PreparedKey<'static>,
}

pub fn prepare<S: Offered>(
    key: VerifyingKey<S::KeyOwner>,
) -> Result<Box<dyn PublicKey>, VerifyError> {
    Ok(Box::new(Prepared::<S> { prepared: S::prepare(&key)?, key }))
}

/// The key of `T` that follows from a key of `S`, whose keys need no preparation.
pub fn derive<S: Offered, T: Offered>(
    key: &dyn PublicKey,
) -> Result<Box<dyn PublicKey>, VerifyError>
where
    VerifyingKey<T::KeyOwner>: From<VerifyingKey<S::KeyOwner>>,
{
    prepare::<T>((*downcast::<VerifyingKey<S::KeyOwner>>(key.typed())?).into())
}

impl<S: Offered> PublicKey for Prepared<S> {
    fn bytes(&self) -> &[u8] {
        self.key.as_ref()
    }

    fn typed(&self) -> &dyn Any {
        &self.prepared
    }

    fn duplicate(&self) -> Box<dyn PublicKey> {
        Box::new(Self { ..*self })
    }

    fn verify(
        &self,
        message: &[u8],
        signature: &dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        S::verify_prepared(&self.prepared, message, downcast(signature.typed())?, context)
    }

    fn verify_prehashed(
        &self,
        prehash: &Prehash,
        signature: &dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        S::verify_prehashed(&self.key, prehash, downcast(signature.typed())?, context)
    }

    fn begin_verify<'a>(
        &'a self,
        signature: &'a dyn erased::Signature,
        context: Context<'_>,
    ) -> Result<Box<dyn erased::Verifier + 'a>, VerifyError> {
        Ok(Box::new(S::begin_verify(&self.prepared, downcast(signature.typed())?, context)?))
    }
}

struct Decoded<S: Offered, L>(Signature<S>, PhantomData<L>);

#[inline(never)]
pub fn erase<S: Offered, L: List<S>>(signature: Signature<S>) -> Box<dyn erased::Signature> {
    Box::new(Decoded::<S, L>(signature, PhantomData))
}

impl<S: Offered, L: List<S>> erased::Signature for Decoded<S, L> {
    fn bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    fn typed(&self) -> &dyn Any {
        &self.0
    }

    fn duplicate(&self) -> Box<dyn erased::Signature> {
        erase::<S, L>(self.0)
    }

    fn list_index(&self) -> Option<u32> {
        L::index(&self.0)
    }

    fn entry(&self) -> Option<&[u8]> {
        L::entry(&self.0)
    }

    fn attach_entry(&mut self, entry: &[u8]) -> Result<(), VerifyError> {
        L::attach_entry(&mut self.0, entry)
    }
}

/// The step from `S` to a form without a list.
pub const fn step<S: Offered, T: Offered + ConvertFrom<S>>() -> (&'static str, Step) {
    let step = Step::Direct(|key, signature| {
        let key = downcast::<T::PreparedKey<'static>>(key.typed())?;
        T::convert(key, downcast(signature.typed())?).map(erase::<T, ()>)
    });
    (T::INFO.name, step)
}

/// A compressor of AprèsSQI with its `finish`, which no trait offers.
#[cfg(feature = "apres-sqi")]
pub struct Compressing<A: ApresSet + Offered>(
    pub Compressor<A>,
    pub fn(Compressor<A>) -> Result<Signature<A>, VerifyError>,
);

#[cfg(feature = "apres-sqi")]
impl<A: ApresSet + Offered> erased::Converter for Compressing<A> {
    fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    fn finish(self: Box<Self>) -> erased::Converted {
        self.1(self.0).map(erase::<A, ()>)
    }
}
