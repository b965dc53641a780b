//! `isosign inspect`

use std::path::PathBuf;

use isosign::Fingerprint;
use isosign::pem::{Hint, Kind};

use crate::contents::Origin;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::check_one_standard_input;
use crate::output::print;
use crate::passphrase::Passphrase;
use crate::stored::Stored;
use crate::token_store::{self, TokenStore};

#[derive(clap::Args)]
#[command(after_help = "\
A fingerprint is SHA3-256 of the bare bytes. For a secret key or a token store it is that of the
public key, so that the files of one key show the same. No secret is printed.

Examples:
  isosign inspect release.pub
  isosign inspect --raw --scheme sqisign-r3-1 vendor.key")]
pub struct Options {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    passphrase: Passphrase,
    /// A key, signature, token store or checkpoint, or - for standard input
    file: PathBuf,
}

pub fn run(Options { format, passphrase, file }: &Options) -> Result<(), Failure> {
    if token_store::is_at(file) {
        let mut store = TokenStore::open(file, false)?;
        let size = format!("{} of {} tokens left", store.tokens_left()?, store.count);
        let kind = described("token store", store.is_encrypted());
        return print(rows(store.scheme.info().name, &kind, &size, Some(&store.public_key)));
    }
    check_one_standard_input(passphrase.file.iter().chain([file]))?;
    let contents = Origin::open(file)?.read()?;
    // A public key beside an encrypted block needs no passphrase.
    let is_public = Kind::announced_by(&contents.bytes) == Ok(Kind::PublicKey);
    let contents = if is_public { contents } else { contents.decrypted(passphrase)? };
    let all = match format.kind_of(&contents)? {
        Kind::PublicKey => format.public_keys(&contents)?,
        kind => vec![format.unwrap_one(kind, &contents)],
    };
    let reports: Result<Vec<_>, _> = all.into_iter().map(|stored| report(stored?)).collect();
    print(reports?.join("\n"))
}

fn report(stored: Stored) -> Result<String, Failure> {
    let (scheme, size) = (stored.scheme.info().name, format!("{} bytes", stored.bytes.len()));
    let (kind, hint) = (described(&stored.kind.to_string(), stored.was_encrypted), stored.hint);
    let public = match stored.kind {
        Kind::SecretKey => Some(stored.into_public()?.bytes),
        Kind::Checkpoint => None,
        _ => Some(stored.check().map(|()| stored.bytes)?),
    };
    let hint = hint.map(|Hint { key, prehash, .. }| {
        let digest = prehash.map(|function| format!(", over a {function} digest"));
        format!("hint         signed by {key}{}\n", digest.unwrap_or_default())
    });
    Ok(rows(scheme, &kind, &size, public.as_deref().map(Vec::as_slice)) + &hint.unwrap_or_default())
}

fn described(kind: &str, is_encrypted: bool) -> String {
    if is_encrypted { format!("{kind}, encrypted") } else { kind.into() }
}

fn rows(scheme: &str, kind: &str, size: &str, public: Option<&[u8]>) -> String {
    let fingerprint =
        public.map_or_else(|| "none yet".into(), |bytes| Fingerprint::of(bytes).to_string());
    format!(
        "scheme       {scheme}\nkind         {kind}\nsize         {size}\nfingerprint  {fingerprint}\n"
    )
}
