//! Version 2 of the token store.

use isosign::dynamic::SigningKey;
use isosign::pem::FromPem;

use crate::support::Scratch;

/// By the manual, for `sqisign-r3-1`.
const HEADER: usize = 15 + 2 + 12 + 83 + 2;
const TOKEN: usize = 695;
const RECORD: usize = 24 + TOKEN + 16;

const SIGN: &str = "sign --key e.key --passphrase-file pass --tokens t m";

#[test]
fn a_store_that_was_written_by_the_manual_signs_and_is_zeroed_in_place() {
    let dir = Scratch::with_encrypted_key();
    let mut store = dir.read("sqisign-r3-1.encrypted.tokens");
    dir.write("t", &store);
    let report = dir.run("inspect t").succeeds();
    assert!(report.contains("token store, encrypted") && report.contains("2 of 3 tokens left"));
    for (index, left) in [(1, 1), (2, 0)] {
        assert_eq!(dir.run(SIGN).tokens_left(), left);
        dir.run("verify --pub k.pub m").succeeds();
        store[HEADER + index * RECORD..][..RECORD].fill(0);
        assert!(dir.read("t") == store);
    }
    dir.run(SIGN).fails(2, "no tokens left");
}

#[test]
fn under_an_encrypted_key_no_token_is_in_the_clear() {
    let dir = Scratch::with_encrypted_key();
    let key = SigningKey::from_pem(dir.read("k.key")).unwrap();
    for (options, version, clear_tokens) in
        [("k.key", 1, 2), ("k.key --encrypt", 2, 0), ("e.key --passphrase-file pass", 2, 0)]
    {
        dir.run(&format!("presign --count 2 --out t --key {options}")).succeeds();
        let store = dir.read("t");
        let loading =
            store.windows(TOKEN).filter(|bytes| key.load_token(&mut bytes.to_vec()).is_ok());
        assert_eq!((store[15], loading.count()), (version, clear_tokens));
        // The store depends on the key, and not on its passphrase.
        assert_eq!(dir.run("sign --key k.key --tokens t m").tokens_left(), 1);
        dir.run("verify --pub k.pub m").succeeds();
        std::fs::remove_file(dir.path("t")).unwrap();
    }
}

#[test]
fn a_damaged_or_copied_record_is_erased_and_signs_nothing() {
    let dir = Scratch::with_encrypted_key();
    let (store, second) = (dir.read("sqisign-r3-1.encrypted.tokens"), HEADER + RECORD);
    let mut copied = store.clone();
    copied.copy_within(second + RECORD.., second);
    let flipped = [0, 24, RECORD - 1].map(|at| {
        let mut store = store.clone();
        store[second + at] ^= 1;
        store
    });
    for damaged in flipped.into_iter().chain([copied]) {
        dir.write("t", damaged);
        dir.run(SIGN).fails(2, "token 2 is damaged");
        assert_eq!(dir.run(SIGN).tokens_left(), 0);
    }
}

#[test]
fn an_older_store_still_signs_under_a_key_that_is_encrypted_later() {
    let dir = Scratch::with_encrypted_key();
    dir.write("t", dir.read("sqisign-r3-1.tokens"));
    dir.run(SIGN).notes("warning: t: these tokens are not encrypted");
    dir.run("verify --pub k.pub m").succeeds();
}

#[test]
fn no_token_is_spent_on_the_store_itself() {
    let dir = Scratch::new();
    dir.write("t", dir.read("sqisign-r3-1.encrypted.tokens"));
    dir.run("sign --key k.key --tokens t t").fails(2, "t: is the token store");
    assert!(dir.read("t") == dir.read("sqisign-r3-1.encrypted.tokens"));
}
