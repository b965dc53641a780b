//! The threads that the library works on.

use std::mem;
use std::sync::Once;

use rayon::ThreadPoolBuilder;

/// What the main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

/// Starts a thread for each core if that is wanted and possible, and otherwise keeps all work on
/// this one. The first call decides. Left to itself, rayon panics where no thread can start.
pub fn start(are_wanted: bool) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        if !are_wanted || ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global().is_err() {
            // The pool must last as long as the program.
            mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
        }
    });
}
