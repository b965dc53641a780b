//! Keys and signatures in files: PEM, or with `--raw` the bare bytes.

use std::fmt::Display;

use isosign::pem::{self, Kind};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::Input;
use crate::operations::{DerivedKey, Scheme};
use crate::output::note;
use crate::{registry, threads};

const NO_SHARED_KEYS: &str = "these schemes do not share keys";

/// How to read keys and signatures.
#[derive(clap::Args)]
pub struct Format {
    /// The scheme. Raw files need it; a PEM key serves the schemes that share its keys
    #[arg(long, value_name = "NAME", value_parser = registry::parser())]
    pub scheme: Option<&'static Scheme>,
    /// Keys and signatures are bare bytes, not PEM. Needs --scheme
    #[arg(long, requires = "scheme")]
    pub raw: bool,
}

/// The bare bytes of a key or signature, which its scheme has yet to decode.
pub struct Stored {
    /// The file, for messages.
    pub name: String,
    pub kind: Kind,
    /// The one that `--scheme` names, or else the file. The bytes are in its encoding.
    pub scheme: &'static Scheme,
    pub bytes: Zeroizing<Vec<u8>>,
}

impl Stored {
    pub fn invalid(&self, cause: impl Display) -> Failure {
        let (scheme, kind) = (self.scheme.info.name, self.kind);
        Failure::refused(&self.name, format_args!("not a valid {scheme} {kind}: {cause}"))
    }

    /// Says why this key does not serve a scheme just named.
    pub fn as_foreign_key(&self) -> String {
        format!("{} is a {} key, and {NO_SHARED_KEYS}", self.name, self.scheme.info.name)
    }

    /// Of a secret key, the public key that serves every form.
    pub fn into_public(self) -> Result<Self, Failure> {
        let scheme = self.scheme.key_owner();
        let bytes = (scheme.public_key)(&self)?.into();
        Ok(Self { kind: Kind::PublicKey, scheme, bytes, ..self })
    }

    /// This public key, in the encoding that `scheme` takes.
    pub fn serving(self, scheme: &'static Scheme) -> Result<Self, Failure> {
        let (own, asked) = (self.scheme.info.name, scheme.info.name);
        let cause = match &scheme.derived_key {
            _ if self.scheme.info.key_scheme == scheme.info.key_scheme => return Ok(self),
            _ if !self.scheme.shares_keys_with(scheme) => {
                format!("is a {own} key, not one of {asked}, and {NO_SHARED_KEYS}")
            }
            Some(DerivedKey { derive, .. }) => {
                return Ok(Self { bytes: derive(&self)?.into(), scheme, ..self });
            }
            None => format!(
                "is the public key of {own}, which only verifies that form; \
                 `isosign convert --key FILE --to {asked} --out-pub FILE` writes the one needed"
            ),
        };
        Err(Failure::refused(self.name, cause))
    }
}

impl Format {
    pub fn read(&self, kind: Kind, input: Input) -> Result<Stored, Failure> {
        self.unwrap(kind, input.name.clone(), input.is_exposed(), input.read_limited()?)
    }

    /// Reads a file of whatever kind its label says, or with `--raw` its length.
    pub fn read_any(&self, input: Input) -> Result<Stored, Failure> {
        let (name, is_exposed, file) =
            (input.name.clone(), input.is_exposed(), input.read_limited()?);
        let kind = match self.scheme.filter(|_| self.raw).map(|scheme| scheme.info) {
            Some(info) if file.len() == info.verifying_key_bytes => Kind::PublicKey,
            Some(info) if file.len() == info.signing_key_bytes => Kind::SecretKey,
            Some(_) => Kind::Signature,
            None if file.is_empty() => return Err(Failure::refused(name, "is empty")),
            None => {
                Kind::announced_by(&file).map_err(|error| Failure::refused(&name, cause(error)))?
            }
        };
        self.unwrap(kind, name, is_exposed, file)
    }

    fn unwrap(
        &self,
        kind: Kind,
        name: String,
        is_exposed: bool,
        file: Zeroizing<Vec<u8>>,
    ) -> Result<Stored, Failure> {
        let unwrapped = match self.scheme {
            _ if file.is_empty() => Err(format!("is empty, where a {kind} is needed")),
            Some(scheme) if self.raw => match Kind::announced_by(&file) {
                Ok(found) => Err(format!("holds a {found} in PEM: leave out --raw")),
                Err(_) => Ok((scheme, file)),
            },
            _ => self.unwrap_pem(kind, &file),
        };
        let (scheme, bytes) = unwrapped.map_err(|cause| Failure::refused(&name, cause))?;
        if kind == Kind::SecretKey {
            if is_exposed {
                note(format_args!(
                    "warning: {name}: others can read this secret key; use chmod 600"
                ));
            }
            // Whatever is done with a secret key begins by decoding it, which may use threads.
            threads::start(scheme.is_parallel);
        }
        Ok(Stored { name, kind, scheme, bytes })
    }

