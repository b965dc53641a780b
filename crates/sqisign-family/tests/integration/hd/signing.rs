//! The signers, against the verifier that the vectors pin.

use isosign_sqisign_family::hd::*;
use isosign_traits::{
    Context, DecodeError, MessageSigner, OfflineSigningScheme, SignatureScheme, SigningScheme,
    VerifyError,
};
use num_bigint::{BigInt, Sign};

use super::Listed;
use crate::common::{MESSAGE, NistDrbg, StuckRng, key_and_rng, on_each_backend, size};

/// Half of the signatures come from tokens, and a key serves for ten.
fn signatures_verify<S: OfflineSigningScheme>(count: usize, length: usize) {
    let rng = &mut NistDrbg::new(S::INFO.name.as_bytes());
    for start in (0..count).step_by(10) {
        let key = S::decode_signing_key(S::expose_secret(&S::generate(rng).unwrap())).unwrap();
        let public = S::prepare(&S::verifying_key(&key)).unwrap();
        for number in start..count.min(start + 10) {
            let message = number.to_le_bytes();
            let signature = match number % 2 {
                0 => S::sign(&key, &message, Context::EMPTY, rng),
                _ => S::sign_with_token(
                    &key,
                    S::presign(&key, rng).unwrap(),
                    &message,
                    Context::EMPTY,
                ),
            }
            .unwrap();
            assert_eq!((signature.as_ref().len(), S::INFO.signature_bytes), (length, length));
            assert_eq!(
                S::decode_signature(signature.as_ref()).unwrap().as_ref(),
                signature.as_ref()
            );
            assert_eq!(S::verify_prepared(&public, &message, &signature, Context::EMPTY), Ok(()));
        }
    }
}

fn soak<S: OfflineSigningScheme>(count: usize, length: usize) {
    signatures_verify::<S>(size(count / 20, count), length);
}

