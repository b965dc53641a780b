//! Keys and signatures in files: PEM, or with `--raw` the bare bytes.

use isosign::dynamic::Scheme;
use isosign::pem::{self, Document, Hint, Kind};
use zeroize::Zeroizing;

use crate::contents::Contents;
use crate::encryption::is_encrypted;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::note;
use crate::passphrase::Passphrase;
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
    pub fn read_secret_key(
        &self,
        input: Input,
        passphrase: &Passphrase,
    ) -> Result<Stored, Failure> {
        self.unwrap(Kind::SecretKey, &Contents::read(input)?.decrypted(passphrase)?)
    }

    pub fn read_signature(&self, input: Input) -> Result<Stored, Failure> {
        self.unwrap(Kind::Signature, &Contents::read(input)?)
    }

    /// Every public key of a file, each of which `--scheme` may still refuse.
    pub fn public_keys(&self, file: &Contents) -> Result<Vec<Result<Stored, Failure>>, Failure> {
        if file.bytes.is_empty() || self.raw_scheme_of(file).is_some() {
            return Ok(vec![Ok(self.unwrap(Kind::PublicKey, file)?)]);
        }
        let keys = pem::decode_public_keys(&file.bytes)
            .map_err(|error| refusal(Kind::PublicKey, file, error))?;
        let numbered = keys.iter().zip(1..).map(|(key, number)| {
            let name = if keys.len() == 1 {
                file.name.clone()
            } else {
                format!("key {number} of {}", file.name)
            };
            self.stored(Kind::PublicKey, name, key)
        });
        Ok(numbered.collect())
    }

    /// Unwraps the one key or signature of this kind in a file.
    pub fn unwrap_one(&self, kind: Kind, file: &Contents) -> Result<Stored, Failure> {
        if kind != Kind::PublicKey {
            return self.unwrap(kind, file);
        }
        let several = |_| Failure::refused(&file.name, pem::Error::SeveralBlocks(kind));
        let [key] = <[_; 1]>::try_from(self.public_keys(file)?).map_err(several)?;
        key
    }

    /// The kind that a file's label says, or with `--raw` its length.
    pub fn kind_of(&self, file: &Contents) -> Result<Kind, Failure> {
        match (self.raw_scheme_of(file), Kind::announced_by(&file.bytes)) {
            (Some(scheme), _) => Ok(kind_by_length(scheme, &file.bytes)),
            _ if file.bytes.is_empty() => Err(Failure::refused(&file.name, "is empty")),
            (None, Ok(kind)) => Ok(kind),
            // A key on one line has no label.
            (None, Err(error)) => match pem::decode_public_keys(&file.bytes) {
                Ok(_)
                | Err(
                    pem::Error::KeyLine { .. } | pem::Error::TooManyKeys | pem::Error::CommentedOut,
                ) => Ok(Kind::PublicKey),
                Err(_) => Err(Failure::refused(&file.name, cause(error))),
            },
        }
    }

    fn unwrap(&self, kind: Kind, file: &Contents) -> Result<Stored, Failure> {
        let Contents { name, bytes, .. } = file;
        let refused = |cause| Failure::refused(name, cause);
        let stored = match self.raw_scheme_of(file) {
            _ if bytes.is_empty() => Err(refused(format!("is empty, where a {kind} is needed"))),
            Some(scheme) => match Kind::announced_by(bytes) {
                Ok(found) => Err(refused(format!("holds a {found} in PEM: leave out --raw"))),
                Err(_) => Ok(Stored::new(name.clone(), kind, scheme, bytes.clone())),
            },
            None => {
                let document =
                    pem::decode(kind, bytes).map_err(|error| refusal(kind, file, error))?;
                self.stored(kind, name.clone(), &document)
            }
        }?;
        if kind == Kind::SecretKey {
            if file.is_exposed {
                note(format_args!(
                    "warning: {name}: others can read this secret key; use chmod 600"
                ));
            }
            // Whatever is done with a secret key begins by decoding it, which may use threads.
            threads::start(stored.scheme.is_parallel());
        }
        let hint = (kind == Kind::Signature && !self.raw).then(|| Hint::find(bytes)).flatten();
        Ok(Stored { hint, was_encrypted: file.was_encrypted, ..stored })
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

    fn raw_scheme_of(&self, file: &Contents) -> Option<&'static Scheme> {
        self.raw_scheme().filter(|_| !file.is_key_line)
    }

    /// A raw public key names no scheme, so it can be mistaken for the one that it derives from.
    /// This gives the name of that one's scheme.
    pub fn raw_key_source(&self) -> Option<&'static str> {
        Some(self.raw_scheme()?.derives_key_from()?.info().name)
    }

    /// Checks the scheme that a file names against `--scheme`.
    fn stored(&self, kind: Kind, name: String, document: &Document) -> Result<Stored, Failure> {
        let found = document.scheme();
        let unknown = || Failure::refused(&name, pem::Error::UnknownScheme(found.into()));
        let scheme = Scheme::from_name(found).ok_or_else(unknown)?;
        let asked = self.scheme.unwrap_or(scheme);
        let mismatch = format!("holds a {found} {kind}, but --scheme says {}", asked.info().name);
        if kind == Kind::Signature && asked.info().name != found {
            return Err(Failure::refused(name, mismatch));
        }
        if !asked.shares_keys_with(scheme) {
            return Err(Failure::refused(name, format_args!("{mismatch}, and {NO_SHARED_KEYS}")));
        }
        let is_other_encoding =
            kind == Kind::PublicKey && asked.info().key_scheme != scheme.info().key_scheme;
        let scheme = if is_other_encoding { scheme } else { asked };
        Ok(Stored::new(name, kind, scheme, document.payload().to_vec().into()))
    }
}

