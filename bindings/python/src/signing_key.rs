//! Secret keys.

use std::sync::Arc;

use isosign::dynamic::{self, Scheme, SeedError};
use isosign::pem::{FromPem, ToPem};
use isosign::{Context, MessageSigner, SysRng};
use isosign_traits::GivenSeed;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::error::{pem_error, sign_error, value_error};
use crate::input::{Buffer, Copied, Text, to_context};
use crate::scheme::{form_of, named};
use crate::stream::Signer;
use crate::verifying_key::VerifyingKey;
use crate::work::{detached, interruptible};

/// A secret key, which signs in one scheme. It is immutable, and is wiped when it is freed.
#[pyclass(module = "isosign", frozen)]
pub struct SigningKey(Arc<dynamic::SigningKey>);

#[pymethods]
impl SigningKey {
    /// Makes a key from the operating system's randomness.
    ///
    /// In the largest sets of CSI-FiSh that takes hours. Ctrl-C stops it.
    #[classmethod]
    #[pyo3(signature = (scheme = "sqisign-r3-1"))]
    fn generate(class: &Bound<'_, PyType>, scheme: &str) -> PyResult<Self> {
        let scheme = named(scheme)?;
        interruptible(class.py(), |observer| scheme.generate_observed(&mut SysRng, observer))
            .map(Self::new)
    }

    /// Makes the key of a seed: 48 bytes in round-3 SQIsign, or 32 in CSI-FiSh.
    ///
    /// The seed is as secret as the key, and must be uniformly random: a password is no seed. Use
    /// each seed in one parameter set only.
    #[classmethod]
    fn from_seed(class: &Bound<'_, PyType>, seed: Copied, scheme: &str) -> PyResult<Self> {
        let (scheme, found) = (named(scheme)?, seed.0.len());
        let expected = scheme.seed_bytes().ok_or_else(|| value_error(SeedError::Unsupported))?;
        if found != expected {
            return Err(value_error(SeedError::Length { expected, found }));
        }
        // `Scheme::signing_key_from_seed` takes no observer, so Ctrl-C could not stop it.
        let mut seed = GivenSeed(&seed.0);
        interruptible(class.py(), |observer| scheme.generate_observed(&mut seed, observer))
            .map(Self::new)
    }

