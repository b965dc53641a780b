//! Runs the real program.

mod apres;
mod checkpoints;
mod files;
mod forms;
mod frozen;
mod help;
mod inspect;
mod keygen;
mod lists;
#[cfg(target_os = "linux")]
mod memory;
mod reports;
mod signing;
mod support;
mod tokens;
mod vectors;
