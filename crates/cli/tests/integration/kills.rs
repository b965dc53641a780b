//! Each writing command, killed at seeded random moments of its life.

use std::time::Instant;
use std::{env, fs, thread};

use sha3::{Digest, Sha3_256};

use crate::support::Scratch;

const HD: &str = "--key sqisign-hd254.key";

/// Runs `reset`, the command and `is_new` again and again. `is_new` must panic unless it finds the
/// old result or the new one.
fn kill(command: &str, reset: impl Fn(&Scratch), is_new: impl Fn(&Scratch) -> bool) {
    let wanted = if env::var("ISOSIGN_SOAK").is_ok_and(|mode| mode == "full") { 500 } else { 30 };
    let dir = Scratch::new();
    reset(&dir);
    let start = Instant::now();
    assert!(dir.run(command).0.status.success());
    let mut life = start.elapsed();
    assert!(is_new(&dir));
    let (mut outcomes, mut runs) = ([0; 2], 0);
    while outcomes[0] + outcomes[1] < wanted {
        runs += 1;
        reset(&dir);
        let draw = Sha3_256::digest(format!("{command} {runs}"));
        let share = f64::from(u16::from_le_bytes([draw[0], draw[1]])) / 65536.0;
        let mut child = dir.command(command).spawn().unwrap();
        // Files are written late, so late moments are drawn more often.
        thread::sleep(life.mul_f64(share.sqrt()));
        child.kill().unwrap();
        let (status, is_new) = (child.wait().unwrap(), is_new(&dir));
        if status.code().is_none() {
            outcomes[usize::from(is_new)] += 1;
        } else {
            assert!(status.success() && is_new, "{command}: {status}");
        }
        // This keeps the kills around the end of a run, however the machine's load varies.
        life = life.mul_f64(if status.success() { 0.93 } else { 1.02 });
    }
    println!("{command}: {runs} runs; kills that left the old, new result: {outcomes:?}");
}

fn remove(dir: &Scratch, name: &str) {
    if dir.path(name).exists() {
        fs::remove_file(dir.path(name)).unwrap();
    }
}

#[test]
#[ignore = "kills many runs"]
fn soak_a_killed_signer_or_converter_leaves_the_old_signature_or_the_new() {
    for command in [
        "sign --key k.key m",
        "sign --key k.key --tokens t m",
        "convert --pub k.pub --to sqisign-r3-1-compressed --out m.sig m.sig",
    ] {
        let reset = |dir: &Scratch| {
            dir.write("m.sig", dir.read("sqisign-r3-1.sig"));
            dir.write("t", dir.read("sqisign-r3-1.tokens"));
        };
        kill(command, reset, |dir| {
            dir.run("verify --pub k.pub m").succeeds();
            let is_new = dir.read("m.sig") != dir.read("sqisign-r3-1.sig");
            if is_new && command.contains("--tokens") {
                assert!(dir.run("inspect t").succeeds().contains("1 of 3 tokens left"));
            }
            is_new
        });
    }
}

#[test]
#[ignore = "kills many runs"]
fn soak_a_killed_converter_leaves_the_old_public_key_or_the_new() {
    let command = "convert --pub k.pub --to sqisign-r3-1 --force --out-pub p";
    kill(
        command,
        |dir| dir.write("p", "old"),
        |dir| {
            assert!(dir.text("p") == "old" || dir.text("p") == dir.text("k.pub"));
            dir.text("p") != "old"
        },
    );
}

#[test]
#[ignore = "kills many runs"]
fn soak_a_killed_keygen_leaves_a_secret_key_and_no_pair_that_disagrees() {
    for scheme in ["sqisign-r3-1", "csi-fish-simple-1"] {
        let reset = |dir: &Scratch| {
            dir.write("k.key", dir.read(&format!("{scheme}.key")));
            dir.write("k.pub", dir.read(&format!("{scheme}.pub")));
        };
        kill(&format!("keygen --force --scheme {scheme} --out k"), reset, |dir| {
            let secret = dir.fingerprint("k.key");
            assert!(!dir.path("k.pub").exists() || dir.fingerprint("k.pub") == secret);
            dir.read("k.key") != dir.read(&format!("{scheme}.key"))
        });
    }
}

#[test]
#[ignore = "kills many runs"]
fn soak_a_killed_presign_leaves_a_usable_list_and_a_whole_store_or_none() {
    for list in ["", "--scheme pi-sign-hd254-compressed --list l"] {
        let old = |dir: &Scratch| dir.read("pi-sign-hd254-compressed.list");
        let reset = |dir: &Scratch| {
            remove(dir, "t");
            dir.write("l", old(dir));
        };
        kill(&format!("presign {HD} --count 2 --out t {list}"), reset, |dir| {
            let added = dir.read("l").strip_prefix(&old(dir)[..]).unwrap().len();
            assert!(added == 0 || added == 2 * 64);
            if dir.path("t").exists() {
                assert_eq!(dir.run(&format!("sign {HD} --tokens t m")).tokens_left(), 1);
                dir.run("verify --pub sqisign-hd254.pub --list l m").succeeds();
            }
            dir.path("t").exists()
        });
    }
}
