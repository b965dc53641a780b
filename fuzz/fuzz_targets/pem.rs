//! PEM files: any bytes, or an honest file with a piece replaced.
#![no_main]

use isosign::pem::{Kind, decode, encode};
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
        match decode(kind, file) {
            Ok(document) => {
                assert_eq!(Kind::announced_by(file), Ok(kind));
                // Base64 has one spelling, so the file holds what we would write.
                let squeezed = |text: &[u8]| {
                    Vec::from_iter(text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()))
                };
                let clean = encode(kind, document.scheme(), document.payload()).unwrap();
                assert!(squeezed(file).ends_with(&squeezed(clean.as_bytes())));
            }
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\t'))
            }
        }
    }
});
