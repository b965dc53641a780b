//! What `keygen` writes, and what it leaves alone.

use crate::support::{SIZES, Scratch, body, pem, unwrap_pem};

#[test]
fn pem_files_have_the_documented_form_and_the_specified_sizes() {
    check_pem_files(is_small);
}

#[test]
#[ignore = "slow"]
fn soak_pem_files_of_the_larger_sets_have_the_documented_form() {
    check_pem_files(|scheme| match scheme.split('-').next() {
        Some("apres") => scheme == "apres-p248-seeded",
        Some("csi") => scheme == "csi-fish-simple-4",
        _ => !is_small(scheme),
    });
}

fn is_small(scheme: &str) -> bool {
    ["r3-1", "west-p248", "h-p248", "hd254"].iter().any(|part| scheme.contains(part))
}

fn check_pem_files(keep: fn(&str) -> bool) {
    let files = [("a.b.pub", "PUBLIC KEY"), ("a.b.key", "PRIVATE KEY"), ("m.sig", "SIGNATURE")];
    for (scheme, sizes) in SIZES.into_iter().filter(|(scheme, _)| keep(scheme)) {
        let dir = Scratch::empty();
        dir.write("m", "message");
        dir.run(&format!("keygen --scheme {scheme} --out a.b")).succeeds();
        if scheme.starts_with("pi-sign") && scheme.ends_with("-compressed") {
            dir.run("presign --key a.b.key --count 1 --out t --list l").succeeds();
            assert_eq!(dir.run("sign --key a.b.key --tokens t m").tokens_left(), 0);
            dir.run("verify --pub a.b.pub --list l m").succeeds();
            ["t", "l"].iter().try_for_each(|name| std::fs::remove_file(dir.path(name))).unwrap();
        } else {
            dir.run("sign --key a.b.key m").succeeds();
            dir.run("verify --pub a.b.pub m").succeeds();
        }
        assert_eq!(dir.names(), ["a.b.key", "a.b.pub", "m", "m.sig"]);
        for ((name, label), size) in files.into_iter().zip(sizes) {
            let found = unwrap_pem(&dir.text(name));
            let expected = body(scheme, &found[found.len() - size..]);
            let hint = format!("Key: {}\n", &dir.fingerprint("a.b.pub")[13..]);
            let above = if name == "m.sig" { hint } else { String::new() };
            assert_eq!(dir.text(name), above + &pem(&format!("ISOSIGN {label}"), &expected));
        }
    }
}

#[test]
fn the_default_is_level_1_but_raw_files_need_a_scheme() {
    let dir = Scratch::empty();
    dir.run("keygen --out pem").succeeds();
    assert!(unwrap_pem(&dir.text("pem.pub")).starts_with(b"\x01\x0csqisign-r3-1"));

    dir.run("keygen --raw --out raw").fails(2, "--scheme");
    dir.run("keygen --raw --scheme sqisign-r3-3 --out raw").succeeds();
    assert_eq!(dir.read("raw.key").len(), 417);
    assert_eq!(dir.read("raw.pub"), dir.read("raw.key")[..129]);
}

#[test]
fn either_existing_file_stops_it_unless_forced() {
    for name in ["k.key", "k.pub"] {
        let dir = Scratch::empty();
        dir.write(name, "precious");
        dir.run("keygen --out k").fails(2, &format!("{name}: already exists; --force"));
        assert_eq!(dir.names(), [name]);
        assert_eq!(dir.text(name), "precious");

        dir.run("keygen --out k --force").succeeds();
        assert_eq!(dir.names(), ["k.key", "k.pub"]);
        assert!(dir.text(name).starts_with("-----BEGIN"));
    }
}

#[test]
fn a_failure_keeps_the_old_secret_and_leaves_no_new_one() {
    let dir = Scratch::empty();
    dir.write("k.key", "precious");
    std::fs::create_dir(dir.path("k.pub")).unwrap();
    dir.run("keygen --out k --force").fails(2, "k.pub: ");
    dir.run("keygen --out absent/k").fails(2, "k.key: ");
    dir.run("keygen --out -").fails(2, "not to standard output");
    assert_eq!(dir.names(), ["k.key", "k.pub"]);
    assert_eq!(dir.text("k.key"), "precious");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_secret_key_whatever_it_replaces() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let dir = Scratch::empty();
    let mode = |name| dir.path(name).metadata().unwrap().permissions().mode() & 0o777;
    dir.run("keygen --out k").succeeds();
    std::fs::write(dir.path("ordinary"), "").unwrap();
    assert_eq!([mode("k.key"), mode("k.pub")], [0o600, mode("ordinary")]);

    let old = dir.read("k.key");
    set_permissions(dir.path("k.key"), Permissions::from_mode(0o644)).unwrap();
    dir.run("keygen --out k --force").succeeds();
    assert_eq!(mode("k.key"), 0o600);
    assert_ne!(dir.read("k.key"), old);
}

/// A limit of zero on the size of files stands in for a full disk. Its signal kills the program in
/// mid-write, unless it is ignored.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_old_key_and_no_half_of_a_new_one() {
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let dir = Scratch::empty();
        dir.write("k.key", "precious");
        let script = format!("{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" keygen --force --out k");
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(dir.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_isosign")]);
        assert_eq!(shell.output().unwrap().status.code(), status);

        let mut names = dir.names();
        // Only a kill can leave the hidden file that was being written.
        names.retain(|name| status.is_some() || !name.starts_with(".isosign-"));
        assert_eq!((names, dir.text("k.key")), (vec!["k.key".into()], "precious".into()));
    }
}

#[test]
fn runs_on_one_stem_take_turns_and_leave_no_lock() {
    let dir = Scratch::empty();
    for _ in 0..20 {
        let runs = [(); 3].map(|()| dir.command("keygen --force --out k").spawn().unwrap());
        assert!(runs.into_iter().all(|run| run.wait_with_output().unwrap().status.success()));
        assert_eq!(dir.fingerprint("k.key"), dir.fingerprint("k.pub"));
        assert_eq!(dir.names(), ["k.key", "k.pub"]);
    }
}
