//! Signing and verifying a message that comes in pieces.

use std::process;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use isosign::dynamic::{self, PreparedKey, Signature};
use isosign::{Context, MessageSigner, MessageVerifier, SysRng};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use self_cell::self_cell;

use crate::error::{AlreadyFinalized, invalid_signature, sign_error};
use crate::input::Buffer;
use crate::work::{detached, interruptible, with_stack};

/// Hashing a shorter piece takes less time than winning back the GIL. `hashlib` draws the same line.
const DETACH_BYTES: usize = 2048;

// The library's signer and verifier borrow, so each lives in a cell with what it borrows from. It
// stands in an `Option` so that `finish` can move it out.
type BorrowingSigner<'a> = Option<dynamic::Signer<'a>>;
type BorrowingVerifier<'a> = Option<dynamic::Verifier<'a>>;
const PRESENT: &str = "a cell is emptied only after it has left its `Pending`";

self_cell!(
    struct Signing {
        owner: Arc<dynamic::SigningKey>,
        #[covariant]
        dependent: BorrowingSigner,
    }
);

self_cell!(
    struct Verifying {
        owner: (Arc<PreparedKey>, Signature),
        #[covariant]
        dependent: BorrowingVerifier,
    }
);

/// An operation, until it ends.
struct Pending<T>(Mutex<Option<T>>);

fn ended() -> PyErr {
    AlreadyFinalized::new_err("this signer or verifier has ended: start a new one")
}

impl<T: Send> Pending<T> {
    fn new(operation: T) -> Self {
        Self(Mutex::new(Some(operation)))
    }

    /// This never waits. Pieces from two threads have no order, so they are the caller's mistake.
    fn lock(&self) -> PyResult<MutexGuard<'_, Option<T>>> {
        self.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                PyRuntimeError::new_err("another thread is using this signer or verifier")
            }
            TryLockError::Poisoned(_) => ended(),
        })
    }

    /// A failure in the middle of `data` ends the operation, which has then seen only a part.
    fn update(&self, py: Python<'_>, data: &Buffer<'_>, update: fn(&mut T, &[u8])) -> PyResult<()> {
        let mut slot = self.lock()?;
        let mut operation = slot.take().ok_or_else(ended)?;
        data.for_each_piece(|piece| {
            let piece = piece.as_bytes();
            let work = || update(&mut operation, piece);
            if piece.len() < DETACH_BYTES {
                with_stack(work)
            } else {
                detached(py, work)
            };
            Ok(())
        })?;
        *slot = Some(operation);
        Ok(())
    }

    fn end(&self) -> PyResult<T> {
        self.lock()?.take().ok_or_else(ended)
    }
}

/// A signature that awaits its message. `SigningKey.signer` makes one.
///
/// It serves one thread at a time, and only the process that made it.
#[pyclass(module = "isosign", frozen)]
pub struct Signer {
    pending: Pending<Signing>,
    process: u32,
}

impl Signer {
    pub fn begin(
        py: Python<'_>,
        key: Arc<dynamic::SigningKey>,
        context: Context<'_>,
    ) -> PyResult<Self> {
        let begin = || Signing::try_new(key, |key| key.begin_sign(context, &mut SysRng).map(Some));
        let signing = detached(py, begin).map_err(sign_error)?;
        Ok(Self { pending: Pending::new(signing), process: process::id() })
    }
}

#[pymethods]
impl Signer {
    /// Takes the next piece of the message, of any length.
    fn update(&self, py: Python<'_>, data: Buffer<'_>) -> PyResult<()> {
        self.pending.update(py, &data, |signing, piece| {
            signing.with_dependent_mut(|_, signer| signer.as_mut().expect(PRESENT).update(piece));
        })
    }

    /// Returns the signature of all the pieces, and ends the signer.
    fn finalize<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut signing = self.pending.end()?;
        if process::id() != self.process {
            return Err(PyRuntimeError::new_err(
                "a signer must not cross a fork: two signatures from it would give away the key",
            ));
        }
        let signature = interruptible(py, |observer| {
            signing.with_dependent_mut(|_, signer| {
                signer.take().expect(PRESENT).finish_observed(observer)
            })
        })?;
        Ok(PyBytes::new(py, signature.as_ref()))
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a Signer cannot be pickled or copied: it may sign only once"))
    }
}

/// A verification that awaits its message. `VerifyingKey.verifier` makes one.
///
/// It serves one thread at a time.
#[pyclass(module = "isosign", frozen)]
pub struct Verifier(Pending<Verifying>);

impl Verifier {
    pub fn begin(
        py: Python<'_>,
        key: Arc<PreparedKey>,
        signature: Signature,
        context: Context<'_>,
    ) -> PyResult<Self> {
        let verifying = detached(py, || {
            Verifying::try_new((key, signature), |(key, signature)| {
                key.begin_verify(signature, context).map(Some)
            })
        });
        verifying.map(|verifying| Self(Pending::new(verifying))).map_err(invalid_signature)
    }
}

#[pymethods]
impl Verifier {
    /// Takes the next piece of the message, of any length.
    pub fn update(&self, py: Python<'_>, data: Buffer<'_>) -> PyResult<()> {
        self.0.update(py, &data, |verifying, piece| {
            verifying
                .with_dependent_mut(|_, verifier| verifier.as_mut().expect(PRESENT).update(piece));
        })
    }

    /// Raises InvalidSignature unless the signature is valid for all the pieces, and ends the verifier.
    pub fn verify(&self, py: Python<'_>) -> PyResult<()> {
        let mut verifying = self.0.end()?;
        let verdict = detached(py, || {
            verifying.with_dependent_mut(|_, verifier| verifier.take().expect(PRESENT).finish())
        });
        verdict.map_err(invalid_signature)
    }
}
