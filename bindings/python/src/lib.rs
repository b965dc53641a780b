//! The extension module of the Python package `isosign`: a thin layer on `isosign::dynamic`.
//!
//! The documentation of each class, method and function that Python sees is its docstring.

#[cfg(feature = "benchmark")]
mod benchmark;
mod error;
mod files;
mod input;
mod scheme;
mod signing_key;
mod stream;
mod verifying_key;
mod work;

/// The private half of the package `isosign`, which exports all of it that is promised.
#[pyo3::pymodule]
mod _native {
    #[cfg(feature = "benchmark")]
    #[pymodule_export]
    use crate::benchmark::time_verification;
    #[pymodule_export]
    use crate::{
        error::{AlreadyFinalized, InvalidSignature},
        files::{load_verifying_keys, signature_from_pem, signature_to_pem},
        scheme::{SchemeInfo, schemes},
        signing_key::SigningKey,
        stream::{Signer, Verifier},
        verifying_key::VerifyingKey,
    };
}
