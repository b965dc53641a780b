//! The yardstick of benches/overhead.py. An ordinary build leaves it out.

use std::time::Instant;

use isosign::{Context, VerifyError};
use pyo3::prelude::*;

use crate::error::invalid_signature;
use crate::verifying_key::VerifyingKey;

/// Returns the nanoseconds that a Rust program takes to decode the signature and verify it.
#[pyfunction]
pub fn time_verification(key: &VerifyingKey, signature: &[u8], message: &[u8]) -> PyResult<u128> {
    let start = Instant::now();
    let signature = key.0.scheme().decode_signature(signature);
    signature
        .map_err(VerifyError::MalformedSignature)
        .and_then(|signature| key.0.verify(message, &signature, Context::EMPTY))
        .map_err(invalid_signature)?;
    Ok(start.elapsed().as_nanos())
}
