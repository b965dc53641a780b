//! Damaged PEM files.

use isosign::pem::{Error, Kind, decode, encode};

const SIGNATURE: &[u8] = include_bytes!("../frozen/signature.pem");

#[test]
fn a_file_cut_short_is_refused() {
    let last_dash = SIGNATURE.trim_ascii_end().len();
    for end in 0..=SIGNATURE.len() {
        let decodes = decode(Kind::Signature, &SIGNATURE[..end]).is_ok();
        assert_eq!(decodes, end >= last_dash, "cut at {end}");
    }
}

#[test]
fn no_changed_or_lost_characters_give_a_payload_of_another_length() {
    for at in 0..SIGNATURE.len() {
        let (before, after) = SIGNATURE.split_at(at);
        let changed = (0..=u8::MAX).map(|byte| [before, &[byte], &after[1..]].concat());
        let lost = (1..after.len()).map(|count| [before, &after[count..]].concat());
        for file in changed.chain(lost) {
            if let Ok(document) = decode(Kind::Signature, &file) {
                assert_eq!(document.payload().len(), 200, "{}", file.escape_ascii());
            }
        }
    }
}

#[test]
fn each_defect_of_the_header_is_named() {
    // The base64 is that of the bytes in each comment.
    for (base64, cause) in [
        ("AQFhAQAAAAc=", None),                         // 1, "a", 1, [7]
        ("AAFhAQAAAAc=", Some(Error::Header)),          // version 0
        ("AgFhAQAAAAc=", Some(Error::NewerVersion(2))), // version 2
        ("AQFBAQAAAAc=", Some(Error::Header)),          // "A"
        ("AQABAAAABw==", Some(Error::Header)),          // no name
        ("AQFhAgAAAAc=", Some(Error::Length { announced: 2, found: 1 })), // 2, [7]
    ] {
        let file = format!(
            "-----BEGIN ISOSIGN SIGNATURE-----\n{base64}\n-----END ISOSIGN SIGNATURE-----\n"
        );
        assert_eq!(decode(Kind::Signature, file.as_bytes()).err(), cause, "{base64}");
        assert_eq!(*encode(Kind::Signature, "a", &[7]).unwrap() == file, cause.is_none());
    }
    let (expected, found) = (Kind::PublicKey, Kind::Signature);
    assert_eq!(decode(expected, SIGNATURE).err(), Some(Error::WrongKind { expected, found }));
}

fn payload(kind: Kind, file: &str) -> Result<Vec<u8>, Error> {
    decode(kind, file.as_bytes()).map(|document| document.payload().to_vec())
}

fn key(byte: u8) -> String {
    encode(Kind::SecretKey, "a", &[byte; 99]).unwrap().to_string()
}

#[test]
fn any_layout_and_any_surrounding_text_give_the_same_payload() {
    let (text, other) = (key(1), key(2));
    let (begin, end) = (text.lines().next().unwrap(), text.lines().last().unwrap());
    let base64: String = text.lines().filter(|line| !line.starts_with('-')).collect();
    let wrapped = (1..=base64.len()).map(|width| {
        let lines = base64.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
        format!("{begin}\n{}\n{end}\n", Vec::from_iter(lines).join("\n"))
    });
    let joined = ["", " ", "\t", "\r", "\x0b", "\x0c"].map(|layout| text.replace('\n', layout));
    let surrounded = [
        text.replace('=', ""),
        format!("KEY=\"{}\" # ours", joined[1]),
        format!("\0\u{ff}\n{text}Regards,\n-----\nZoë"),
        format!("It starts with -----BEGIN and goes on.\n{text}"),
        format!("From {begin} to {end}:\n{text}That was {begin} with {end}."),
        format!("From {begin} to {end}: {}", joined[0]),
        format!("# old: {}\n{text}", other.replace('\n', "")),
        format!("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n{text}"),
    ];
    for file in wrapped.chain(joined.clone()).chain(surrounded) {
        assert_eq!(payload(Kind::SecretKey, &file), Ok(vec![1; 99]), "{file}");
        assert_eq!(Kind::announced_by(file.as_bytes()), Ok(Kind::SecretKey), "{file}");
    }
}

#[test]
fn blocks_of_two_kinds_both_load_but_two_of_one_kind_do_not() {
    let pair = key(1) + &encode(Kind::PublicKey, "a", &[3]).unwrap();
    assert_eq!(payload(Kind::SecretKey, &pair), Ok(vec![1; 99]));
    assert_eq!(payload(Kind::PublicKey, &pair), Ok(vec![3]));

    let two = key(1) + &key(2);
    let cut = two[..two.len() - 40].to_owned();
    for file in [two.replace('\n', ""), format!("a: {}", two.replace('\n', " ")), cut, two] {
        assert_eq!(payload(Kind::SecretKey, &file), Err(Error::SeveralBlocks(Kind::SecretKey)));
    }
}

#[test]
fn escaped_line_breaks_and_utf16_are_named() {
    for escape in [r"\n", r"\r\n"] {
        let file = key(1).replace('\n', escape);
        for file in [format!("{{\"key\": \"{file}\"}}"), file] {
            assert_eq!(payload(Kind::SecretKey, &file), Err(Error::EscapedNewline));
        }
    }
    for text in [key(1), format!("\u{feff}{}", key(1))] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = Vec::from_iter(text.encode_utf16().flat_map(order));
            assert_eq!(decode(Kind::SecretKey, &file).err(), Some(Error::Utf16));
            assert_eq!(Kind::announced_by(&file), Err(Error::Utf16));
        }
    }
}

#[test]
fn a_damaged_label_shows_neither_base64_nor_control_characters() {
    let run_on = key(1).replacen("KEY-----", "KEY", 1).replace('\n', "");
    for file in [run_on, key(1).replace("PRIVATE", "\x1b[2J")] {
        assert_eq!(payload(Kind::SecretKey, &file), Err(Error::BeginLine));
    }
}
