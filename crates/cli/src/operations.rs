//! What the commands ask of a scheme, written once over the library's traits.

use std::time::{Duration, Instant};

use isosign::{
    Context, Entropy, MessageSigner, MessageVerifier, SchemeInfo, SignatureScheme, SigningScheme,
    SysRng,
};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::format::Stored;
use crate::input::Input;

/// A parameter set with its type erased, so that a name can choose it at run time.
pub struct Scheme {
    pub info: SchemeInfo,
    pub generate: fn() -> Result<KeyPair, Failure>,
    pub is_secret_key: fn(&[u8]) -> bool,
    pub sign: fn(&Stored, Input, Context<'_>) -> Result<Vec<u8>, Failure>,
    pub verify: fn(&Stored, &Stored, Input, Context<'_>) -> Result<(), Failure>,
    pub time_round: fn() -> Result<Timings, Failure>,
}

pub struct KeyPair {
    pub secret: Zeroizing<Vec<u8>>,
    pub public: Vec<u8>,
}

pub struct Timings {
    pub keygen: Duration,
    pub sign: Duration,
    pub verify: Duration,
}

impl Scheme {
    pub const fn of<S: SigningScheme>() -> Self {
        Self {
            info: S::INFO,
            generate: generate::<S>,
            is_secret_key: |bytes| S::decode_signing_key(bytes).is_ok(),
            sign: sign::<S>,
            verify: verify::<S>,
            time_round: time_round::<S>,
        }
    }
}

fn scheme_trouble<S: SignatureScheme>(error: impl std::error::Error) -> Failure {
    Failure::trouble(S::INFO.name, error)
}

fn generate<S: SigningScheme>() -> Result<KeyPair, Failure> {
    let key = S::generate(&mut SysRng).map_err(scheme_trouble::<S>)?;
    let public = S::verifying_key(&key).as_ref().to_vec();
    Ok(KeyPair { secret: Zeroizing::new(S::expose_secret(&key).to_vec()), public })
}

fn sign<S: SigningScheme>(
    key: &Stored,
    message: Input,
    context: Context<'_>,
) -> Result<Vec<u8>, Failure> {
    let key = S::decode_signing_key(&key.bytes).map_err(|error| key.invalid(error))?;
    let mut signer = S::begin_sign(&key, context, &mut SysRng).map_err(scheme_trouble::<S>)?;
    message.stream(|piece| signer.update(piece))?;
    Ok(signer.finish().map_err(scheme_trouble::<S>)?.as_ref().to_vec())
}

fn verify<S: SignatureScheme>(
    key: &Stored,
    signature: &Stored,
    message: Input,
    context: Context<'_>,
) -> Result<(), Failure> {
    let claim = format!("not a valid signature of {} under {}", message.name, key.name);
    let refused = |error| Failure::refused(&signature.name, format_args!("{claim}: {error}"));

    let public = S::decode_verifying_key(&key.bytes).map_err(|error| key.invalid(error))?;
    let prepared = S::prepare(&public).map_err(|error| key.invalid(error))?;
    let decoded =
        S::decode_signature(&signature.bytes).map_err(|error| signature.invalid(error))?;
    let mut verifier = S::begin_verify(&prepared, &decoded, context).map_err(refused)?;
    message.stream(|piece| verifier.update(piece))?;
    verifier.finish().map_err(refused)
}

/// Makes a key, signs a random 32-byte message, and verifies from the encodings.
fn time_round<S: SigningScheme>() -> Result<Timings, Failure> {
    let mut message = [0; 32];
    SysRng.fill_or_fail(&mut message).map_err(scheme_trouble::<S>)?;

    let (key, keygen) = timed(|| S::generate(&mut SysRng));
    let key = key.map_err(scheme_trouble::<S>)?;
    let (signature, sign) = timed(|| S::sign(&key, &message, Context::EMPTY, &mut SysRng));
    let signature = signature.map_err(scheme_trouble::<S>)?;
    let public = S::verifying_key(&key);
    let (verdict, verify) =
        timed(|| S::verify_bytes(public.as_ref(), &message, signature.as_ref(), Context::EMPTY));
    verdict.map_err(scheme_trouble::<S>)?;
    Ok(Timings { keygen, sign, verify })
}

fn timed<T>(operation: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (operation(), start.elapsed())
}
