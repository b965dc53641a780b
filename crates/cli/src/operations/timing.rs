//! The rounds of `bench`.

use std::time::{Duration, Instant};

use isosign::{Context, Entropy, SigningScheme, SysRng, VerifyError};

use super::{Outcome, scheme_trouble};

pub struct Timings {
    /// `None` if the round reused a key.
    pub keygen: Option<Duration>,
    pub sign: Duration,
    pub verify: Duration,
}

/// Takes the times of a round, and says whether to run another under the same key.
pub type Recorder<'a> = &'a mut dyn FnMut(Timings) -> bool;

/// Makes a key. Each round signs a random 32-byte message, and verifies from the encodings.
pub fn time_key<S: SigningScheme>(
    record: Recorder<'_>,
    verify_bytes: impl Fn(&[u8], &[u8], &S::Signature<'static>) -> Result<(), VerifyError>,
) -> Outcome<()> {
    let (key, keygen) = timed(|| S::generate(&mut SysRng));
    let (key, mut keygen) = (key.map_err(scheme_trouble::<S>)?, Some(keygen));
    let public = S::verifying_key(&key);
    loop {
        let mut message = [0; 32];
        SysRng.fill_or_fail(&mut message).map_err(scheme_trouble::<S>)?;
        let (signature, sign) = timed(|| S::sign(&key, &message, Context::EMPTY, &mut SysRng));
        let signature = signature.map_err(scheme_trouble::<S>)?;
        let (verdict, verify) = timed(|| verify_bytes(public.as_ref(), &message, &signature));
        verdict.map_err(scheme_trouble::<S>)?;
        if !record(Timings { keygen: keygen.take(), sign, verify }) {
            return Ok(());
        }
    }
}

fn timed<T>(operation: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (operation(), start.elapsed())
}
