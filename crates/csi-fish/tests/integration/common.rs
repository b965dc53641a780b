//! Generators, vector files, and keys that several tests share.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, io};

use isosign_csi_fish::{
    Exponent, KeyGeneration, ParameterSet, Signature, SigningKey, VerifyingKey,
};
use isosign_traits::{Context, VerifyError};
use num_bigint::BigUint;
use rand_core::{TryCryptoRng, TryRng, utils};
use serde_json::Value;
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

pub const MESSAGE: &[u8] = &[0x5a; 300];

/// Gives these bytes over and over, or fails if there are none.
pub struct Repeating<'a>(pub &'a [u8]);

impl TryRng for Repeating<'_> {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> io::Result<()> {
        out.iter_mut().zip(self.0.iter().cycle()).for_each(|(out, byte)| *out = *byte);
        self.0.first().map(drop).ok_or_else(|| io::Error::other("no entropy"))
    }
}

impl TryCryptoRng for Repeating<'_> {}

pub fn shake<const N: usize>(pieces: &[&[u8]]) -> [u8; N] {
    let mut output = [0; N];
    Shake256::default().chain(pieces.concat()).finalize_xof_into(&mut output);
    output
}

pub fn class_number() -> BigUint {
    "254652442229484275177030186010639202161620514305486423592570860975597611726191"
        .parse()
        .unwrap()
}

pub fn exponent_bytes(value: &BigUint) -> [u8; Exponent::BYTES] {
    let mut bytes = value.to_bytes_le();
    bytes.resize(Exponent::BYTES, 0);
    bytes.try_into().unwrap()
}

pub fn exponent(value: &BigUint) -> Exponent {
    Exponent::from_bytes(&exponent_bytes(&(value % class_number()))).unwrap()
}

/// A line of a vector file.
pub struct Case(pub Value);

impl Case {
    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap()
    }

    pub fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(self.text(field)).unwrap()
    }

    pub fn array<const N: usize>(&self, field: &str) -> [u8; N] {
        self.bytes(field).try_into().unwrap()
    }

    pub fn set(&self) -> ParameterSet {
        ParameterSet::from_name(&format!("csi-fish-{}", self.text("set"))).unwrap()
    }

    pub fn verdict(&self) -> Result<(), VerifyError> {
        let key = self.bytes("pk").repeat(self.0["pk_repeat"].as_u64().unwrap_or(1) as usize);
        let key = VerifyingKey::from_bytes(self.set(), &key).map_err(VerifyError::MalformedKey)?;
        let signature = Signature::from_bytes(self.set(), &self.bytes("sig"));
        key.verify(
            &self.bytes("msg"),
            &signature.map_err(VerifyError::MalformedSignature)?,
            Context::EMPTY,
        )
    }
}

fn cases(path: PathBuf) -> Vec<Case> {
    let text = fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines().map(|line| Case(serde_json::from_str(line).unwrap())).collect()
}

pub fn bundled(name: &str) -> Vec<Case> {
    cases(format!("{}/tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR")).into())
}

pub fn bundled_case(id: &str) -> Case {
    bundled("signatures").into_iter().find(|case| case.text("id") == id).unwrap()
}

/// The whole file of signatures, which is read in place.
pub fn external() -> Vec<Case> {
    let default = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/vectors"));
    let root = env::var_os("ISOSIGN_VECTORS").map_or_else(default, PathBuf::from);
    cases(root.join("csi-fish/signatures.jsonl"))
}

pub fn key_from_seed(set: ParameterSet, seed: &[u8; 32]) -> SigningKey {
    KeyGeneration::from_seed_hazardous(set, seed).run(&mut |_| ControlFlow::Continue(())).unwrap()
}

fn key_of(id: &str) -> SigningKey {
    let case = bundled_case(id);
    key_from_seed(case.set(), &case.array("sk"))
}

/// The keys of the bundled vectors of `simple-4` and `merkle-8`.
pub static SIMPLE_KEY: LazyLock<SigningKey> = LazyLock::new(|| key_of("simple-4/0"));
pub static MERKLE_KEY: LazyLock<SigningKey> = LazyLock::new(|| key_of("merkle-8/0"));