    /// Whether replacing this file by a signature loses nothing else.
    pub fn is_only_a_signature(&self, file: &[u8]) -> bool {
        let decodes = |scheme: &'static Scheme| {
            let (kind, bytes) = (Kind::Signature, file.to_vec().into());
            (scheme.check)(&Stored { name: String::new(), kind, scheme, bytes }).is_ok()
        };
        let is_form = |scheme: &&Scheme| {
            self.raw && self.scheme.is_some_and(|own| own.shares_keys_with(scheme))
        };
        is_lone_pem_signature(file) || registry::SCHEMES.iter().filter(is_form).any(decodes)
    }

    /// A raw public key names no scheme, so it can be mistaken for the one that it derives from.
    pub fn raw_derived_key(&self) -> Option<&'static DerivedKey> {
        self.scheme.filter(|_| self.raw)?.derived_key.as_ref()
    }

    /// The signature's scheme is the one to use.
    pub fn read_signature(&self, key: &Stored, signature: Input) -> Result<Stored, Failure> {
        let signature = self.read(Kind::Signature, signature)?;
        if !signature.scheme.shares_keys_with(key.scheme) {
            let cause = format!(
                "is a {} signature, but {}",
                signature.scheme.info.name,
                key.as_foreign_key()
            );
            return Err(Failure::refused(signature.name, cause));
        }
        Ok(signature)
    }

    fn unwrap_pem(
        &self,
        kind: Kind,
        file: &[u8],
    ) -> Result<(&'static Scheme, Zeroizing<Vec<u8>>), String> {
        let document = pem::decode(kind, file).map_err(cause)?;
        let found = document.scheme();
        let scheme = registry::find(found)
            .ok_or_else(|| format!("is for {found}, a scheme that this isosign does not know"))?;
        let asked = self.scheme.unwrap_or(scheme);
        let mismatch = format!("holds a {found} {kind}, but --scheme says {}", asked.info.name);
        if kind == Kind::Signature && asked.info.name != found {
            return Err(mismatch);
        }
        if !asked.shares_keys_with(scheme) {
            return Err(format!("{mismatch}, and {NO_SHARED_KEYS}"));
        }
        let is_other_encoding =
            kind == Kind::PublicKey && asked.info.key_scheme != scheme.info.key_scheme;
        Ok((if is_other_encoding { scheme } else { asked }, document.payload().to_vec().into()))
    }
}

/// Only a title of one short line may stand above the block, and nothing below it.
fn is_lone_pem_signature(file: &[u8]) -> bool {
    let text = str::from_utf8(file).unwrap_or_default().trim_start_matches('\u{feff}').trim();
    text.split_once("-----BEGIN").is_some_and(|(title, block)| {
        let title = title.trim_end();
        title.len() <= 80
            && !title.contains(['\n', '\r'])
            && block.matches("-----").count() == 3
            && block.ends_with("-----END ISOSIGN SIGNATURE-----")
            && pem::decode(Kind::Signature, file).is_ok()
    })
}

pub fn is_secret_key(file: &[u8]) -> bool {
    threads::start(false);
    matches!(Kind::announced_by(file), Ok(Kind::SecretKey | Kind::Checkpoint))
        || registry::SCHEMES.iter().any(|scheme| (scheme.is_secret_key)(file))
}

fn cause(error: pem::Error) -> String {
    match error {
        pem::Error::NotPem => format!("{error} (bare bytes need --raw and --scheme)"),
        _ => error.to_string(),
    }
}

/// The contents of the file for a key or signature.
pub fn file_contents(
    kind: Kind,
    scheme: &Scheme,
    bytes: &[u8],
    raw: bool,
) -> Result<Zeroizing<Vec<u8>>, Failure> {
    if raw {
        return Ok(Zeroizing::new(bytes.to_vec()));
    }
    let text = pem::encode(kind, scheme.info.name, bytes);
    Ok(text.map_err(|error| Failure::trouble(kind, error))?.as_bytes().to_vec().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_key_fits_the_size_limit_with_crlf() {
        let sizes = registry::SCHEMES.iter().map(|scheme| scheme.info.signing_key_bytes);
        let payload: Vec<u8> = (0..=250).cycle().take(sizes.max().unwrap()).collect();
        let file =
            pem::encode(Kind::PublicKey, "large-15", &payload).unwrap().replace('\n', "\r\n");
        assert!(file.len() as u64 <= crate::input::SIZE_LIMIT);
        assert!(pem::decode(Kind::PublicKey, file.as_bytes()).unwrap().payload() == payload);
    }
}
