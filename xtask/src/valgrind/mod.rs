//! The programs of `xtask/valgrind`, which run on x86-64, and most of them under Valgrind.

mod constant_time;
#[cfg(test)]
mod declassifications;
mod instructions;
mod listing;
mod scan;
mod timing;
mod tracer;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
pub use constant_time::constant_time;
pub use instructions::instructions;
pub use timing::Timing;

use crate::{output, workspace_root};

const BACKENDS: [&str; 3] = ["portable", "adx", "avx2"];

fn source_directory() -> PathBuf {
    workspace_root().join("xtask/valgrind")
}

fn target_directory() -> PathBuf {
    workspace_root().join("target/valgrind")
}

fn build(program: &str) -> Result<PathBuf> {
    output(
        Command::new(env!("CARGO"))
            .current_dir(source_directory())
            .args(["build", "--release", "--locked", "--bin", program])
            .env("CARGO_TARGET_DIR", target_directory())
            .env_remove("RUSTFLAGS"),
    )?;
    Ok(target_directory().join("release").join(program))
}
