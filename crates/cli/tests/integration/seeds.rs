//! `keygen --seed-file`

use crate::support::{Scratch, unwrap_pem};

/// The first draw of NIST's generator for the bundled vector `msg-empty`, and SHA3-256 of its public key.
const SEED: &str = "9eea3c4433e217d3e9737dbba01f904b7b80d03b78736fc384c1f28d1746806e0ae08805765667649d9cd3a74d854b82";
const FINGERPRINT: &str = "ab7f06d3a157783f5ad6dce2790137bc031758848cd233acd88ee9f8087e036f";

#[test]
fn a_seed_gives_its_known_key_as_bytes_or_in_hex() {
    let dir = Scratch::new();
    for seed in [hex::decode(SEED).unwrap(), format!("{SEED}\r\n").into()] {
        dir.pipe(&seed, "keygen --seed-file - --force --out new").succeeds();
        assert!(dir.fingerprint("new.key").ends_with(FINGERPRINT));
    }
}

#[test]
fn what_is_no_seed_makes_no_key() {
    let dir = Scratch::empty();
    for seed in [&SEED[..48], &SEED[2..], "", "a password of exactly forty-eight characters ..."] {
        dir.pipe(seed.as_bytes(), "keygen --seed-file - --out new").fails(2, "48 random bytes");
    }
    dir.pipe(SEED.as_bytes(), "keygen --scheme sqisign-hd254 --seed-file - --out new")
        .fails(2, "only round-3");
    assert!(dir.names().is_empty());
}

#[test]
fn a_checkpoint_resumes_only_for_its_own_seed() {
    let (dir, scheme) = (Scratch::new(), "csi-fish-simple-1");
    let key = dir.text(&format!("{scheme}.key"));
    let seed = &unwrap_pem(&key)[6 + scheme.len()..][..32];
    let keygen = |seed, stem| {
        dir.pipe(seed, &format!("keygen --scheme {scheme} --seed-file - --out {stem}"))
    };
    dir.write("resumed.checkpoint", dir.read(&format!("{scheme}.checkpoint")));
    keygen(&[0x80; 32], "resumed").fails(2, "another seed");
    keygen(seed, "resumed").notes("resuming");
    keygen(seed, "fresh").succeeds();
    assert_eq!([dir.text("resumed.key"), dir.text("fresh.key")], [key.clone(), key.clone()]);
}
