//! Secret keys, and signing with them. Each copy of a secret in the module's memory is wiped.

use alloc::string::String;
use alloc::vec::Vec;

use isosign::pem::{FromPem, Hint, ToPem};
use isosign::{Fingerprint, MessageSigner, Prehash, SignError, SysRng, dynamic};
use self_cell::self_cell;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::host::{Result, copy_bytes, error, error_in};
use crate::named;
use crate::signature::Signature;
use crate::verifying::{self, PublicKey};

#[wasm_bindgen]
pub struct SigningKey(dynamic::SigningKey);

/// It is an option because `finish` must move the signer out, and is full until then.
type Pending<'a> = Option<dynamic::Signer<'a>>;

self_cell! {
    /// A signer with the key that it borrows.
    struct Signing {
        owner: dynamic::SigningKey,
        #[not_covariant]
        dependent: Pending,
    }
}

#[wasm_bindgen]
pub struct Signer(Signing);

/// Adds the hint that names the key.
fn signed(
    outcome: core::result::Result<dynamic::Signature, SignError>,
    key: &dynamic::SigningKey,
    prehash: Option<&Prehash>,
) -> Result<Signature> {
    let hint = Hint::new(Fingerprint::of(&key.verifying_key()), prehash);
    Ok(Signature { inner: outcome.map_err(|cause| error(&cause))?, hint: Some(hint) })
}

#[wasm_bindgen]
impl SigningKey {
    pub fn generate(scheme: &str) -> Result<Self> {
        named(scheme)?.generate(&mut SysRng).map(Self).map_err(|cause| error(&cause))
    }

    pub fn from_seed(scheme: &str, seed: Vec<u8>) -> Result<Self> {
        let seed = Zeroizing::new(seed);
        named(scheme)?.signing_key_from_seed(&seed).map(Self).map_err(|cause| error(&cause))
    }

    pub fn from_bytes(scheme: &str, bytes: Vec<u8>) -> Result<Self> {
        let bytes = Zeroizing::new(bytes);
        named(scheme)?
            .decode_signing_key(&bytes)
            .map(Self)
            .map_err(|cause| error_in("secret key", &cause))
    }

    pub fn parse(file: Vec<u8>) -> Result<Self> {
        FromPem::from_pem(Zeroizing::new(file))
            .map(Self)
            .map_err(|cause| error_in("secret key", &cause))
    }

    pub fn scheme(&self) -> String {
        self.0.info().name.into()
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        self.0
            .scheme()
            .prepare(&self.0.verifying_key())
            .map(PublicKey)
            .map_err(|cause| error(&cause))
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array")]
    pub fn secret_bytes(&self) -> JsValue {
        copy_bytes(self.0.expose_secret())
    }

    #[wasm_bindgen(unchecked_return_type = "string")]
    pub fn secret_pem(&self) -> JsValue {
        JsValue::from_str(&self.0.to_pem())
    }

    pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Signature> {
        signed(self.0.sign(message, verifying::context(context)?, &mut SysRng), &self.0, None)
    }

    pub fn sign_prehashed(
        &self,
        function: &str,
        digest: &[u8],
        context: &[u8],
    ) -> Result<Signature> {
        let (prehash, context) =
            (verifying::prehash(function, digest)?, verifying::context(context)?);
        signed(self.0.sign_prehashed(&prehash, context, &mut SysRng), &self.0, Some(&prehash))
    }

    pub fn begin_sign(&self, context: &[u8]) -> Result<Signer> {
        let context = verifying::context(context)?;
        Signing::try_new(self.0.clone(), |key| key.begin_sign(context, &mut SysRng).map(Some))
            .map(Signer)
            .map_err(|cause| error(&cause))
    }
}

#[wasm_bindgen]
impl Signer {
    pub fn update(&mut self, piece: &[u8]) {
        self.0.with_dependent_mut(|_, it| it.as_mut().expect("it is unfinished").update(piece));
    }

    pub fn finish(mut self) -> Result<Signature> {
        self.0.with_dependent_mut(|key, it| {
            signed(it.take().expect("it is unfinished").finish(), key, None)
        })
    }
}
