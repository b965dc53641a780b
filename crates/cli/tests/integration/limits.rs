//! Huge lists, no threads, and no permission to write.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;

use crate::support::{Outcome, Scratch, body, pem, unwrap_pem};

/// Limits and permissions do not bind root, so root hands a copy of the program to another user.
fn unprivileged(dir: &Scratch, command: &str) -> Outcome {
    let mut prefix = "";
    if fs::metadata("/proc/self").unwrap().uid() == 0 {
        prefix = "chown -R 65534 .; setpriv --reuid=65534 --regid=65534 --clear-groups";
    }
    dir.shell(&format!("[ -e isosign ] || cp \"$0\" isosign; {prefix} {command}"))
}

#[test]
fn a_terabyte_of_list_is_not_read() {
    let dir = Scratch::new();
    File::create(dir.path("zeros")).unwrap().set_len(1 << 40).unwrap();
    let scheme = "pi-sign-hd254-compressed";
    let signature = unwrap_pem(&dir.text(&format!("{scheme}.sig")));
    let far = [&[0xff; 4], &signature[signature.len() - 61..]].concat();
    dir.write("far", pem("ISOSIGN SIGNATURE", &body(scheme, &far)));
    for (command, status, cause) in [
        ("verify --pub sqisign-hd254.pub --sig far m", 1, "not valid"),
        ("convert --pub sqisign-hd254.pub --to pi-sign-hd254 --out s far", 1, "not valid"),
        (
            &format!("presign --key sqisign-hd254.key --scheme {scheme} --count 1 --out t"),
            2,
            "entry 0",
        ),
    ] {
        dir.shell(&format!("timeout 20 \"$0\" {command} --list zeros")).fails(status, cause);
    }
}

fn works_without_threads(commands: &[&str]) {
    let dir = Scratch::new();
    for command in commands {
        unprivileged(&dir, &format!("prlimit --nproc=1 ./isosign {command}")).succeeds();
    }
}

#[test]
fn where_no_thread_can_start_one_does_the_work() {
    works_without_threads(&[
        "keygen --scheme csi-fish-simple-1 --out c",
        "inspect c.key",
        "inspect c.pub",
        "presign --key csi-fish-merkle-8.key --count 1 --out t",
        "sign --key csi-fish-merkle-8.key m",
        "verify --pub csi-fish-merkle-8.pub m",
        "sign --key k.key m c.pub",
        "verify --pub k.pub m c.pub",
        "keygen --scheme apres-p248 --out a",
        "sign --key a.key m",
        "verify --pub apres-p7.pub --sig apres-p7.sig m",
        "convert --pub apres-p7.pub --to apres-p7-uncompressed --out s apres-p7.sig",
    ]);
}

#[test]
#[ignore = "signs on p7"]
fn soak_the_slow_schemes_work_without_threads() {
    works_without_threads(&[
        "keygen --scheme apres-p7 --out a",
        "sign --key a.key m",
        "bench --scheme sqisign-r3-1",
        "bench --scheme csi-fish-simple-4",
    ]);
}

#[test]
fn inspect_reads_a_read_only_store_and_a_read_only_directory_costs_no_token() {
    let dir = Scratch::new();
    dir.shell("mv sqisign-r3-1.tokens t; mkdir -m 555 closed").succeeds();
    unprivileged(&dir, "./isosign sign --key k.key --tokens t --out closed/s m")
        .fails(2, "closed/s: ");
    dir.shell("chmod 400 t").succeeds();
    assert!(unprivileged(&dir, "./isosign inspect t").succeeds().contains("2 of 3 tokens left"));
}

/// clap's suggestions, like the progress bar and the times of `bench`, are computed in floating point.
#[test]
#[cfg(all(target_env = "gnu", target_arch = "x86_64"))]
fn a_preloaded_library_that_unmasks_exceptions_causes_no_trap() {
    let dir = Scratch::empty();
    dir.write(
        "host.c",
        "int feenableexcept(int);\n\
         __attribute__((constructor)) static void start(void) { feenableexcept(0x3d); }\n",
    );
    // Rust links through `cc` on this target, so it is there.
    dir.shell("cc -shared -fPIC -o host.so host.c -lm").succeeds();
    dir.shell("LD_PRELOAD=./host.so \"$0\" verfy").fails(2, "similar subcommand");
}
