//! Every scheme behind one interface on bytes, with its frozen key. The fuzzers use this file too.

use std::sync::{LazyLock, OnceLock};

use isosign::apres::{self, P4, P7, Seeded, Uncompressed};
use isosign::csi_fish::{Merkle, Simple};
use isosign::hd::{self, Hd254, Hd326, Hd389, Hd519, ListedScheme, PiSign};
use isosign::round3::{Compressed, Level1, Level3, Level5};
use isosign::west::{Heuristic, P248, P376, P500};
use isosign::{
    Context, DecodeError, Entropy, OfflineSigningScheme, SchemeInfo, SignError, VerifyError,
};
use serde_json::Value;

/// All that a verifier is given. Only compressed Π-signHD has a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub key: Vec<u8>,
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
    pub list: Vec<u8>,
}

pub struct Frozen {
    pub info: SchemeInfo,
    pub honest: Case,
    pub secret_key: Vec<u8>,
    pub token: Vec<u8>,
}

pub trait Subject: Send + Sync {
    fn frozen(&self) -> &Frozen;
    /// Decodes, and encodes again.
    fn recode_key(&self, bytes: &[u8]) -> Result<Vec<u8>, DecodeError>;
    fn recode_signature(&self, bytes: &[u8]) -> Result<Vec<u8>, DecodeError>;
    fn verify(&self, case: &Case) -> Result<(), VerifyError>;
    fn generate(&self) -> Vec<u8>;
    /// Panics if a key that was imported does not sign.
    fn import_and_sign(&self, secret_key: &[u8]) -> Result<Case, DecodeError>;
    /// Under the frozen key.
    fn load_token(&self, stored: &[u8]) -> Result<(), DecodeError>;
    fn sign_with_frozen_token(&self) -> Case;

    fn name(&self) -> &'static str {
        self.frozen().info.name
    }
}

/// A generator that only ever gives zeros.
pub struct Stuck;

impl Entropy for Stuck {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.fill(0);
        Ok(())
    }
}

const MESSAGE: &[u8] = b"frozen";

struct Typed<S: OfflineSigningScheme> {
    frozen: Frozen,
    key: OnceLock<S::SigningKey>,
    attach: for<'a> fn(&mut S::Signature<'a>, &[u8]) -> Result<(), VerifyError>,
    list: fn(&S::Signature<'static>) -> Vec<u8>,
}

impl<S: OfflineSigningScheme> Typed<S> {
    fn new() -> Self {
        let start = format!(r#"{{"scheme":"{}","#, S::INFO.name);
        let line = include_str!("../frozen/schemes.jsonl").lines().find(|l| l.starts_with(&start));
        let row: Value = serde_json::from_str(line.unwrap()).unwrap();
        let [secret_key, key, signature, list, token] = ["sk", "pk", "sig", "entry", "token"]
            .map(|field| hex::decode(row[field].as_str().unwrap()).unwrap());
        let honest = Case { key, message: MESSAGE.into(), signature, list };
        let frozen = Frozen { info: S::INFO, honest, secret_key, token };
        Self { frozen, key: OnceLock::new(), attach: |_, _| Ok(()), list: |_| Vec::new() }
    }

    fn key(&self) -> &S::SigningKey {
        self.key.get_or_init(|| S::decode_signing_key(&self.frozen.secret_key).unwrap())
    }

    fn case(&self, key: &S::SigningKey, signature: &S::Signature<'static>) -> Case {
        Case {
            key: S::verifying_key(key).as_ref().into(),
            message: MESSAGE.into(),
            signature: signature.as_ref().into(),
            list: (self.list)(signature),
        }
    }
}

impl<S: OfflineSigningScheme> Subject for Typed<S> {
    fn frozen(&self) -> &Frozen {
        &self.frozen
    }

    fn recode_key(&self, bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
        Ok(S::decode_verifying_key(bytes)?.as_ref().into())
    }

    fn recode_signature(&self, bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
        Ok(S::decode_signature(bytes)?.as_ref().into())
    }

