//! Typed PEM, keys on one line, fingerprints, hints and seeds.

use isosign::csi_fish::{self, OwnedVerifyingKey, Simple, Typed};
use isosign::dynamic::{self, PreparedKey, Scheme, SeedError};
use isosign::family::{Signature, SigningKey, VerifyingKey};
use isosign::pem::{self, Error, FromPem, Hint, Kind, ToPem};
use isosign::round3::{Compressed, Level1, Level3, Level5};
use isosign::{DecodeError, Fingerprint, FromSeed, KeyLineError, Prehash, SignatureScheme, apres};

use crate::subject::{Frozen, subjects};

/// Python's `base64` and `hashlib` gave these for the frozen key of `sqisign-r3-1`.
const LINE: &str = "isosign:sqisign-r3-1:AlEqQ/YP0bYG/0Tk0rn5W1SVYI17XVfFDrZcQM4/dKW2LXwpbI9JDhy0qqV3uCC59RQgeY6qeTMEE6kSLZiU1daQf+birgDjzhk3XsHeQeIoLA4=";
const FINGERPRINT: &str = "ead6b2316a27b543a64391075c9e62f3168a48091a37c39c70cbc3389bbf6d4c";

fn frozen(scheme: &str) -> &'static Frozen {
    subjects(|name| name == scheme)[0].frozen()
}

fn file(kind: Kind, scheme: &str, payload: &[u8]) -> String {
    pem::encode(kind, scheme, payload).unwrap().to_string()
}

#[track_caller]
fn reads_and_writes<T: FromPem + ToPem>(file: &str) {
    assert_eq!(AsRef::<str>::as_ref(&T::from_pem(file).unwrap().to_pem()), file);
}

#[test]
fn a_key_has_its_line_and_its_fingerprint() {
    let typed = Level1::decode_verifying_key(&frozen("sqisign-r3-1").honest.key).unwrap();
    let compressed =
        Scheme::from_name("sqisign-r3-1-compressed").unwrap().prepare(typed.as_ref()).unwrap();
    assert_eq!([typed.to_string(), compressed.to_string()], [LINE; 2]);
    assert_eq!(
        [typed.fingerprint().to_string(), compressed.fingerprint().to_string()],
        [FINGERPRINT; 2]
    );
    for line in [LINE, &format!(" {LINE}\r\n"), LINE.trim_end_matches('=')] {
        assert_eq!(line.parse(), Ok(typed));
    }
    assert_eq!(FINGERPRINT.to_uppercase().parse(), Ok(typed.fingerprint()));
    for wrong in [&FINGERPRINT[2..], &format!("{FINGERPRINT}00"), &FINGERPRINT.replace('e', "g")] {
        assert!(wrong.parse::<Fingerprint>().is_err());
    }
}

#[test]
fn each_defect_of_a_line_is_named() {
    let length = |found| DecodeError::Length { expected: 83, found }.into();
    for (line, cause) in [
        (LINE[1..].into(), KeyLineError::NotKeyLine),
        ("isosign: warning: no key".into(), KeyLineError::NotKeyLine),
        (LINE[..LINE.len() - 4].into(), length(81)),
        (LINE.replace("Al", "AAAAAl"), length(86)),
        (LINE.replace("Al", "é"), KeyLineError::Base64),
        (format!("isosign:sqisign-r3-1:{}", "A".repeat(111)), DecodeError::BaseCurve.into()),
    ] {
        assert_eq!(line.parse::<VerifyingKey<Level1>>(), Err(cause));
        assert_eq!(line.parse::<PreparedKey>().err(), Some(cause));
    }
    assert_eq!(
        LINE.parse::<VerifyingKey<Level3>>(),
        Err(KeyLineError::WrongScheme { expected: "sqisign-r3-3" })
    );
    assert_eq!(
        LINE.replace("r3-1", "r4-1").parse::<PreparedKey>().err(),
        Some(KeyLineError::UnknownScheme)
    );
}

