//! Secret keys and tokens of CSI-FiSh.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::verifying::erase;
use crate::csi_fish::{CsiFish, SigningKey};
use crate::dynamic::erased::{self, SecretKey, Signed, Signing};
use crate::{Context, DecodeError, Entropy, Prehash, SignError, SigningScheme};

/// Takes the encoding of a key that has decoded before.
pub type SignPrehashed = fn(&[u8], &Prehash, Context<'_>, &mut dyn Entropy) -> Signed;

pub fn sign_prehashed<const MERKLE: bool, const D: u8>(
    key: &[u8],
    prehash: &Prehash,
    context: Context<'_>,
    rng: &mut dyn Entropy,
) -> Signed {
    let key = CsiFish::<MERKLE, D>::decode_signing_key(key)
        .or(Err(SignError::GaveUp("decoding the key again")))?;
    Ok(erase(CsiFish::sign_prehashed(&key, prehash, context, rng)?.into_inner()))
}

#[derive(Clone)]
pub struct Key(pub SigningKey, pub SignPrehashed);

impl SecretKey for Key {
    fn secret(&self) -> &[u8] {
        self.0.expose_secret()
    }

    fn public(&self) -> Vec<u8> {
        self.0.verifying_key().as_ref().into()
    }

    fn duplicate(&self) -> Box<dyn SecretKey> {
        Box::new(self.clone())
    }

    fn sign(&self, message: &[u8], context: Context<'_>, rng: &mut dyn Entropy) -> Signed {
        self.0.sign(message, context, rng).map(erase)
    }

    fn sign_prehashed(
        &self,
        prehash: &Prehash,
        context: Context<'_>,
        rng: &mut dyn Entropy,
    ) -> Signed {
        self.1(self.secret(), prehash, context, rng)
    }

    fn begin_sign(&self, context: Context<'_>, rng: &mut dyn Entropy) -> Signing<'_> {
        Ok(erased::signer(self.0.begin_sign(context, rng)?, erase))
    }

    fn presign(&self, rng: &mut dyn Entropy, out: &mut [u8]) -> Result<(), SignError> {
        self.0.store_token(self.0.presign(rng)?, out)
    }

    fn spend_token(&self, stored: &mut [u8]) -> Result<(), DecodeError> {
        self.0.load_token(stored).map(drop)
    }

    fn begin_sign_with_token(&self, stored: &mut [u8], context: Context<'_>) -> Signing<'_> {
        let token = self.0.load_token(stored).or(Err(SignError::ForeignToken))?;
        Ok(erased::signer(self.0.begin_sign_with_token(token, context)?, erase))
    }
}
