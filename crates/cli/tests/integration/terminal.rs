//! What needs a terminal, or its absence: prompts, bars, and the program `age`.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::{FINGERPRINT, PASSPHRASE, Scratch};

/// Runs a shell command on a terminal of `script`, and types each answer once its prompt has
/// appeared. Gives the status, and all that the terminal showed.
fn on_terminal(dir: &Scratch, command: &str, dialogue: &[(&str, &str)]) -> (i32, String) {
    let mut script = Command::new("timeout");
    script.args(["120", "script", "--quiet", "--return", "--echo", "never", "--command"]);
    script.arg(format!("stty cols 100 rows 20; {command}")).arg("/dev/null");
    script
        .current_dir(dir.path(""))
        .env("ISOSIGN", env!("CARGO_BIN_EXE_isosign"))
        .env("TERM", "xterm");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut shown = Vec::new();
    for (prompt, answer) in dialogue {
        while !shown.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("{}", shown.escape_ascii()));
            shown.extend(byte);
        }
        keyboard.write_all(format!("{answer}\n").as_bytes()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    (child.wait().unwrap().code().unwrap(), String::from_utf8(shown).unwrap())
}

#[test]
fn without_a_terminal_or_a_file_it_fails_at_once() {
    let dir = Scratch::with_encrypted_key();
    let before = dir.snapshot();
    for (command, option) in [
        ("sign --key e.key m", "--passphrase-file"),
        ("keygen --encrypt --scheme csi-fish-merkle-18 --out new", "--passphrase-file"),
        ("passphrase k.key", "--new-passphrase-file"),
    ] {
        dir.shell(&format!("setsid --wait \"$0\" {command}")).fails(2, &format!("give {option}"));
    }
    assert!(dir.snapshot() == before);
}

#[test]
#[ignore = "needs the programs script and age"]
fn keys_pass_both_ways_with_age() {
    let dir = Scratch::new();
    let twice = [("new.key: ", PASSPHRASE), ("again: ", PASSPHRASE)];
    assert_eq!(on_terminal(&dir, "$ISOSIGN keygen --encrypt --out new", &twice).0, 0);
    let opened =
        on_terminal(&dir, "umask 077; age -d -o clear.key new.key", &[("passphrase:", PASSPHRASE)]);
    assert_eq!(opened.0, 0, "{opened:?}");
    assert_eq!(dir.fingerprint("clear.key"), dir.fingerprint("new.pub"));

    let twice = [("secure one):", PASSPHRASE), ("Confirm passphrase:", PASSPHRASE)];
    assert_eq!(on_terminal(&dir, "age -p -o k.age k.key", &twice).0, 0);
    let (status, shown) =
        on_terminal(&dir, "$ISOSIGN sign --key k.age - < m", &[("k.age: ", PASSPHRASE)]);
    assert!(status == 0 && shown.contains(FINGERPRINT) && !shown.contains(PASSPHRASE), "{shown}");
}

#[test]
#[ignore = "needs the program script"]
fn a_mistyped_new_passphrase_changes_nothing_and_no_secret_is_shown() {
    let dir = Scratch::new();
    let before = dir.snapshot();
    let (status, shown) =
        on_terminal(&dir, "$ISOSIGN passphrase k.key", &[("k.key: ", "one"), ("again: ", "two")]);
    assert!(status == 2 && shown.contains("differ") && dir.snapshot() == before, "{shown}");
    let (status, shown) = on_terminal(&dir, "$ISOSIGN export --to hex --secret --out - k.key", &[]);
    assert!(status == 2 && shown.contains("is a terminal"), "{shown}");
}

#[test]
#[ignore = "needs the program script"]
fn many_files_and_one_large_file_show_a_bar() {
    let dir = Scratch::new();
    File::create(dir.path("large")).unwrap().set_len(20 << 20).unwrap();
    for (arguments, bar) in [
        ("sign --key k.key m message.txt", "signing ["),
        ("sign --key k.key large", "reading large"),
        ("verify --pub k.pub large", "/20.00 MiB"),
    ] {
        let (status, shown) = on_terminal(&dir, &format!("$ISOSIGN {arguments}"), &[]);
        assert!(status == 0 && shown.contains(bar), "{shown:?}");
    }
}
