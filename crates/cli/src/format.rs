//! Keys and signatures in files: PEM, or with `--raw` the bare bytes.

use isosign::dynamic::Scheme;
use isosign::pem::{self, Kind};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::Input;
use crate::output::note;
use crate::stored::{NO_SHARED_KEYS, Stored};
use crate::{registry, threads};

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

impl Format {
    pub fn read(&self, kind: Kind, input: Input) -> Result<Stored, Failure> {
        self.unwrap(kind, input.name.clone(), input.is_exposed(), input.read_limited()?)
    }

    /// Reads a file of whatever kind its label says, or with `--raw` its length.
    pub fn read_any(&self, input: Input) -> Result<Stored, Failure> {
        let (name, is_exposed, file) =
            (input.name.clone(), input.is_exposed(), input.read_limited()?);
        let kind = match self.raw_scheme().map(Scheme::info) {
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
            threads::start(scheme.is_parallel());
        }
        Ok(Stored { name, kind, scheme, bytes })
    }

    /// Whether replacing this file by a signature loses nothing else.
    pub fn is_only_a_signature(&self, file: &[u8]) -> bool {
        let mut forms = Scheme::all()
            .filter(|form| self.raw_scheme().is_some_and(|own| own.shares_keys_with(form)));
        is_lone_pem_signature(file) || forms.any(|form| form.decode_signature(file).is_ok())
    }

    fn raw_scheme(&self) -> Option<&'static Scheme> {
        self.scheme.filter(|_| self.raw)
    }

    /// A raw public key names no scheme, so it can be mistaken for the one that it derives from.
    /// This gives the name of that one's scheme.
    pub fn raw_key_source(&self) -> Option<&'static str> {
        Some(self.raw_scheme()?.derives_key_from()?.info().name)
    }

    /// The signature's scheme is the one to use.
    pub fn read_signature(&self, key: &Stored, signature: Input) -> Result<Stored, Failure> {
        let signature = self.read(Kind::Signature, signature)?;
        if !signature.scheme.shares_keys_with(key.scheme) {
            let cause = format!(
                "is a {} signature, but {}",
                signature.scheme.info().name,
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
        let scheme = Scheme::from_name(found)
            .ok_or_else(|| format!("is for {found}, a scheme that this isosign does not know"))?;
        let asked = self.scheme.unwrap_or(scheme);
        let mismatch = format!("holds a {found} {kind}, but --scheme says {}", asked.info().name);
        if kind == Kind::Signature && asked.info().name != found {
            return Err(mismatch);
        }
        if !asked.shares_keys_with(scheme) {
            return Err(format!("{mismatch}, and {NO_SHARED_KEYS}"));
        }
        let is_other_encoding =
            kind == Kind::PublicKey && asked.info().key_scheme != scheme.info().key_scheme;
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
        || Scheme::all().any(|scheme| scheme.decode_signing_key(file).is_ok())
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
    let text = pem::encode(kind, scheme.info().name, bytes);
    Ok(text.map_err(|error| Failure::trouble(kind, error))?.as_bytes().to_vec().into())
}
