//! Secret keys and checkpoints under a passphrase.

use age::scrypt;
use base64ct::{Base64, Encoding};

use crate::support::{FINGERPRINT, PASSPHRASE, Scratch, pem, unwrap_pem};

const LABEL: &str = "AGE ENCRYPTED FILE";

fn decrypted(dir: &Scratch, name: &str, passphrase: &str) -> Vec<u8> {
    assert!(dir.text(name).starts_with("-----BEGIN AGE ENCRYPTED FILE-----\n"));
    age::decrypt(&scrypt::Identity::new(passphrase.into()), &dir.read(name)).unwrap()
}

#[test]
fn keygen_encrypts_and_the_key_then_signs() {
    let dir = Scratch::with_encrypted_key();
    dir.run("keygen --encrypt --passphrase-file pass --out new").succeeds();
    assert!(unwrap_pem(&dir.text("new.key")).windows(4).any(|bytes| bytes == b" 18\n"));
    dir.write("clear.key", decrypted(&dir, "new.key", PASSPHRASE));
    assert_eq!(dir.fingerprint("clear.key"), dir.fingerprint("new.pub"));
    dir.run("keygen --passphrase-file pass --out forgot").fails(2, "--encrypt");
}

#[test]
fn every_command_opens_an_encrypted_key() {
    let dir = Scratch::with_encrypted_key();
    let report = dir.run("inspect --passphrase-file pass sqisign-r3-1.encrypted.key").succeeds();
    assert!(report.contains("secret key, encrypted") && report.contains(FINGERPRINT));
    dir.pipe(PASSPHRASE.as_bytes(), "sign --key e.key --passphrase-file - --out s m").succeeds();
    dir.run("verify --pub k.pub --sig s m").succeeds();
    for command in
        ["convert --key e.key --to sqisign-r3-1 --out-pub -", "export --public --to pem e.key"]
    {
        assert_eq!(
            dir.run(&format!("{command} --passphrase-file pass")).succeeds(),
            dir.text("k.pub")
        );
    }
    dir.encrypt("sqisign-r3-1.raw.key", "raw.key");
    let raw = "--raw --scheme sqisign-r3-1";
    dir.run(&format!("sign {raw} --key raw.key --passphrase-file pass --out r m")).succeeds();
    dir.run(&format!("verify {raw} --pub sqisign-r3-1.raw.pub --sig r m")).succeeds();
    dir.run("verify --pub e.key m").fails(1, "e.key: is encrypted");
}

#[test]
fn keys_and_passphrases_load_as_people_save_them() {
    let dir = Scratch::with_encrypted_key();
    let key = dir.text("e.key");
    for saved in [
        unwrap_pem(&key),
        key.replace('\n', "\r\n").into(),
        key.replace('\n', " ").into(),
        format!("\u{feff}# our release key\n\n  {}", key.replace('\n', "\n  ")).into(),
    ] {
        assert!(
            dir.pipe(&saved, "inspect --passphrase-file pass -").succeeds().contains(FINGERPRINT)
        );
    }
    let inspect = |file: &[u8]| dir.pipe(file, "inspect --passphrase-file - e.key");
    for saved in ["correct horse\r\n", "\u{feff}correct horse\n\n", "correct horse\nanother line"] {
        inspect(saved.as_bytes()).succeeds();
    }
    assert!(inspect(b"correct horse \n").fails(2, "wrong passphrase").contains("white space"));
    inspect(b"\ncorrect horse").fails(2, "no passphrase on its first line");
    inspect(b"\xff\xfec\0o\0").fails(2, "UTF-16");
    inspect(b"c\0o\0").fails(2, "UTF-16");
}

#[test]
fn a_wrong_passphrase_loses_nothing() {
    let dir = Scratch::with_encrypted_key();
    dir.write("wrong", "incorrect horse");
    let before = dir.snapshot();
    for command in [
        "sign --key e.key --tokens sqisign-r3-1.encrypted.tokens m",
        "presign --key e.key --count 1 --out t",
        "passphrase --remove e.key",
    ] {
        let message = dir
            .run(&format!("{command} --passphrase-file wrong"))
            .fails(2, "e.key: wrong passphrase");
        assert!(!message.contains("horse") && dir.snapshot() == before);
    }
    dir.run("sign --key e.key --passphrase-file pass --force --out pass m").fails(2, "passphrase");
    dir.run("sign --key k.key --out e.key m").fails(2, "e.key: is a secret key");
    assert!(dir.snapshot() == before);
}

#[test]
fn damage_to_an_encrypted_key_is_named() {
    let dir = Scratch::with_encrypted_key();
    let (text, binary) = (dir.text("e.key"), unwrap_pem(&dir.text("e.key")));
    let inspect = |file: &[u8]| dir.pipe(file, "inspect --passphrase-file pass -");
    let mut flipped = binary.clone();
    *flipped.last_mut().unwrap() ^= 1;
    inspect(pem(LABEL, &flipped).as_bytes()).fails(1, "damaged: its contents");
    inspect(&binary[..binary.len() - 20]).fails(1, "damaged: its contents");
    inspect(&binary[..100]).fails(1, "damaged: its header");
    inspect(&text.as_bytes()[..text.len() - 40]).fails(1, "cut short");
    inspect(text.repeat(2).as_bytes()).fails(1, "more than one");
    // age would parse this header again at each of its lines.
    let stanzas = "-> a\n\n".repeat(1 << 20);
    inspect(format!("age-encryption.org/v1\n{stanzas}--- ").as_bytes()).fails(1, "its header");
    let zeros = Base64::encode_string(&[0; 32]).replace('=', "");
    let to_a_recipient =
        format!("age-encryption.org/v1\n-> X25519 {zeros}\n{zeros}\n--- {zeros}\n{zeros}");
    inspect(to_a_recipient.as_bytes()).fails(1, "not encrypted with a passphrase");
}

