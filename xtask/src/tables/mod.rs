//! The generated source files. Each module lists those that it writes.

mod apres;
mod csi_fish;
mod family;
mod literal;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub struct GeneratedFile {
    /// From the workspace root.
    path: &'static str,
    source: fn() -> String,
}

fn files() -> impl Iterator<Item = &'static GeneratedFile> {
    [family::FILES, apres::FILES, csi_fish::FILES].into_iter().flatten()
}

/// Writes every file under `root`.
pub fn write(root: &Path) -> Result<()> {
    for GeneratedFile { path, source } in files() {
        fs::write(root.join(path), source()).with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}

/// Fails unless every file under `root` is what [`write()`] would make it.
pub fn check(root: &Path) -> Result<()> {
    for GeneratedFile { path, source } in files() {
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
