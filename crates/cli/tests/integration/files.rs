//! Key and signature files that are mixed up, damaged, or changed on their way.

use std::fs::File;

use crate::support::{Scratch, body, pem, unwrap_pem};

const LIMIT: usize = 16 << 20;

#[test]
fn mixed_up_files_are_refused_with_the_cause() {
    let dir = Scratch::new();
    for (arguments, message) in [
        ("verify --pub m.sig --sig k.pub m", "m.sig: holds a signature, where a public key is"),
        ("verify --pub k.pub --sig k.pub m", "k.pub: holds a public key, where a signature is"),
        ("verify --pub k.key m", "k.key: holds a secret key, where a public key is"),
        ("sign --key k.pub m", "k.pub: holds a public key, where a secret key is"),
        (
            "verify --pub sqisign-r3-3.pub m",
            "m.sig: is a sqisign-r3-1 signature, but sqisign-r3-3.pub is a sqisign-r3-3 key",
        ),
        (
            "verify --scheme sqisign-r3-5 --pub k.pub m",
            "k.pub: holds a sqisign-r3-1 public key, but --scheme says sqisign-r3-5",
        ),
        ("sign --scheme sqisign-r3-5 --key k.key m", "but --scheme says sqisign-r3-5"),
        ("verify --pub sqisign-r3-1.raw.pub m", "bare bytes need --raw and --scheme"),
        ("verify --raw --scheme sqisign-r3-1 --pub k.pub m", "in PEM: leave out --raw"),
        (
            "sign --raw --scheme sqisign-r3-3 --key sqisign-r3-1.raw.key m",
            "raw.key: not a valid sqisign-r3-3 secret key: expected 417 bytes, found 270",
        ),
    ] {
        dir.run(arguments).fails(1, message);
    }
    dir.run("verify --scheme sqisign-r3-1 --pub k.pub m").succeeds();
}

#[test]
fn layout_added_by_editors_and_mail_changes_nothing() {
    let changes: [fn(&str) -> String; 10] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{text}"),
        |text| format!("\n{}\n", text.replace('\n', "\n\n")),
        |text| text.replace('\n', " \t\n"),
        |text| format!("    {}", text.replace('\n', "\n    ")),
        |text| format!("From Zoë: here it is\n{text}"),
        |text| text.replace('\n', ""),
        |text| text.replace('\n', " "),
        |text| text.trim_end().to_owned(),
    ];
    for change in changes {
        let dir = Scratch::new();
        for name in ["k.key", "k.pub", "m.sig"] {
            dir.write(name, change(&dir.text(name)));
        }
        dir.run("verify --pub k.pub m").succeeds();
        dir.run("sign --key k.key m").succeeds();
        dir.run("verify --pub sqisign-r3-1.pub m").succeeds();
    }
}

#[test]
fn one_file_can_hold_a_key_pair_a_signature_and_text() {
    let dir = Scratch::new();
    dir.write("all", ["k.key", "k.pub", "m.sig"].map(|name| dir.text(name) + "Regards\n").concat());
    dir.run("verify --pub all --sig all m").succeeds();
    dir.run("sign --key all m").succeeds();
    dir.run("verify --pub k.pub m").succeeds();
}

#[test]
fn damaged_and_foreign_files_are_refused_with_the_cause() {
    let dir = Scratch::new();
    let text = dir.text("m.sig");
    let third_line = text.lines().nth(2).unwrap();
    let inner = unwrap_pem(&text);
    let payload = &inner[inner.len() - 200..];
    let signature = |body: &[u8]| pem("ISOSIGN SIGNATURE", body);
    for (contents, message) in [
        (String::new(), "is empty"),
        (text[..200].to_owned(), "the file is cut short"),
        (text.repeat(2), "holds more than one signature"),
        (text.replace('\n', r"\n"), r"has a literal \n"),
        (text.chars().flat_map(|c| [c, '\0']).collect(), "is text in UTF-16"),
        (text.replace(third_line, &"?".repeat(64)), "not one block of base64"),
        (text.replace(third_line, ""), "announces 200 bytes but holds 152"),
        (text.replacen("SIGNATURE-----", "SIGNATURE--", 1), "-----BEGIN line is damaged"),
        (pem("CERTIFICATE", &inner), "the PEM label is \"CERTIFICATE\""),
        (signature(&[&[2], &inner[1..]].concat()), "has format version 2"),
        (signature(&inner[..16]), "inside the PEM block is damaged"),
        (signature(&body("\x1b[2J", payload)), "inside the PEM block is damaged"),
        (signature(&body("future-9", payload)), "is for future-9, a scheme that"),
        (signature(&body("sqisign-r3-1", &payload[1..])), "expected 200 bytes, found 199"),
        (signature(&body("sqisign-r3-1", &[0xff; 200])), "a field element is not reduced"),
    ] {
        dir.write("m.sig", contents);
        let stderr = dir.run("verify --pub k.pub m").fails(1, message);
        assert!(stderr.starts_with("isosign: m.sig: "), "{stderr}");
    }
}

#[test]
fn damage_to_any_field_of_a_secret_key_is_refused_without_showing_it() {
    let dir = Scratch::new();
    let (key, old_signature) = (dir.read("sqisign-r3-1.raw.key"), dir.read("m.sig"));
    // The curve, N, x, y, and the four matrix entries.
    for offset in [0, 83, 124, 165, 206, 222, 238, 254] {
        let mut damaged = key.clone();
        damaged[offset + 1] ^= 4;
        dir.write("bad", damaged);
        let prefix = "isosign: bad: not a valid sqisign-r3-1 secret key: ";
        let stderr = dir.run("sign --raw --scheme sqisign-r3-1 --key bad m").fails(1, prefix);
        let cause = stderr.strip_prefix(prefix).unwrap().trim_end();
        let causes =
            ["the secret ideal is not valid", "the secret key does not match its public key"];
        assert!(causes.contains(&cause), "{cause}");
    }
    assert_eq!(dir.read("m.sig"), old_signature);
}

#[test]
fn the_size_limit_is_exact_and_stops_the_reading() {
    let dir = Scratch::new();
    let mut padded = dir.read("k.pub");
    padded.resize(LIMIT, b'\n');
    dir.write("large", &padded);
    dir.run("verify --pub large m").succeeds();
    dir.pipe(&padded, "verify --pub - m").succeeds();

    padded.push(b'\n');
    dir.write("large", &padded);
    dir.run("verify --pub large m").fails(1, "large: is larger than 16 MiB");
    dir.pipe(&padded, "sign --key - m").fails(1, "standard input: is larger than 16 MiB");

    // The program shares this handle's position, which shows how far it read.
    dir.write("large", padded.repeat(2));
    let mut file = File::open(dir.path("large")).unwrap();
    let output =
        dir.command("verify --pub k.pub --sig - m").stdin(file.try_clone().unwrap()).output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    assert_eq!(std::io::Seek::stream_position(&mut file).unwrap(), 0);
}

#[test]
fn the_largest_key_fits_the_size_limit_with_crlf() {
    let (scheme, [_, length, _]) =
        crate::support::SIZES.into_iter().max_by_key(|row| row.1[1]).unwrap();
    let (dir, payload) = (Scratch::empty(), Vec::from_iter((0..=250).cycle().take(length)));
    dir.write("k", pem("ISOSIGN PRIVATE KEY", &body(scheme, &payload)).replace('\n', "\r\n"));
    // The checksum is tested only once all of the key is read and its length is right.
    dir.run("inspect k").fails(1, "its checksum does not match");
}
