//! Writing to the standard streams.

use std::fmt::Display;
use std::io::{self, Write};

use crate::failure::Failure;
use crate::progress::suspended;
use crate::shown::escaped;

/// Unlike `print!`, gives an error when the reader has gone.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let written = suspended(|| {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush())
    });
    written.map_err(|error| Failure::trouble("standard output", error))
}

/// Writes one line to standard error. If that is closed, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let line = format!("isosign: {}\n", escaped(text.to_string().as_bytes()));
    let _ = suspended(|| io::stderr().write_all(line.as_bytes()));
}
