//! Signatures from a prototype that shares no code with this crate, and forgeries without a key.

use isosign_sqisign_family::hd::*;
use isosign_traits::{Context, ConvertFrom, DecodeError, SignatureScheme, VerifyError};
use serde_json::Value;

use crate::common::{external, on_each_backend};

struct Case(Value);

impl Case {
    fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_default()
    }

    fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(self.text(field)).unwrap()
    }

    fn plain<S: SignatureScheme>(&self, signature: &[u8]) -> Result<(), VerifyError> {
        let context = self.bytes("ctx");
        S::verify_bytes(
            &self.bytes("pk"),
            &self.bytes("msg"),
            signature,
            Context::new(&context).unwrap(),
        )
    }

    /// Also checks that the plain form has the same verdict.
    fn listed<S>(&self) -> Result<(), VerifyError>
    where
        S: ConvertFrom<Compressed<S>>,
        Compressed<S>: ListedScheme,
    {
        let [key, message, bytes, context] =
            ["pk", "msg", "sig", "ctx"].map(|field| self.bytes(field));
        let entries = self.0["list"].as_array().unwrap().iter();
        let list: Vec<_> =
            entries.flat_map(|entry| hex::decode(entry.as_str().unwrap()).unwrap()).collect();
        let mut signature =
            Compressed::<S>::decode_signature(&bytes).map_err(VerifyError::MalformedSignature)?;
        Compressed::<S>::attach_from_list(&mut signature, &list)?;
        let public = Compressed::<S>::decode_verifying_key(&key).unwrap();
        let verdict =
            Compressed::<S>::verify(&public, &message, &signature, Context::new(&context).unwrap());
        let expanded =
            S::convert(&S::prepare(&S::decode_verifying_key(&key).unwrap()).unwrap(), &signature);
        assert_eq!(expanded.and_then(|plain| self.plain::<S>(plain.as_ref())), verdict);
        verdict
    }

    fn verdict(&self) -> Result<(), VerifyError> {
        macro_rules! on {
            ($set:ty) => {{
                if let Some(digest) = self.0["digest"].as_str() {
                    let (key, context) = (
                        <$set>::decode_verifying_key(&self.bytes("pk")).unwrap(),
                        self.bytes("ctx"),
                    );
                    let found =
                        Digest::new(&key, Context::new(&context).unwrap(), &self.bytes("msg"));
                    assert_eq!(hex::encode(found), digest);
                }
                match (self.text("mode"), self.text("form")) {
                    ("hd", "plain") => self.plain::<$set>(&self.bytes("sig")),
                    ("pi", "plain") => self.plain::<PiSign<$set>>(&self.bytes("sig")),
                    ("pi", _) => self.listed::<PiSign<$set>>(),
                    (_, "plain") => self.plain::<InsecurePaperChallenge<$set>>(&self.bytes("sig")),
                    _ => self.listed::<InsecurePaperChallenge<$set>>(),
                }
            }};
        }
        match self.text("set") {
            "hd254" => on!(Hd254),
            "hd326" => on!(Hd326),
            "hd389" => on!(Hd389),
            _ => on!(Hd519),
        }
    }

    /// The refusal must come from the check that the case was made for.
    fn expected(&self) -> Result<(), VerifyError> {
        let malformed = VerifyError::MalformedSignature;
        Err(match (self.text("stage"), self.text("name").rsplit('/').next().unwrap()) {
            ("", _) if self.text("expected") == "accept" => return Ok(()),
            ("middle", _) => VerifyError::Mismatch,
            ("degree", _) => VerifyError::ResponseDegree,
            ("point", _) => VerifyError::FalseDegree,
            ("list", _) | (_, "pi-compressed-index-out-of-range") => VerifyError::ListEntry,
            (_, "ordinary-key") => VerifyError::KeyBasis,
            (_, "ordinary-commitment") => VerifyError::NotSupersingular,
            (_, "singular") => malformed(DecodeError::SingularCurve),
            (_, "A-equals-p") => malformed(DecodeError::NonCanonical),
            (_, "padding-bit") => malformed(DecodeError::Padding),
            (_, "short") => malformed(DecodeError::Length { expected: 109, found: 108 }),
            (_, "negated-matrix" | "scaled-matrix" | "zeros") => {
                malformed(DecodeError::MatrixNotNormalised)
            }
            other => panic!("unknown kind {other:?}"),
        })
    }
}

fn assert_verdicts(cases: Vec<Value>) {
    let cases: Vec<_> = cases.into_iter().map(Case).collect();
    assert_eq!(cases.len(), 38);
    on_each_backend(|backend| {
        for case in &cases {
            assert_eq!(case.verdict(), case.expected(), "{} on {backend}", case.text("name"));
        }
    });
}

#[test]
fn bundled_vectors_get_their_verdicts() {
    let lines = include_str!("../../vectors/hd.jsonl").lines();
    assert_verdicts(lines.map(|line| serde_json::from_str(line).unwrap()).collect());
}

#[test]
#[ignore = "reads the vectors in ISOSIGN_VECTORS"]
fn external_vectors_get_their_verdicts() {
    assert_verdicts(serde_json::from_str(&external("sqisign-hd/signatures.json")).unwrap());
}
