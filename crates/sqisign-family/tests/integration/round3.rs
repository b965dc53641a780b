//! What is particular to round 3: causes, exact bytes, secret keys and compression.

use isosign_sqisign_family::round3::{KnownAnswers, Signature, SigningKey};
use isosign_traits::{
    Context, ConvertFrom, DecodeError, MessageSigner, SignatureScheme, SigningScheme, VerifyError,
};

use crate::common::*;

/// Key generation and signing from the vector's seed must give its bytes.
pub fn reproduce<L: KnownAnswers>(vector: &Vector) {
    let mut drbg = NistDrbg::new(vector.seed.as_ref().unwrap());
    let key = L::generate(&mut drbg).unwrap();
    assert_eq!(Some(L::expose_secret(&key)), vector.secret_key.as_deref(), "{}", vector.id);
    let signature =
        L::hazardous_sign_from_seed(&key, &vector.message, Context::EMPTY, &drbg.bytes()).unwrap();
    assert_eq!(signature.as_ref(), vector.signature, "{}", vector.id);
}

fn bundled_seeds_give_their_bytes<L: KnownAnswers>() {
    let vectors = ["msg-empty", "msg-one-byte", "msg-rate"].map(bundled_case::<L>);
    on_each_backend(|_| vectors.iter().for_each(reproduce::<L>));
}
for_each!(bundled_seeds_give_their_bytes in round3);

#[test]
fn each_defect_is_refused_for_its_own_cause() {
    use DecodeError::*;
    use VerifyError::*;
    for (id, cause) in [
        ("bad-sig-truncated", MalformedSignature(Length { expected: 200, found: 199 })),
        ("bad-sig-extended", MalformedSignature(Length { expected: 200, found: 201 })),
        ("bad-pk-truncated", MalformedKey(Length { expected: 83, found: 82 })),
        ("bad-pk-not-canonical", MalformedKey(NonCanonical)),
        ("bad-aux-imag-not-canonical", MalformedSignature(NonCanonical)),
        ("bad-pk-singular", MalformedKey(SingularCurve)),
        ("pk-e0", MalformedKey(BaseCurve)),
        ("bad-aux-singular", MalformedSignature(SingularCurve)),
        ("bad-matrix-out-of-range", MalformedSignature(MatrixOutOfRange)),
        ("bad-matrix-not-normalised", MalformedSignature(MatrixNotNormalised)),
        ("bad-pk-endless-search", KeyBasis),
        ("bad-aux-endless-search", SignatureBasis),
        ("bad-pk-ordinary", ChallengeKernel),
        ("bad-hint-pk-on-twist", ChallengeKernel),
        ("bad-hint-aux-on-twist", ResponsePoints),
        ("bad-matrix-even-determinant", ResponsePoints),
        ("bad-matrix-equal-columns", ResponsePoints),
        ("bad-kernel-not-isotropic-early", ResponseKernel),
        ("bad-kernel-not-isotropic-late", ResponseKernel),
        ("bad-kernel-does-not-split", ResponseCodomain),
        ("bad-factors-swapped", Mismatch),
        ("bad-wrong-message", Mismatch),
    ] {
        assert_eq!(bundled_case::<Level1>(id).verdict::<Level1>(), Err(cause), "{id}");
    }
}

#[test]
fn the_first_entry_that_negation_moves_decides_the_sign_of_the_matrix() {
    let honest = bundled_case::<Level1>("msg-empty").signature;
    // Entries of 198 bits, as (lowest byte, highest byte). 2¹⁹⁷ is (0, 0x20).
    let decode = |entries: [(u8, u8); 4]| {
        let mut bytes = honest.clone();
        for (entry, (low, high)) in bytes[82..182].chunks_mut(25).zip(entries) {
            entry.fill(0);
            (entry[0], entry[24]) = (low, high);
        }
        Level1::decode_signature(&bytes).err()
    };
    let refused = Some(DecodeError::MatrixNotNormalised);
    assert_eq!(decode([(0, 0x20), (0, 0), (0, 0x1f), (1, 0x3f)]), None);
    assert_eq!(decode([(0, 0x20), (0, 0), (1, 0x20), (1, 0)]), refused);
    assert_eq!(decode([(0, 0), (0, 0), (0, 0), (0, 0x21)]), refused);
    assert_eq!(decode([(0, 0x20); 4]), None);
    assert_eq!(decode([(1, 0), (0, 0x40), (0, 0), (0, 0)]), Some(DecodeError::MatrixOutOfRange));
}