    /// Reads the bare bytes of a secret key. Raises ValueError if they are damaged.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Copied, scheme: &str) -> PyResult<Self> {
        Self::decode(class.py(), named(scheme)?, &data.0)
    }

    /// Reads the contents of an unencrypted key file, in the scheme that it names.
    #[classmethod]
    fn from_pem(class: &Bound<'_, PyType>, data: Text) -> PyResult<Self> {
        let key = detached(class.py(), || dynamic::SigningKey::from_pem(&data.0));
        key.map(Self::new).map_err(|cause| pem_error(cause, &data.0))
    }

    /// Returns the bare bytes. They are secret, and Python cannot wipe them.
    fn to_bytes(&self) -> &[u8] {
        self.0.expose_secret()
    }

    /// Returns the contents of a key file. They are not encrypted, and Python cannot wipe them.
    fn to_pem<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.to_pem().as_bytes())
    }

    /// The name of the scheme that it signs in.
    #[getter]
    fn scheme(&self) -> &'static str {
        self.0.info().name
    }

    /// Returns this key for signing in another form of its scheme, such as the compressed one.
    ///
    /// Raises ValueError if the two schemes do not share their keys.
    fn for_scheme(&self, py: Python<'_>, scheme: &str) -> PyResult<Self> {
        if scheme == self.scheme() {
            return Ok(Self(self.0.clone()));
        }
        Self::decode(py, form_of(self.0.scheme(), scheme)?, self.0.expose_secret())
    }

    /// Returns the public key, in the same scheme.
    fn verifying_key(&self, py: Python<'_>) -> PyResult<VerifyingKey> {
        let key = detached(py, || self.0.scheme().prepare(&self.0.verifying_key()));
        key.map(VerifyingKey::new).map_err(value_error)
    }

    /// Returns the signature of `data`.
    ///
    /// `context` is up to 255 bytes that say what the signature is for. With `prehashed`, the name
    /// of a hash function such as "sha256", `data` is that function's hash of the message. The
    /// verifier must give the same `context` and `prehashed`.
    #[pyo3(signature = (data, *, context = None, prehashed = None))]
    fn sign<'py>(
        &self,
        py: Python<'py>,
        data: Buffer<'py>,
        context: Option<Copied>,
        prehashed: Option<&str>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (key, context) = (self.for_signing()?, to_context(context.as_ref())?);
        let signature = match (prehashed, &data) {
            (Some(function), _) => {
                let prehash = data.to_prehash(function)?;
                detached(py, || key.sign_prehashed(&prehash, context, &mut SysRng))
                    .map_err(sign_error)
            }
            (None, Buffer::Whole(message)) => {
                let message = message.as_bytes();
                interruptible(py, |observer| {
                    key.sign_observed(message, context, &mut SysRng, observer)
                })
            }
            (None, Buffer::Long(_)) => sign_in_two_readings(py, key, &data, context),
        };
        Ok(PyBytes::new(py, signature?.as_ref()))
    }

    /// Starts to sign a message that comes in pieces.
    ///
    /// Unlike `sign`, this relies on the operating system's generator. If that repeats itself, or a
    /// restored snapshot finalizes the same signer again, two signatures give away the key.
    #[pyo3(signature = (*, context = None))]
    fn signer(&self, py: Python<'_>, context: Option<Copied>) -> PyResult<Signer> {
        Signer::begin(py, self.for_signing()?.clone(), to_context(context.as_ref())?)
    }

    fn __repr__(&self) -> String {
        format!("<isosign.SigningKey {}>", self.scheme())
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a SigningKey cannot be pickled: to_pem() exports its secret"))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(this: Py<Self>, #[allow(unused_variables)] memo: Py<PyAny>) -> Py<Self> {
        this
    }
}

impl SigningKey {
    fn new(key: dynamic::SigningKey) -> Self {
        Self(Arc::new(key))
    }

    fn decode(py: Python<'_>, scheme: &Scheme, bytes: &[u8]) -> PyResult<Self> {
        detached(py, || scheme.decode_signing_key(bytes)).map(Self::new).map_err(|cause| {
            value_error(format_args!("not a secret key of {}: {cause}", scheme.info().name))
        })
    }

    /// Refuses a scheme with a public list, where a signature's bytes alone could never be verified.
    fn for_signing(&self) -> PyResult<&Arc<dynamic::SigningKey>> {
        if self.0.info().list_entry_bytes > 0 {
            return Err(value_error(format_args!(
                "{} signs only from published tokens: use the isosign program, or for_scheme() \
                 with the name of the plain form",
                self.scheme()
            )));
        }
        Ok(&self.0)
    }
}

/// Signs a long buffer in constant memory, and still hedged: the hash of a first reading enters the
/// signer's randomness, so a generator that repeats itself does no harm.
fn sign_in_two_readings(
    py: Python<'_>,
    key: &dynamic::SigningKey,
    message: &Buffer<'_>,
    context: Context<'_>,
) -> PyResult<dynamic::Signature> {
    let read = |take: &mut dyn FnMut(&[u8])| {
        let hash = py.import("hashlib")?.call_method0("sha256")?;
        message.for_each_piece(|piece| {
            take(piece.as_bytes());
            hash.call_method1("update", (piece,)).map(drop)
        })?;
        hash.call_method0("digest")?.extract::<[u8; 32]>()
    };
    let hash = read(&mut |_| ())?;
    let mut signer =
        detached(py, || key.begin_sign_hedged(&hash, context, &mut SysRng)).map_err(sign_error)?;
    if read(&mut |piece| detached(py, || signer.update(piece)))? != hash {
        return Err(PyRuntimeError::new_err("the message changed while it was being signed"));
    }
    interruptible(py, |observer| signer.finish_observed(observer))
}
