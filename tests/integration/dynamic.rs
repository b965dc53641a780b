//! Schemes by name.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use isosign::apres::{P248, Seeded, Uncompressed};
use isosign::csi_fish::Merkle;
use isosign::dynamic::{
    ConvertError, Converter, PreparedKey, Scheme, Signature, Signer, SigningKey, Token, Verifier,
};
use isosign::hd::{self, Hd254, PiSign};
use isosign::round3::{Compressed, Level1};
use isosign::{
    Context, ConvertFrom, DecodeError, MessageSigner, MessageVerifier, OfflineSigningScheme,
    Prehash, SignError, SignatureScheme, SigningScheme, VerifyError,
};

use crate::subject::{SUBJECTS, Stuck, Subject, subjects};

const EMPTY: Context<'_> = Context::EMPTY;

fn subject(name: &str) -> &'static Subject {
    subjects(|other| other == name)[0]
}

/// The frozen public key and signature, decoded.
fn decoded(name: &str) -> (PreparedKey, Signature) {
    let (scheme, honest) = (subject(name).scheme, &subject(name).frozen().honest);
    let mut signature = scheme.decode_signature(&honest.signature).unwrap();
    if let Some(index) = signature.list_index() {
        let mut entries = honest.list.chunks(scheme.info().list_entry_bytes);
        signature.attach_entry(entries.nth(index as usize).unwrap()).unwrap();
    }
    (scheme.prepare(&honest.key).unwrap(), signature)
}

#[test]
fn every_type_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(Scheme, PreparedKey, Signature, SigningKey, Token)>();
    shared::<(Verifier<'_>, Signer<'_>, Converter<'_>)>();
}

#[test]
fn every_scheme_is_found_by_its_name() {
    assert_eq!((Scheme::all().count(), Scheme::from_name("sqisign")), (51, None));
    assert_eq!(SUBJECTS.len(), 43);
    assert!(Scheme::all().all(|scheme| Scheme::from_name(scheme.info().name) == Some(scheme)));
}

#[test]
fn a_prepared_key_verifies_in_pieces_and_in_batches_and_in_its_own_scheme_alone() {
    let names = [
        "sqisign-r3-1",
        "sqisign-r3-1-compressed",
        "sqisign2d-h-p248",
        "pi-sign-hd254-compressed",
        "apres-p248-uncompressed",
        "csi-fish-merkle-8",
    ];
    for name in names {
        let (key, signature) = decoded(name).clone();
        let mut verifier = key.begin_verify(&signature, EMPTY).unwrap();
        b"frozen".chunks(4).for_each(|piece| verifier.update(piece));
        assert_eq!(verifier.finish(), Ok(()), "{name}");
        let verdicts =
            key.verify_many(&[(b"other", &signature, EMPTY), (b"frozen", &signature, EMPTY)]);
        assert!(matches!(verdicts[..], [Err(_), Ok(())]), "{name}");
        for other in names.into_iter().filter(|other| *other != name) {
            assert_eq!(key.verify(b"frozen", &decoded(other).1, EMPTY), Err(VerifyError::Mismatch));
        }
    }
}

/// The generator is stuck, so each operation has one right result: that of the type.
fn signs_as_its_type<S: OfflineSigningScheme>() {
    let (subject, context) = (subject(S::INFO.name), Context::new(b"context").unwrap());
    let (scheme, frozen, key) = (subject.scheme, subject.frozen(), subject.key().clone());
    let typed = S::decode_signing_key(&frozen.secret_key).unwrap();
    assert_eq!(
        (scheme.token_bytes(), scheme.streaming_is_hedged()),
        (S::TOKEN_BYTES, S::STREAMING_IS_HEDGED)
    );
    assert_eq!(
        (key.expose_secret(), key.verifying_key()),
        (&frozen.secret_key[..], frozen.honest.key.clone())
    );
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ scheme: {:?}, .. }}", S::INFO.name));

    let expected = S::sign(&typed, b"message", context, &mut Stuck).unwrap();
    assert_eq!(key.sign(b"message", context, &mut Stuck).unwrap().as_ref(), expected.as_ref());

    let mut expected = S::begin_sign(&typed, context, &mut Stuck).unwrap();
    let mut signer = key.begin_sign(context, &mut Stuck).unwrap();
    expected.update(b"message");
    b"message".chunks(4).for_each(|piece| signer.update(piece));
    assert_eq!(signer.finish().unwrap().as_ref(), expected.finish().unwrap().as_ref());

    let hash = Prehash::Sha256([1; 32]);
    let signature = key.sign_prehashed(&hash, context, &mut Stuck).unwrap();
    assert_eq!(
        signature.as_ref(),
        S::sign_prehashed(&typed, &hash, context, &mut Stuck).unwrap().as_ref()
    );
    let public = scheme.prepare(&frozen.honest.key).unwrap();
    assert_eq!(public.verify_prehashed(&hash, &signature, context), Ok(()));
    assert!(public.verify_prehashed(&Prehash::Sha3_256([1; 32]), &signature, context).is_err());

    let mut stored = key.store_token(key.load_token(&mut frozen.token.clone()).unwrap()).unwrap();
    assert!(*stored == frozen.token);
    let signature = key.sign_with_token(key.load_token(&mut stored).unwrap(), b"message", context);
    assert_eq!(key.load_token(&mut stored).err(), Some(DecodeError::ForeignToken));
    let token = S::load_token(&typed, &mut frozen.token.clone()).unwrap();
    assert_eq!(
        signature.unwrap().as_ref(),
        S::sign_with_token(&typed, token, b"message", context).unwrap().as_ref()
    );
}

