//! Reports from long operations.

use core::ops::ControlFlow;

use crate::SignError;

/// How far a long operation has come, in steps of roughly equal cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps done. It falls if the operation has to start again.
    pub done: u64,
    /// All the steps.
    pub total: u64,
}

/// A callback that follows a long operation, and stops it by returning `Break`.
pub type Observer<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

impl Progress {
    /// Tells `observer`, and fails if it asks to stop.
    #[doc(hidden)]
    pub fn report(done: u64, total: u64, observer: Observer<'_>) -> Result<(), SignError> {
        observer(Self { done, total }).continue_value().ok_or(SignError::Stopped)
    }
}
