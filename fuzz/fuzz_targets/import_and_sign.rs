//! An edited secret key is refused, or signs validly.
#![no_main]

use isosign_fuzz::subject::{signs_slowly, subjects};
use isosign_fuzz::verification::layout;
use isosign_fuzz::{edits, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((subject, input)) = pick(&subjects(|_| true), input) else { return };
    let (honest, layout) = (&subject.frozen().secret_key, layout(subject));
    let mut parts = [honest.clone()];
    edits::apply(&mut parts, &layout.secret, &layout.p, input);
    let is_slow = signs_slowly(subject.name()) || subject.name().starts_with("csi");
    if is_slow && parts[0] == *honest {
        return;
    }
    if let Ok(case) = subject.import_and_sign(&parts[0]) {
        assert_eq!(subject.verify(&case), Ok(()));
    }
});
