//! Public keys, and verification under them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isosign::dynamic::{self, ConvertError, PreparedKey};
use isosign::pem::{self, ToPem};
use isosign::{Context, MessageVerifier, Prehash};
use self_cell::self_cell;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::host::{Result, error, error_in, invalid, refusal};
use crate::named;
use crate::signature::Signature;

#[wasm_bindgen]
pub struct PublicKey(pub(crate) PreparedKey);

/// It is an option because `finish` must move the verifier out, and is full until then.
type Pending<'a> = Option<dynamic::Verifier<'a>>;

self_cell! {
    /// A verifier with the key and the signature that it borrows.
    struct Verification {
        owner: (PreparedKey, dynamic::Signature),
        #[not_covariant]
        dependent: Pending,
    }
}

#[wasm_bindgen]
pub struct Verifier(Verification);

pub fn context(bytes: &[u8]) -> Result<Context<'_>> {
    Context::new(bytes).map_err(|cause| error(&cause))
}

pub fn prehash(function: &str, digest: &[u8]) -> Result<Prehash> {
    Prehash::new(function, digest).map_err(|cause| error_in("prehash", &cause))
}

#[wasm_bindgen]
impl PublicKey {
    pub fn from_bytes(scheme: &str, bytes: &[u8]) -> Result<Self> {
        named(scheme)?.prepare(bytes).map(Self).map_err(|cause| error_in("public key", &cause))
    }

    /// The file is wiped, since it may be a secret key that was given by mistake.
    pub fn parse_all(file: Vec<u8>) -> Result<Vec<PublicKey>> {
        let unreadable = |cause| error_in("public key", &cause);
        let mut keys = Vec::new();
        for document in &pem::decode_public_keys(&Zeroizing::new(file)).map_err(unreadable)? {
            keys.push(Self(document.prepare().map_err(unreadable)?));
        }
        Ok(keys)
    }

    pub fn scheme(&self) -> String {
        self.0.scheme().info().name.into()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.as_ref().into()
    }

    pub fn pem(&self) -> String {
        self.0.to_pem()
    }

    pub fn line(&self) -> String {
        self.0.to_string()
    }

    pub fn begin_verify(&self, signature: &Signature, context: &[u8]) -> Result<Verifier> {
        let context = self::context(context)?;
        let owner = (self.for_form_of(signature)?, signature.inner.clone());
        Verification::try_new(owner, |(key, signature)| {
            key.begin_verify(signature, context).map(Some)
        })
        .map(Verifier)
        .map_err(refusal)
    }

    pub fn verify_prehashed(
        &self,
        function: &str,
        digest: &[u8],
        signature: &Signature,
        context: &[u8],
    ) -> Result {
        let (prehash, context) = (prehash(function, digest)?, self::context(context)?);
        self.for_form_of(signature)?
            .verify_prehashed(&prehash, &signature.inner, context)
            .map_err(refusal)
    }

    pub fn convert(&self, signature: &Signature, scheme: &str) -> Result<Signature> {
        match self.0.convert(&signature.inner, named(scheme)?) {
            Ok(inner) => Ok(Signature { inner, hint: signature.hint }),
            Err(ConvertError::Invalid(cause)) => Err(refusal(cause)),
            Err(cause) => Err(error(&cause)),
        }
    }

    /// This key, in the form of its scheme that the signature has.
    fn for_form_of(&self, signature: &Signature) -> Result<PreparedKey> {
        let scheme = signature.inner.scheme();
        if scheme == self.0.scheme() {
            return Ok(self.0.clone());
        }
        self.0.for_scheme(&scheme).map_err(|cause| {
            invalid(&format_args!("it is for {}, and {cause}", scheme.info().name))
        })
    }
}

#[wasm_bindgen]
impl Verifier {
    pub fn update(&mut self, piece: &[u8]) {
        self.0.with_dependent_mut(|_, it| it.as_mut().expect("it is unfinished").update(piece));
    }

    pub fn finish(mut self) -> Result {
        self.0
            .with_dependent_mut(|_, it| it.take().expect("it is unfinished").finish())
            .map_err(refusal)
    }
}