/// The root seed is recomputed here from its documented recipe. It covers all that the challenge
/// does, so a stuck generator still never puts two challenges to one commitment.
#[test]
fn the_signing_seed_is_hedged_with_the_key_the_context_and_the_message() {
    let (key, rng) = key_and_rng::<Level1>();
    let context = Context::new(b"context").unwrap();
    let expected = |fresh: [u8; 48], message: Option<&[u8]>| {
        let fields = [
            b"isosign hedge",
            &b"sqisign-r3-1"[..],
            Level1::expose_secret(&key),
            &fresh,
            b"context",
        ];
        Level1::hazardous_sign_from_seed(
            &key,
            MESSAGE,
            context,
            &framed(fields.into_iter().chain(message)),
        )
    };
    assert_eq!(
        Level1::sign(&key, MESSAGE, context, &mut StuckRng),
        expected([0; 48], Some(MESSAGE))
    );
    assert_eq!(
        Level1::sign(&key, MESSAGE, context, &mut rng.clone()),
        expected(rng.clone().bytes(), Some(MESSAGE))
    );
    let mut signer = Level1::begin_sign(&key, context, &mut rng.clone()).unwrap();
    signer.update(MESSAGE);
    assert_eq!(signer.finish(), expected(rng.clone().bytes(), None));
}

#[test]
fn the_rustcrypto_traits_use_the_empty_context() {
    use signature::{Keypair, RandomizedSigner, SignatureEncoding, Verifier};
    let vector = bundled_case::<Level1>("msg-one-byte");
    let key = SigningKey::<Level1>::try_from(&vector.secret_key.unwrap()[..]).unwrap();
    let theirs = Signature::<Level1>::try_from(&vector.signature[..]).unwrap();
    assert!(key.verifying_key().verify(&vector.message, &theirs).is_ok());
    assert!(key.verifying_key().verify(b"other", &theirs).is_err());
    let ours: Signature<Compressed<Level1>> =
        key.sign_with_rng(&mut NistDrbg::new(b"rustcrypto"), MESSAGE);
    assert_eq!(verdict::<Compressed<Level1>>(&key, MESSAGE, ours.to_bytes()), Ok(()));
}

/// Other people's signatures, the re-encoded and the invalid ones among them, keep their verdict.
fn conversion_keeps_the_verdict<L>(compressed_bytes: usize)
where
    L: ConvertFrom<Compressed<L>>,
    Compressed<L>: ConvertFrom<L> + for<'a> SignatureScheme<PreparedKey<'a> = L::PreparedKey<'a>>,
{
    assert_eq!(Compressed::<L>::INFO.signature_bytes, compressed_bytes);
    for vector in bundled::<L>() {
        let round_trip = || {
            let key = L::prepare(&L::decode_verifying_key(&vector.public_key).ok()?).ok()?;
            let short =
                Compressed::<L>::convert(&key, &L::decode_signature(&vector.signature).ok()?)
                    .ok()?;
            let long = L::convert(&key, &short).unwrap();
            assert_eq!(Compressed::<L>::convert(&key, &long).unwrap().as_ref(), short.as_ref());
            let short = Compressed::<L>::verify_bytes(
                &vector.public_key,
                &vector.message,
                short.as_ref(),
                Context::EMPTY,
            );
            assert_eq!(
                L::verify_bytes(&vector.public_key, &vector.message, long.as_ref(), Context::EMPTY),
                short
            );
            short.ok()
        };
        assert_eq!(round_trip().is_some(), vector.valid, "{}", vector.id);
    }
}
for_each!(conversion_keeps_the_verdict: r3_1 = Level1(174), r3_3 = Level3(266), r3_5 = Level5(352));

/// The layout, by the bit offsets of its documentation.
#[test]
fn a_compressed_signature_packs_the_fields_of_the_plain_one() {
    let vector = bundled_case::<Level1>("msg-empty");
    let key = Level1::prepare(&Level1::decode_verifying_key(&vector.public_key).unwrap()).unwrap();
    let short =
        Compressed::<Level1>::convert(&key, &Level1::decode_signature(&vector.signature).unwrap())
            .unwrap();
    let bits = |bytes: &[u8], count: usize| {
        (0..count).map(|i| bytes[i / 8] >> (i % 8) & 1).collect::<Vec<_>>()
    };
    let third = if vector.signature[82] & 1 == 1 { 132 } else { 157 };
    let fields = [(0, 326), (41, 326), (82, 197), (107, 197), (third, 197), (182, 144)];
    let expected: Vec<u8> = fields
        .iter()
        .flat_map(|&(start, count)| bits(&vector.signature[start..], count))
        .chain([0; 5])
        .collect();
    assert_eq!(bits(short.as_ref(), 8 * 174), expected);

    let mut padded = short.as_ref().to_vec();
    padded[173] |= 0x08;
    assert_eq!(Compressed::<Level1>::decode_signature(&padded).err(), Some(DecodeError::Padding));
}

#[test]
fn a_compressed_signature_on_an_ordinary_curve_has_no_pairing() {
    let mut vector = bundled_case::<Level1>("msg-empty");
    let key = Level1::prepare(&Level1::decode_verifying_key(&vector.public_key).unwrap()).unwrap();
    let plain = Level1::decode_signature(&vector.signature).unwrap();
    vector.signature = Compressed::<Level1>::convert(&key, &plain).unwrap().as_ref().into();
    vector.signature[0] ^= 1;
    assert_eq!(vector.verdict::<Compressed<Level1>>(), Err(VerifyError::SignatureBasis));
}
