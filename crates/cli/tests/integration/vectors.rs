//! Keys and signatures of another implementation.

use serde_json::Value;

use crate::support::{LEVELS, Scratch, body, pem};

/// Each has the bare files `pk`, `sk`, `msg` and `sig`.
fn vectors() -> impl Iterator<Item = (&'static str, Scratch)> {
    LEVELS.into_iter().map(|scheme| {
        let lines = include_str!("../vectors/sqisign-r3.jsonl").lines();
        let mut rows = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
        let row = rows.find(|row| row["scheme"] == scheme).unwrap();
        let dir = Scratch::empty();
        for field in ["pk", "sk", "msg", "sig"] {
            dir.write(field, hex::decode(row[field].as_str().unwrap()).unwrap());
        }
        (scheme, dir)
    })
}

#[test]
fn their_signatures_verify_on_every_available_back_end() {
    for (scheme, dir) in vectors() {
        for backend in isosign::Backend::available() {
            let verify =
                format!("verify --backend {backend} --raw --scheme {scheme} --pub pk --sig sig");
            dir.run(&format!("{verify} msg")).succeeds();
            dir.pipe(b"\xac", &format!("{verify} -")).fails(1, "not for this message");
        }
    }
}

#[test]
fn their_secret_keys_sign_for_their_public_keys() {
    for (scheme, dir) in vectors() {
        dir.run(&format!("sign --raw --scheme {scheme} --key sk msg")).succeeds();
        assert_eq!(dir.read("msg.sig").len(), dir.read("sig").len());
        dir.run(&format!("verify --raw --scheme {scheme} --pub pk msg")).succeeds();
    }
}

#[test]
fn their_bytes_are_read_when_wrapped_as_the_manual_says() {
    for (scheme, dir) in vectors() {
        for (name, label) in [("pk", "PUBLIC KEY"), ("sk", "PRIVATE KEY"), ("sig", "SIGNATURE")] {
            dir.write(name, pem(&format!("ISOSIGN {label}"), &body(scheme, &dir.read(name))));
        }
        dir.run("verify --pub pk --sig sig msg").succeeds();
        dir.run("sign --key sk msg").succeeds();
        dir.run("verify --pub pk msg").succeeds();
    }
}