fn generates_as_its_type<S: SigningScheme>() {
    assert!(
        subject(S::INFO.name).generate() == S::expose_secret(&S::generate(&mut Stuck).unwrap())
    );
}

#[test]
fn a_key_by_name_signs_as_its_type_does() {
    signs_as_its_type::<Level1>();
    signs_as_its_type::<hd::Compressed<PiSign<Hd254>>>();
    signs_as_its_type::<Uncompressed<P248>>();
    signs_as_its_type::<Merkle<8>>();
    generates_as_its_type::<Level1>();
    generates_as_its_type::<hd::Compressed<PiSign<Hd254>>>();
    generates_as_its_type::<Uncompressed<P248>>();
    generates_as_its_type::<isosign::csi_fish::Simple<1>>();
}

#[test]
fn an_observer_stops_long_work() {
    let stop = &mut |_| ControlFlow::Break(());
    let large = Scheme::from_name("csi-fish-merkle-18").unwrap();
    assert_eq!(large.generate_observed(&mut Stuck, stop).err(), Some(SignError::Stopped));
    let outcome = subject("apres-p248").key().sign_observed(b"message", EMPTY, &mut Stuck, stop);
    assert_eq!(outcome, Err(SignError::Stopped));
    let quick = subject("sqisign-r3-1").key();
    assert_eq!(
        quick.sign_observed(b"message", EMPTY, &mut Stuck, stop),
        quick.sign(b"message", EMPTY, &mut Stuck)
    );
}

#[test]
fn a_token_of_another_scheme_is_refused() {
    let names =
        ["sqisign-r3-1", "sqisign-r3-1-compressed", "csi-fish-simple-1", "csi-fish-merkle-8"];
    for (own, other) in
        names.into_iter().flat_map(|own| names.map(|other| (subject(own), subject(other))))
    {
        let token = || other.key().load_token(&mut other.frozen().token.clone()).unwrap();
        let expected = (own.scheme != other.scheme).then_some(SignError::ForeignToken);
        assert_eq!(own.key().begin_sign_with_token(token(), EMPTY).err(), expected);
        assert_eq!(own.key().store_token(token()).err(), expected);
        assert_eq!(format!("{:?}", token()), "Token { .. }");
        assert_eq!(other.key().publish(&mut token(), 1), Ok(Vec::new()));
    }
}

#[test]
fn a_published_token_signs_with_its_index_and_entry() {
    let key = subject("pi-sign-hd254-compressed").key();
    let (scheme, mut token) = (key.scheme(), key.presign(&mut Stuck).unwrap());
    let foreign = subject("pi-sign-hd326-compressed").key().publish(&mut token, 1);
    assert_eq!(foreign, Err(SignError::ForeignToken));
    let entry = key.publish(&mut token, 258).unwrap();
    let sent = key.sign_with_token(token, b"message", EMPTY).unwrap();
    assert_eq!((&sent.as_ref()[..4], sent.list()), (&[2, 1, 0, 0][..], &entry[..]));

    let public = scheme.prepare(&key.verifying_key()).unwrap();
    let mut received = scheme.decode_signature(sent.as_ref()).unwrap();
    assert_eq!(received.list_index(), Some(258));
    assert_eq!(public.verify(b"message", &received, EMPTY), Err(VerifyError::ListEntry));
    assert_eq!(received.attach_entry(&entry[1..]), Err(VerifyError::ListEntry));
    received.attach_entry(&entry).unwrap();
    assert_eq!(public.verify(b"message", &received, EMPTY), Ok(()));

    let mut unlisted = decoded("pi-sign-hd254").1;
    assert_eq!(
        (unlisted.list_index(), unlisted.attach_entry(&entry)),
        (None, Err(VerifyError::ListEntry))
    );
}