#[test]
fn every_scheme_reads_its_frozen_bytes_back_from_text() {
    for subject in subjects(|_| true) {
        let honest = &subject.frozen().honest;
        let public = file(Kind::PublicKey, subject.name(), &honest.key);
        reads_and_writes::<PreparedKey>(&public);
        reads_and_writes::<dynamic::Signature>(&file(
            Kind::Signature,
            subject.name(),
            &honest.signature,
        ));
        let line = PreparedKey::from_pem(&public).unwrap().to_string();
        assert_eq!(line.parse::<PreparedKey>().unwrap().as_ref(), honest.key);
    }
}

#[test]
fn the_types_of_a_scheme_read_and_write_its_files() {
    reads_and_writes::<Signature<Level1>>(include_str!("../frozen/signature.pem"));
    let Frozen { secret_key, honest, .. } = frozen("sqisign-r3-1");
    reads_and_writes::<SigningKey<Level1>>(&file(Kind::SecretKey, "sqisign-r3-1", secret_key));
    reads_and_writes::<dynamic::SigningKey>(&file(
        Kind::SecretKey,
        "sqisign-r3-1-compressed",
        secret_key,
    ));
    reads_and_writes::<VerifyingKey<Level1>>(&file(Kind::PublicKey, "sqisign-r3-1", &honest.key));

    let (name, Frozen { secret_key, honest, .. }) =
        ("csi-fish-simple-1", frozen("csi-fish-simple-1"));
    let public = file(Kind::PublicKey, name, &honest.key);
    reads_and_writes::<Typed<Simple<1>, OwnedVerifyingKey>>(&public);
    reads_and_writes::<Typed<Simple<1>, csi_fish::SigningKey>>(&file(
        Kind::SecretKey,
        name,
        secret_key,
    ));
    reads_and_writes::<Typed<Simple<1>, csi_fish::Signature>>(&file(
        Kind::Signature,
        name,
        &honest.signature,
    ));
    let borrowed = Simple::<1>::decode_verifying_key(&honest.key).unwrap();
    assert_eq!(borrowed.to_pem(), public);
    assert_eq!(borrowed.to_string(), PreparedKey::from_pem(&public).unwrap().to_string());
    assert_eq!(
        borrowed.to_string().parse(),
        Ok(Typed::<Simple<1>, OwnedVerifyingKey>::from(borrowed))
    );
}

#[test]
fn a_type_takes_the_keys_of_its_other_forms_and_no_others() {
    let wrong = |expected, found: &str| Some(Error::WrongScheme { expected, found: found.into() });
    let (short, Frozen { secret_key, honest, .. }) =
        ("sqisign-r3-1-compressed", frozen("sqisign-r3-1"));
    assert!(VerifyingKey::<Level1>::from_pem(file(Kind::PublicKey, short, &honest.key)).is_ok());
    assert!(SigningKey::<Level1>::from_pem(file(Kind::SecretKey, short, secret_key)).is_ok());
    let signature = file(Kind::Signature, "sqisign-r3-1", &honest.signature);
    assert_eq!(
        Signature::<Compressed<Level1>>::from_pem(&signature).err(),
        wrong(short, "sqisign-r3-1")
    );
    let revoked = format!("# revoked: {}", file(Kind::PublicKey, short, &honest.key));
    assert_eq!(VerifyingKey::<Level1>::from_pem(&revoked).err(), Some(Error::CommentedOut));
    assert_eq!(PreparedKey::from_pem(&revoked).err(), Some(Error::CommentedOut));
    let cut = file(Kind::PublicKey, "sqisign-r3-1", &honest.key[1..]);
    let cause = Error::Malformed(Kind::PublicKey, DecodeError::Length { expected: 83, found: 82 });
    assert_eq!(VerifyingKey::<Level1>::from_pem(&cut).err(), Some(cause.clone()));
    assert_eq!(PreparedKey::from_pem(&cut).err(), Some(cause));

    // These two have public keys of one length, and the same secret keys.
    let (long, Frozen { secret_key, honest, .. }) =
        ("apres-p248-uncompressed", frozen("apres-p248-uncompressed"));
    let public = file(Kind::PublicKey, long, &honest.key);
    assert_eq!(VerifyingKey::<apres::P248>::from_pem(&public).err(), wrong("apres-p248", long));
    assert!(SigningKey::<apres::P248>::from_pem(file(Kind::SecretKey, long, secret_key)).is_ok());
}

