//! Generators, vector files and back ends.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use isosign_fp::Backend;
use isosign_sqisign_family::round3::SigningLevel;
use isosign_traits::Security;
use rand_core::{TryCryptoRng, TryRng, utils};

/// The AES-256 CTR DRBG of NIST's known-answer tests, without a derivation function.
#[derive(Clone)]
pub struct NistDrbg {
    key: [u8; 32],
    counter: u128,
}

impl NistDrbg {
    pub fn new(seed: &[u8]) -> Self {
        let mut drbg = Self { key: [0; 32], counter: 0 };
        drbg.rekey(seed);
        drbg
    }

    fn generate(&mut self, out: &mut [u8]) {
        let cipher = Aes256::new(&self.key.into());
        for chunk in out.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn rekey(&mut self, data: &[u8]) {
        let mut state = [0; 48];
        self.generate(&mut state);
        state.iter_mut().zip(data).for_each(|(byte, data)| *byte ^= data);
        self.key = state[..32].try_into().unwrap();
        self.counter = u128::from_be_bytes(state[32..].try_into().unwrap());
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        let Ok(()) = self.try_fill_bytes(&mut bytes);
        bytes
    }
}

/// Implements a generator by its `try_fill_bytes`.
macro_rules! generator {
    ($type:ty, $error:ty, |$self:ident, $out:pat_param| $fill:expr) => {
        impl TryRng for $type {
            type Error = $error;
            fn try_next_u32(&mut self) -> Result<u32, $error> {
                utils::next_word_via_fill(self)
            }
            fn try_next_u64(&mut self) -> Result<u64, $error> {
                utils::next_word_via_fill(self)
            }
            fn try_fill_bytes(&mut $self, $out: &mut [u8]) -> Result<(), $error> {
                $fill
            }
        }
        impl TryCryptoRng for $type {}
    };
}

generator!(NistDrbg, Infallible, |self, out| {
    self.generate(out);
    self.rekey(&[]);
    Ok(())
});

pub struct FailingRng;
generator!(FailingRng, io::Error, |self, _| Err(io::Error::other("no entropy")));

pub struct StuckRng;
generator!(StuckRng, Infallible, |self, out| {
    out.fill(0);
    Ok(())
});

pub struct Vector {
    pub id: String,
    pub valid: bool,
    pub public_key: Vec<u8>,
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
    pub secret_key: Option<Vec<u8>>,
    pub seed: Option<Vec<u8>>,
}

pub fn parse_vectors(text: &str) -> Vec<Vector> {
    let parse = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let bytes = |field: &str| row[field].as_str().map(|text| hex::decode(text).unwrap());
        Vector {
            id: row["id"].as_str().unwrap().into(),
            valid: row["valid"].as_bool().unwrap(),
            public_key: bytes("pk").unwrap(),
            message: bytes("msg").unwrap(),
            signature: bytes("sig").unwrap(),
            secret_key: bytes("sk"),
            seed: bytes("seed"),
        }
    };
    text.lines().map(parse).collect()
}

pub fn nist_level<L: SigningLevel>() -> u8 {
    match L::INFO.security {
        Security::NistLevel(level) => level,
        other => panic!("{other}"),
    }
}

/// The vectors that come with the repository.
pub fn bundled<L: SigningLevel>() -> Vec<Vector> {
    let path =
        format!("{}/tests/vectors/round3-{}.jsonl", env!("CARGO_MANIFEST_DIR"), nist_level::<L>());
    parse_vectors(&fs::read_to_string(path).unwrap())
}

pub fn bundled_case<L: SigningLevel>(id: &str) -> Vector {
    bundled::<L>().into_iter().find(|vector| vector.id == id).unwrap()
}

/// A file of other people's vectors, which are read in place.
pub fn external(name: &str) -> String {
    let default = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/vectors"));
    let path = env::var_os("ISOSIGN_VECTORS")
        .map_or_else(default, PathBuf::from)
        .join("sqisign-r3")
        .join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Runs `test` on each back end of this machine, ending on the fastest.
pub fn on_each_backend(test: impl Fn(Backend)) {
    // The choice of back end belongs to the process.
    static CHOICE: Mutex<()> = Mutex::new(());
    let _alone = CHOICE.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        backend.activate().unwrap();
        test(backend);
    }
}

/// One test for each level.
#[macro_export]
macro_rules! for_each_level {
    ($(#[$attribute:meta])* $test:ident) => {
        mod $test {
            use isosign_sqisign_family::round3::{Level1, Level3, Level5};

            #[test]
            $(#[$attribute])*
            fn level_1() {
                super::$test::<Level1>();
            }

            #[test]
            $(#[$attribute])*
            fn level_3() {
                super::$test::<Level3>();
            }

            #[test]
            $(#[$attribute])*
            fn level_5() {
                super::$test::<Level5>();
            }
        }
    };
}
