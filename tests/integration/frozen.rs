//! The bytes of earlier releases stay usable.

use crate::subject::{signs_slowly, subjects};

#[test]
fn frozen_signatures_verify_for_their_message_alone() {
    for subject in subjects(|_| true) {
        let mut case = subject.frozen().honest.clone();
        assert_eq!(subject.verify(&case), Ok(()), "{}", subject.name());
        case.message.push(0);
        assert!(subject.verify(&case).is_err(), "{}", subject.name());
    }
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
    keys_and_tokens_sign(|name| !signs_slowly(name));
}

#[test]
#[ignore = "slow"]
fn soak_frozen_keys_and_tokens_of_the_slow_signers_sign() {
    keys_and_tokens_sign(signs_slowly);
}
