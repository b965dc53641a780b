//! Signing a message of any length, hedged with it wherever it can be read first.

use isosign::{Context, Entropy, MessageSigner, SignError, SigningScheme};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use super::{Outcome, scheme_trouble};
use crate::message::{Fingerprint, Message};
use crate::progress;

pub fn sign<S: SigningScheme>(
    key: &S::SigningKey,
    message: Message,
    context: Context<'_>,
    rng: &mut dyn Entropy,
) -> Outcome<Vec<u8>> {
    match message.whole() {
        Some(whole) => {
            Ok(S::sign(key, whole, context, rng).map_err(scheme_trouble::<S>)?.as_ref().to_vec())
        }
        None => sign_streamed::<S>(key, message, context, rng),
    }
}

/// A streaming signer's commitment depends on the key, the context and the generator, so the
/// message hedges it by way of the generator. Only this signer reports progress.
pub fn sign_streamed<S: SigningScheme>(
    key: &S::SigningKey,
    message: Message,
    context: Context<'_>,
    rng: &mut dyn Entropy,
) -> Outcome<Vec<u8>> {
    let fingerprint = if S::STREAMING_IS_HEDGED { None } else { message.fingerprint };
    let signer = match fingerprint {
        Some(fingerprint) => S::begin_sign(key, context, &mut Hedged { rng, fingerprint }),
        None => S::begin_sign(key, context, rng),
    };
    finish::<S>(signer.map_err(scheme_trouble::<S>)?, message)
}

pub fn finish<S: SigningScheme>(mut signer: S::Signer<'_>, message: Message) -> Outcome<Vec<u8>> {
    message.stream(|piece| signer.update(piece))?;
    let signature = signer.finish_observed(&mut progress::observer("signing"));
    Ok(signature.map_err(scheme_trouble::<S>)?.as_ref().to_vec())
}

struct Hedged<'a> {
    rng: &'a mut dyn Entropy,
    fingerprint: Fingerprint,
}

impl Entropy for Hedged<'_> {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.rng.fill_or_fail(bytes)?;
        Shake256::default().chain(&*bytes).chain(self.fingerprint).finalize_xof_into(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fs;
    use std::path::Path;

    use isosign::apres::{P248, Uncompressed};
    use isosign::hd::Hd254;
    use isosign::round3::Level1;
    use tempfile::NamedTempFile;

    use super::*;
    use crate::input::Input;

    /// Always gives the same bytes. Each draw may change a file.
    struct Stuck<'a>(Option<&'a Path>);

    impl Entropy for Stuck<'_> {
        fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
            bytes.fill(7);
            self.0.inspect(|path| fs::write(path, [2; 100_000]).unwrap());
            Ok(())
        }
    }

    fn message(bytes: &[u8]) -> (Message, NamedTempFile) {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        (Message::begin(Input::open(file.path()).unwrap()).unwrap(), file)
    }

    /// `commitment` is where a signature shows it.
    fn repeats_no_commitment<S: SigningScheme>(commitment: std::ops::Range<usize>) {
        let key = S::generate(&mut Stuck(None)).unwrap();
        let sign = |length: usize, last: u8| {
            let (message, _file) = message(&[&vec![1; length][..], &[last]].concat());
            let signature = sign_streamed::<S>(&key, message, Context::EMPTY, &mut Stuck(None));
            signature.unwrap()[commitment.clone()].to_vec()
        };
        let all = [sign(0, 1), sign(0, 2), sign(200_000, 1), sign(200_000, 2)];
        assert_eq!(sign(200_000, 2), all[3]);
        assert_eq!(HashSet::from(all).len(), 4);
    }

    #[test]
    fn a_stuck_generator_gives_different_files_different_commitments() {
        repeats_no_commitment::<Uncompressed<P248>>(256..320);
        repeats_no_commitment::<Hd254>(0..60);
    }

    #[test]
    fn a_short_message_is_signed_at_once_and_a_long_one_is_hedged_with_its_hash() {
        let key = Level1::generate(&mut Stuck(None)).unwrap();
        for length in [0, 65_536, 65_537] {
            let bytes = vec![1; length];
            let expected = if length <= 65_536 {
                Level1::sign(&key, &bytes, Context::EMPTY, &mut Stuck(None))
            } else {
                let mut fingerprint = [0; 64];
                Shake256::default().chain(&bytes).finalize_xof_into(&mut fingerprint);
                let rng = &mut Hedged { rng: &mut Stuck(None), fingerprint };
                let mut signer = Level1::begin_sign(&key, Context::EMPTY, rng).unwrap();
                signer.update(&bytes);
                signer.finish()
            };
            let signature =
                sign::<Level1>(&key, message(&bytes).0, Context::EMPTY, &mut Stuck(None));
            assert_eq!(signature.unwrap(), expected.unwrap().as_ref(), "{length} bytes");
        }
    }

    #[test]
    fn a_file_that_changes_between_its_readings_is_not_signed() {
        let key = Level1::generate(&mut Stuck(None)).unwrap();
        let (message, file) = message(&[1; 100_000]);
        let refusal = sign::<Level1>(&key, message, Context::EMPTY, &mut Stuck(Some(file.path())));
        assert!(refusal.unwrap_err().to_string().contains("changed while it was read"));
    }
}
