//! Every decoder of bare bytes. What decodes must encode as it came, and only the frozen token loads.
#![no_main]

use isosign::csi_fish::{
    Curve, Exponent, KeyGeneration, ParameterSet, Signature, SigningKey, VerifyingKey,
};
use isosign_fuzz::pick;
use isosign_fuzz::subject::{signs_slowly, subjects};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((subject, [kind, bytes @ ..])) = pick(&subjects(|_| true), input) else { return };
    let frozen = subject.frozen();
    // The bytes as they are, or laid over honest ones, which gives the right length.
    let over = |honest: &[u8]| match kind & 0x80 {
        0 => bytes.to_vec(),
        _ => honest
            .iter()
            .zip(bytes.iter().chain(std::iter::repeat(&0)))
            .map(|(a, b)| a ^ b)
            .collect(),
    };
    let recodes = |bytes: Vec<u8>, recode: &dyn Fn(&[u8]) -> Option<Vec<u8>>| {
        assert!(recode(&bytes).is_none_or(|again| again == bytes));
    };
    match kind % 4 {
        0 => recodes(over(&frozen.honest.key), &|bytes| subject.recode_key(bytes).ok()),
        1 => recodes(over(&frozen.honest.signature), &|bytes| subject.recode_signature(bytes).ok()),
        // A token needs its key, and these take seconds to import. They share p248's decoder.
        2 if signs_slowly(subject.name()) => {}
        2 => {
            let token = over(&frozen.token);
            assert_eq!(subject.load_token(&token).is_ok(), token == frozen.token);
        }
        _ => {
            // This reaches the large sets too.
            let set = ParameterSet::ALL[usize::from(input[0]) % ParameterSet::ALL.len()];
            let sized = |length: usize| {
                Vec::from_iter(bytes.iter().copied().chain(std::iter::repeat(0)).take(length))
            };
            for bytes in [bytes.to_vec(), sized(set.info().signature_bytes)] {
                recodes(bytes, &|bytes| {
                    Some(Signature::from_bytes(set, bytes).ok()?.as_ref().into())
                });
            }
            recodes(bytes.into(), &|bytes| {
                Some(VerifyingKey::from_bytes(set, bytes).ok()?.as_ref().into())
            });
            recodes(sized(33), &|bytes| {
                Some(Exponent::from_bytes(bytes.try_into().ok()?)?.to_bytes().into())
            });
            recodes(bytes.into(), &|bytes| {
                Some(Curve::from_bytes(bytes.try_into().ok()?).ok()?.to_bytes().into())
            });
            assert!(
                SigningKey::from_bytes(set, bytes).is_err()
                    && KeyGeneration::resume(set, bytes).is_err()
            );
        }
    }
});
