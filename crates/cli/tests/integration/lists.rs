//! Compressed Π-signHD: `--list`, and one store under signers that race and are killed.

use std::collections::HashSet;
use std::thread;
use std::time::Instant;

use crate::support::Scratch;

const SCHEME: &str = "--scheme pi-sign-hd254-compressed";
const KEY: &str = "--key sqisign-hd254.key";
const VERIFY: &str = "verify --pub sqisign-hd254.pub";

fn presign(dir: &Scratch, count: usize, store: &str) {
    dir.run(&format!("presign {KEY} {SCHEME} --count {count} --out {store} --list l")).succeeds();
}

/// The index leads the 65 bytes that end the file's body.
fn index(signature: &str) -> u32 {
    let body = crate::support::unwrap_pem(signature);
    u32::from_le_bytes(body[body.len() - 65..][..4].try_into().unwrap())
}

#[test]
fn a_list_grows_with_each_store_and_verifies_their_signatures() {
    let dir = Scratch::new();
    presign(&dir, 2, "first");
    let short = dir.read("l");
    presign(&dir, 1, "second");
    assert!(short.len() == 128 && dir.read("l").len() == 192 && dir.read("l").starts_with(&short));

    for (store, expected) in [("first", 0), ("first", 1), ("second", 2)] {
        dir.run(&format!("sign {KEY} --tokens {store} m")).tokens_left();
        assert_eq!(index(&dir.text("m.sig")), expected);
        let verdict = dir.run(&format!("{VERIFY} --list l m")).succeeds();
        assert_eq!(verdict, "m: valid pi-sign-hd254-compressed signature\n");
    }
    dir.pipe(&dir.read("l"), &format!("{VERIFY} --list - m")).succeeds();
    dir.pipe(&short, &format!("{VERIFY} --list - m"))
        .fails(1, "refers to entry 2, which standard input");
    dir.pipe(&short.repeat(2), &format!("{VERIFY} --list - m"))
        .fails(1, "the list has no commitment");
    dir.pipe(b"other", &format!("{VERIFY} --list l --sig m.sig -"))
        .fails(1, "not for this message");
    dir.run(&format!("{VERIFY} m")).fails(2, "needs --list");
    dir.run(&format!("{VERIFY} --list absent m")).fails(2, "absent: ");

    let convert = "convert --pub sqisign-hd254.pub --to pi-sign-hd254 --out plain m.sig";
    dir.run(convert).fails(2, "needs --list");
    dir.run(&format!("{convert} --list l")).succeeds();
    assert_eq!(
        dir.run(&format!("{VERIFY} --sig plain m")).succeeds(),
        "m: valid pi-sign-hd254 signature\n"
    );
}

#[test]
fn only_a_list_is_appended_to_and_only_in_the_compressed_form() {
    let dir = Scratch::new();
    dir.run(&format!("keygen --raw {SCHEME} --out raw")).succeeds();
    dir.write("text", [b'x'; 128]);
    dir.write("torn", &dir.read("pi-sign-hd254-compressed.list")[..100]);
    let names = dir.names();
    let presign = format!("presign --raw {SCHEME} --key raw.key --count 1 --out t");
    for (list, message) in [
        ("raw.key", "is a secret key"),
        ("raw.pub", "is not a list of 64-byte"),
        ("text", "is not a list"),
        ("torn", "is not a list"),
    ] {
        let before = dir.read(list);
        dir.run(&format!("{presign} --list {list}")).fails(2, &format!("{list}: {message}"));
        assert!(dir.read(list) == before);
    }
    dir.run(&presign).fails(2, "needs --list");
    dir.run(&format!("{presign} --list -")).fails(2, "is no regular file");
    dir.run(&format!("{presign} --list ./t")).fails(2, "is also the token store");
    dir.run(&format!("presign {KEY} --count 1 --out t --list l"))
        .fails(2, "sqisign-hd254 has no list");
    dir.run(&format!("sign {KEY} {SCHEME} --out s m")).fails(2, "signs only from --tokens");
    assert_eq!(dir.names(), names);
}

#[test]
fn signers_that_race_and_are_killed_never_share_a_token() {
    const TOKENS: usize = 60;
    let dir = Scratch::new();
    presign(&dir, TOKENS, "t");
    let sign = format!("sign {KEY} --tokens t --out - m");
    let race = |kill_after: [Option<_>; 3]| {
        thread::scope(|scope| {
            let signers = kill_after.map(|delay| {
                let mut signer = dir.command(&sign).spawn().unwrap();
                scope.spawn(move || {
                    if let Some(delay) = delay {
                        thread::sleep(delay);
                        signer.kill().unwrap();
                    }
                    signer.wait_with_output().unwrap()
                })
            });
            signers.map(|signer| signer.join().unwrap())
        })
    };
    // The kills fall all over the life of a signer, however fast this machine is.
    let start = Instant::now();
    let mut outputs = Vec::from(race([None; 3]));
    let life = start.elapsed();
    for round in 0..16 {
        outputs.extend(race([0, 1, 2].map(|k| Some(life * ((3 * round + k) * 29 % 48) / 40))));
    }
    assert!(outputs.iter().any(|output| output.status.code().is_none() || cfg!(windows)));
    loop {
        let output = dir.run(&sign);
        if !output.0.status.success() {
            output.fails(2, "has no tokens left");
            break;
        }
        outputs.push(output.0);
    }

    let mut used = HashSet::new();
    for output in outputs.into_iter().filter(|output| !output.stdout.is_empty()) {
        dir.pipe(&output.stdout, &format!("{VERIFY} --list l --sig - m")).succeeds();
        assert!(used.insert(index(&String::from_utf8(output.stdout).unwrap())));
    }
    assert!(used.len() >= TOKENS - 48);
}
