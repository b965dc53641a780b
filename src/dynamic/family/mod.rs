//! The schemes of the SQIsign family: for each, the forms that one parameter set has.

#[cfg(all(feature = "sign", feature = "alloc"))]
mod signing;
mod typed;
#[cfg(feature = "alloc")]
pub mod verifying;

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

use super::erased;
use super::scheme::{Marks, Scheme};
#[cfg(feature = "sqisign-hd")]
use crate::hd::{self, PiSign};
#[cfg(feature = "sqisign-r3")]
use crate::round3::Compressed;
#[cfg(feature = "sqisign2d-west")]
use crate::west::Heuristic;
use crate::{Context, ConvertFrom, DecodeError, VerifyError};
use typed::{List, Offered, Typed};

impl<S: Offered, L: List<S>> erased::Operations for Typed<S, L> {
    fn check_key(&self, bytes: &[u8]) -> Result<(), DecodeError> {
        S::decode_verifying_key(bytes).map(drop)
    }

    fn verify(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
        list: &[u8],
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        let key = S::decode_verifying_key(key).map_err(VerifyError::MalformedKey)?;
        let mut signature =
            S::decode_signature(signature).map_err(VerifyError::MalformedSignature)?;
        L::attach_from_list(&mut signature, list)?;
        S::verify(&key, message, &signature, context)
    }

    #[cfg(feature = "alloc")]
    fn prepare(&self, bytes: &[u8]) -> Result<Box<dyn erased::PublicKey>, VerifyError> {
        verifying::prepare::<S>(S::decode_verifying_key(bytes).map_err(VerifyError::MalformedKey)?)
    }

    #[cfg(feature = "alloc")]
    fn decode_signature(&self, bytes: &[u8]) -> Result<Box<dyn erased::Signature>, DecodeError> {
        S::decode_signature(bytes).map(verifying::erase::<S, L>)
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn signing(&self) -> &dyn erased::SigningOperations {
        self
    }
}

pub const fn form<S: Offered, L: List<S>>(marks: Marks) -> Scheme {
    Scheme::new(S::INFO, &Typed::<S, L>(PhantomData), marks)
}

/// The form `S`, which converts to `T`.
pub const fn converting<S: Offered, L: List<S>, T: Offered + ConvertFrom<S>>(
    marks: Marks,
) -> Scheme {
    Scheme {
        #[cfg(feature = "alloc")]
        steps: const { &[verifying::step::<S, T>()] },
        ..form::<S, L>(marks)
    }
}

/// Two forms, each of which converts to the other.
#[cfg(any(feature = "sqisign-r3", feature = "apres-sqi"))]
pub const fn convertible<S: Offered + ConvertFrom<T>, T: Offered + ConvertFrom<S>>(
    marks: Marks,
) -> [Scheme; 2] {
    [converting::<S, (), T>(marks), converting::<T, (), S>(marks)]
}

#[cfg(feature = "sqisign-r3")]
pub const fn round3<S>(marks: Marks) -> [Scheme; 2]
where
    S: Offered + ConvertFrom<Compressed<S>>,
    Compressed<S>: Offered + ConvertFrom<S>,
{
    convertible::<S, Compressed<S>>(Marks { seed_bytes: Some(48), ..marks })
}

#[cfg(feature = "sqisign2d-west")]
pub const fn west<S: Offered>(marks: Marks) -> [Scheme; 2]
where
    Heuristic<S>: Offered,
{
    [form::<S, ()>(marks), form::<Heuristic<S>, ()>(marks)]
}

#[cfg(feature = "sqisign-hd")]
pub const fn hd<S: Offered>(marks: Marks) -> [Scheme; 3]
where
    PiSign<S>: Offered + ConvertFrom<hd::Compressed<PiSign<S>>>,
    hd::Compressed<PiSign<S>>: Offered,
    typed::Listed: List<hd::Compressed<PiSign<S>>>,
{
    [
        form::<S, ()>(marks),
        form::<PiSign<S>, ()>(marks),
        converting::<hd::Compressed<PiSign<S>>, typed::Listed, PiSign<S>>(marks),
    ]
}

/// This is a macro because no trait offers the conversions of the uncompressed form.
#[cfg(feature = "apres-sqi")]
macro_rules! apres {
    ($set:ty, $marks:expr) => {{
        use $crate::SignatureScheme;
        use $crate::apres::{Seeded, Uncompressed};
        use $crate::dynamic::family::{converting, form};
        use $crate::dynamic::scheme::{Marks, Scheme};
        #[cfg(feature = "alloc")]
        use {
            alloc::boxed::Box,
            $crate::apres::Compressor,
            $crate::dynamic::erased::{Step, downcast},
            $crate::dynamic::family::verifying,
        };

        #[cfg(feature = "alloc")]
        const EXPAND: Step = Step::Direct(|key, signature| {
            let (key, signature) = (downcast(key.typed())?, downcast(signature.typed())?);
            Uncompressed::<$set>::expand(key, signature).map(verifying::erase::<_, ()>)
        });
        #[cfg(feature = "alloc")]
        const COMPRESS: Step = Step::WithMessage(|key, signature, context| {
            let (key, signature) = (downcast(key.typed())?, downcast(signature.typed())?);
            let compressor = Uncompressed::<$set>::begin_compress(key, signature, context)?;
            Ok(Box::new(verifying::Compressing(compressor, Compressor::<$set>::finish)))
        });

        let marks = Marks { reports_progress: true, ..$marks };
        let unseeded = Scheme {
            #[cfg(feature = "alloc")]
            steps: const {
                &[
                    verifying::step::<$set, Seeded<$set>>(),
                    (Uncompressed::<$set>::INFO.name, EXPAND),
                ]
            },
            ..form::<$set, ()>(marks)
        };
        let uncompressed = Scheme {
            secret_key_scheme: <$set>::INFO.name,
            #[cfg(feature = "alloc")]
            steps: &[(<$set>::INFO.name, COMPRESS)],
            #[cfg(feature = "alloc")]
            derivation: Some(verifying::derive::<$set, Uncompressed<$set>>),
            ..form::<Uncompressed<$set>, ()>(marks)
        };
        [unseeded, converting::<Seeded<$set>, (), $set>(marks), uncompressed]
    }};
}

#[cfg(feature = "apres-sqi")]
pub(super) use apres;
