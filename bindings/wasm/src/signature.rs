//! Signatures, with the hint that stands above their PEM block.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isosign::dynamic;
use isosign::pem::{FromPem, Hint, ToPem};
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::host::{Result, error_in};
use crate::named;

#[wasm_bindgen]
pub struct Signature {
    pub(crate) inner: dynamic::Signature,
    pub(crate) hint: Option<Hint>,
}

#[wasm_bindgen]
impl Signature {
    /// Where a scheme has a public list, the signature's entry follows it.
    pub fn from_bytes(scheme: &str, bytes: &[u8]) -> Result<Self> {
        let scheme = named(scheme)?;
        let (bytes, entry) =
            bytes.split_at(bytes.len().saturating_sub(scheme.info().list_entry_bytes));
        let mut inner =
            scheme.decode_signature(bytes).map_err(|cause| error_in("signature", &cause))?;
        if !entry.is_empty() {
            inner.attach_entry(entry).map_err(|cause| error_in("signature", &cause))?;
        }
        Ok(Self { inner, hint: None })
    }

    /// The file is wiped, since it may be a secret key that was given by mistake.
    pub fn parse(file: Vec<u8>) -> Result<Self> {
        let file = Zeroizing::new(file);
        let inner = FromPem::from_pem(&file[..]).map_err(|cause| error_in("signature", &cause))?;
        Ok(Self { inner, hint: Hint::find(&file) })
    }

    pub fn scheme(&self) -> String {
        self.inner.scheme().info().name.into()
    }

    pub fn hinted_key(&self) -> Option<String> {
        self.hint.map(|hint| hint.key.to_string())
    }

    pub fn hinted_prehash(&self) -> Option<String> {
        self.hint?.prehash.map(String::from)
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.inner.as_ref(), self.inner.list()].concat()
    }

    pub fn pem(&self) -> String {
        let block = self.inner.to_pem();
        match self.hint {
            Some(hint) => format!("{hint}\n{block}"),
            None => block,
        }
    }
}
