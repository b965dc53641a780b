//! `export` and `import`.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use crate::support::{SIZES, Scratch, body, pem};

const SPKI: &[u8] = include_bytes!("../bouncy_castle/p248.spki");
const PKCS8: &[u8] = include_bytes!("../bouncy_castle/p248.pkcs8");
const IMPORT: &str = "import --scheme sqisign-r3-1";

#[test]
fn every_kind_goes_to_every_bare_encoding_and_back() {
    let dir = Scratch::new();
    for (suffix, label, secret) in
        [("pub", "PUBLIC KEY", ""), ("sig", "SIGNATURE", ""), ("key", "PRIVATE KEY", "--secret")]
    {
        let bytes = dir.read(&format!("sqisign-r3-1.raw.{suffix}"));
        let file = pem(&format!("ISOSIGN {label}"), &body("sqisign-r3-1", &bytes));
        let line = |text: String| (text + "\n").into_bytes();
        for (encoding, expected) in [
            ("raw", bytes.clone()),
            ("hex", line(hex::encode(&bytes))),
            ("base64", line(Base64::encode_string(&bytes))),
        ] {
            let exported =
                dir.pipe(file.as_bytes(), &format!("export --to {encoding} {secret} --out - -")).0;
            assert!(exported.status.success() && exported.stdout == expected, "{exported:?}");
            assert_eq!(
                dir.pipe(&expected, &format!("{IMPORT} --from {encoding} {secret} --out - -"))
                    .succeeds(),
                file
            );
        }
    }
}

#[test]
fn a_length_tells_the_kind_in_every_scheme() {
    for (scheme, [public, secret, signature]) in SIZES {
        let shortest = if scheme.contains("merkle") { 1000 } else { signature };
        assert!(
            public != secret
                && [public, secret].iter().all(|key| !(shortest..=signature).contains(key)),
            "{scheme}"
        );
    }
}

#[test]
fn hex_and_base64_load_as_people_paste_them() {
    let dir = Scratch::new();
    let bytes = dir.read("sqisign-r3-1.raw.pub");
    let file = pem("ISOSIGN PUBLIC KEY", &body("sqisign-r3-1", &bytes));
    let (hex, base64) = (hex::encode(&bytes), Base64::encode_string(&bytes));
    let import = |encoding, text: &[u8]| dir.pipe(text, &format!("{IMPORT} --from {encoding} -"));
    for (encoding, text) in [
        ("hex", format!("\u{feff} 0x{}\r\n", hex.to_uppercase())),
        ("hex", Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).join(":")),
        ("hex", format!("{}\n    {}\n\n", &hex[..60], &hex[60..])),
        ("base64", format!("\u{feff}{}\r\n{}\r\n", &base64[..76], &base64[76..])),
        ("base64", Base64UrlUnpadded::encode_string(&bytes)),
    ] {
        assert_eq!(import(encoding, text.as_bytes()).succeeds(), file);
    }
    import("hex", &hex.as_bytes()[1..]).fails(1, "even number of hex digits");
    import("hex", &hex.as_bytes()[2..])
        .fails(1, "gives 82 bytes, but in sqisign-r3-1 a public key has 83");
    import("hex", &Vec::from_iter(hex.encode_utf16().flat_map(u16::to_le_bytes)))
        .fails(1, "UTF-16");
    import("base64", b"not base64!").fails(1, "is not base64");
    import("raw", &[0; 83]).fails(1, "base curve");
    import("base64", file.as_bytes()).fails(1, "PEM already");
}

#[test]
fn a_secret_key_leaves_only_on_request_and_into_a_private_file() {
    let dir = Scratch::with_encrypted_key();
    let before = dir.snapshot();
    dir.run("export --to hex k.key").fails(2, "give --public for its public key, or --secret");
    dir.run("export --to hex --secret k.key").fails(2, "--out");
    dir.run("export --to line --secret --out new k.key").fails(2, "only a public key");
    dir.run("export --to hex --secret --out new k.pub").fails(1, "holds a public key");
    dir.run("export --to hex --secret --force --out k.key k.key")
        .fails(2, "while it is being read");
    dir.run("export --to hex --out k.key k.pub").fails(2, "already exists");
    dir.run(&format!("{IMPORT} --from raw --out new sqisign-r3-1.raw.key"))
        .fails(2, "is a secret key");
    assert!(dir.snapshot() == before);

    dir.run("export --to hex --secret --passphrase-file pass --out hex e.key").succeeds();
    dir.run(&format!("{IMPORT} --from hex --secret --out clear hex")).succeeds();
    assert_eq!(dir.text("clear"), dir.text("k.key"));
    dir.run(&format!(
        "{IMPORT} --from hex --secret --encrypt --passphrase-file pass --out sealed hex"
    ))
    .succeeds();
    assert!(dir.text("sealed").starts_with("-----BEGIN AGE"));
    #[cfg(unix)]
    for name in ["hex", "clear", "sealed"] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(dir.path(name).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn bouncy_castles_keys_come_back_byte_for_byte() {
    let dir = Scratch::new();
    for (encoding, der, label, secret, name) in [
        ("spki", SPKI, "PUBLIC KEY", "", "b.pub"),
        ("pkcs8", PKCS8, "PRIVATE KEY", "--secret", "b.key"),
    ] {
        dir.pipe(der, &format!("import --from {encoding} {secret} --out {name} -")).succeeds();
        let export =
            |suffix| dir.run(&format!("export --to {encoding}{suffix} {secret} --out - {name}"));
        assert!(export("-der").0.stdout == der);
        assert_eq!(export("").succeeds(), pem(label, der));
        let saved = format!("0 comments\r\n{}", pem(label, der).replace('\n', "\r\n"));
        assert_eq!(
            dir.pipe(saved.as_bytes(), &format!("import --from {encoding} {secret} --out - -"))
                .succeeds(),
            dir.text(name)
        );
    }
    dir.run("sign --key b.key m").succeeds();
    dir.run("verify --pub b.pub m").succeeds();
}

#[test]
fn other_der_is_refused_with_its_cause() {
    let dir = Scratch::new();
    let with_last_arc = |arc| [&SPKI[..16], &[arc], &SPKI[17..]].concat();
    let with_null = [&[0x30, 87, 0x30, 15], &SPKI[4..17], &[5, 0], &SPKI[17..]].concat();
    for (file, cause) in [
        (with_last_arc(4), "1.3.6.1.4.1.22554.2.19.4"),
        (with_last_arc(2), "not a valid sqisign2d-west-p376 public key: expected 97 bytes"),
        (with_null, "parameters"),
        ([SPKI, &[0]].concat(), "DER"),
        (vec![0x30, 0x84, 0x0f, 0xff, 0xff, 0xff], "DER"),
        (PKCS8.to_vec(), "DER"),
        (pem("PRIVATE KEY", PKCS8).into(), "label PUBLIC KEY"),
    ] {
        dir.pipe(&file, "import --from spki -").fails(1, cause);
    }
    dir.pipe(SPKI, "import --from spki --scheme sqisign2d-h-p248 -").fails(1, "--scheme says");
    dir.pipe(pem("PUBLIC KEY", SPKI).as_bytes(), "verify --pub - m").fails(1, "isosign import");
    dir.run("export --to spki k.pub").fails(2, "sqisign-r3-1 has no object identifier");
}
