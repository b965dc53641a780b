//! All sets of CSI-FiSh behind the erased traits, on its one implementation for a run-time set.

#[cfg(all(feature = "sign", feature = "alloc"))]
mod signing;
#[cfg(feature = "alloc")]
mod verifying;

#[cfg(feature = "alloc")]
use alloc::boxed::Box;

use super::erased;
use super::scheme::{Marks, Scheme};
use crate::csi_fish::{CsiFish, ParameterSet, Signature, VerifyingKey};
use crate::{Context, DecodeError, VerifyError};

pub const fn simple<const D: u8>(marks: Marks) -> [Scheme; 1] {
    forms::<false, D>(marks)
}

pub const fn merkle<const D: u8>(marks: Marks) -> [Scheme; 1] {
    forms::<true, D>(marks)
}

const fn forms<const MERKLE: bool, const D: u8>(marks: Marks) -> [Scheme; 1] {
    let set = const {
        &Set {
            set: CsiFish::<MERKLE, D>::SET,
            #[cfg(feature = "alloc")]
            verify_prehashed: verifying::verify_prehashed::<CsiFish<MERKLE, D>>,
            #[cfg(all(feature = "sign", feature = "alloc"))]
            sign_prehashed: signing::sign_prehashed::<MERKLE, D>,
        }
    };
    [Scheme::new(set.set.info(), set, Marks { is_parallel: true, seed_bytes: Some(32), ..marks })]
}

/// Only the typed sets take a prehash, so these two operations are all that is compiled for each.
struct Set {
    set: ParameterSet,
    #[cfg(feature = "alloc")]
    verify_prehashed: verifying::VerifyPrehashed,
    #[cfg(all(feature = "sign", feature = "alloc"))]
    sign_prehashed: signing::SignPrehashed,
}

impl erased::Operations for Set {
    fn check_key(&self, bytes: &[u8]) -> Result<(), DecodeError> {
        VerifyingKey::from_bytes(self.set, bytes).map(drop)
    }

    fn verify(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
        _: &[u8],
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        let key = VerifyingKey::from_bytes(self.set, key).map_err(VerifyError::MalformedKey)?;
        let signature =
            Signature::from_bytes(self.set, signature).map_err(VerifyError::MalformedSignature)?;
        key.verify(message, &signature, context)
    }

    #[cfg(feature = "alloc")]
    fn prepare(&self, bytes: &[u8]) -> Result<Box<dyn erased::PublicKey>, VerifyError> {
        let key = VerifyingKey::from_bytes(self.set, bytes).map_err(VerifyError::MalformedKey)?;
        Ok(Box::new(verifying::Key(key.into(), self.verify_prehashed)))
    }

    #[cfg(feature = "alloc")]
    fn decode_signature(&self, bytes: &[u8]) -> Result<Box<dyn erased::Signature>, DecodeError> {
        Signature::from_bytes(self.set, bytes).map(verifying::erase)
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn signing(&self) -> &dyn erased::SigningOperations {
        self
    }
}

#[cfg(all(feature = "sign", feature = "alloc"))]
impl erased::SigningOperations for Set {
    fn streaming_is_hedged(&self) -> bool {
        <crate::csi_fish::Simple<1> as crate::SigningScheme>::STREAMING_IS_HEDGED
    }

    fn token_bytes(&self) -> usize {
        self.set.token_bytes()
    }

    fn generate(
        &self,
        rng: &mut dyn crate::Entropy,
        observer: crate::Observer<'_>,
    ) -> Result<Box<dyn erased::SecretKey>, crate::SignError> {
        let key = crate::csi_fish::KeyGeneration::new(self.set, rng)?.run(observer)?;
        Ok(Box::new(signing::Key(key, self.sign_prehashed)))
    }

    fn decode(&self, bytes: &[u8]) -> Result<Box<dyn erased::SecretKey>, DecodeError> {
        let key = crate::csi_fish::SigningKey::from_bytes(self.set, bytes)?;
        Ok(Box::new(signing::Key(key, self.sign_prehashed)))
    }
}
