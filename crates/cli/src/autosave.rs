//! Key generation of CSI-FiSh that saves its work from time to time.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use isosign::Observer;
use isosign::csi_fish::{KeyGeneration, SigningKey};

/// Makes the key, and calls `save` whenever there is new work and `interval` has passed.
pub fn run<E>(
    mut generation: KeyGeneration,
    interval: Duration,
    show: Observer<'_>,
    mut save: impl FnMut(&KeyGeneration) -> Result<(), E>,
) -> Result<SigningKey, E> {
    loop {
        let (saved, start) = (generation.curves_done() as u64, Instant::now());
        let outcome = generation.run(&mut |progress| {
            if progress.done > saved && start.elapsed() >= interval {
                return ControlFlow::Break(());
            }
            show(progress)
        });
        // A run draws no randomness, so it fails only when it is stopped.
        match outcome {
            Ok(key) => return Ok(key),
            Err(_) => save(&generation)?,
        }
    }
}
