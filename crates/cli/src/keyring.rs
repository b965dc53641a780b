//! The public keys that `verify` trusts, and the search among them for the one that signed.
//!
//! A signature's hint only orders that search and explains its failure. Every key is tried.

use std::collections::HashSet;
use std::sync::OnceLock;

use isosign::dynamic::{PreparedKey, Scheme, Signature};
use isosign::pem::KEY_LIMIT;
use isosign::{Context, Fingerprint, MessageVerifier, Prehash, VerifyError};

use crate::contents::Origin;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::Input;
use crate::output::note;
use crate::stored::Stored;

/// What a signature is checked against.
pub enum Signed {
    Message(Input),
    Hash { name: String, hash: Prehash },
}

pub struct Key {
    pub stored: Stored,
    pub fingerprint: Fingerprint,
    /// The key for each form that it may serve, prepared when a signature first needs it.
    forms: Vec<(&'static Scheme, OnceLock<Result<PreparedKey, Failure>>)>,
}

pub struct Keyring(Vec<Key>);

impl Key {
    fn new(stored: Stored) -> Result<Self, Failure> {
        stored.scheme.check_verifying_key(&stored.bytes).map_err(|error| stored.invalid(error))?;
        let forms = Scheme::all().filter(|form| form.shares_keys_with(stored.scheme));
        let forms = forms.map(|form| (form, OnceLock::new())).collect();
        Ok(Self { fingerprint: Fingerprint::of(&stored.bytes), stored, forms })
    }

    /// `None` if the scheme has other keys.
    fn prepared(&self, scheme: &Scheme) -> Option<&Result<PreparedKey, Failure>> {
        let (_, prepared) = self.forms.iter().find(|(form, _)| *form == scheme)?;
        Some(prepared.get_or_init(|| self.stored.prepared_key(scheme)))
    }

    /// A hint names the key that serves every form, which a derived key does not show.
    pub fn may_have(&self, fingerprint: Fingerprint) -> bool {
        self.fingerprint == fingerprint || self.stored.scheme.derives_key_from().is_some()
    }
}

impl Keyring {
    /// A damaged key fails them all. A key of a scheme that cannot serve is left out, unless all are.
    pub fn read(format: &Format, origins: Vec<Origin>) -> Result<Self, Failure> {
        let (mut keys, mut seen, mut foreign) = (Vec::new(), HashSet::new(), Vec::new());
        for origin in origins {
            for stored in format.public_keys(&origin.read()?)? {
                match stored {
                    Err(failure) => foreign.push(failure),
                    Ok(stored) => {
                        let key = Key::new(stored)?;
                        if seen.insert((key.stored.scheme.info().key_scheme, key.fingerprint)) {
                            keys.push(key);
                        }
                    }
                }
            }
            if keys.len() > KEY_LIMIT {
                return Err(Failure::trouble(
                    "--pub",
                    format_args!("the limit is {KEY_LIMIT} keys"),
                ));
            }
        }
        if let (true, Some(first)) = (keys.is_empty(), foreign.first()) {
            return Err(first.clone());
        }
        // Without `--scheme`, these are keys of a scheme that a later release has added.
        if format.scheme.is_none() {
            foreign
                .iter()
                .for_each(|failure| note(format_args!("warning: {failure}, so it is left out")));
        }
        Ok(Self(keys))
    }

    pub fn has_several(&self) -> bool {
        self.0.len() > 1
    }

