//! Files of earlier releases stay usable.

use crate::support::{SCHEMES, Scratch};

#[test]
fn frozen_pem_signatures_verify_and_frozen_keys_sign() {
    let dir = Scratch::new();
    dir.write("other", "another message");
    for scheme in SCHEMES {
        let verify = format!("verify --pub {scheme}.pub --sig {scheme}.sig");
        let verdict = dir.run(&format!("{verify} message.txt")).succeeds();
        assert_eq!(verdict, format!("message.txt: valid {scheme} signature\n"));
        dir.run(&format!("{verify} other")).fails(1, "not for this message");

        dir.run(&format!("sign --key {scheme}.key other")).succeeds();
        dir.run(&format!("verify --pub {scheme}.pub other")).succeeds();
    }
}

#[test]
fn frozen_raw_files_verify_and_sign() {
    let dir = Scratch::new();
    let verify = "verify --raw --scheme sqisign-r3-1 --pub sqisign-r3-1.raw.pub";
    dir.run(&format!("{verify} --sig sqisign-r3-1.raw.sig m")).succeeds();
    dir.run("sign --raw --scheme sqisign-r3-1 --key sqisign-r3-1.raw.key m").succeeds();
    dir.run(&format!("{verify} m")).succeeds();
}

#[test]
fn the_frozen_signature_with_a_context_needs_that_context() {
    let dir = Scratch::new();
    let verify = "verify --pub k.pub --sig sqisign-r3-1.context.sig m";
    dir.run(&format!("{verify} --context firmware")).succeeds();
    dir.run(&format!("{verify} --context Firmware")).fails(1, "not for this message and context");
    dir.run(verify).fails(1, "not for this message and context");
}
