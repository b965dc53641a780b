//! What an output may replace, and what a failed write leaves.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Scratch, pem};

const SIGN: &str = "sign --key k.key m";
const CONVERT: &str = "convert --pub k.pub --to sqisign-r3-1-compressed sqisign-r3-1.sig";
const RAW: &str = "sign --raw --scheme sqisign-r3-1 --key sqisign-r3-1.raw.key m";
const TOKENS: &str = "sign --key k.key --tokens sqisign-r3-1.tokens m";

#[test]
fn only_an_empty_file_or_a_lone_signature_is_replaced_without_force() {
    let dir = Scratch::new();
    let (signature, key) = (dir.text("m.sig"), dir.text("k.key"));
    let texts = [
        "notes".to_owned(),
        format!("{key}a comment"),
        format!("{signature}a comment"),
        format!("two\nlines\n{signature}"),
        format!("{}\n{signature}", "long ".repeat(20)),
        format!("{key}{signature}").replace('\n', ""),
        signature.repeat(2),
        pem("SSH SIGNATURE", b"theirs"),
    ];
    let files = ["pi-sign-hd254-compressed.list", "sqisign-r3-3.pub"].map(|name| dir.read(name));
    for command in [SIGN, CONVERT, RAW] {
        for old in texts.iter().map(String::as_bytes).chain(files.iter().map(Vec::as_slice)) {
            dir.write("out", old);
            dir.run(&format!("{command} --out out")).fails(2, "--force replaces it");
            assert_eq!(dir.read("out"), old);
        }
        let titled = format!("Release 1\r\n{signature}\n");
        for (old, force) in [("", ""), (&titled, ""), ("notes", "--force")] {
            dir.write("out", old);
            dir.run(&format!("{command} --out out {force}")).succeeds();
            assert_ne!(dir.read("out"), old.as_bytes());
        }
    }
}

#[test]
fn a_raw_signature_is_replaced_only_in_raw_mode_under_keys_of_its_own() {
    let dir = Scratch::new();
    dir.run(&format!("{RAW} --out s").replace("r3-1 ", "r3-1-compressed ")).succeeds();
    dir.run(&format!("{SIGN} --out s")).fails(2, "--force");
    dir.run(&format!("{RAW} --out s")).succeeds();
    dir.run("keygen --raw --scheme sqisign-hd254 --out hd").succeeds();
    dir.run("sign --raw --scheme sqisign-hd254 --key hd.key --out s m").fails(2, "--force");
}

#[test]
fn no_name_of_an_input_is_written_even_with_force() {
    let convert = format!("{CONVERT} --message m --list pi-sign-hd254-compressed.list --out");
    for (command, inputs) in [
        (&*format!("{TOKENS} --out"), &["k.key", "m", "sqisign-r3-1.tokens"][..]),
        (&convert, &["k.pub", "m", "pi-sign-hd254-compressed.list"]),
        ("convert --key k.key --to sqisign-r3-1 --out-pub", &["k.key"]),
    ] {
        for input in inputs {
            let dir = Scratch::new();
            let before = dir.read(input);
            fs::hard_link(dir.path(input), dir.path("hard")).unwrap();
            symlink(input, dir.path("soft")).unwrap();
            for out in [input, "hard", "soft", "- >> hard", "/dev/stdout >> hard"] {
                dir.shell(&format!("isosign {command} {out} --force")).fails(2, "is being read");
                assert!(dir.read(input) == before, "{command} {out}");
            }
        }
    }
    let dir = Scratch::new();
    dir.shell("isosign sign --key k.key --force --out m - < m").fails(2, "is the message");
    dir.shell(&format!("isosign {CONVERT} --out - >> sqisign-r3-1.sig"))
        .fails(2, "is the signature");
}