/// In every scheme, no two kinds have the same length.
pub fn kind_by_length(scheme: &Scheme, bytes: &[u8]) -> Kind {
    match scheme.info() {
        info if bytes.len() == info.verifying_key_bytes => Kind::PublicKey,
        info if bytes.len() == info.signing_key_bytes => Kind::SecretKey,
        _ => Kind::Signature,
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

/// An encrypted file is taken for one.
pub fn is_secret_key(file: &[u8]) -> bool {
    threads::start(false);
    matches!(Kind::announced_by(file), Ok(Kind::SecretKey | Kind::Checkpoint))
        || is_encrypted(file)
        || Scheme::all().any(|scheme| scheme.decode_signing_key(file).is_ok())
}

fn refusal(kind: Kind, file: &Contents, error: pem::Error) -> Failure {
    let is_other_file = matches!(error, pem::Error::NotPem | pem::Error::ForeignLabel(_));
    if is_other_file && kind != Kind::SecretKey && is_encrypted(&file.bytes) {
        let cause = format!("is encrypted, as a secret key may be, where a {kind} is needed");
        return Failure::refused(&file.name, cause);
    }
    Failure::refused(&file.name, cause(error))
}

fn cause(error: pem::Error) -> String {
    match &error {
        pem::Error::NotPem => {
            format!(
                "{error} (bare bytes need --raw and --scheme, and `isosign import` reads hex, base64 and DER)"
            )
        }
        pem::Error::ForeignLabel(label) if label == "PUBLIC KEY" || label == "PRIVATE KEY" => {
            format!("{error} here: `isosign import` reads SPKI and PKCS#8")
        }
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

/// The contents of the file for a signature. In PEM, its hint stands above the block.
pub fn signature_file(
    scheme: &Scheme,
    bytes: &[u8],
    hint: Option<Hint>,
    raw: bool,
) -> Result<Vec<u8>, Failure> {
    let line = hint.filter(|_| !raw).map(|hint| format!("{hint}\n")).unwrap_or_default();
    Ok([line.as_bytes(), &file_contents(Kind::Signature, scheme, bytes, raw)?].concat())
}