    /// Gives the key under which the signature is valid.
    pub fn verify(
        &self,
        stored: &Stored,
        list: Option<Input>,
        signed: &mut Signed,
        context: Context<'_>,
    ) -> Result<&Key, Failure> {
        let hinted = stored.hint.map(|hint| hint.key);
        let stranger = hinted.filter(|&hinted| !self.0.iter().any(|key| key.may_have(hinted)));
        let unknown = stranger.map(|hinted| {
            format!("its hint says that it was signed by {hinted}, which is not among your keys")
        });
        let mut serving = Vec::from_iter(
            self.0.iter().filter(|key| key.stored.scheme.shares_keys_with(stored.scheme)),
        );
        if serving.is_empty() {
            return Err(unknown.into_iter().fold(self.none_serves(stored), Failure::with_hint));
        }
        let signature = stored.signature_with_entry(list)?;
        serving.sort_by_key(|key| Some(key.fingerprint) != hinted);
        let is_first_hinted = Some(serving[0].fingerprint) == hinted;

        // The hinted key is tried alone first, unless the message can be read only once.
        let is_repeatable = !matches!(signed, Signed::Message(input) if !input.is_regular());
        let alone = if is_first_hinted && is_repeatable { 1 } else { serving.len() };
        let mut first_refusal = None;
        for keys in [&serving[..alone], &serving[alone..]] {
            let attempt = Attempt { stored, signature: &signature, context };
            for (key, verdict) in keys.iter().zip(attempt.verdicts(keys, signed)?) {
                match verdict {
                    Ok(()) => return Ok(key),
                    Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
                }
            }
        }
        let unknown = unknown.map(|cause| Failure::refused(&stored.name, cause));
        let telling = first_refusal.filter(|_| is_first_hinted || serving.len() == 1);
        Err(unknown.or(telling).unwrap_or_else(|| {
            let (name, count) = (signed.name(), serving.len());
            let cause = format!(
                "not a valid signature of {name} under any of your {count} keys for its scheme"
            );
            Failure::refused(&stored.name, cause)
        }))
    }

    fn none_serves(&self, signature: &Stored) -> Failure {
        let only = self.0.first().filter(|_| !self.has_several());
        only.and_then(|key| signature.check_served_by(&key.stored).err()).unwrap_or_else(|| {
            let scheme = signature.scheme.info().name;
            let cause =
                format!("is a {scheme} signature, and none of your keys is for that scheme");
            Failure::refused(&signature.name, cause)
        })
    }
}

impl Signed {
    pub fn name(&self) -> &str {
        match self {
            Self::Message(Input { name, .. }) | Self::Hash { name, .. } => name,
        }
    }
}

/// One signature, to be verified under some keys.
struct Attempt<'a> {
    stored: &'a Stored,
    signature: &'a Signature,
    context: Context<'a>,
}

impl Attempt<'_> {
    /// The verdict under each key, from one reading of the message. A regular file is rewound.
    fn verdicts(
        &self,
        keys: &[&Key],
        signed: &mut Signed,
    ) -> Result<Vec<Result<(), Failure>>, Failure> {
        let (&Self { stored, signature, context }, name) = (self, signed.name().to_owned());
        let refusal =
            |key: &Key, error: VerifyError| stored.refusal(&key.stored, Some(&name), error);
        let prepared = keys.iter().map(|&key| {
            let foreign = || refusal(key, VerifyError::Mismatch);
            let prepared = key.prepared(stored.scheme).ok_or_else(foreign)?;
            Ok((key, prepared.as_ref().map_err(Failure::clone)?))
        });
        let input = match signed {
            Signed::Message(input) => input,
            Signed::Hash { hash, .. } => {
                let verify = |(key, prepared): (_, &PreparedKey)| {
                    prepared
                        .verify_prehashed(hash, signature, context)
                        .map_err(|error| refusal(key, error))
                };
                return Ok(prepared.map(|prepared| prepared.and_then(verify)).collect());
            }
        };
        let mut verifiers = Vec::from_iter(prepared.map(|prepared: Result<_, Failure>| {
            let (key, prepared) = prepared?;
            Ok((
                key,
                prepared.begin_verify(signature, context).map_err(|error| refusal(key, error))?,
            ))
        }));
        if verifiers.iter().any(Result::is_ok) {
            let mut update = |piece: &[u8]| {
                verifiers.iter_mut().flatten().for_each(|(_, verifier)| verifier.update(piece));
            };
            if !input.preview(&mut update)? {
                input.stream(update)?;
            }
        }
        let finished = verifiers.into_iter().map(|verifier: Result<_, Failure>| {
            let (key, verifier) = verifier?;
            verifier.finish().map_err(|error| refusal(key, error))
        });
        Ok(finished.collect())
    }
}
