//! `inspect`. The fingerprints are from Python's `hashlib`.

use crate::support::Scratch;

const KEY: &str = "6b6e64b83b7c206c35f66e8df65d54b9e88a7d54be448487afca4ca020b558bd";
const RAW_KEY: &str = "67219ab2c4097320859b45da099ef2980f903af69e0538a4c85396d44ab18b59";
const SIGNATURE: &str = "9d550d645abdf6f7b646feeb93600f1a6551442b14d35e9ad35f30fc791a411a";

#[test]
fn the_files_of_one_key_show_its_fingerprint_and_nothing_else() {
    let dir = Scratch::new();
    for (arguments, kind, size, fingerprint) in [
        ("k.pub", "public key", "83 bytes", KEY),
        ("k.key", "secret key", "270 bytes", KEY),
        ("sqisign-r3-1.tokens", "token store", "2 of 3 tokens left", KEY),
        ("m.sig", "signature", "200 bytes", SIGNATURE),
        ("--raw --scheme sqisign-r3-1 sqisign-r3-1.raw.pub", "public key", "83 bytes", RAW_KEY),
        ("--raw --scheme sqisign-r3-1 sqisign-r3-1.raw.key", "secret key", "270 bytes", RAW_KEY),
    ] {
        let expected = format!(
            "scheme       sqisign-r3-1\nkind         {kind}\nsize         {size}\nfingerprint  {fingerprint}\n"
        );
        assert_eq!(dir.run(&format!("inspect {arguments}")).succeeds(), expected);
    }
    assert!(dir.pipe(&dir.read("k.pub"), "inspect -").succeeds().contains(KEY));
    let checkpoint = dir.run("inspect csi-fish-simple-1.checkpoint").succeeds();
    assert!(checkpoint.contains("checkpoint") && checkpoint.ends_with("none yet\n"));
}

#[test]
fn what_does_not_decode_is_refused_with_the_cause() {
    let dir = Scratch::new();
    dir.run("inspect sqisign-r3-1.raw.key").fails(1, "bare bytes need --raw and --scheme");
    dir.run("inspect --raw --scheme sqisign-r3-1 k.pub").fails(1, "leave out --raw");
    dir.run("inspect absent").fails(2, "absent: ");
    for (length, cause) in
        [(83, "public key: a field"), (270, "secret key: a field"), (7, "expected 200 bytes")]
    {
        dir.write("bad", vec![0xff; length]);
        dir.run("inspect --raw --scheme sqisign-r3-1 bad").fails(1, cause);
    }
}
