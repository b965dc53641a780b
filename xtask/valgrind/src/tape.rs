//! Records what an operation declassifies, and gives the same values to another run of it.

use std::panic::Location;
use std::ptr;
use std::sync::{Mutex, MutexGuard};

use isosign_fp::secrecy::{Reason, observe};

use crate::requests::is_secret;

/// The entries that are reserved, so that no allocation shows in the trace of a recording.
const CAPACITY: usize = 1 << 22;

/// One byte of a declassified value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub reason: Reason,
    pub place: &'static Location<'static>,
    pub byte: u8,
    /// Whether Memcheck took it for undefined until then.
    pub was_secret: bool,
    /// The size of the whole value.
    size: usize,
}

enum Mode {
    Idle,
    Recording,
    Replaying { position: usize },
}

struct Recorder {
    mode: Mode,
    tape: Vec<Entry>,
}

fn recorder() -> MutexGuard<'static, Recorder> {
    static RECORDER: Mutex<Recorder> = Mutex::new(Recorder { mode: Mode::Idle, tape: Vec::new() });
    RECORDER.lock().expect("a replay has left its tape")
}

fn observer(reason: Reason, place: &'static Location<'static>, bytes: &mut [u8]) {
    let (Recorder { mode, tape }, size) = (&mut *recorder(), bytes.len());
    for byte in bytes {
        match mode {
            Mode::Idle => {}
            Mode::Recording => {
                tape.push(Entry { reason, place, byte: *byte, was_secret: is_secret(byte), size });
            }
            Mode::Replaying { position } => {
                let fits = |entry: &&Entry| ptr::eq(entry.place, place) && entry.size == size;
                let Some(entry) = tape.get(*position).filter(fits) else {
                    panic!("the replay leaves its tape at {place}");
                };
                *byte = entry.byte;
                *position += 1;
            }
        }
    }
}

fn load(mode: Mode, entries: &[Entry]) {
    // SAFETY: the observer writes only the bytes of a value of the same size that was declassified at
    // the same place, and each place declassifies one type of each size.
    unsafe { observe(observer) };
    let recorder = &mut *recorder();
    recorder.mode = mode;
    recorder.tape.clear();
    recorder.tape.reserve(CAPACITY);
    recorder.tape.extend_from_slice(entries);
}

/// Runs `work`, and also returns all that it declassified.
pub fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<Entry>) {
    load(Mode::Recording, &[]);
    let result = work();
    let recorder = &mut *recorder();
    recorder.mode = Mode::Idle;
    (result, recorder.tape.clone())
}

/// Runs `work`, whose declassifications give the recorded values in place of their own.
///
/// # Panics
/// Unless it makes the same declassifications as the run that was recorded.
pub fn replay<T>(tape: &[Entry], work: impl FnOnce() -> T) -> T {
    load(Mode::Replaying { position: 0 }, tape);
    let result = work();
    let mode = std::mem::replace(&mut recorder().mode, Mode::Idle);
    let is_used_up = matches!(mode, Mode::Replaying { position } if position == tape.len());
    assert!(is_used_up, "the replay ends before its tape");
    result
}
