//! The three forms of AprèsSQI, and the two public keys on p248.

use crate::support::{Scratch, unwrap_pem};

const FORMS: [&str; 3] = ["", "-seeded", "-uncompressed"];

/// Converts between all forms, and returns to the unseeded signature as it was.
fn every_conversion_is_valid(dir: &Scratch, prime: &str) {
    let convert = |from: &str, to: &str, out: &str| {
        let options = format!("--pub {prime}.pub --message m --to {prime}{to} --out {out}");
        dir.run(&format!("convert {options} {prime}{from}.sig")).succeeds();
    };
    for from in FORMS {
        if !dir.path(&format!("{prime}{from}.sig")).exists() {
            convert("", from, &format!("{prime}{from}.sig"));
        }
        for to in FORMS.into_iter().filter(|to| *to != from) {
            convert(from, to, "s");
            let verify = format!("verify --pub {prime}.pub --sig s");
            let verdict = dir.run(&format!("{verify} m")).succeeds();
            assert_eq!(verdict, format!("m: valid {prime}{to} signature\n"));
            dir.pipe(b"other", &format!("{verify} -")).fails(1, "not a valid signature");
            if from.is_empty() {
                let back = format!("convert --pub {prime}.pub --message m --to {prime} --out - s");
                assert_eq!(dir.run(&back).succeeds(), dir.text(&format!("{prime}.sig")));
            }
        }
    }
}

#[test]
fn the_frozen_signatures_convert_to_every_form() {
    let dir = Scratch::new();
    every_conversion_is_valid(&dir, "apres-p248");
    every_conversion_is_valid(&dir, "apres-p7");
}

#[test]
#[ignore = "signs on p7 and p4"]
fn soak_the_slow_primes_sign_from_keys_and_tokens() {
    let dir = Scratch::new();
    dir.run("keygen --scheme apres-p4 --out apres-p4").succeeds();
    dir.run("sign --key apres-p4.key --out apres-p4.sig m").succeeds();
    every_conversion_is_valid(&dir, "apres-p4");

    dir.run("presign --key apres-p7.key --scheme apres-p7-seeded --count 1 --out t").succeeds();
    assert_eq!(dir.run("sign --key apres-p7.key --tokens t m").tokens_left(), 0);
    let verdict = dir.run("verify --pub apres-p7.pub m").succeeds();
    assert_eq!(verdict, "m: valid apres-p7-seeded signature\n");
}

#[test]
fn compressing_needs_the_message_and_its_context() {
    let dir = Scratch::new();
    dir.write("other", "another message");
    dir.run("sign --key apres-p248.key --scheme apres-p248-uncompressed --context c m").succeeds();
    let convert = "convert --pub apres-p248.pub --to apres-p248-seeded m.sig";
    for (options, status, cause) in [
        ("--out s", 2, "m.sig: compressing it needs --message"),
        ("--out s --context c", 2, "--message"),
        ("--out s --message m", 1, "m.sig: not a valid signature of m under apres-p248.pub"),
        ("--out s --message other --context c", 1, "not a valid signature of other"),
        ("--out m --message m --context c", 2, "m: is the message"),
        ("--out s --out-pub p", 2, "cannot be used with"),
        ("--message m", 2, "--out"),
    ] {
        dir.run(&format!("{convert} {options}")).fails(status, cause);
        assert!(!dir.path("s").exists());
    }
    dir.pipe(&dir.read("m"), &format!("{convert} --out s --message - --context c")).succeeds();
    dir.run("verify --pub apres-p248.pub --sig s --context c m").succeeds();
}

#[test]
fn the_public_key_of_the_uncompressed_form_serves_no_other() {
    let dir = Scratch::new();
    let derive = "convert --pub apres-p248.pub --to apres-p248-uncompressed --out-pub";
    assert_eq!(dir.run(&format!("{derive} -")).succeeds(), dir.text("apres-p248-uncompressed.pub"));
    dir.run(&format!("{derive} apres-p248.pub")).fails(2, "apres-p248.pub: ");

    let key = "--pub apres-p248-uncompressed.pub";
    dir.run(&format!("verify {key} --sig apres-p248-uncompressed.sig m")).succeeds();
    for command in [
        "verify --sig apres-p248.sig m",
        "verify --scheme apres-p248 --sig apres-p248.sig m",
        "convert --to apres-p248 --message m --out s apres-p248-uncompressed.sig",
        "convert --to apres-p248 --out-pub s",
    ] {
        dir.run(&format!("{command} {key}")).fails(1, "which only verifies that form; `isosign");
    }
    dir.run("convert --pub k.pub --to apres-p248 --out-pub s").fails(1, "do not share keys");
}

#[test]
fn one_raw_secret_key_serves_all_three_forms() {
    let dir = Scratch::empty();
    dir.write("m", "message");
    let (long, short) = ("--raw --scheme apres-p248-uncompressed", "--raw --scheme apres-p248");
    dir.run(&format!("keygen {long} --out k")).succeeds();
    dir.run(&format!("sign {long} --key k.key m")).succeeds();
    dir.run(&format!("verify {long} --pub k.pub m")).succeeds();

    let compress = format!("convert {long} --to apres-p248 --message m --out s m.sig");
    dir.run(&format!("{compress} --pub k.pub")).fails(1, "must be the public key of apres-p248");
    dir.run(&format!("{compress} --key k.key")).succeeds();
    dir.run(&format!("convert {long} --key k.key --to apres-p248 --out-pub root")).succeeds();
    assert_eq!(dir.read("root"), dir.read("k.key")[..64]);
    dir.run(&format!("{compress} --pub root")).succeeds();
    dir.run(&format!("verify {short} --pub root --sig s m")).succeeds();

    dir.run(&format!("convert {short} --pub root --to apres-p248-seeded --out s s")).succeeds();
    dir.run(&format!("verify {short}-seeded --pub root --sig s m")).succeeds();
    dir.run(&format!("verify {long} --pub root m")).fails(1, "after `isosign convert --out-pub`");
    dir.run(&format!("convert {short} --pub root --to apres-p248-uncompressed --out-pub a"))
        .succeeds();
    assert_eq!(dir.read("a"), dir.read("k.pub"));
}

#[test]
fn a_pem_key_of_the_uncompressed_form_comes_with_the_public_key_of_all_forms() {
    let dir = Scratch::empty();
    dir.write("m", "message");
    dir.run("keygen --scheme apres-p248-uncompressed --out k").succeeds();
    assert!(unwrap_pem(&dir.text("k.pub")).starts_with(b"\x01\x0aapres-p248\x40"));
    dir.run("presign --key k.key --count 1 --out t").succeeds();
    assert_eq!(dir.run("sign --key k.key --tokens t m").tokens_left(), 0);
    let verdict = dir.run("verify --pub k.pub m").succeeds();
    assert_eq!(verdict, "m: valid apres-p248-uncompressed signature\n");
    dir.run("sign --key k.key --scheme apres-p248-seeded m").succeeds();
    dir.run("verify --pub k.pub m").succeeds();
}