    fn verify(&self, case: &Case) -> Result<(), VerifyError> {
        let key = S::decode_verifying_key(&case.key).map_err(VerifyError::MalformedKey)?;
        let mut signature =
            S::decode_signature(&case.signature).map_err(VerifyError::MalformedSignature)?;
        (self.attach)(&mut signature, &case.list)?;
        S::verify(&key, &case.message, &signature, Context::EMPTY)
    }

    fn generate(&self) -> Vec<u8> {
        S::expose_secret(&S::generate(&mut Stuck).unwrap()).into()
    }

    fn import_and_sign(&self, secret_key: &[u8]) -> Result<Case, DecodeError> {
        let key = S::decode_signing_key(secret_key)?;
        Ok(self.case(&key, &S::sign(&key, MESSAGE, Context::EMPTY, &mut Stuck).unwrap()))
    }

    fn load_token(&self, stored: &[u8]) -> Result<(), DecodeError> {
        S::load_token(self.key(), &mut stored.to_vec()).map(drop)
    }

    fn sign_with_frozen_token(&self) -> Case {
        let token = S::load_token(self.key(), &mut self.frozen.token.clone()).unwrap();
        let signature = S::sign_with_token(self.key(), token, MESSAGE, Context::EMPTY);
        self.case(self.key(), &signature.unwrap())
    }
}

fn of<S: OfflineSigningScheme>() -> Box<dyn Subject> {
    Box::new(Typed::<S>::new())
}

fn listed<S: OfflineSigningScheme + ListedScheme>() -> Box<dyn Subject> {
    Box::new(Typed::<S> {
        attach: |signature, list| S::attach_from_list(signature, list),
        list: |signature| {
            S::list_entry(signature).unwrap().repeat(S::list_index(signature) as usize + 1)
        },
        ..Typed::new()
    })
}

/// Every scheme of the SQIsign family, and then the sets of CSI-FiSh whose keys are small.
pub static SUBJECTS: LazyLock<Vec<Box<dyn Subject>>> = LazyLock::new(|| {
    vec![
        of::<Level1>(),
        of::<Level3>(),
        of::<Level5>(),
        of::<Compressed<Level1>>(),
        of::<Compressed<Level3>>(),
        of::<Compressed<Level5>>(),
        of::<P248>(),
        of::<P376>(),
        of::<P500>(),
        of::<Heuristic<P248>>(),
        of::<Heuristic<P376>>(),
        of::<Heuristic<P500>>(),
        of::<Hd254>(),
        of::<Hd326>(),
        of::<Hd389>(),
        of::<Hd519>(),
        of::<PiSign<Hd254>>(),
        of::<PiSign<Hd326>>(),
        of::<PiSign<Hd389>>(),
        of::<PiSign<Hd519>>(),
        listed::<hd::Compressed<PiSign<Hd254>>>(),
        listed::<hd::Compressed<PiSign<Hd326>>>(),
        listed::<hd::Compressed<PiSign<Hd389>>>(),
        listed::<hd::Compressed<PiSign<Hd519>>>(),
        of::<apres::P248>(),
        of::<Seeded<apres::P248>>(),
        of::<Uncompressed<apres::P248>>(),
        of::<P7>(),
        of::<Seeded<P7>>(),
        of::<Uncompressed<P7>>(),
        of::<P4>(),
        of::<Seeded<P4>>(),
        of::<Uncompressed<P4>>(),
        of::<Simple<1>>(),
        of::<Simple<2>>(),
        of::<Simple<3>>(),
        of::<Simple<4>>(),
        of::<Simple<6>>(),
        of::<Merkle<8>>(),
    ]
});

/// The subjects whose names pass `keep`.
pub fn subjects(keep: impl Fn(&str) -> bool) -> Vec<&'static dyn Subject> {
    let kept = Vec::from_iter(SUBJECTS.iter().map(Box::as_ref).filter(|s| keep(s.name())));
    assert!(!kept.is_empty());
    kept
}

/// Whether importing a key, or signing, takes seconds.
pub fn signs_slowly(name: &str) -> bool {
    name.starts_with("apres-p7") || name.starts_with("apres-p4")
}
