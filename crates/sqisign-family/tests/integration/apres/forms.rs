//! Conversions, against vectors that hold one walk in several forms.

use isosign_sqisign_family::apres::{Signature, VerifyingKey};
use isosign_traits::ConvertFrom;

use super::*;

macro_rules! compress {
    ($set:ty, $key:expr, $message:expr, $signature:expr) => {
        Uncompressed::<$set>::begin_compress($key, $signature, Context::EMPTY).and_then(
            |mut state| {
                state.update($message);
                state.finish()
            },
        )
    };
}

fn decoded<T: for<'a> TryFrom<&'a [u8], Error = DecodeError>>(bytes: &[u8]) -> T {
    bytes.try_into().unwrap()
}

#[test]
fn each_form_converts_to_the_others() {
    // The second has a first kernel above (0, 0).
    for case in 0..2 {
        let Vector { public_key, message, signature, .. } = &bundled::<P7>()[case];
        let (key, unseeded) = (decoded(public_key), decoded(signature));
        let seeded = decoded(&bundled::<Seeded<P7>>()[case].signature);
        let expanded = decoded(&bundled::<Uncompressed<P7>>()[case].signature);
        assert_eq!(Seeded::<P7>::convert(&key, &unseeded), Ok(seeded));
        assert_eq!(P7::convert(&key, &seeded), Ok(unseeded));
        assert_eq!(<Uncompressed<P7> as ConvertFrom<P7>>::convert(&key, &unseeded), Ok(expanded));
        assert_eq!(
            <Uncompressed<P7> as ConvertFrom<Seeded<P7>>>::convert(&key, &seeded),
            Ok(expanded)
        );
        assert_eq!(compress!(P7, &key, message, &expanded), Ok(unseeded));
    }
}

#[test]
fn only_valid_signatures_compress() {
    for Vector { id, valid, public_key, message, signature, .. } in bundled::<Uncompressed<P7>>() {
        let (Ok(key), Ok(signature)) = (public_key[..].try_into(), signature[..].try_into()) else {
            continue;
        };
        let compressed = compress!(P7, &key, &message, &signature);
        assert_eq!(compressed.is_ok(), valid, "{id}");
        // Another generator of the same kernel compresses to the same bytes.
        if let Ok(compressed) = compressed {
            assert!(bundled::<P7>()[..2].iter().any(|case| case.signature == compressed.as_ref()));
        }
    }
}

#[test]
fn other_seeds_are_compressed_away_with_the_walk_kept() {
    let vector = &bundled::<Seeded<P7>>()[0];
    let key = decoded(&vector.public_key);
    let expand = |seeded: &_| <Uncompressed<P7> as ConvertFrom<Seeded<P7>>>::convert(&key, seeded);
    let mut bytes = vector.signature.clone();
    // The first seed of the last block. Most values lead to the twist, or to a challenge above
    // (0, 0), which no message has.
    let (unseeded, expanded) = (bytes[171] + 1..=u8::MAX)
        .find_map(|seed| {
            bytes[171] = seed;
            let seeded = decoded(&bytes);
            Some((P7::convert(&key, &seeded).ok()?, expand(&seeded).ok()?))
        })
        .unwrap();
    assert_ne!(unseeded.as_ref(), &bytes[..159]);
    let again = Uncompressed::<P7>::expand(&key, &unseeded).unwrap();
    // Other generators may serve, but the same commitment ends the walk.
    assert_eq!(again.as_ref()[448..], expanded.as_ref()[448..]);
}

#[test]
#[ignore = "reads external vectors"]
fn published_answers_convert() {
    for Vector { id, public_key, message, signature, .. } in known_answers("802_lvl1_p248_smart") {
        let (key, unseeded): (VerifyingKey<P248>, Signature<P248>) =
            (decoded(&public_key), decoded(&signature));
        let seeded = Seeded::<P248>::convert(&key, &unseeded).unwrap();
        assert_eq!(Seeded::<P248>::verify(&key, &message, &seeded, Context::EMPTY), Ok(()), "{id}");
        assert_eq!(P248::convert(&key, &seeded), Ok(unseeded), "{id}");

        let expanded = Uncompressed::<P248>::expand(&key, &unseeded).unwrap();
        let verdict =
            Uncompressed::<P248>::verify(&key.into(), &message, &expanded, Context::EMPTY);
        assert_eq!(verdict, Ok(()), "{id}");
        // Compression picks the smaller of ±r.
        let mut expected = signature;
        let r: &mut [u8; 16] = (&mut expected[125..141]).try_into().unwrap();
        let value = u128::from_le_bytes(*r);
        *r = value.min(value.wrapping_neg()).to_le_bytes();
        assert_eq!(compress!(P248, &key, &message, &expanded).unwrap().as_ref(), expected, "{id}");
    }
}
