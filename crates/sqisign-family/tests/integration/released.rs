//! Round 3 signs as version 0.1.0 did, whose signer took variable time.

use isosign_sqisign_family::round3::KnownAnswers;
use isosign_traits::{Context, OfflineSigningScheme};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::common::*;
use crate::tokens::tagged;

const SIGNED: &[u8] = b"released";

fn field<L: KnownAnswers>(name: &str) -> String {
    let rows = include_str!("../vectors/released-round3.jsonl").lines();
    let mut rows = rows.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    rows.find(|row| row["name"] == L::INFO.name).unwrap()[name].as_str().unwrap().into()
}

/// Takes every `step`-th of the pinned seeds.
fn seeds_give_the_released_bytes<L: KnownAnswers>(step: usize) {
    for (seed, expected) in (0u32..).zip(field::<L>("digests").split(' ')).step_by(step) {
        let (mut drbg, mut digest) = (NistDrbg::new(&seed.to_le_bytes()), [0; 8]);
        let key = L::generate(&mut drbg).unwrap();
        let signature = L::hazardous_sign_from_seed(&key, SIGNED, Context::EMPTY, &drbg.bytes());
        let hash = Shake256::default().chain(L::expose_secret(&key));
        hash.chain(signature.unwrap()).finalize_xof_into(&mut digest);
        assert_eq!(hex::encode(digest), expected, "seed {seed}");
    }
}
for_each!(seeds_give_the_released_bytes: r3_1 = Level1(24));

fn soak_of_released_seeds<L: KnownAnswers>() {
    on_each_backend(|_| seeds_give_the_released_bytes::<L>(size(20, 1)));
}
for_each!(#[ignore = "slow"] soak_of_released_seeds in round3);

fn a_released_token_gives_the_released_signature<L: KnownAnswers + OfflineSigningScheme>() {
    let [key, released, expected] = ["sk", "token", "sig"].map(|name| hex::decode(field::<L>(name)).unwrap());
    let key = L::decode_signing_key(&key).unwrap();
    let load = |bytes: &[u8]| L::load_token(&key, &mut bytes.to_vec()).unwrap();
    let sign = |token| L::sign_with_token(&key, token, SIGNED, Context::EMPTY).unwrap();
    assert_eq!(sign(load(&released)).as_ref(), expected);

    // Stored again, it has today's label and points, and is not converted a second time.
    let mut stored = vec![0; L::TOKEN_BYTES];
    L::store_token(&key, load(&released), &mut stored).unwrap();
    assert_eq!(stored, tagged::<L>(&key, &stored[..L::TOKEN_BYTES - 32]));
    assert_eq!(sign(load(&stored)).as_ref(), expected);
}
for_each!(a_released_token_gives_the_released_signature in round3);
