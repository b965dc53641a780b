//! The generated source files. A further one is a module here and a row of [`FILES`].

mod family;
mod literal;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

struct GeneratedFile {
    /// From the workspace root.
    path: &'static str,
    source: fn() -> String,
}

const FILES: &[GeneratedFile] =
    &[GeneratedFile { path: "crates/sqisign-family/src/tables.rs", source: family::source }];

/// Writes every file under `root`.
pub fn write(root: &Path) -> Result<()> {
    for GeneratedFile { path, source } in FILES {
        fs::write(root.join(path), source()).with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}

/// Fails unless every file under `root` is what [`write()`] would make it.
pub fn check(root: &Path) -> Result<()> {
    for GeneratedFile { path, source } in FILES {
        let found =
            fs::read_to_string(root.join(path)).with_context(|| format!("cannot read {path}"))?;
        ensure!(found == source(), "{path} is out of date: run `cargo xtask tables`");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn committed_files_are_what_the_generators_write() -> anyhow::Result<()> {
        super::check(crate::workspace_root())
    }
}
