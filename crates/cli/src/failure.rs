//! Why a command did not succeed, and the exit status that says so.

use std::fmt::Display;
use std::path::Path;

use isosign::dynamic::Scheme;

use crate::shown;

/// A message that names a subject, usually a file, and then a cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    /// The signature is refused, or a key or signature does not decode.
    pub fn refused(subject: impl Display, cause: impl Display) -> Self {
        Self { status: 1, message: format!("{subject}: {cause}") }
    }

    /// Anything else. It is no verdict on a key or a signature.
    pub fn trouble(subject: impl Display, cause: impl Display) -> Self {
        Self { status: 2, message: format!("{subject}: {cause}") }
    }

    /// Trouble with a file.
    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self::trouble(shown::name(path), cause)
    }

    /// Turns an error of a scheme's signer into trouble with that scheme.
    pub fn in_scheme<E: Display>(scheme: &Scheme) -> impl Fn(E) -> Self {
        |error| Self::trouble(scheme.info().name, error)
    }

    /// Puts the verdict before a refusal's cause. Under a wrong key, that cause is an arbitrary check.
    pub fn with_verdict(self, signature: &str) -> Self {
        const VERDICT: &str = "the signature is not valid for this key, message and context";
        if !self.is_refusal() {
            return self;
        }
        Self::refused(signature, format_args!("{VERDICT}. Cause: {self}"))
    }

    pub fn is_refusal(&self) -> bool {
        self.status == 1
    }

    pub fn into_trouble(self) -> Self {
        Self { status: 2, ..self }
    }

    /// Adds what the user can do about it.
    pub fn with_hint(self, hint: impl Display) -> Self {
        Self { message: format!("{self}; {hint}"), ..self }
    }

    /// Makes sure that the message begins with the file that it is about.
    pub fn about(self, name: &str) -> Self {
        if self.message.starts_with(name) {
            return self;
        }
        Self { message: format!("{name}: {self}"), ..self }
    }

    pub fn status(&self) -> u8 {
        self.status
    }
}
