//! The schemes of this build.

use isosign::Timing;
use isosign::dynamic::Scheme;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::error::value_error;

/// A longer text is no name, and may be a secret in the wrong place.
const LONGEST_SHOWN_NAME: usize = 32;

/// The sizes of a scheme's bare keys and signatures, and what is claimed for it.
#[pyclass(module = "isosign", frozen, get_all, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct SchemeInfo {
    /// The name, such as "sqisign-r3-1".
    name: &'static str,
    /// The scheme whose public keys it uses: itself, unless it is another form of that scheme.
    key_scheme: &'static str,
    /// The length of a public key.
    public_key_bytes: usize,
    /// The length of a secret key.
    secret_key_bytes: usize,
    /// The length of its longest signature.
    signature_bytes: usize,
    /// The length of the entry in a public list that each signature needs besides, or 0.
    list_entry_bytes: usize,
    /// The length of a seed, or None if it makes no keys from seeds.
    seed_bytes: Option<usize>,
    /// The security that its parameters claim, in words. Nothing is audited.
    security: String,
    /// Whether the timing of signing is independent of the secret key.
    constant_time_signing: bool,
}

#[pymethods]
impl SchemeInfo {
    fn __repr__(&self) -> String {
        let Self { name, public_key_bytes, signature_bytes, security, .. } = self;
        format!(
            "<isosign.SchemeInfo {name}: public key {public_key_bytes} bytes, \
             signature {signature_bytes} bytes, {security}>"
        )
    }
}

fn describe(scheme: &Scheme) -> SchemeInfo {
    let info = scheme.info();
    SchemeInfo {
        name: info.name,
        key_scheme: info.key_scheme,
        public_key_bytes: info.verifying_key_bytes,
        secret_key_bytes: info.signing_key_bytes,
        signature_bytes: info.signature_bytes,
        list_entry_bytes: info.list_entry_bytes,
        seed_bytes: scheme.seed_bytes(),
        security: info.security.to_string(),
        constant_time_signing: info.timing == Timing::IndependentOfKey,
    }
}

/// Returns a dict from the name of each scheme in this build to its SchemeInfo.
#[pyfunction]
pub fn schemes(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    Scheme::all().map(|scheme| (scheme.info().name, describe(scheme))).into_py_dict(py)
}

pub fn named(name: &str) -> PyResult<&'static Scheme> {
    Scheme::from_name(name).ok_or_else(|| {
        let shown = if name.len() <= LONGEST_SHOWN_NAME { name } else { "…" };
        value_error(format_args!("this build has no scheme {shown:?}: see isosign.schemes()"))
    })
}

/// The scheme of this name, if it has the same keys as `own`.
pub fn form_of(own: Scheme, name: &str) -> PyResult<&'static Scheme> {
    let (form, own_name) = (named(name)?, own.info().name);
    if !own.shares_keys_with(form) {
        return Err(value_error(format_args!("a key of {own_name} does not serve {name}")));
    }
    Ok(form)
}
