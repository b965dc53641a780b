//! Several public keys, keys on one line, and the hint above a signature.

use crate::support::{FINGERPRINT, Scratch, body, pem};

/// `other.pub` is a second key of the scheme of `k.pub`, and `hinted` is `m.sig` under its hint.
fn with_two_keys() -> (Scratch, String) {
    let dir = Scratch::new();
    dir.write(
        "other.pub",
        pem("ISOSIGN PUBLIC KEY", &body("sqisign-r3-1", &dir.read("sqisign-r3-1.raw.pub"))),
    );
    dir.write("hinted", dir.read("sqisign-r3-1.hinted.sig"));
    let other = dir.fingerprint("other.pub").rsplit(' ').next().unwrap().to_owned();
    (dir, other)
}

#[test]
fn a_signature_names_its_key_and_keeps_that_through_conversion() {
    let dir = Scratch::new();
    let hint = format!("Key: {FINGERPRINT}\n-----BEGIN ISOSIGN SIGNATURE-----\n");
    assert!(dir.run("sign --key k.key --out - m").succeeds().starts_with(&hint));
    let convert =
        "convert --pub k.pub --to sqisign-r3-1-compressed --out - sqisign-r3-1.hinted.sig";
    assert!(dir.run(convert).succeeds().starts_with(&hint));
    assert!(
        dir.run("inspect sqisign-r3-1.hinted.sig")
            .succeeds()
            .ends_with(&format!("signed by {FINGERPRINT}\n"))
    );
}

#[test]
fn any_key_may_pass_and_is_named() {
    let (dir, _) = with_two_keys();
    let [own, other, foreign, line] =
        ["k.pub", "other.pub", "sqisign-hd254.pub", "sqisign-r3-1.line"].map(|name| dir.text(name));
    dir.write(
        "joined",
        format!("Ours:\n{foreign}{}\u{feff}{own}", other.trim_end()).replace('\n', "\r\n"),
    );
    dir.write("lines", format!("# Our keys\n{other}\n  {} since 2026\n", line.trim_end()));
    dir.write("old-mac", dir.text("lines").replace('\n', "\r"));
    for (keys, source) in [
        ("old-mac", "key 2 of old-mac"),
        ("other.pub --pub k.pub", "k.pub"),
        ("k.pub --pub sqisign-hd254.pub --pub other.pub", "k.pub"),
        ("joined", "key 3 of joined"),
        ("joined --scheme sqisign-r3-1", "key 3 of joined"),
        ("lines", "key 2 of lines"),
        (&format!("other.pub --pub {line}"), "the key on the command line"),
    ] {
        for signature in ["m.sig", "hinted"] {
            let verify = format!("verify --pub {keys} --sig {signature}");
            let verdict = format!(": valid sqisign-r3-1 signature by {FINGERPRINT} ({source})\n");
            assert_eq!(dir.run(&format!("{verify} m")).succeeds(), format!("m{verdict}"));
            assert!(
                dir.pipe(&dir.read("m"), &format!("{verify} -")).succeeds().ends_with(&verdict)
            );
            dir.run(&format!("{verify} k.pub")).fails(1, "not a valid signature of k.pub");
        }
    }
    assert_eq!(dir.run("inspect joined").succeeds().matches("public key").count(), 3);
}

#[test]
fn a_wrong_key_is_told_from_a_changed_file() {
    let (dir, _) = with_two_keys();
    let stranger = format!("signed by {FINGERPRINT}, which is not among your keys");
    for keys in ["other.pub", "sqisign-hd254.pub", "other.pub --pub sqisign-r3-3.pub"] {
        dir.run(&format!("verify --pub {keys} --sig hinted m")).fails(1, &stranger);
    }
    dir.run("verify --pub other.pub --pub k.pub --sig hinted k.pub")
        .fails(1, "of k.pub under k.pub");
    dir.run("verify --pub sqisign-r3-3.pub --pub sqisign-hd254.pub m")
        .fails(1, "none of your keys is for that scheme");
}