macro_rules! every_scheme {
    ($(#[$attribute:meta])* $test:ident($smallest:literal, $others:literal)) => {
        for_each!($(#[$attribute])* $test:
            hd254 = Hd254($smallest, 109), hd326 = Hd326($others, 138), hd389 = Hd389($others, 164), hd519 = Hd519($others, 217),
            pi254 = PiSign<Hd254>($smallest, 109), pi326 = PiSign<Hd326>($others, 138),
            pi389 = PiSign<Hd389>($others, 164), pi519 = PiSign<Hd519>($others, 217),
            listed254 = Listed<Hd254>($smallest, 65), listed326 = Listed<Hd326>($others, 80),
            listed389 = Listed<Hd389>($others, 95), listed519 = Listed<Hd519>($others, 124),
            paper254 = InsecurePaperChallenge<Hd254>($others, 109));
    };
}
every_scheme!(signatures_verify(6, 2));
every_scheme!(
    #[ignore = "slow"]
    soak(1000, 100)
);

#[test]
fn every_back_end_makes_the_same_signature() {
    let sign = || {
        let (key, mut rng) = key_and_rng::<Hd254>();
        Listed::<Hd254>::sign(&key, MESSAGE, Context::EMPTY, &mut rng).unwrap()
    };
    let expected = sign();
    on_each_backend(|_| assert_eq!(sign(), expected));
}

#[test]
fn a_digest_from_elsewhere_gives_an_ordinary_signature() {
    type Scheme = PiSign<Hd254>;
    let (key, mut rng) = key_and_rng::<Scheme>();
    let (public, context) = (Scheme::verifying_key(&key), Context::new(b"remote").unwrap());
    let mut hasher = Hasher::new(&public, context);
    MESSAGE.chunks(17).for_each(|piece| hasher.update(piece));
    let digest = Digest::from(<[u8; 64]>::from(hasher.finish()));

    let signature =
        Scheme::sign_digest(&key, Scheme::presign(&key, &mut rng).unwrap(), &digest).unwrap();
    assert_eq!(Scheme::verify(&public, MESSAGE, &signature, context), Ok(()));
    let prepared = Scheme::prepare(&public).unwrap();
    assert_eq!(Scheme::verify_digest(&prepared, &digest, &signature), Ok(()));
    let other = Digest::new(&public, Context::EMPTY, MESSAGE);
    assert_eq!(Scheme::verify_digest(&prepared, &other, &signature), Err(VerifyError::Mismatch));
}

/// Two challenges on one commitment would give away the key.
#[test]
fn a_stuck_generator_repeats_no_commitment() {
    fn commitments<S: SigningScheme>(key: &S::SigningKey) -> [Vec<u8>; 3] {
        [(&b""[..], b"a"), (b"", b"b"), (b"c", b"a")].map(|(context, message)| {
            let mut signer =
                S::begin_sign(key, Context::new(context).unwrap(), &mut StuckRng).unwrap();
            signer.update(message);
            signer.finish().unwrap().as_ref()[..60].to_vec()
        })
    }
    let (key, _) = key_and_rng::<Hd254>();
    let modes = [
        commitments::<Hd254>,
        commitments::<PiSign<Hd254>>,
        commitments::<InsecurePaperChallenge<Hd254>>,
    ];
    let mut all = modes.map(|mode| mode(&key)).concat();
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 9);
}

#[test]
fn a_token_is_bound_to_its_mode() {
    let (key, mut rng) = key_and_rng::<Hd254>();
    let mut stored = vec![0; Hd254::TOKEN_BYTES];
    Hd254::store_token(&key, Hd254::presign(&key, &mut rng).unwrap(), &mut stored).unwrap();
    assert_eq!(
        PiSign::<Hd254>::load_token(&key, &mut stored).err(),
        Some(DecodeError::ForeignToken)
    );
    assert!(Hd254::load_token(&key, &mut stored).is_ok());
}

#[test]
fn a_secret_key_holds_an_endomorphism_of_the_documented_norm() {
    let (key, mut rng) = key_and_rng::<Hd254>();
    let bytes = Hd254::expose_secret(&key);
    let half: BigInt = BigInt::from(3).pow(78) << 125;
    let p: BigInt = &half * 26 - 1;
    let squares: Vec<BigInt> = (bytes[64..].chunks(32))
        .map(|field| BigInt::from_bytes_le(Sign::Plus, field))
        .map(|residue| (&p - &residue).min(residue).pow(2))
        .collect();
    assert_eq!(&squares[0] + &squares[1] + &p * (&squares[2] + &squares[3]), half.pow(2) * 4);

    let other = Hd254::generate(&mut rng).unwrap();
    let mixed = [&Hd254::expose_secret(&other)[..64], &bytes[64..]].concat();
    assert_eq!(Hd254::decode_signing_key(&mixed).err(), Some(DecodeError::KeyMismatch));
    let changed = |change: &dyn Fn([BigInt; 4]) -> [BigInt; 4]| {
        let parts = change(
            [64, 96, 128, 160].map(|at| BigInt::from_bytes_le(Sign::Plus, &bytes[at..][..32])),
        );
        let field =
            |part: BigInt| (part + (BigInt::from(1) << 256u32)).to_bytes_le().1[..32].to_vec();
        Hd254::decode_signing_key(&[&bytes[..64], &parts.map(field).concat()].concat()).err()
    };
    assert_eq!(changed(&|parts| parts), None);
    assert_eq!(changed(&|[x, y, z, t]| [x + &p, y, z, t]), Some(DecodeError::NonCanonical));
    // A multiple has the same kernels, and the swap keeps the norm but leaves the order.
    assert_eq!(changed(&|parts| parts.map(|part| part * 5 % &p)), Some(DecodeError::InvalidIdeal));
    assert_eq!(changed(&|[x, y, z, t]| [y, x, z, t]), Some(DecodeError::InvalidIdeal));
    // This one has the right norm, but is an integer.
    let mut scalar = bytes[..64].to_vec();
    scalar.extend((half * 2u8).to_bytes_le().1);
    scalar.resize(192, 0);
    assert_eq!(Hd254::decode_signing_key(&scalar).err(), Some(DecodeError::InvalidIdeal));
}
