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
