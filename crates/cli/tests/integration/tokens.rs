//! `presign`, and `sign --tokens`.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::thread;
use std::time::Duration;

use crate::support::{Outcome, Scratch, unwrap_pem};

/// The lengths in a store of `sqisign-r3-1`, as the manual defines them.
const HEADER: usize = 15 + 2 + 12 + 83 + 2;
const RECORD: usize = 695;
const SIGN: &str = "sign --key k.key --tokens t";

/// Has the store `t` of `k.key`.
fn with_store(count: usize) -> Scratch {
    let dir = Scratch::new();
    dir.run(&format!("presign --key k.key --count {count} --out t")).succeeds();
    dir
}

fn spent(dir: &Scratch) -> Vec<bool> {
    dir.read("t")[HEADER..].chunks(RECORD).map(|record| record == [0; RECORD]).collect()
}

#[test]
fn a_store_has_the_documented_form_and_each_signature_erases_one_record() {
    let dir = with_store(3);
    let mut expected = dir.read("t");
    let public = unwrap_pem(&dir.text("k.pub"));
    let header =
        [b"isosign tokens\0\x01\x0csqisign-r3-1", &public[public.len() - 83..], &[3, 0]].concat();
    assert_eq!(expected[..HEADER], header);
    assert_eq!(spent(&dir), [false; 3]);

    for (index, length) in [0, 65_536, 200_001].into_iter().enumerate() {
        dir.write("m", vec![1; length]);
        assert_eq!(dir.run(&format!("{SIGN} --context c m")).tokens_left(), 2 - index);
        dir.run("verify --pub k.pub --context c m").succeeds();
        expected[HEADER + index * RECORD..][..RECORD].fill(0);
        assert!(dir.read("t") == expected);
    }
    dir.run(&format!("{SIGN} --out - m")).fails(2, "t: has no tokens left");
}

#[test]
fn presign_replaces_nothing_and_leaves_nothing_when_it_fails() {
    let dir = with_store(1);
    let (names, store) = (dir.names(), dir.read("t"));
    for (arguments, status, message) in [
        ("--key k.key --count 1 --out t", 2, "t: already exists"),
        ("--key k.key --count 1 --out -", 2, "not to standard output"),
        ("--key k.key --count 65535 --out absent/u", 2, "u: "),
        ("--key k.key --count 0 --out u", 2, "--count"),
        ("--key k.key --count 65536 --out u", 2, "--count"),
        ("--key k.pub --count 1 --out u", 1, "holds a public key"),
    ] {
        dir.run(&format!("presign {arguments}")).fails(status, message);
    }
    assert_eq!(dir.names(), names);
    assert!(dir.read("t") == store);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&dir.path("t").metadata().unwrap()) & 0o777,
        0o600
    );
}

#[test]
fn no_mistake_in_the_arguments_costs_a_token() {
    let dir = with_store(1);
    let store = dir.read("t");
    dir.run("keygen --out other").succeeds();
    let mut damaged = dir.read("sqisign-r3-1.raw.key");
    damaged[..83].copy_from_slice(&store[HEADER - 85..HEADER - 2]);
    dir.write("damaged", damaged);
    for (arguments, status, message) in [
        ("--key k.key absent", 2, "absent: "),
        ("--key k.pub m", 1, "holds a public key"),
        ("--raw --scheme sqisign-r3-1 --key damaged m", 1, "does not match its public key"),
        ("--key other.key m", 2, "t: holds the tokens of another key"),
        (
            "--key sqisign-r3-3.key m",
            2,
            "t: holds sqisign-r3-1 tokens, but sqisign-r3-3.key is a sqisign-r3-3 key",
        ),
        (
            "--key k.key --scheme sqisign-r3-1-compressed m",
            2,
            "t: holds sqisign-r3-1 tokens, but --scheme says sqisign-r3-1-compressed",
        ),
        ("--key k.key --out t m", 2, "t: is a token store, which no signature replaces"),
        ("--key k.key --out absent/m.sig m", 2, "m.sig: is in no existing directory"),
        ("--key k.key --out . m", 2, ".: is a directory"),
    ] {
        dir.run(&format!("sign --tokens t {arguments}")).fails(status, message);
        assert!(dir.read("t") == store, "{arguments}");
    }
    assert_eq!(dir.run(&format!("{SIGN} m")).tokens_left(), 0);
}

#[test]
fn no_signature_replaces_a_store_of_any_size() {
    let dir = with_store(1);
    File::options().write(true).open(dir.path("t")).unwrap().set_len(5 << 20).unwrap();
    for command in ["sign --key k.key m", "convert --pub k.pub --to sqisign-r3-1-compressed m.sig"]
    {
        dir.run(&format!("{command} --out t")).fails(2, "t: is a token store");
    }
    assert_eq!(dir.read("t").len(), 5 << 20);
}

#[test]
fn the_store_picks_among_the_schemes_of_its_key() {
    let dir = Scratch::new();
    dir.run("presign --key k.key --scheme sqisign-r3-1-compressed --count 1 --out t").succeeds();
    assert_eq!(dir.run(&format!("{SIGN} m")).tokens_left(), 0);
    assert_eq!(
        dir.run("verify --pub k.pub m").succeeds(),
        "m: valid sqisign-r3-1-compressed signature\n"
    );
}