#[test]
fn a_hint_decides_no_verdict() {
    let (dir, other) = with_two_keys();
    for (hinted, keys) in
        [(&other, "k.pub"), (&other, "other.pub --pub k.pub"), (&"0".repeat(64), "k.pub")]
    {
        dir.write("false", format!("Key: {hinted}\n{}", dir.text("m.sig")));
        let verify = format!("verify --pub {keys} --sig false");
        for outcome in
            [dir.run(&format!("{verify} m")), dir.pipe(&dir.read("m"), &format!("{verify} -"))]
        {
            let warning = format!(
                "isosign: warning: false: its hint is false: it names {hinted}, but {FINGERPRINT} signed\n"
            );
            assert_eq!(
                (outcome.0.status.code(), String::from_utf8(outcome.0.stderr).unwrap()),
                (Some(0), warning)
            );
        }
    }
    dir.write("false", format!("Key: {other}\n{}", dir.text("m.sig")));
    dir.run("verify --pub other.pub --sig false m")
        .fails(1, "not a valid signature of m under other.pub");
    dir.write("false", format!("Key: \u{1b}[8m\n{}", dir.text("m.sig")));
    dir.run("verify --pub k.pub --sig false m").succeeds();
}

#[test]
fn the_hint_of_an_uncompressed_signature_suits_both_public_keys() {
    let dir = Scratch::new();
    dir.run("sign --key apres-p248.key --scheme apres-p248-uncompressed m").succeeds();
    assert_eq!(dir.text("m.sig")[5..69], dir.fingerprint("apres-p248.pub")[13..]);
    for key in ["apres-p248.pub", "apres-p248-uncompressed.pub"] {
        dir.run(&format!("verify --pub {key} m")).succeeds();
        dir.run(&format!("verify --pub {key} --sig m.sig k.pub"))
            .fails(1, "not a valid signature of k.pub");
    }
}

#[test]
fn a_key_in_a_comment_is_not_trusted_and_a_damaged_one_is_named() {
    let (dir, _) = with_two_keys();
    let [own, other, line] = ["k.pub", "other.pub", "sqisign-r3-1.line"].map(|name| dir.text(name));
    for (file, cause) in [
        (format!("{other}# {line}"), "under standard input"),
        (format!("{other}# {own}"), "under standard input"),
        (format!("#{line}"), "comment"),
        (format!("# {own}"), "comment"),
        (format!("# revoked: {own}"), "comment"),
        (format!("# revoked {line}"), "comment"),
        (format!("{} ours{other}", line.trim_end()), "line 1 joins two keys"),
        (format!("{}{line}", other.trim_end()), "line 5 joins two keys"),
        (format!("{own}{}", line.replace("Gv", "G!")), "line 6: the base64"),
        (
            format!("{own}{}", &line[..49]),
            "key 2 of standard input: not a valid sqisign-r3-1 public key: expected 83",
        ),
        (format!("{own}{}", &other[..150]), "key 2: the last line"),
        (line.repeat(1025), "more than 1024 public keys"),
    ] {
        dir.pipe(file.as_bytes(), "verify --pub - m").fails(1, cause);
    }
}

#[test]
fn a_key_on_one_line_serves_wherever_a_public_key_does() {
    let dir = Scratch::new();
    let line = dir.text("sqisign-r3-1.line");
    assert_eq!(dir.run("export --to line k.pub").succeeds(), line);
    assert_eq!(dir.run(&format!("export --to pem {line}")).succeeds(), dir.text("k.pub"));
    assert!(dir.run(&format!("inspect {line}")).succeeds().contains(FINGERPRINT));
    dir.run(&format!("convert --pub {line} --to sqisign-r3-1-compressed --out short m.sig"))
        .succeeds();
    dir.run(&format!("verify --pub {line} --sig short m")).succeeds();
    dir.run("export --to raw --out bare m.sig").succeeds();
    dir.run(&format!("verify --raw --scheme sqisign-r3-1 --pub {line} --sig bare m")).succeeds();
    dir.run(&format!("verify --pub {} m", line.replace("Gv", "G!"))).fails(1, "base64");
}

#[test]
fn keys_of_a_later_scheme_are_left_out_with_a_warning() {
    let dir = Scratch::new();
    for later in [pem("ISOSIGN PUBLIC KEY", &body("later", b"key")), "isosign:later:a2V5\n".into()]
    {
        dir.pipe(later.as_bytes(), "verify --pub - m").fails(1, "is for later, a scheme that");
        let output = dir.pipe((later + &dir.text("k.pub")).as_bytes(), "verify --pub - m").0;
        assert!(
            output.status.success() && output.stderr.ends_with(b"so it is left out\n"),
            "{output:?}"
        );
    }
}
