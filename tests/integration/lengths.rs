//! Honest bytes, cut short or extended.

use isosign::DecodeError;

use crate::subject::{Case, signs_slowly, subjects};

/// `honest` at every other length up to 300 bytes more, filled up with zeros.
fn resized(honest: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..honest.len() + 300).filter(|&length| length != honest.len()).map(|length| {
        let mut bytes = honest.to_vec();
        bytes.resize(length, 0);
        bytes
    })
}

#[test]
fn every_wrong_length_is_refused() {
    for subject in subjects(|_| true) {
        let (frozen, name) = (subject.frozen(), subject.name());
        let refuses = |honest: &[u8], decode: &dyn Fn(&[u8]) -> Option<DecodeError>| {
            for bytes in resized(honest) {
                let cause = DecodeError::Length { expected: honest.len(), found: bytes.len() };
                assert_eq!(decode(&bytes), Some(cause), "{name}");
            }
        };
        refuses(&frozen.honest.key, &|bytes| subject.recode_key(bytes).err());
        refuses(&frozen.secret_key, &|bytes| subject.import_and_sign(bytes).err());
        if !signs_slowly(name) {
            refuses(&frozen.token, &|bytes| subject.load_token(bytes).err());
        }
        if name.contains("merkle") {
            // Only the message tells the length of a path.
            for signature in resized(&frozen.honest.signature) {
                assert!(subject.verify(&Case { signature, ..frozen.honest.clone() }).is_err());
            }
        } else {
            refuses(&frozen.honest.signature, &|bytes| subject.recode_signature(bytes).err());
        }
        for length in 0..frozen.honest.list.len() {
            let list = frozen.honest.list[..length].into();
            assert!(subject.verify(&Case { list, ..frozen.honest.clone() }).is_err());
        }
    }
}