/// `commitment` is where a signature shows it.
fn hedging_repeats_no_commitment(name: &str, commitment: Range<usize>) {
    let (key, public) = (subject(name).key(), decoded(name).0);
    let sign = |message: &[u8], is_whole: bool| {
        let signature = if is_whole {
            key.sign_observed(message, EMPTY, &mut Stuck, &mut |_| ControlFlow::Continue(()))
        } else {
            let mut signer = key.begin_sign_hedged(&[message[0]; 32], EMPTY, &mut Stuck).unwrap();
            signer.update(message);
            signer.finish()
        };
        assert_eq!(public.verify(message, signature.as_ref().unwrap(), EMPTY), Ok(()));
        signature.unwrap().as_ref()[commitment.clone()].to_vec()
    };
    // The second message is also the hash that hedges the third.
    let all = [sign(b"1", true), sign(&[b'3'; 32], true), sign(b"3", false), sign(b"4", false)];
    assert_eq!(sign(b"4", false), all[3]);
    assert_eq!(HashSet::from(all).len(), 4);
}

#[test]
fn a_stuck_generator_gives_different_messages_different_commitments() {
    hedging_repeats_no_commitment("apres-p248-uncompressed", 256..320);
    hedging_repeats_no_commitment("sqisign-hd254", 0..60);
}

#[test]
fn the_names_tell_which_schemes_share_keys_and_convert() {
    let stem = |scheme: &Scheme| {
        let forms = ["-compressed", "-seeded", "-uncompressed"];
        let name = scheme.info().name;
        forms.iter().find_map(|form| name.strip_suffix(form)).unwrap_or(name)
    };
    for from in Scheme::all() {
        let source = from.derives_key_from().map(|source| source.info().name);
        assert_eq!(source, (from.info().name == "apres-p248-uncompressed").then_some("apres-p248"));
        for to in Scheme::all() {
            let [own, other] = [from, to].map(|scheme| stem(scheme).replace("pi-sign", "sqisign"));
            assert_eq!(from.shares_keys_with(to), own == other, "{from:?} {to:?}");
            let converts = stem(from) == stem(to) && from != to && to.info().list_entry_bytes == 0;
            assert_eq!(from.converts_to(to), converts, "{from:?} {to:?}");
        }
    }
}

#[test]
fn every_conversion_of_a_frozen_signature_verifies() {
    for from in SUBJECTS.iter() {
        for to in Scheme::all().filter(|to| from.scheme.converts_to(to)) {
            let owner = from.scheme.derives_key_from().unwrap_or(from.scheme);
            let key = owner
                .prepare(&from.frozen().secret_key[..owner.info().verifying_key_bytes])
                .unwrap();
            let signature = decoded(from.name()).1;
            let mut converter = key.begin_convert(&signature, to, EMPTY).unwrap();
            b"frozen".chunks(4).for_each(|piece| converter.update(piece));
            let converted = converter.finish().unwrap();
            assert_eq!(
                key.for_scheme(to).unwrap().verify(b"frozen", &converted, EMPTY),
                Ok(()),
                "{} {to:?}",
                from.name()
            );
            let needs_message = from.name().ends_with("-uncompressed");
            assert_eq!(
                key.convert(&signature, to),
                if needs_message { Err(ConvertError::NeedsMessage) } else { Ok(converted) }
            );
        }
    }
}

fn converts_as_its_type<S: SignatureScheme, T: ConvertFrom<S>>() {
    let ((key, signature), to) = (decoded(S::INFO.name), subject(T::INFO.name).scheme);
    let typed = T::prepare(&T::decode_verifying_key(key.as_ref()).unwrap()).unwrap();
    let expected = T::convert(&typed, &S::decode_signature(signature.as_ref()).unwrap()).unwrap();
    assert_eq!(key.convert(&signature, to).unwrap().as_ref(), expected.as_ref());
}

#[test]
fn a_conversion_gives_the_bytes_of_the_typed_one_or_names_its_obstacle() {
    converts_as_its_type::<Level1, Compressed<Level1>>();
    converts_as_its_type::<Seeded<P248>, P248>();

    let (derived, long) = decoded("apres-p248-uncompressed");
    let (key, short) = decoded("apres-p248");
    let foreign = decoded("apres-p4").0;
    assert_eq!(key.convert(&short, &short.scheme()), Err(ConvertError::NoSuchForm));
    assert_eq!(key.convert(&short, &foreign.scheme()), Err(ConvertError::NoSuchForm));
    assert_eq!(foreign.convert(&short, &long.scheme()), Err(ConvertError::ForeignKey));
    assert_eq!(derived.convert(&short, &long.scheme()), Err(ConvertError::DerivedKey));
    assert_eq!(derived.for_scheme(&key.scheme()).err(), Some(ConvertError::DerivedKey));
    assert_eq!(foreign.for_scheme(&key.scheme()).err(), Some(ConvertError::ForeignKey));
}
