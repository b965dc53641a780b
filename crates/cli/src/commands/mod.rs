//! One module for each command, with its options.

pub mod bench;
pub mod completions;
pub mod convert;
pub mod export;
pub mod import;
pub mod inspect;
pub mod keygen;
pub mod presign;
pub mod protect;
pub mod schemes;
pub mod sign;
pub mod verify;

use std::path::{Path, PathBuf};

use isosign::Context;

use crate::failure::Failure;

/// Appends to the whole name, so that `a.tar.gz` keeps its `.gz`.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn context(text: Option<&str>) -> Result<Context<'_>, Failure> {
    Context::new(text.unwrap_or_default().as_bytes())
        .map_err(|error| Failure::trouble("--context", error))
}
