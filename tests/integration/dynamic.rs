//! Schemes by name.

use isosign::dynamic::Scheme;
use isosign::{Context, VerifyError};

use crate::subject::{Case, Stuck, subjects};

#[test]
fn each_name_verifies_its_frozen_signature() {
    assert_eq!((Scheme::all().count(), Scheme::from_name("sqisign")), (47, None));
    for subject in subjects(|name| !name.starts_with("csi") || name.contains("merkle")) {
        let scheme = Scheme::from_name(subject.name()).unwrap();
        let Case { key, message, signature, list } = &subject.frozen().honest;
        assert_eq!(scheme.verify_with_list(key, message, signature, list, Context::EMPTY), Ok(()));
        let refusal = scheme.verify(key, b"other", signature, Context::EMPTY).unwrap_err();
        assert_eq!(refusal == VerifyError::ListEntry, !list.is_empty(), "{scheme:?}");
    }
}

#[test]
fn a_key_by_name_signs_as_its_type_does() {
    let names = [
        "sqisign-r3-1",
        "pi-sign-hd254-compressed",
        "apres-p248-uncompressed",
        "csi-fish-simple-4",
    ];
    for subject in subjects(|name| names.contains(&name)) {
        let scheme = Scheme::from_name(subject.name()).unwrap();
        let key = scheme.generate(&mut Stuck).unwrap();
        assert_eq!(key.expose_secret(), subject.generate());
        let expected = subject.import_and_sign(key.expose_secret()).unwrap();

        let key = scheme.decode_signing_key(key.clone().expose_secret()).unwrap();
        let signature = key.sign(&expected.message, Context::EMPTY, &mut Stuck).unwrap();
        assert_eq!(
            (signature.as_ref(), signature.list()),
            (&expected.signature[..], &expected.list[..])
        );
        assert_eq!(key.verifying_key(), expected.key);
        assert_eq!(
            format!("{key:?}"),
            format!("SigningKey {{ scheme: {:?}, .. }}", subject.name())
        );
    }
}
