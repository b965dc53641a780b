//! The program's files that hold a signature, or several public keys.

use isosign::dynamic::Signature;
use isosign::pem::{self, Document, FromPem, Hint, ToPem};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::{pem_error, value_error};
use crate::input::{Copied, Text, hash_function};
use crate::scheme::{form_of, named};
use crate::verifying_key::VerifyingKey;
use crate::work::{detached, with_stack};

/// Returns all the public keys in the contents of a file: its PEM blocks, then its keys on one line.
///
/// Raises ValueError if there is none, or one is damaged.
#[pyfunction]
pub fn load_verifying_keys(py: Python<'_>, data: Text) -> PyResult<Vec<VerifyingKey>> {
    let prepare = |document: &Document| document.prepare().map(VerifyingKey::new);
    detached(py, || pem::decode_public_keys(&data.0)?.iter().map(prepare).collect::<Result<_, _>>())
        .map_err(|cause| pem_error(cause, &data.0))
}

/// Returns the name of the scheme and the signature in the contents of a signature file.
///
/// The name is the sender's choice. `VerifyingKey.for_scheme` accepts it only if it is a form of
/// your key's scheme. Raises ValueError if the file is damaged.
#[pyfunction]
pub fn signature_from_pem(py: Python<'_>, data: Text) -> PyResult<(&str, Bound<'_, PyBytes>)> {
    let signature =
        detached(py, || Signature::from_pem(&data.0)).map_err(|cause| pem_error(cause, &data.0))?;
    Ok((signature.scheme().info().name, PyBytes::new(py, signature.as_ref())))
}

/// Returns the contents of a signature file. Give `key`, `scheme` or both.
///
/// `key` is the signer's public key. With it, a line above the signature tells readers the key's
/// fingerprint, and `prehashed` if a hash was signed. `scheme` is by default that of the key. This
/// does not verify the signature.
#[pyfunction]
#[pyo3(signature = (signature, *, key = None, scheme = None, prehashed = None))]
pub fn signature_to_pem<'py>(
    py: Python<'py>,
    signature: Copied,
    key: Option<&VerifyingKey>,
    scheme: Option<&str>,
    prehashed: Option<&str>,
) -> PyResult<Bound<'py, PyBytes>> {
    let scheme = match (key, scheme) {
        (Some(key), Some(name)) => *form_of(key.0.scheme(), name)?,
        (Some(key), None) => key.0.scheme(),
        (None, Some(name)) => *named(name)?,
        (None, None) => return Err(PyTypeError::new_err("give key, scheme or both")),
    };
    let hint_line = match (key, prehashed.map(hash_function).transpose()?) {
        (Some(key), function) => {
            let mut hint = Hint::new(key.0.fingerprint(), None);
            hint.prehash = function;
            format!("{hint}\n")
        }
        (None, Some(_)) => return Err(PyTypeError::new_err("prehashed is written only with key")),
        (None, None) => String::new(),
    };
    let signature = with_stack(|| scheme.decode_signature(&signature.0)).map_err(|cause| {
        value_error(format_args!("not a signature of {}: {cause}", scheme.info().name))
    })?;
    Ok(PyBytes::new(py, (hint_line + &signature.to_pem()).as_bytes()))
}
