//! PEM files: any bytes, or an honest file with a piece replaced.
#![no_main]

use isosign::pem::{Hint, Kind, decode, decode_public_keys, encode};
use isosign_fuzz::pick;
use isosign_fuzz::subject::subjects;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((subject, [kind, low, high, removed, piece @ ..])) = pick(&subjects(|_| true), input)
    else {
        return;
    };
    let frozen = subject.frozen();
    let (kind, payload) = match kind % 4 {
        0 => (Kind::PublicKey, &frozen.honest.key[..]),
        1 => (Kind::SecretKey, &frozen.secret_key[..]),
        2 => (Kind::Signature, &frozen.honest.signature[..]),
        _ => (Kind::Checkpoint, &[][..]),
    };
    let mut spliced = encode(kind, subject.name(), payload).unwrap().as_bytes().to_vec();
    let start = usize::from(u16::from_le_bytes([*low, *high])) % spliced.len();
    spliced.splice(start..spliced.len().min(start + usize::from(*removed)), piece.iter().copied());

    for file in [&spliced, piece] {
        if let Err(error) = decode_public_keys(file) {
            assert!(!error.to_string().contains(char::is_control));
        }
        if let Some(hint) = Hint::find(file) {
            assert_eq!(Hint::find(hint.to_string().as_bytes()), Some(hint));
        }
        match decode(kind, file) {
            Ok(document) => {
                // Only another block can announce something else.
                let blocks = file.windows(10).filter(|window| window == b"-----BEGIN").count();
                assert!(blocks > 1 || Kind::announced_by(file) == Ok(kind));
                // Apart from layout and padding, base64 has one spelling, so the file holds what we
                // would write.
                let squeezed = |text: &[u8]| {
                    let is_kept = |byte: &u8| !matches!(byte, b'\t'..=b'\r' | b' ' | b'=');
                    Vec::from_iter(text.iter().copied().filter(is_kept))
                };
                let clean = encode(kind, document.scheme(), document.payload()).unwrap();
                let clean = squeezed(clean.as_bytes());
                assert!(squeezed(file).windows(clean.len()).any(|window| window == clean));
            }
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control))
            }
        }
    }
});
