//! What the program says: no secret, no control character, and the verdict in plain words.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::support::{Outcome, Scratch};

#[test]
fn the_text_of_a_key_is_never_echoed() {
    let dir = Scratch::new();
    for scheme in ["sqisign-r3-1", "apres-p7"] {
        let file = format!("{scheme}.key");
        for spelling in [
            format!("cat {file}"),
            format!("tr -d '\\n' < {file}"),
            format!("tr '\\n' ' ' < {file}"),
            format!("grep -v -e - {file}"),
            format!("grep -v -e - {file} | base64 -d | tr -d '\\0'"),
            format!("grep -v -e - {file} | base64 -d | od -An -v -tx1"),
            format!("grep -v -e - {file} | base64 -d | od -An -v -tx1 | tr -d ' \\n'"),
        ] {
            for command in [
                r#"sign --key "$KEY" m"#,
                r#"sign --key="$KEY" m"#,
                "sign --key $KEY m",
                r#"sign --key k.key --tokens="$KEY" m"#,
                r#"sign --key k.key --out="$KEY" m"#,
                r#"sign --key k.key --scheme="$KEY" m"#,
                r#"verify --pub k.pub "$KEY""#,
                "verify --pub k.pub -- m absent $KEY",
                "sign --key k.key -- m absent $KEY",
                r#"inspect -- "$KEY""#,
                r#""$KEY""#,
            ] {
                let outcome = dir.shell(&format!("KEY=$({spelling}); isosign {command}"));
                let stderr = outcome.fails(2, "where a path or - belongs");
                assert!(stderr.len() < 200 && !stderr.contains("AQ"), "{stderr}");
            }
        }
    }
}

#[test]
fn names_are_escaped_in_all_output_and_ordinary_ones_are_kept() {
    let dir = Scratch::new();
    let hash = "6b6e64b83b7c206c35f66e8df65d54b9e88a7d54be448487afca4ca020b558bd";
    let ordinary = ["Zoë's file.tar", "Zoe\u{308}", r"C:\new\app.tar", hash]
        .map(|name| (name.as_bytes(), name));
    let hostile: [(&[u8], _); 3] = [
        (b"a\nb\x1b[8m\r", r"a\nb\u{1b}[8m\r"),
        ("\u{9b}\u{202e}\u{2028}\u{2066}".as_bytes(), r"\u{9b}\u{202e}\u{2028}\u{2066}"),
        (b"a\xff", r"a\xff"),
    ];
    for (name, shown) in ordinary.into_iter().chain(hostile) {
        let name = OsStr::from_bytes(name);
        let run = |arguments| Outcome(dir.command(arguments).arg(name).output().unwrap());
        let verify = "verify --pub k.pub --sig m.sig";
        run(verify).fails(2, &format!("isosign: {shown}: "));
        run("inspect m").fails(2, &format!("'{shown}'"));
        run("verify --pub k.pub absent").fails(2, &format!("isosign: {shown}: "));
        run("verify --pub k.pub m --scheme").fails(2, &format!("'{shown}'"));
        std::fs::copy(dir.path("m"), dir.path("").join(name)).unwrap();
        assert_eq!(run(verify).succeeds(), format!("{shown}: valid sqisign-r3-1 signature\n"));
    }
}

#[test]
fn every_refusal_gives_the_verdict_before_its_cause() {
    let dir = Scratch::new();
    dir.run("keygen --out other").succeeds();
    dir.write("cut", &dir.read("m.sig")[..200]);
    for command in [
        "verify --pub other.pub m",
        "verify --pub k.pub --context c m",
        "verify --pub k.pub --sig cut m",
        "verify --pub sqisign-r3-3.pub m",
        "convert --pub apres-p248.pub --to apres-p248 --message cut --out s apres-p248-uncompressed.sig",
    ] {
        dir.run(command).fails(1, "is not valid for this key, message and context. Cause: ");
    }
}

#[test]
fn a_secret_key_that_others_can_read_draws_a_warning() {
    let dir = Scratch::new();
    for (mode, command) in [
        (640, "sign --key k.key m"),
        (604, "sign --key - m < k.key"),
        (644, "presign --key k.key --count 1 --out t"),
        (644, "convert --key k.key --to sqisign-r3-1 --out-pub p"),
        (644, "inspect k.key > /dev/null"),
    ] {
        dir.shell(&format!("chmod {mode} k.key; isosign {command}")).notes("others can read this");
    }
    dir.shell("cat k.key | isosign sign --key - m").succeeds();
}

/// Opening `/dev/ptmx` makes a terminal of the test's own.
#[test]
fn raw_bytes_go_to_no_terminal_and_cost_no_token() {
    let dir = Scratch::new();
    let key = "--raw --scheme sqisign-r3-1 --key sqisign-r3-1.raw.key";
    dir.run(&format!("presign {key} --count 1 --out t")).succeeds();
    let store = dir.read("t");
    for out in ["- > /dev/ptmx", "/dev/stdout > /dev/ptmx", "/dev/ptmx"] {
        for command in ["sign --tokens t m", "convert --to sqisign-r3-1"] {
            let flag = if command.starts_with("sign") { "--out" } else { "--out-pub" };
            dir.shell(&format!("isosign {command} {key} {flag} {out}")).fails(2, "is a terminal");
        }
    }
    assert!(dir.read("t") == store);
    dir.shell("isosign sign --key k.key --out - m > /dev/ptmx").succeeds();
}