#[test]
fn a_public_key_replaces_a_file_only_with_force() {
    let dir = Scratch::new();
    let convert = "convert --key k.key --to sqisign-r3-1 --out-pub m.sig";
    dir.run(convert).fails(2, "m.sig: already exists; --force");
    dir.run(&format!("{convert} --force")).succeeds();
    assert_eq!(dir.read("m.sig"), dir.read("k.pub"));
}

#[test]
fn pipes_and_links_are_written_through_and_permissions_stay() {
    let dir = Scratch::new();
    let verify = "isosign verify --pub k.pub m --sig";
    symlink("new", dir.path("link")).unwrap();
    for script in [
        format!("mkfifo f; isosign {SIGN} --out f & {verify} f && test -p f"),
        format!("isosign {SIGN} --out /dev/stdout | {verify} -"),
        format!("isosign {SIGN} --out /dev/stdout > s && {verify} s"),
        format!("isosign {SIGN} --out link && {verify} new && test -L link"),
        format!("chmod 640 new; isosign {SIGN} --out link && {verify} new && test -L link"),
        "isosign sign --key k.key --out /dev/null /dev/null".to_owned(),
    ] {
        dir.shell(&script).succeeds();
    }
    assert_eq!(dir.path("new").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    dir.shell(&format!("chmod 444 new; isosign {SIGN} --out new")).fails(2, "is read-only");
}

#[test]
fn an_output_that_cannot_be_written_costs_no_token_and_no_old_signature() {
    let dir = Scratch::new();
    symlink("absent/s", dir.path("dangling")).unwrap();
    symlink("loop", dir.path("loop")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(dir.path("socket")).unwrap();
    let state = || (dir.names(), dir.read("sqisign-r3-1.tokens"), dir.read("m.sig"));
    let before = state();
    for out in ["dangling", "loop", "socket", "new/", "/dev/full", &"x".repeat(300)] {
        dir.run(&format!("{TOKENS} --out {out}")).fails(2, &format!("{out}: "));
    }
    for command in [SIGN, TOKENS, CONVERT] {
        let script = format!("trap '' XFSZ; ulimit -f 0; isosign {command} --out m.sig");
        dir.shell(&script).fails(2, "m.sig: ");
    }
    assert!(state() == before);
}

#[test]
fn a_file_that_takes_the_name_meanwhile_is_kept() {
    let dir = Scratch::new();
    // A pipe holds less than this, so the signer is past its first check when the file appears.
    let script =
        "{ head -c 4000000 /dev/zero; echo notes > s; } | isosign sign --key k.key --out s -";
    dir.shell(script).fails(2, "--force");
    assert_eq!(dir.text("s"), "notes\n");
}

#[test]
fn a_list_stays_whole_and_does_not_grow_without_its_store() {
    let dir = Scratch::new();
    let presign = "isosign presign --key sqisign-hd254.key --scheme pi-sign-hd254-compressed";
    // The limit of 100 blocks is below the list in the first case, and below the store in the second.
    let entry = &dir.read("pi-sign-hd254-compressed.list")[..64];
    for (entries, count) in [(2000, 1), (1, 2000)] {
        dir.write("l", entry.repeat(entries));
        let names = dir.names();
        let script =
            format!("trap '' XFSZ; ulimit -f 100; {presign} --count {count} --out t --list l");
        dir.shell(&script).fails(2, "too large");
        assert!(dir.read("l") == entry.repeat(entries) && dir.names() == names);
    }
    symlink("t", dir.path("alias")).unwrap();
    dir.shell(&format!("{presign} --count 1 --out t --list alias"))
        .fails(2, "also the token store");
    assert!(!dir.path("t").exists());

    let racing =
        format!("for t in a b c d; do {presign} --count 2 --out $t --list new & done; wait");
    dir.shell(&racing).succeeds();
    for store in ["a", "b", "c", "d"] {
        dir.run(&format!("sign --key sqisign-hd254.key --tokens {store} m")).tokens_left();
        dir.run("verify --pub sqisign-hd254.pub --list new m").succeeds();
    }
}
