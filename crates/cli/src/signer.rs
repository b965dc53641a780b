//! A secret key that is loaded once, and then signs files, from any number of threads.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use isosign::dynamic::{Scheme, Signature, Signer, SigningKey};
use isosign::pem::Hint;
use isosign::{Context, Fingerprint, MessageSigner, Prehash, SysRng};

use crate::destination::Destination;
use crate::failure::Failure;
use crate::format::{Format, signature_file};
use crate::input::Input;
use crate::message::Message;
use crate::output::note;
use crate::stored::Stored;
use crate::token_store::TokenStore;
use crate::{digest, progress, shown};

/// What is to be signed.
pub enum Subject<'a> {
    /// A file, or with the name of a function its hash.
    File {
        input: Input,
        prehash: Option<&'a str>,
    },
    Digest(Prehash),
}

pub struct FileSigner<'a> {
    key: SigningKey,
    /// That of the public key which serves every form.
    pub fingerprint: Fingerprint,
    context: Context<'a>,
    raw: bool,
    /// The fewest tokens that the store was seen to have left, or `u32::MAX` before the first is spent.
    tokens_left: AtomicU32,
}

impl<'a> FileSigner<'a> {
    /// It signs in the scheme of the store, or else in that of the key.
    pub fn new(
        stored: &Stored,
        store: Option<&TokenStore>,
        format: &Format,
        context: Context<'a>,
    ) -> Result<Self, Failure> {
        let scheme = store.map_or(stored.scheme, |store| store.scheme);
        match store {
            Some(store) => check_scheme(store, stored, format.scheme)?,
            None if scheme.info().list_entry_bytes > 0 => {
                let cause = "signs only from --tokens, whose commitments `isosign presign --list` published";
                return Err(Failure::trouble(scheme.info().name, cause));
            }
            None => {}
        }
        let key = stored.signing_key(scheme)?;
        if let Some(store) = store {
            store.check_key(&key)?;
            if stored.was_encrypted && !store.is_encrypted() {
                note(format_args!(
                    "warning: {}: these tokens are not encrypted, and are as secret as the key; make a new store",
                    store.name
                ));
            }
        }
        let public = match scheme.derives_key_from() {
            Some(owner) => stored.signing_key(owner)?.verifying_key(),
            None => key.verifying_key(),
        };
        let fingerprint = Fingerprint::of(&public);
        Ok(Self { key, fingerprint, context, raw: format.raw, tokens_left: u32::MAX.into() })
    }

    pub fn scheme(&self) -> Scheme {
        self.key.scheme()
    }

    /// Signs, with a token of the store if there is one, and gives the contents for the destination.
    pub fn sign(
        &self,
        subject: Subject<'_>,
        store: Option<TokenStore>,
        destination: &mut Destination<'_>,
    ) -> Result<Vec<u8>, Failure> {
        let (mut message, function) = match subject {
            Subject::Digest(hash) => return self.sign_hash(&hash),
            Subject::File { input, prehash } => (Message::begin(input)?, prehash),
        };
        let contents = match (function, store) {
            (Some(function), _) => {
                self.sign_hash(&digest::hash(function, |take| message.stream(take))?)?
            }
            (None, None) => self.file(self.sign_hedged(&mut message)?.as_ref(), None)?,
            (None, Some(store)) => {
                destination
                    .reserve(self.file(&vec![0; self.key.info().signature_bytes], None)?.len())?;
                let (token, left) = store.take(&self.key, || message.check_unchanged())?;
                self.tokens_left.fetch_min(left.into(), Ordering::Relaxed);
                let signer = self.key.begin_sign_with_token(token, self.context);
                self.file(self.finish(signer, &mut message)?.as_ref(), None)?
            }
        };
        message.check_unchanged().map(|()| contents)
    }

    /// Says how many tokens are left in the store at this path, if any was spent.
    pub fn note_tokens_left(&self, store: Option<&Path>) {
        if let (Some(store), Ok(left)) =
            (store, u16::try_from(self.tokens_left.load(Ordering::Relaxed)))
        {
            note(format_args!("{}: tokens left: {left}", shown::name(store)));
        }
    }

    fn file(&self, signature: &[u8], hash: Option<&Prehash>) -> Result<Vec<u8>, Failure> {
        signature_file(&self.scheme(), signature, Some(Hint::new(self.fingerprint, hash)), self.raw)
    }

    fn sign_hash(&self, hash: &Prehash) -> Result<Vec<u8>, Failure> {
        let signature = self.key.sign_prehashed(hash, self.context, &mut SysRng);
        self.file(signature.map_err(Failure::in_scheme(&self.scheme()))?.as_ref(), Some(hash))
    }

    /// Signs a message of any length, hedged with it wherever it can be read first.
    fn sign_hedged(&self, message: &mut Message) -> Result<Signature, Failure> {
        let Self { key, context, .. } = self;
        let signer = match (message.whole(), &message.fingerprint) {
            (Some(whole), _) => {
                let signature = key.sign_observed(
                    whole,
                    *context,
                    &mut SysRng,
                    &mut progress::observer("signing"),
                );
                return signature.map_err(Failure::in_scheme(&self.scheme()));
            }
            (None, Some(fingerprint)) => key.begin_sign_hedged(fingerprint, *context, &mut SysRng),
            (None, None) => key.begin_sign(*context, &mut SysRng),
        };
        self.finish(signer, message)
    }

    fn finish(
        &self,
        signer: Result<Signer<'_>, isosign::SignError>,
        message: &mut Message,
    ) -> Result<Signature, Failure> {
        let scheme = &self.scheme();
        let mut signer = signer.map_err(Failure::in_scheme(scheme))?;
        message.stream(|piece| signer.update(piece))?;
        signer
            .finish_observed(&mut progress::observer("signing"))
            .map_err(Failure::in_scheme(scheme))
    }
}

/// The store's scheme must be the one asked for, or without `--scheme` any that the key serves.
fn check_scheme(store: &TokenStore, key: &Stored, asked: Option<&Scheme>) -> Result<(), Failure> {
    let found = store.scheme.info().name;
    let conflict = match asked.map(|scheme| scheme.info().name) {
        Some(asked) if asked != found => format!("--scheme says {asked}"),
        _ if !store.scheme.shares_keys_with(key.scheme) => key.as_foreign_key(),
        _ => return Ok(()),
    };
    Err(Failure::trouble(&store.name, format_args!("holds {found} tokens, but {conflict}")))
}
