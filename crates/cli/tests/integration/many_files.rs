//! Signing and verifying several files in one run.

use serde_json::{Value, json};

use crate::support::{FINGERPRINT, Outcome, Scratch};

fn with_files(count: usize) -> (Scratch, Vec<String>) {
    let (dir, names) =
        (Scratch::new(), Vec::from_iter((0..count).map(|index| format!("f{index}"))));
    // The first is the slowest, so that later ones finish before it.
    names
        .iter()
        .for_each(|name| dir.write(name, name.repeat(if name == "f0" { 1 << 20 } else { 1 })));
    (dir, names)
}

/// The status, standard output and standard error.
fn parts(Outcome(output): Outcome) -> (i32, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_file_gets_its_own_signature_and_its_line_in_order() {
    let (dir, names) = with_files(12);
    let lines = |line: fn(&String) -> String| String::from_iter(names.iter().map(line));
    // The key is on a pipe, so it can be read only once.
    let signed =
        dir.pipe(&dir.read("k.key"), &format!("sign --key - -- {}", names.join(" "))).succeeds();
    assert_eq!(signed, lines(|name| format!("{name}: signed as {name}.sig\n")));
    let verified =
        dir.pipe(&dir.read("k.pub"), &format!("verify --pub - -- {}", names.join(" "))).succeeds();
    assert_eq!(verified, lines(|name| format!("{name}: valid sqisign-r3-1 signature\n")));
    dir.run("verify --pub k.pub f7").succeeds();
    dir.run("verify --pub k.pub --sig f7.sig f8").fails(1, "not valid");
}

#[test]
fn a_bad_file_among_good_ones_stops_no_other() {
    let (dir, _) = with_files(4);
    dir.write("f1.sig", "my notes");
    let (status, out, errors) = parts(dir.run("sign --key k.key f0 f1 missing f2 f3"));
    assert_eq!((status, out.lines().count(), dir.text("f1.sig")), (2, 3, "my notes".into()));
    let errors = Vec::from_iter(errors.lines());
    assert!(errors[0].starts_with("isosign: f1.sig: holds something other"), "{errors:?}");
    assert!(errors[1].starts_with("isosign: missing: "), "{errors:?}");
    assert_eq!(errors[2..], ["isosign: signing: 2 of 5 files failed"]);

    dir.write("f2", "changed");
    let good = "f0: valid sqisign-r3-1 signature\nf3: valid sqisign-r3-1 signature\n";
    for (bad, expected, count) in
        [("f2", 1, "1 of 3"), ("f1 f2", 1, "2 of 4"), ("missing f2", 2, "2 of 4")]
    {
        let (status, out, errors) = parts(dir.run(&format!("verify --pub k.pub f0 {bad} f3")));
        assert_eq!((status, &out[..]), (expected, good));
        assert!(
            errors.contains("not a valid signature of f2") && errors.contains(count),
            "{errors}"
        );
    }
}

#[test]
fn json_has_one_object_for_each_file() {
    let (dir, _) = with_files(3);
    let signed = objects(&dir.run("sign --json --key k.key f1 f2").succeeds());
    let scheme = "sqisign-r3-1";
    assert_eq!(
        signed[1],
        json!({ "file": "f2", "ok": true, "signature": "f2.sig", "scheme": scheme, "fingerprint": FINGERPRINT })
    );
    dir.write("f2", "changed");
    let (status, out, _) = parts(dir.run("verify --json --pub k.pub f1 f2 f0"));
    let verdicts = objects(&out);
    assert_eq!((status, verdicts.len()), (2, 3));
    assert_eq!(
        verdicts[0],
        json!({ "file": "f1", "ok": true, "key": "k.pub", "scheme": scheme, "fingerprint": FINGERPRINT })
    );
    for (verdict, file, status) in [(&verdicts[1], "f2", 1), (&verdicts[2], "f0", 2)] {
        assert_eq!(
            (&verdict["file"], &verdict["ok"], &verdict["status"]),
            (&json!(file), &json!(false), &json!(status))
        );
    }
    let (status, out, _) = parts(dir.run("verify --json --pub k.pub f2"));
    assert_eq!((status, objects(&out)), (1, verdicts[1..2].to_vec()));
}

#[test]
#[cfg(unix)]
fn odd_names_stay_text() {
    let (dir, names) = (Scratch::new(), ["-n", "a\nb\u{1b}[8m\u{9b}\u{202e}\"c"]);
    names.iter().for_each(|name| dir.write(name, name));
    let run = |arguments| Outcome(dir.command(arguments).args(names).output().unwrap()).succeeds();
    let (lines, json) = (run("sign --key k.key --"), run("verify --json --pub k.pub --"));
    for text in [&lines, &json] {
        assert!(
            text.lines().count() == 2
                && text.lines().all(|line| line.bytes().all(|byte| matches!(byte, b' '..=b'~')))
        );
    }
    assert_eq!(objects(&json)[1]["file"], names[1]);
}

#[test]
fn arguments_that_suit_only_one_file_sign_nothing() {
    let (dir, _) = with_files(2);
    let before = dir.snapshot();
    for (arguments, cause) in [
        ("sign --key k.key --out s f0 f1", "--out: "),
        ("sign --key k.key f0 -", "standard input: "),
        ("sign --key k.key --json -", "--json: "),
        ("sign --key k.key --force f0 m ./m.sig", "also the signature file of m"),
        ("sign --key k.key f0.sig f0", "also the signature file of f0"),
        ("verify --pub k.pub --sig m.sig m message.txt", "--sig: "),
        ("verify --pub k.pub --list - m message.txt", "--list: "),
    ] {
        dir.run(arguments).fails(2, cause);
        assert!(dir.snapshot() == before);
    }
    let (status, out, errors) = parts(dir.run("sign --key k.key f1 ./f1"));
    assert!(status == 0 && out == "f1: signed as f1.sig\n" && errors.contains("named twice"));
}

#[test]
fn each_file_takes_its_own_token_until_there_is_none() {
    let (dir, _) = with_files(3);
    let scheme = "pi-sign-hd254-compressed";
    let (status, out, errors) =
        parts(dir.run(&format!("sign --key sqisign-hd254.key --tokens {scheme}.tokens f0 f1 f2")));
    assert!(
        status == 2 && errors.contains("has no tokens left") && errors.contains("tokens left: 0"),
        "{errors}"
    );
    let signed = Vec::from_iter(out.lines().map(|line| &line[..2]));
    let verify =
        format!("verify --pub sqisign-hd254.pub --list {scheme}.list {}", signed.join(" "));
    assert_eq!(dir.run(&verify).succeeds().lines().count(), 2);
    // A signature begins with the index of its token's entry.
    let index =
        |name| crate::support::unwrap_pem(&dir.text(&format!("{name}.sig")))[6 + scheme.len()];
    assert_ne!(index(signed[0]), index(signed[1]));
}

#[test]
#[cfg(target_os = "linux")]
fn few_files_are_open_at_once() {
    let (dir, _) = with_files(40);
    let script = "export RAYON_NUM_THREADS=2; ulimit -n 40; isosign sign --key k.key f* && isosign verify --pub k.pub f? f??";
    assert_eq!(dir.shell(script).succeeds().lines().count(), 80);
}
