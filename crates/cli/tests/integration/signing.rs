//! Messages, contexts, paths and streams of `sign` and `verify`.

use crate::support::{Outcome, Scratch};

#[test]
fn files_and_pipes_give_the_same_message_down_to_its_last_byte() {
    let dir = Scratch::new();
    for length in [0, 65_535, 65_536, 200_001] {
        let mut message: Vec<u8> = (0..=250).cycle().take(length).collect();
        dir.write("m", &message);
        dir.run("sign --key k.key m").succeeds();
        dir.pipe(&message, "verify --pub k.pub --sig m.sig -").succeeds();

        dir.write("piped.sig", dir.pipe(&message, "sign --key k.key -").succeeds());
        dir.run("verify --pub k.pub --sig piped.sig m").succeeds();

        message.push(0);
        dir.pipe(&message, "verify --pub k.pub --sig m.sig -").fails(1, "not for this message");
    }
}

#[test]
fn any_one_file_can_be_standard_input() {
    let dir = Scratch::new();
    let signature = dir.pipe(&dir.read("k.key"), "sign --key - --out - m").succeeds();
    dir.pipe(signature.as_bytes(), "verify --pub k.pub --sig - m").succeeds();
    dir.pipe(&dir.read("k.pub"), "verify --pub - m").succeeds();

    dir.run("sign --key - -").fails(2, "only one file can be -");
    dir.run("verify --pub k.pub --sig - -").fails(2, "only one file can be -");
    dir.run("verify --pub k.pub -").fails(2, "give --sig");
}

#[test]
fn a_context_has_at_most_255_bytes_and_the_empty_one_is_none() {
    let dir = Scratch::new();
    dir.run("verify --pub k.pub --context= m").succeeds();

    let (longest, too_long) = ("x".repeat(255), "é".repeat(128));
    dir.run(&format!("sign --key k.key --context {longest} m")).succeeds();
    dir.run(&format!("verify --pub k.pub --context {longest} m")).succeeds();
    dir.run("verify --pub k.pub m").fails(1, "not for this message and context");
    dir.run(&format!("sign --key k.key --context {too_long} m")).fails(2, "has 256 bytes");
    dir.run(&format!("verify --pub k.pub --context {too_long} m")).fails(2, "has 256 bytes");
}

#[test]
fn another_key_is_refused() {
    let dir = Scratch::new();
    dir.run("keygen --out other").succeeds();
    dir.run("verify --pub other.pub m")
        .fails(1, "m.sig: not a valid signature of m under other.pub");
}

#[test]
fn a_signature_replaces_a_signature_but_no_secret_key_and_not_the_message() {
    let dir = Scratch::new();
    let old = dir.read("m.sig");
    dir.run("sign --key k.key m").succeeds();
    assert_ne!(dir.read("m.sig"), old);

    let kept = [
        ("k.key", "is a secret key"),
        ("sqisign-r3-5.key", "is a secret key"),
        ("sqisign-r3-1.raw.key", "is a secret key"),
        ("./m", "is the message"),
    ];
    for (name, cause) in kept {
        let before = dir.read(name);
        dir.run(&format!("sign --key k.key --out {name} m")).fails(2, &format!("{name}: {cause}"));
        assert_eq!(dir.read(name), before);
    }
}

#[test]
fn trouble_with_files_or_arguments_is_status_2_even_beside_a_bad_key() {
    let dir = Scratch::new();
    dir.write("junk", "junk");
    std::fs::create_dir(dir.path("folder")).unwrap();
    for (arguments, message) in [
        ("verify --pub absent m", "absent: "),
        ("verify --pub junk --sig absent m", "absent: "),
        ("verify --pub junk --sig m.sig absent", "absent: "),
        ("verify --pub junk --sig m.sig folder", "folder: "),
        ("verify --pub k.pub --raw m", "--scheme"),
        ("verify --pub k.pub --scheme sqisign-r3-2 m", "sqisign-r3-5"),
        ("verify --pub k.pub --backend abacus m", "portable"),
        ("sign --key absent m", "absent: "),
        ("sign --key junk absent", "absent: "),
        ("sign --key k.key --out absent/m.sig m", "m.sig: "),
        ("sign --key k.key --raw m", "--scheme"),
        ("bench --threads 0", "--threads"),
        ("", "Usage"),
    ] {
        dir.run(arguments).fails(2, message);
    }
}

#[test]
fn a_closed_pipe_is_an_error_and_no_panic() {
    let dir = Scratch::new();
    let closed = || std::io::pipe().unwrap().1;
    for arguments in ["schemes", "bench", "sign --key k.key --out - m", "verify --pub k.pub m"] {
        let output = dir.command(arguments).stdout(closed()).output().unwrap();
        Outcome(output).fails(2, "standard output: ");
    }
    let status = dir.command("verify --pub m m").stderr(closed()).status().unwrap();
    assert_eq!(status.code(), Some(1));
}
