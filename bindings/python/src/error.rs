//! The library's errors as Python's exceptions.

use std::fmt::Display;

use isosign::{SignError, VerifyError, pem};
use pyo3::exceptions::{PyException, PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    isosign,
    InvalidSignature,
    PyException,
    "The signature is malformed, or is not valid for this key, message and context."
);
create_exception!(isosign, AlreadyFinalized, PyRuntimeError, "The signer or verifier has ended.");

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn invalid_signature(cause: VerifyError) -> PyErr {
    const REFUSED: &str = "the signature is not valid for this key, message and context";
    InvalidSignature::new_err(match cause {
        VerifyError::MalformedSignature(_) | VerifyError::ListEntry => cause.to_string(),
        VerifyError::Mismatch => REFUSED.into(),
        // A signature under another key fails at an arbitrary check, so that check comes second.
        _ => format!("{REFUSED} ({cause})"),
    })
}

pub fn sign_error(cause: SignError) -> PyErr {
    match cause {
        SignError::Randomness => PyOSError::new_err(cause.to_string()),
        _ => PyRuntimeError::new_err(cause.to_string()),
    }
}

/// Says why `file` could not be read.
pub fn pem_error(cause: pem::Error, file: &[u8]) -> PyErr {
    let is_armoured =
        matches!(&cause, pem::Error::ForeignLabel(label) if label == "AGE ENCRYPTED FILE");
    if is_armoured || file.starts_with(b"age-encryption.org/") {
        return value_error(
            "the file is encrypted with age: decrypt it first, as age --decrypt does",
        );
    }
    value_error(format_args!("PEM data: {cause}"))
}
