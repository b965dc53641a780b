//! A key or signature that was read from a file, and its decoding with errors that name the file.

use std::fmt::Display;

use isosign::VerifyError;
use isosign::dynamic::{ConvertError, PreparedKey, Scheme, Signature, SigningKey};
use isosign::pem::{Hint, Kind};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::Input;
use crate::registry::key_owner;

pub const NO_SHARED_KEYS: &str = "these schemes do not share keys";
pub const NEEDS_LIST: &str = "needs --list, the public list of its commitments";

/// The bare bytes of a key or signature, which its scheme has yet to decode.
pub struct Stored {
    /// The file, for messages.
    pub name: String,
    pub kind: Kind,
    /// The one that `--scheme` names, or else the file. The bytes are in its encoding.
    pub scheme: &'static Scheme,
    pub bytes: Zeroizing<Vec<u8>>,
    /// What the file of a signature says about its key.
    pub hint: Option<Hint>,
    pub was_encrypted: bool,
}

impl Stored {
    pub fn new(
        name: String,
        kind: Kind,
        scheme: &'static Scheme,
        bytes: Zeroizing<Vec<u8>>,
    ) -> Self {
        Self { name, kind, scheme, bytes, hint: None, was_encrypted: false }
    }

    /// Decodes it, and keeps nothing of that.
    pub fn check(&self) -> Result<(), Failure> {
        match self.kind {
            Kind::SecretKey => self.signing_key(self.scheme).map(drop),
            Kind::PublicKey => self.prepared_key(self.scheme).map(drop),
            Kind::Signature => self.signature().map(drop),
            kind => Err(Failure::refused(
                &self.name,
                format_args!("is a {kind}, not a key or signature"),
            )),
        }
    }

    /// Fails unless this signature is in a scheme that shares its keys with that of `key`.
    pub fn check_served_by(&self, key: &Self) -> Result<(), Failure> {
        if self.scheme.shares_keys_with(key.scheme) {
            return Ok(());
        }
        let cause =
            format!("is a {} signature, but {}", self.scheme.info().name, key.as_foreign_key());
        Err(Failure::refused(&self.name, cause))
    }

    pub fn invalid(&self, cause: impl Display) -> Failure {
        let (scheme, kind) = (self.scheme.info().name, self.kind);
        Failure::refused(&self.name, format_args!("not a valid {scheme} {kind}: {cause}"))
    }

    /// Says why this key does not serve a scheme just named.
    pub fn as_foreign_key(&self) -> String {
        format!("{} is a {} key, and {NO_SHARED_KEYS}", self.name, self.scheme.info().name)
    }

    /// Refuses this signature under a key, and for a message if that is known.
    pub fn refusal(&self, key: &Self, message: Option<&str>, cause: impl Display) -> Failure {
        let of = message.map(|name| format!(" of {name}")).unwrap_or_default();
        Failure::refused(
            &self.name,
            format_args!("not a valid signature{of} under {}: {cause}", key.name),
        )
    }

    /// Decodes this secret key for a scheme that shares its keys.
    pub fn signing_key(&self, scheme: &Scheme) -> Result<SigningKey, Failure> {
        scheme.decode_signing_key(&self.bytes).map_err(|error| self.invalid(error))
    }

    /// Of a secret key, the public key that serves every form.
    pub fn into_public(self) -> Result<Self, Failure> {
        let scheme = key_owner(self.scheme);
        let bytes = self.signing_key(scheme)?.verifying_key().into();
        Ok(Self { kind: Kind::PublicKey, scheme, bytes, ..self })
    }

    /// Decodes this public key for any scheme that it can serve.
    pub fn prepared_key(&self, scheme: &Scheme) -> Result<PreparedKey, Failure> {
        let (own, asked) = (self.scheme.info().name, scheme.info().name);
        let prepared = if self.scheme.info().key_scheme == scheme.info().key_scheme {
            scheme.prepare(&self.bytes).map_err(ConvertError::from)
        } else {
            self.prepared_key(self.scheme)?.for_scheme(scheme)
        };
        let refused = |cause| Failure::refused(&self.name, cause);
        prepared.map_err(|error| match error {
            ConvertError::ForeignKey => {
                refused(format!("is a {own} key, not one of {asked}, and {NO_SHARED_KEYS}"))
            }
            ConvertError::DerivedKey => refused(format!(
                "is the public key of {own}, which only verifies that form; \
                 `isosign convert --key FILE --to {asked} --out-pub FILE` writes the one needed"
            )),
            ConvertError::Invalid(VerifyError::MalformedKey(cause)) => self.invalid(cause),
            _ => self.invalid(error),
        })
    }

    pub fn signature(&self) -> Result<Signature, Failure> {
        self.scheme.decode_signature(&self.bytes).map_err(|error| self.invalid(error))
    }

    /// Decodes this signature, and if its scheme has a public list, seeks to its entry there.
    pub fn signature_with_entry(&self, list: Option<Input>) -> Result<Signature, Failure> {
        let length = self.scheme.info().list_entry_bytes;
        if length > 0 && list.is_none() {
            return Err(Failure::trouble(self.scheme.info().name, NEEDS_LIST));
        }
        let mut signature = self.signature()?;
        if let Some((index, mut list)) = signature.list_index().zip(list) {
            list.skip(u64::from(index) * length as u64)?;
            signature.attach_entry(&list.read_up_to(length)?).map_err(|_| {
                let cause = format!("refers to entry {index}, which {} does not have", list.name);
                Failure::refused(&self.name, cause)
            })?;
        }
        Ok(signature)
    }
}
