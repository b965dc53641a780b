//! Development tasks, run as `cargo xtask TASK`. A task is a variant of [`Task`] and a module.

mod e0;
mod tables;

use std::path::Path;

use clap::Parser;

/// Development tasks of isosign.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Computes the constant tables from their definitions, and writes their source files.
    Tables {
        /// Write nothing, and fail if a file differs from what would be written.
        #[arg(long)]
        check: bool,
    },
}

fn workspace_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Tables { check: true } => tables::check(workspace_root()),
        Task::Tables { check: false } => tables::write(workspace_root()),
    }
}
