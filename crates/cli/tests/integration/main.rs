//! Runs the real program.

mod apres;
mod changes;
mod checkpoints;
mod files;
mod forms;
mod frozen;
mod help;
mod inspect;
mod keygen;
#[cfg(unix)]
mod kills;
#[cfg(target_os = "linux")]
mod limits;
mod lists;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod messages;
#[cfg(target_os = "linux")]
mod outputs;
mod reports;
mod signing;
mod support;
mod tokens;
mod vectors;
