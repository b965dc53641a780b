//! Which keys serve which schemes, and `convert`.

use crate::support::{LEVELS, Scratch, unwrap_pem};

const COMPRESSED: &str = "sqisign-r3-1-compressed";

#[test]
fn a_level_and_its_compressed_form_share_keys_and_the_key_file_gives_the_default() {
    let dir = Scratch::new();
    dir.run(&format!("keygen --scheme {COMPRESSED} --out c")).succeeds();
    for (stem, own, other) in [("k", "sqisign-r3-1", COMPRESSED), ("c", COMPRESSED, "sqisign-r3-1")]
    {
        for (option, used, unused) in
            [(String::new(), own, other), (format!("--scheme {other}"), other, own)]
        {
            dir.run(&format!("sign --key {stem}.key {option} m")).succeeds();
            let verify = format!("verify --pub {stem}.pub m");
            assert_eq!(dir.run(&verify).succeeds(), format!("m: valid {used} signature\n"));
            dir.run(&format!("{verify} --scheme {used}")).succeeds();
            dir.run(&format!("{verify} --scheme {unused}"))
                .fails(1, &format!("m.sig: holds a {used} signature, but --scheme says {unused}"));
        }
    }
}

#[test]
fn keys_of_one_length_serve_no_other_scheme() {
    let groups = [
        &["sqisign2d-west-p500", "sqisign2d-h-p500", "sqisign-r3-3"][..],
        &["sqisign2d-west-p248", "sqisign2d-h-p248"],
    ];
    for group in groups {
        let dir = Scratch::empty();
        dir.write("m", "message");
        for scheme in group {
            dir.run(&format!("keygen --scheme {scheme} --out {scheme}")).succeeds();
            dir.run(&format!("sign --key {scheme}.key --out {scheme}.sig m")).succeeds();
            dir.run(&format!("verify --pub {scheme}.pub --sig {scheme}.sig m")).succeeds();
        }
        for own in group {
            for other in group.iter().filter(|other| *other != own) {
                let cause = "and these schemes do not share keys";
                let asked = format!("key, but --scheme says {other}, {cause}");
                let verify = format!("verify --pub {own}.pub --sig {other}.sig m");
                for command in ["sign m", "presign --count 1 --out t"] {
                    dir.run(&format!("{command} --key {own}.key --scheme {other}"))
                        .fails(1, &format!("{own}.key: holds a {own} secret {asked}"));
                }
                dir.run(&format!("{verify} --scheme {other}"))
                    .fails(1, &format!("{own}.pub: holds a {own} public {asked}"));
                dir.run(&verify).fails(
                    1,
                    &format!("is a {other} signature, but {own}.pub is a {own} key, {cause}"),
                );
            }
        }
        assert!(!dir.path("m.sig").exists() && !dir.path("t").exists());
    }
}

#[test]
fn each_level_converts_both_ways_and_stays_valid_for_its_message_only() {
    let dir = Scratch::new();
    for level in LEVELS {
        dir.write("s", dir.read(&format!("{level}.sig")));
        for to in [&format!("{level}-compressed"), level] {
            dir.run(&format!("convert --pub {level}.pub --to {to} --out s s")).succeeds();
            let verify = format!("verify --pub {level}.pub --sig s");
            assert_eq!(
                dir.run(&format!("{verify} m")).succeeds(),
                format!("m: valid {to} signature\n")
            );
            dir.pipe(b"other", &format!("{verify} -")).fails(1, "not for this message");
        }
    }
}

#[test]
fn conversion_takes_raw_files_and_standard_streams() {
    let dir = Scratch::new();
    let raw = "--raw --pub sqisign-r3-1.raw.pub --scheme";
    dir.run(&format!("convert {raw} sqisign-r3-1 --to {COMPRESSED} --out s sqisign-r3-1.raw.sig"))
        .succeeds();
    assert_eq!(dir.read("s").len(), 174);
    dir.run(&format!("verify {raw} {COMPRESSED} --sig s m")).succeeds();

    let converted = dir
        .pipe(&dir.read("m.sig"), &format!("convert --pub k.pub --to {COMPRESSED} --out - -"))
        .succeeds();
    assert!(unwrap_pem(&converted).starts_with(b"\x01\x17sqisign-r3-1-compressed"));
    dir.pipe(converted.as_bytes(), "verify --pub k.pub --sig - m").succeeds();
}

#[test]
fn impossible_conversions_are_refused_with_the_cause() {
    let dir = Scratch::new();
    // The matrix follows a curve of 82 bytes, and zero is not invertible.
    let mut singular = dir.read("sqisign-r3-1.raw.sig");
    singular[82..182].fill(0);
    dir.write("singular", singular);
    let to = format!("--to {COMPRESSED}");
    for (arguments, status, message) in [
        (
            "--pub k.pub --to sqisign-r3-1 m.sig".to_owned(),
            1,
            "is a sqisign-r3-1 signature already",
        ),
        (
            "--pub k.pub --to sqisign-r3-3-compressed m.sig".to_owned(),
            1,
            "has no sqisign-r3-3-compressed form",
        ),
        ("--pub k.pub --to sqisign2d-h-p248 m.sig".to_owned(), 2, "invalid value"),
        (format!("--pub sqisign-r3-3.pub {to} m.sig"), 1, "do not share keys"),
        (format!("--pub k.pub {to} k.pub"), 1, "holds a public key, where a signature is"),
        (format!("--pub k.pub {to} absent"), 2, "absent: "),
        (format!("--pub - {to} -"), 2, "only one file can be -"),
        (
            format!("--raw --scheme sqisign-r3-1 --pub sqisign-r3-1.raw.pub {to} singular"),
            1,
            "singular: not a valid signature under sqisign-r3-1.raw.pub: ",
        ),
    ] {
        dir.run(&format!("convert --out new {arguments}")).fails(status, message);
        assert!(!dir.path("new").exists());
    }
    dir.run(&format!("convert --pub k.pub {to} --out k.key m.sig")).fails(2, "is a secret key");
}
