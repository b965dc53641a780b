//! The verifiers of CSI-FiSh, on edited signatures and keys.
#![no_main]

use isosign_fuzz::subject::subjects;
use isosign_fuzz::{pick, verification};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((subject, edits)) = pick(&subjects(|name| name.starts_with("csi")), input) {
        verification::check(subject, edits);
    }
});
