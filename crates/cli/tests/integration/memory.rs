//! Peak memory: messages are streamed, and the one verifier that allocates stays small.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::Duration;

use crate::support::{Outcome, Scratch};

/// The peak of one figure of resident memory. Linux shows those only while a process lives, so poll it.
fn peak_bytes(command: &mut Command, figure: &str) -> u64 {
    let mut child = command.spawn().unwrap();
    let mut peak_kib = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some(mark) = status.lines().find_map(|line| line.strip_prefix(figure)) {
            peak_kib =
                peak_kib.max(Some(mark.trim_end_matches("kB").trim().parse::<u64>().unwrap()));
        }
        thread::sleep(Duration::from_millis(1));
    }
    Outcome(child.wait_with_output().unwrap()).succeeds();
    peak_kib.expect("it runs for many milliseconds") * 1024
}

#[test]
#[ignore = "hashes 4 GiB"]
fn a_gibibyte_is_signed_and_verified_in_under_20_megabytes() {
    let dir = Scratch::new();
    File::create(dir.path("large")).unwrap().set_len(1 << 30).unwrap();
    for arguments in [
        "sign --key sqisign-r3-5.key large",
        "verify --pub sqisign-r3-5.pub --sig large.sig -",
        "sign --key k.key --out large.sig -",
        "verify --pub k.pub large",
    ] {
        let peak = peak_bytes(
            dir.command(arguments).stdin(File::open(dir.path("large")).unwrap()),
            "VmHWM:",
        );
        println!("{arguments}: {peak} bytes");
        assert!(peak < 20_000_000, "{arguments}: {peak} bytes");
    }
}

#[test]
#[ignore = "verifies 2,200 signatures"]
fn soak_ten_times_the_files_take_no_more_memory() {
    let dir = Scratch::new();
    let [few, many] = [200, 2000].map(|count| {
        let mut verify = dir.command("verify --pub k.pub");
        verify.args(vec!["m"; count]).stdout(File::create(dir.path("verdicts")).unwrap());
        peak_bytes(&mut verify, "RssAnon:")
    });
    // The parser of arguments keeps a few hundred bytes for each name.
    assert!(many < few + 1800 * 500, "{few} and {many} bytes");
}

#[test]
fn a_verification_in_dimension_8_takes_under_10_megabytes_of_heap_and_stack() {
    let (dir, scheme) = (Scratch::new(), "sqisign-rigorous-p248");
    // The pages of code are left out, since a test build has several times those of a release.
    let peak = peak_bytes(
        &mut dir.command(&format!("verify --pub {scheme}.pub --sig {scheme}.sig m")),
        "RssAnon:",
    );
    assert!(peak < 10_000_000, "{peak} bytes");
}
