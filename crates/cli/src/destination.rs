//! Where a signature goes, and what it may replace.

use std::fs::{self, File};
use std::path::Path;

use isosign::pem::Kind;

use crate::failure::Failure;
use crate::input::{Input, is_standard_stream};
use crate::output::{directory_of, print};
use crate::registry::SCHEMES;
use crate::token_store;

/// A file that holds nothing irreplaceable, or standard output.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// A signature replaces a signature, but a slip in `--out` must not cost a secret or the message.
    pub fn new(path: &'a Path, message: Option<&Path>) -> Result<Self, Failure> {
        if is_standard_stream(path) {
            return Ok(Self(path));
        }
        // Writing would fail too, but only after a token was spent.
        if path.is_dir() {
            return Err(Failure::trouble(path.display(), "is a directory"));
        }
        if !directory_of(path).is_dir() {
            return Err(Failure::trouble(path.display(), "is in no existing directory"));
        }
        if !path.is_file() {
            return Ok(Self(path));
        }
        let is_store = File::open(path).and_then(|file| token_store::has_magic(&file));
        let what = if is_store.map_err(|error| Failure::trouble(path.display(), error))? {
            "a token store"
        } else if is_secret_key(path) {
            "a secret key"
        } else if message.is_some_and(|message| is_same_file(path, message)) {
            "the message"
        } else {
            return Ok(Self(path));
        };
        Err(Failure::trouble(
            path.display(),
            format_args!("is {what}, which no signature replaces"),
        ))
    }

    pub fn write(self, contents: &[u8]) -> Result<(), Failure> {
        if is_standard_stream(self.0) {
            return print(contents);
        }
        // Renaming into place would replace a device or a pipe instead of writing to it.
        fs::write(self.0, contents).map_err(|error| Failure::trouble(self.0.display(), error))
    }
}

pub fn is_secret_key(path: &Path) -> bool {
    Input::open(path).and_then(Input::read_limited).is_ok_and(|file| {
        matches!(Kind::announced_by(&file), Ok(Kind::SecretKey | Kind::Checkpoint))
            || SCHEMES.iter().any(|scheme| (scheme.is_secret_key)(&file))
    })
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
