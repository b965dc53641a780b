//! `instructions BACKEND OPERATION` does that operation on fixed inputs, within `measured`.

use std::hint::black_box;

use isosign::csi_fish::{Curve, Exponent};
use isosign::round3::Level1;
use isosign::{Context, SignatureScheme, SigningScheme};
use rand::SeedableRng;
use rand::rngs::StdRng;

#[inline(never)]
fn measured<T>(operation: impl FnOnce() -> T) {
    black_box(operation());
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (operation, rng) = (isosign_valgrind::start()?.concat(), &mut StdRng::seed_from_u64(0));
    let (key, exponent) = (Level1::generate(rng)?, Exponent::random(rng)?);
    let mut sign = || Level1::sign(&key, b"message", Context::EMPTY, rng);
    match operation.as_str() {
        "keygen" => measured(|| Level1::generate(rng).unwrap()),
        "sign" => measured(|| sign().unwrap()),
        "verify" => {
            let (public, signature) = (Level1::verifying_key(&key), sign()?);
            measured(|| Level1::verify(&public, b"message", &signature, Context::EMPTY).unwrap());
        }
        "action" => measured(|| Curve::BASE.act(&exponent)),
        _ => return Err("no such operation".into()),
    }
    Ok(())
}