#[test]
fn raw_keys_use_the_same_stores() {
    let dir = Scratch::new();
    let raw = "--raw --scheme sqisign-r3-1";
    dir.run(&format!("presign {raw} --key sqisign-r3-1.raw.key --count 1 --out t")).succeeds();
    assert_eq!(
        dir.run(&format!("sign {raw} --key sqisign-r3-1.raw.key --tokens t m")).tokens_left(),
        0
    );
    dir.run(&format!("verify {raw} --pub sqisign-r3-1.raw.pub m")).succeeds();
}

#[test]
fn a_damaged_or_planted_token_never_signs_and_blocks_no_other() {
    let dir = with_store(4);
    dir.run("keygen --out other").succeeds();
    dir.run("presign --key other.key --count 1 --out planted").succeeds();
    let mut store = dir.read("t");
    let records = &mut store[HEADER..];
    records[100] ^= 1;
    // An erasure that a crash cut short.
    records[RECORD..][..512].fill(0);
    records[2 * RECORD..][..RECORD].copy_from_slice(&dir.read("planted")[HEADER..]);
    dir.write("t", store);
    for number in 1..=3 {
        let stderr = dir
            .run(&format!("{SIGN} --out - m"))
            .fails(2, &format!("t: token {number} is damaged"));
        assert!(stderr.ends_with(&format!("tokens left: {}\n", 4 - number)), "{stderr}");
    }
    assert_eq!(dir.run(&format!("{SIGN} m")).tokens_left(), 0);
    dir.run("verify --pub k.pub m").succeeds();
}

#[test]
fn damaged_and_foreign_stores_are_refused_with_the_cause_and_left_alone() {
    let dir = with_store(1);
    let store = dir.read("t");
    let changed =
        |at: usize, bytes: &[u8]| [&store[..at], bytes, &store[at + bytes.len()..]].concat();
    for (contents, message) in [
        (Vec::new(), "is not a token store"),
        (dir.read("k.key"), "is not a token store"),
        (changed(15, &[2]), "has 809 bytes, where its header announces 849"),
        (changed(15, &[3]), "has format version 3"),
        (changed(15, &[0]), "the header of the token store is damaged"),
        (changed(16, &[255]), "the header of the token store is damaged"),
        (changed(17, b"\x1b[2J"), "the header of the token store is damaged"),
        (store[..HEADER - 1].to_vec(), "the header of the token store is damaged"),
        (changed(28, b"9"), "is for sqisign-r3-9, a scheme that"),
        (changed(HEADER - 2, &[255, 255]), "has 809 bytes, where its header announces 45546939"),
        (store[..808].to_vec(), "has 808 bytes, where its header announces 809"),
        ([&store[..], &store[HEADER..]].concat(), "has 1504 bytes, where its header announces 809"),
    ] {
        dir.write("t", &contents);
        dir.run(&format!("{SIGN} --out - m")).fails(2, &format!("t: {message}"));
        assert!(dir.read("t") == contents, "{message}");
    }
    dir.pipe(&store, "sign --key k.key --tokens - m").fails(2, "is no regular file");
    dir.run("sign --key k.key --tokens absent m").fails(2, "absent: ");
}

#[test]
fn the_token_is_gone_while_the_message_is_still_being_read() {
    let dir = with_store(2);
    let mut signer = dir.command(&format!("{SIGN} -")).spawn().unwrap();
    // More than the first piece and a pipe hold, so this returns only once the signer streams.
    signer.stdin.as_mut().unwrap().write_all(&vec![0; 4 << 20]).unwrap();
    assert_eq!(spent(&dir), [true, false]);
    // It no longer holds the lock either.
    assert_eq!(dir.run(&format!("{SIGN} m")).tokens_left(), 0);
    assert_eq!(Outcome(signer.wait_with_output().unwrap()).tokens_left(), 1);
}

#[test]
fn concurrent_signers_wait_for_the_lock_and_get_different_tokens() {
    const TOKENS: usize = 6;
    let dir = with_store(TOKENS);
    // A shared lock lets them read the header, and holds them all just before they take a token.
    let gate = File::open(dir.path("t")).unwrap();
    gate.lock_shared().unwrap();
    let start = |_| dir.command(&format!("{SIGN} --out - m")).spawn().unwrap();
    let signers = Vec::from_iter((0..TOKENS + 2).map(start));
    thread::sleep(Duration::from_secs(2));
    assert_eq!(spent(&dir), [false; TOKENS]);
    gate.unlock().unwrap();

    // One token answers one message in one way, so a shared token would give equal signatures.
    let (mut signatures, mut counts) = (HashSet::new(), HashSet::new());
    for output in signers.into_iter().map(|signer| signer.wait_with_output().unwrap()) {
        if output.status.success() {
            dir.pipe(&output.stdout, "verify --pub k.pub --sig - m").succeeds();
            assert!(signatures.insert(output.stdout.clone()));
            counts.insert(Outcome(output).tokens_left());
        } else {
            Outcome(output).fails(2, "has no tokens left");
        }
    }
    assert_eq!(counts, (0..TOKENS).collect());
    assert_eq!(spent(&dir), [true; TOKENS]);
}
