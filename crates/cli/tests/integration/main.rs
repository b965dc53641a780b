//! Runs the real program.

mod apres;
mod changes;
mod checkpoints;
mod digests;
mod encodings;
mod encrypted;
mod encrypted_tokens;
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
mod many_files;
mod many_keys;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod messages;
#[cfg(target_os = "linux")]
mod outputs;
mod reports;
mod seeds;
mod signing;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod tokens;
mod units;
mod vectors;

// `units` tests these files of the program, which find each other at the root of the crate.
#[allow(dead_code)]
#[path = "../../src/autosave.rs"]
mod autosave;
#[allow(dead_code)]
#[path = "../../src/failure.rs"]
mod failure;
#[allow(dead_code)]
#[path = "../../src/input.rs"]
mod input;
#[allow(dead_code)]
#[path = "../../src/message.rs"]
mod message;
#[allow(dead_code)]
#[path = "../../src/progress.rs"]
mod progress;
#[allow(dead_code)]
#[path = "../../src/rounds.rs"]
mod rounds;
#[allow(dead_code)]
#[path = "../../src/shown.rs"]
mod shown;
#[allow(dead_code)]
#[path = "../../src/threads.rs"]
mod threads;
