//! Messages that change while they are signed.

use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::support::{Outcome, Scratch};

/// Changes the first bytes, and neither the length nor the time of modification.
fn change(dir: &Scratch, number: u64) {
    let mut file = File::options().write(true).open(dir.path("m")).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    file.write_all(&number.to_le_bytes()).unwrap();
    file.set_modified(modified).unwrap();
}

#[test]
fn a_changing_file_is_not_signed_at_any_size() {
    changing_files_are_refused(["sqisign-r3-5", "sqisign-hd254"]);
}

#[test]
#[ignore = "slow"]
fn soak_a_changing_file_is_not_signed_in_the_slow_schemes() {
    changing_files_are_refused(["apres-p248", "csi-fish-merkle-8"]);
}

fn changing_files_are_refused(schemes: [&str; 2]) {
    for scheme in schemes {
        for length in [8, 200_000] {
            let (dir, is_done) = (Scratch::new(), AtomicBool::new(false));
            dir.write("m", vec![0; length]);
            let outcome = thread::scope(|scope| {
                let numbers = (0..).take_while(|_| !is_done.load(Ordering::Relaxed));
                scope.spawn(|| numbers.for_each(|number| change(&dir, number)));
                let outcome = dir.run(&format!("sign --key {scheme}.key --out s m"));
                is_done.store(true, Ordering::Relaxed);
                outcome
            });
            outcome.fails(2, "m: changed while it was read");
            assert!(!dir.path("s").exists());
        }
    }
}

#[test]
fn a_change_before_the_token_is_taken_costs_none() {
    for length in [8, 200_000] {
        let dir = Scratch::new();
        dir.write("m", vec![0; length]);
        let (names, store) = (dir.names(), dir.read("sqisign-r3-1.tokens"));
        let gate = File::open(dir.path("sqisign-r3-1.tokens")).unwrap();
        gate.lock_shared().unwrap();
        let sign = "sign --key k.key --tokens sqisign-r3-1.tokens m";
        let mut signer = dir.command(sign).spawn().unwrap();
        // The signer has read the message when it reserves room for the signature.
        let is_reserved = || {
            let mut entries = fs::read_dir(dir.path("")).unwrap().map(Result::unwrap);
            entries.any(|entry| {
                entry.file_name().as_encoded_bytes().starts_with(b".isosign-")
                    && entry.metadata().is_ok_and(|metadata| metadata.len() > 0)
            })
        };
        while !is_reserved() && signer.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        change(&dir, 1);
        gate.unlock().unwrap();
        Outcome(signer.wait_with_output().unwrap()).fails(2, "m: changed while it was read");
        assert!(dir.names() == names && dir.read("sqisign-r3-1.tokens") == store);
    }
}
