//! Running the library's code: on enough stack, without the GIL, and open to Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use isosign::{Observer, SignError};
use pyo3::prelude::*;

use crate::error::sign_error;

/// This serves every signer and verifier, even without optimisation: see docs/security.md.
const STACK_BYTES: usize = 1 << 20;
/// A look at the signals takes the GIL, for which a busy thread makes us wait 5 ms.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `work` on a temporary stack if the thread's own is too small, since an overflow would end
/// the process.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES, 2 * STACK_BYTES, work)
}

/// Runs `work` while other Python threads run.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| with_stack(work))
}

/// As [`detached`], with an observer that stops `work` if a signal's handler raises an exception.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Observer<'_>) -> Result<T, SignError> + Send,
) -> PyResult<T> {
    let (mut signals, mut last_look) = (Ok(()), Instant::now());
    let result = detached(py, || {
        work(&mut |_| {
            if signals.is_ok() && last_look.elapsed() >= SIGNAL_INTERVAL {
                // A daemon thread cannot attach once the interpreter is shutting down.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                last_look = Instant::now();
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    signals.and(result.map_err(sign_error))
}
