//! Public keys.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use isosign::VerifyError;
use isosign::dynamic::{PreparedKey, Signature};
use isosign::pem::{FromPem, ToPem};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};

use crate::error::{InvalidSignature, invalid_signature, pem_error, value_error};
use crate::input::{Buffer, Copied, Text, to_context};
use crate::scheme::{form_of, named};
use crate::stream::Verifier;
use crate::work::{detached, with_stack};

/// A public key, which verifies in one scheme. It is immutable, hashable and can be pickled.
///
/// Two are equal if they are the same public key, even for different forms of its scheme.
#[pyclass(module = "isosign", frozen, eq, hash)]
pub struct VerifyingKey(pub Arc<PreparedKey>);

#[pymethods]
impl VerifyingKey {
    /// Reads the bare bytes of a public key. Raises ValueError if they are none.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Copied, scheme: &str) -> PyResult<Self> {
        let scheme = named(scheme)?;
        detached(class.py(), || scheme.prepare(&data.0)).map(Self::new).map_err(|cause| {
            value_error(format_args!("not a public key of {}: {cause}", scheme.info().name))
        })
    }

    /// Reads the contents of a file with one public key, in the scheme that it names.
    #[classmethod]
    fn from_pem(class: &Bound<'_, PyType>, data: Text) -> PyResult<Self> {
        let key = detached(class.py(), || PreparedKey::from_pem(&data.0));
        key.map(Self::new).map_err(|cause| pem_error(cause, &data.0))
    }

    /// Reads a key on one line, "isosign:SCHEME:BASE64", in the scheme that it names.
    #[classmethod]
    fn from_line(class: &Bound<'_, PyType>, data: Text) -> PyResult<Self> {
        let key = detached(class.py(), || String::from_utf8_lossy(&data.0).parse());
        key.map(Self::new).map_err(value_error)
    }

    /// Returns the bare bytes.
    fn to_bytes(&self) -> &[u8] {
        (*self.0).as_ref()
    }

    /// Returns the contents of a public key's file.
    fn to_pem<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.to_pem().as_bytes())
    }

    /// Returns the key on one line. All the forms that the key serves give the same line.
    fn to_line(&self) -> String {
        self.0.to_string()
    }

    /// Returns SHA3-256 of the bare bytes, in hex, as the isosign program shows it.
    fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    /// The name of the scheme that it verifies in.
    #[getter]
    fn scheme(&self) -> &'static str {
        self.0.scheme().info().name
    }

    /// Returns this key for verifying another form of its scheme, such as the compressed one.
    ///
    /// Raises ValueError if the two schemes do not share their keys.
    fn for_scheme(&self, py: Python<'_>, scheme: &str) -> PyResult<Self> {
        if scheme == self.scheme() {
            return Ok(Self(self.0.clone()));
        }
        let form = form_of(self.0.scheme(), scheme)?;
        detached(py, || self.0.for_scheme(form)).map(Self::new).map_err(value_error)
    }

    /// Returns None if `signature` is valid for `data`, and otherwise raises InvalidSignature.
    ///
    /// `context` and `prehashed` must be what the signer gave. Compressed Π-signHD needs the contents
    /// of the signer's list as `public_list`, which other schemes ignore.
    #[pyo3(signature = (signature, data, *, context = None, prehashed = None, public_list = None))]
    fn verify(
        &self,
        py: Python<'_>,
        signature: Buffer<'_>,
        data: Buffer<'_>,
        context: Option<Copied>,
        prehashed: Option<&str>,
        public_list: Option<Buffer<'_>>,
    ) -> PyResult<()> {
        let context = to_context(context.as_ref())?;
        let prehash = prehashed.map(|function| data.to_prehash(function)).transpose()?;
        let signature = self.decode_signature(&signature, public_list.as_ref())?;
        match (prehash, &data) {
            (Some(prehash), _) => {
                detached(py, || self.0.verify_prehashed(&prehash, &signature, context))
                    .map_err(invalid_signature)
            }
            (None, Buffer::Whole(message)) => {
                let message = message.as_bytes();
                detached(py, || self.0.verify(message, &signature, context))
                    .map_err(invalid_signature)
            }
            (None, Buffer::Long(_)) => {
                let verifier = Verifier::begin(py, self.0.clone(), signature, context)?;
                verifier.update(py, data)?;
                verifier.verify(py)
            }
        }
    }

    /// Starts to verify a message that comes in pieces.
    ///
    /// This may already raise InvalidSignature, but only `Verifier.verify` shows that it is valid.
    #[pyo3(signature = (signature, *, context = None, public_list = None))]
    fn verifier(
        &self,
        py: Python<'_>,
        signature: Buffer<'_>,
        context: Option<Copied>,
        public_list: Option<Buffer<'_>>,
    ) -> PyResult<Verifier> {
        let context = to_context(context.as_ref())?;
        let signature = self.decode_signature(&signature, public_list.as_ref())?;
        Verifier::begin(py, self.0.clone(), signature, context)
    }

    fn __repr__(&self) -> String {
        format!("<isosign.VerifyingKey {} {}>", self.scheme(), self.fingerprint())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        (from_bytes, (self.to_bytes(), self.scheme())).into_pyobject(py)
    }
}

impl VerifyingKey {
    pub fn new(key: PreparedKey) -> Self {
        Self(Arc::new(key))
    }

    /// What equality and the hash depend on.
    fn identity(&self) -> (&'static str, &[u8]) {
        (self.0.scheme().info().key_scheme, self.to_bytes())
    }

    /// Decodes a signature, and gives it its entry of the list if its scheme has one.
    fn decode_signature(
        &self,
        bytes: &Buffer<'_>,
        list: Option<&Buffer<'_>>,
    ) -> PyResult<Signature> {
        let Buffer::Whole(bytes) = bytes else {
            return Err(InvalidSignature::new_err("malformed signature: it is longer than 1 MiB"));
        };
        let scheme = self.0.scheme();
        let mut signature = with_stack(|| scheme.decode_signature(bytes.as_bytes()))
            .map_err(|cause| invalid_signature(VerifyError::MalformedSignature(cause)))?;
        if let Some(index) = signature.list_index() {
            let list = list.ok_or_else(|| {
                InvalidSignature::new_err(format!("{} needs public_list", self.scheme()))
            })?;
            let list = list.to_bytes()?;
            let mut entries = list.as_bytes().chunks_exact(scheme.info().list_entry_bytes);
            let entry = entries.nth(index as usize).ok_or(VerifyError::ListEntry);
            entry.and_then(|entry| signature.attach_entry(entry)).map_err(invalid_signature)?;
        }
        Ok(signature)
    }
}

impl PartialEq for VerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for VerifyingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