#[test]
fn a_hint_is_found_only_above_the_block() {
    let (key, block) = (FINGERPRINT.parse().unwrap(), include_str!("../frozen/signature.pem"));
    let hashed = Hint::new(key, Some(&Prehash::Sha3_512([0; 64])));
    assert_eq!(hashed.to_string(), format!("Key: {FINGERPRINT} (sha3-512)"));
    for (text, hint) in [
        (format!("\u{feff}Key: {FINGERPRINT}\r\n{block}"), Some(Hint::new(key, None))),
        (format!("Key: ours\n  {hashed}\n{block}"), Some(hashed)),
        (format!("Key: {FINGERPRINT} (md5)\n{block}"), Some(Hint::new(key, None))),
        (format!("{block}{hashed}\n"), None),
    ] {
        assert_eq!(Hint::find(text.as_bytes()), hint);
        assert!(Signature::<Level1>::from_pem(&text).is_ok());
    }
}

/// A seed is that of the scheme's first bundled vector, and the fingerprint is that of the vector's key.
/// In round 3, the seed is the first draw of NIST's generator.
#[test]
fn seeds_give_the_keys_of_the_vectors() {
    fn check<S: FromSeed<Seed = [u8; N]>, const N: usize>(seed: &str, fingerprint: &str) {
        let seed = hex::decode(seed).unwrap();
        let key = S::from_seed(seed.as_array().unwrap()).unwrap();
        assert_eq!(Fingerprint::of(S::verifying_key(&key).as_ref()).to_string(), fingerprint);
        let scheme = Scheme::from_name(S::INFO.name).unwrap();
        assert!(
            scheme.signing_key_from_seed(&seed).unwrap().expose_secret() == S::expose_secret(&key)
        );
        assert_eq!(
            scheme.signing_key_from_seed(&seed[1..]).err(),
            Some(SeedError::Length { expected: N, found: N - 1 })
        );
    }
    check::<Compressed<Level1>, _>(
        "9eea3c4433e217d3e9737dbba01f904b7b80d03b78736fc384c1f28d1746806e0ae08805765667649d9cd3a74d854b82",
        "ab7f06d3a157783f5ad6dce2790137bc031758848cd233acd88ee9f8087e036f",
    );
    check::<Level3, _>(
        "e54d2ef87837cb5deca49299303c12866402b2b2f36d9fff538c21741e8e34b75dc0bc8b0617d2914e14ddd45b7f983f",
        "821aa22b4fa1f2ed27d89ddea64d0d13fcc1697ca04ddff80733d80b4c052830",
    );
    check::<Level5, _>(
        "48f7dc90b875efa84cb5c94fb0a54cffc52a40f29423ce1b2c2d64bf69411285b18bfba780e4f57be4f17fa95248e8b6",
        "478564a9c29fde073febbdd66ccfafe781156d9d5b073da71c6cdb60c143ebd7",
    );
    check::<Simple<1>, _>(
        "fc67dc7476f632a831088150b5a61d163965af59ee513965c07c3ad9fe00aae8",
        "4f5b072afd35e3bc1821d61b8131a1f68082726e8bad32320d3a2e800b9a4411",
    );
    let unsupported =
        Scheme::from_name("sqisign2d-west-p248").unwrap().signing_key_from_seed(&[1; 48]);
    assert_eq!(unsupported.err(), Some(SeedError::Unsupported));
}
