//! Signatures of a file's hash.

use isosign::dynamic::{PreparedKey, Signature};
use isosign::pem::FromPem;
use isosign::{Context, Prehash};

use crate::support::{FINGERPRINT, Scratch};

/// The hashes of `abc`, from NIST's examples for FIPS 180-4 and FIPS 202.
const HASHES: [(&str, &str); 6] = [
    ("sha256", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
    (
        "sha384",
        "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7",
    ),
    (
        "sha512",
        "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
    ),
    ("sha3-256", "3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532"),
    (
        "sha3-384",
        "ec01498288516fc926459f58e2c6ad8df9b473cb0fc08c2596da7cf0e49be4b298d88cea927ac7f539f1edf228376d25",
    ),
    (
        "sha3-512",
        "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0",
    ),
];

#[test]
fn a_digest_and_its_file_give_the_same_verdict() {
    let dir = Scratch::new();
    dir.write("abc", "abc");
    for (function, hash) in HASHES {
        let signature =
            dir.run(&format!("sign --key k.key --context c --digest {function}:{hash}")).succeeds();
        assert!(signature.starts_with(&format!("Key: {FINGERPRINT} ({function})\n")));
        dir.write("abc.sig", signature);
        dir.run(&format!("verify --pub k.pub --context c --prehash {function} abc")).succeeds();
        dir.run("verify --pub k.pub --context c abc")
            .fails(1, &format!("needs --prehash {function}"));

        dir.run(&format!("sign --key k.key --prehash {function} abc")).succeeds();
        let verdict = dir.run(&format!(
            "verify --pub k.pub --sig abc.sig --digest {function}:{}",
            hash.to_uppercase()
        ));
        assert_eq!(
            verdict.succeeds(),
            format!("the {function} digest: valid sqisign-r3-1 signature\n")
        );
    }
    let hash = Prehash::Sha3_512(hex::decode(HASHES[5].1).unwrap().try_into().unwrap());
    let (key, signature) =
        (PreparedKey::from_pem(dir.read("k.pub")), Signature::from_pem(dir.read("abc.sig")));
    assert_eq!(key.unwrap().verify_prehashed(&hash, &signature.unwrap(), Context::EMPTY), Ok(()));
}

#[test]
fn a_digest_is_bound_to_its_function_and_well_formed() {
    let (dir, hash) = (Scratch::new(), HASHES[0].1);
    dir.run(&format!("sign --key k.key --out s --digest sha256:{hash}")).succeeds();
    dir.run(&format!("verify --pub k.pub --sig s --digest sha3-256:{hash}"))
        .fails(1, "signs a sha256 digest");
    dir.run(&format!("verify --pub k.pub --sig s --digest sha256:{}", HASHES[3].1))
        .fails(1, "not valid");
    dir.run("verify --pub k.pub --sig sqisign-r3-1.hinted.sig --prehash sha256 m")
        .fails(1, "the file itself");
    for (arguments, cause) in [
        (hash.to_owned(), "sha256:HEX"),
        (format!("md5:{hash}"), "must be sha256"),
        (format!("sha512:{hash}"), "64 bytes, not 32"),
        (format!("sha512:{}x", HASHES[2].1), "hex digits"),
        (format!("sha256:{hash} m"), "cannot be used with"),
        (format!("sha256:{hash} --tokens sqisign-r3-1.tokens"), "cannot be used with"),
    ] {
        dir.run(&format!("sign --key k.key --digest {arguments}")).fails(2, cause);
    }
    dir.run(&format!("verify --pub k.pub --digest sha256:{hash}")).fails(2, "--sig");
}
