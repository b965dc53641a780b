//! The bytes of earlier releases stay usable.

use isosign::{Context, VerifyError};

use crate::subject::{Case, signs_slowly, subjects};

/// These sets take up to 56 group actions for one signature.
fn verifies_slowly(name: &str) -> bool {
    name.starts_with("csi-fish-simple")
}

fn signatures_verify(keep: impl Fn(&str) -> bool) {
    for subject in subjects(keep) {
        let mut case = subject.frozen().honest.clone();
        assert_eq!(subject.verify(&case), Ok(()), "{}", subject.name());
        case.message.push(0);
        let refusal = subject.verify(&case).unwrap_err();
        assert_ne!(refusal, VerifyError::ListEntry, "{}", subject.name());

        let Case { key, message, signature, list } = &subject.frozen().honest;
        if !list.is_empty() {
            let without_list = subject.scheme.verify(key, message, signature, Context::EMPTY);
            assert_eq!(without_list, Err(VerifyError::ListEntry));
        }
    }
}

#[test]
fn frozen_signatures_verify_for_their_message_alone() {
    signatures_verify(|name| !verifies_slowly(name));
}

#[test]
#[ignore = "slow"]
fn soak_frozen_signatures_of_the_slow_verifiers_verify() {
    signatures_verify(verifies_slowly);
}

fn keys_and_tokens_sign(keep: impl Fn(&str) -> bool) {
    for subject in subjects(keep) {
        let case = subject.sign_with_frozen_token();
        assert_eq!(case.key, subject.frozen().honest.key, "{}", subject.name());
        assert_eq!(subject.verify(&case), Ok(()), "{}", subject.name());
    }
}

#[test]
fn frozen_keys_and_tokens_sign() {
    keys_and_tokens_sign(|name| !signs_slowly(name) && !verifies_slowly(name));
}

#[test]
#[ignore = "slow"]
fn soak_frozen_keys_and_tokens_of_the_slow_signers_sign() {
    keys_and_tokens_sign(|name| signs_slowly(name) || verifies_slowly(name));
}
