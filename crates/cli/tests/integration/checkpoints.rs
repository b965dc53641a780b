//! Key generation that is interrupted and resumed.

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use isosign::csi_fish::{KeyGeneration, ParameterSet};

use crate::support::{Scratch, body, pem};

const LABEL: &str = "ISOSIGN UNFINISHED PRIVATE KEY";

/// The bare checkpoint of a key that has some of its curves, or none.
fn checkpoint(scheme: &str, is_begun: bool) -> Vec<u8> {
    let set = ParameterSet::from_name(scheme).unwrap();
    let mut generation = KeyGeneration::from_seed_hazardous(set, &[7; 32]);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let stopped = generation.run(&mut |progress| match progress.done {
            0 if is_begun => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        assert!(stopped.is_err());
    });
    generation.checkpoint().to_vec()
}

/// The outcome is the same wherever the kill strikes, even after the end.
#[test]
#[ignore = "makes 64 curves twice"]
fn soak_a_run_that_is_killed_and_resumed_ends_as_an_uninterrupted_one() {
    let (dir, scheme) = (Scratch::empty(), "csi-fish-simple-6");
    let keygen = |stem| format!("keygen --raw --force --scheme {scheme} --out {stem}");
    dir.write("whole.checkpoint", pem(LABEL, &body(scheme, &checkpoint(scheme, false))));
    dir.run(&keygen("whole")).notes("whole.checkpoint: resuming with 0 of 64 curves made");

    dir.write("k.checkpoint", pem(LABEL, &body(scheme, &checkpoint(scheme, true))));
    let mut child = dir.command(&keygen("k")).spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(line, "isosign: k.checkpoint: resuming with 16 of 64 curves made");
    if dir.path("k.checkpoint").exists() {
        dir.run(&keygen("k")).notes("resuming");
    }

    assert_eq!(dir.read("k.key")[..32], [7; 32]);
    assert!(
        dir.read("k.key") == dir.read("whole.key") && dir.read("k.pub") == dir.read("whole.pub")
    );
    assert!(!dir.names().iter().any(|name| name.ends_with(".checkpoint")));
}

/// This key takes hours, so both runs are killed at their work.
#[test]
fn a_killed_run_leaves_a_private_checkpoint_that_the_next_takes_up() {
    let dir = Scratch::empty();
    let keygen = || dir.command("keygen --scheme csi-fish-merkle-18 --out k").spawn().unwrap();
    let mut child = keygen();
    while !dir.path("k.checkpoint").exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!dir.path("k.key").exists() && !dir.path("k.pub").exists());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            dir.path("k.checkpoint").metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    let mut child = keygen();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(line.unwrap().unwrap().ends_with(" of 262144 curves made"));
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_kept() {
    let (dir, scheme) = (Scratch::new(), "csi-fish-simple-2");
    let bare = checkpoint(scheme, false);
    let (sound, mut flipped) = (pem(LABEL, &body(scheme, &bare)), bare.clone());
    flipped[0] ^= 1;
    let other = "is the checkpoint of a csi-fish-simple-2 key, not of";
    for (file, asked, cause) in [
        (pem(LABEL, &body(scheme, &flipped)), scheme, "is damaged: its checksum does not match"),
        (pem(LABEL, &body(scheme, &bare[1..])), scheme, "is damaged: expected 64 bytes, found 63"),
        (sound[..100].to_owned(), scheme, "the last line is not the matching"),
        (String::new(), scheme, "is not a checkpoint"),
        (dir.text("k.key"), scheme, "holds a secret key, where a checkpoint is needed"),
        (sound.clone(), "csi-fish-simple-3", other),
        (sound, "sqisign-r3-1", other),
    ] {
        dir.write("new.checkpoint", &file);
        let message = dir
            .run(&format!("keygen --force --scheme {asked} --out new"))
            .fails(2, &format!("new.checkpoint: {cause}"));
        assert!(message.ends_with("; delete it to start again\n"), "{message}");
        assert_eq!(dir.text("new.checkpoint"), file);
        assert!(!dir.path("new.key").exists());
    }
    dir.run("sign --key k.key --out new.checkpoint m").fails(2, "is a secret key");
    dir.run("sign --key new.checkpoint m").fails(1, "holds a checkpoint, where a secret key");
}

#[test]
fn a_run_that_was_interrupted_at_its_end_is_finished_and_force_never_repeats_its_key() {
    let frozen = |dir: &Scratch, suffix: &str| dir.read(&format!("csi-fish-simple-1.{suffix}"));
    for left in [&["pub"][..], &["key"], &["key", "pub"]] {
        for force in ["", "--force"] {
            let dir = Scratch::new();
            for suffix in left.iter().chain(&["checkpoint"]) {
                dir.write(&format!("c.{suffix}"), frozen(&dir, suffix));
            }
            let outcome = dir.run(&format!("keygen --scheme csi-fish-simple-1 --out c {force}"));
            assert!(outcome.0.status.success(), "{:?}", outcome.0);
            let is_fresh = !force.is_empty() && left.contains(&"key");
            assert_eq!(dir.read("c.key") != frozen(&dir, "key"), is_fresh, "{left:?} {force}");
            assert_eq!(dir.fingerprint("c.key"), dir.fingerprint("c.pub"));
            assert!(!dir.path("c.checkpoint").exists());
        }
    }
}

#[test]
fn a_checkpoint_excuses_no_file_of_another_key() {
    for (name, absent) in [("k.key", "k.pub"), ("k.pub", "k.key")] {
        let dir = Scratch::new();
        dir.write("k.checkpoint", dir.read("csi-fish-simple-1.checkpoint"));
        std::fs::remove_file(dir.path(absent)).unwrap();
        let before = (dir.names(), dir.read(name));
        dir.run("keygen --scheme csi-fish-simple-1 --out k").fails(2, "already exists");
        assert!((dir.names(), dir.read(name)) == before);
    }
}