/// No passphrase is at hand, so the refusal comes before any work.
#[test]
fn a_work_factor_above_the_limit_is_refused() {
    let dir = Scratch::with_encrypted_key();
    let binary = unwrap_pem(&dir.text("e.key"));
    let at = binary.windows(3).position(|bytes| bytes == b" 2\n").unwrap();
    for (factor, status, cause) in [
        ("20", 2, "--passphrase-file: "),
        ("21", 1, "work factor 21, and the limit is 20"),
        ("255", 1, "work factor 255"),
        ("4294967298", 1, "damaged"),
    ] {
        let file = [&binary[..=at], factor.as_bytes(), &binary[at + 2..]].concat();
        dir.pipe(&file, "inspect --passphrase-file missing -").fails(status, cause);
    }
}

#[test]
fn a_passphrase_is_added_changed_and_removed() {
    let dir = Scratch::with_encrypted_key();
    let clear = format!("Our key\n{}{}", dir.text("k.key"), dir.text("k.pub"));
    dir.write("k.key", &clear);
    dir.write("other", "battery staple\n");
    dir.run("passphrase --new-passphrase-file pass k.key").succeeds();
    dir.run("passphrase --passphrase-file pass --new-passphrase-file other k.key").succeeds();
    assert_eq!(decrypted(&dir, "k.key", "battery staple"), clear.as_bytes());
    dir.run("passphrase --passphrase-file pass --remove e.key").succeeds();
    assert_eq!(dir.text("e.key"), dir.text("sqisign-r3-1.key"));

    dir.write("empty", "\n");
    let before = dir.snapshot();
    dir.run("passphrase --new-passphrase-file empty e.key").fails(2, "no passphrase");
    dir.run("passphrase --new-passphrase-file e.key e.key").fails(2, "is the key");
    dir.run("passphrase --new-passphrase-file k.key e.key").fails(2, "holds a key");
    dir.run("passphrase --new-passphrase-file pass k.pub").fails(1, "holds a public key");
    assert!(dir.snapshot() == before);
}

#[test]
fn an_encrypted_checkpoint_resumes_only_to_an_encrypted_key() {
    let dir = Scratch::with_encrypted_key();
    dir.write("c.checkpoint", dir.read("csi-fish-simple-1.encrypted.checkpoint"));
    dir.encrypt("csi-fish-simple-1.checkpoint", "quick.checkpoint");
    dir.write("wrong", "incorrect horse");
    let (keygen, before) = ("keygen --scheme csi-fish-simple-1", dir.snapshot());
    dir.run(&format!("{keygen} --out c")).fails(2, "--encrypt resumes it");
    let message = dir
        .run(&format!("{keygen} --out quick --encrypt --passphrase-file wrong"))
        .fails(2, "wrong passphrase");
    assert!(!message.contains("delete") && dir.snapshot() == before);

    dir.run(&format!("{keygen} --out c --encrypt --passphrase-file pass"))
        .notes("resuming with 1 of 2");
    assert_eq!(decrypted(&dir, "c.key", PASSPHRASE), dir.read("csi-fish-simple-1.key"));
    assert!(!dir.path("c.checkpoint").exists());
}

#[test]
fn a_run_that_was_killed_after_writing_its_encrypted_key_ends() {
    let dir = Scratch::with_encrypted_key();
    dir.encrypt("csi-fish-simple-1.checkpoint", "c.checkpoint");
    dir.encrypt("csi-fish-simple-1.key", "c.key");
    let key = dir.read("c.key");
    dir.run("keygen --scheme csi-fish-simple-1 --out c --encrypt --passphrase-file pass")
        .notes("resuming");
    assert_eq!((dir.read("c.key"), dir.read("c.pub")), (key, dir.read("csi-fish-simple-1.pub")));
}

/// This key takes hours, so the run is killed at its work.
#[test]
fn the_first_checkpoint_is_encrypted() {
    let dir = Scratch::with_encrypted_key();
    let keygen = "keygen --scheme csi-fish-merkle-18 --out c --encrypt --passphrase-file pass";
    let mut child = dir.command(keygen).spawn().unwrap();
    while !dir.path("c.checkpoint").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        decrypted(&dir, "c.checkpoint", PASSPHRASE).starts_with(b"-----BEGIN ISOSIGN UNFINISHED")
    );
}

#[test]
fn a_secret_in_place_of_its_file_is_not_shown() {
    let dir = Scratch::with_encrypted_key();
    for command in [
        "inspect e.key --passphrase-file",
        "passphrase k.key --new-passphrase-file",
        "keygen --out new --seed-file",
    ] {
        let option = command.rsplit(' ').next().unwrap();
        assert!(!dir.run(&format!("{command} hunter2")).fails(2, option).contains("hunter2"));
    }
}
