//! `isosign inspect`

use std::path::PathBuf;

use isosign::pem::Kind;
use sha3::{Digest, Sha3_256};

use crate::failure::Failure;
use crate::format::Format;
use crate::input::Input;
use crate::output::print;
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
    /// A key, signature, token store or checkpoint, or - for standard input
    file: PathBuf,
}

pub fn run(Options { format, file }: &Options) -> Result<(), Failure> {
    if token_store::is_at(file) {
        let mut store = TokenStore::open(file, false)?;
        let size = format!("{} of {} tokens left", store.tokens_left()?, store.count);
        return report(store.scheme.info().name, "token store", &size, Some(&store.public_key));
    }
    let stored = format.read_any(Input::open(file)?)?;
    let (scheme, kind, size) =
        (stored.scheme, stored.kind, format!("{} bytes", stored.bytes.len()));
    let public = match kind {
        Kind::SecretKey => Some(stored.into_public()?.bytes),
        Kind::PublicKey => Some(stored.prepared_key(scheme).map(|_| stored.bytes)?),
        Kind::Signature => Some(stored.signature().map(|_| stored.bytes)?),
        _ => None,
    };
    report(scheme.info().name, &kind.to_string(), &size, public.as_ref().map(|bytes| &bytes[..]))
}

fn report(scheme: &str, kind: &str, size: &str, public: Option<&[u8]>) -> Result<(), Failure> {
    let fingerprint =
        public.map_or_else(|| "none yet".into(), |bytes| hex::encode(Sha3_256::digest(bytes)));
    print(format!(
        "scheme       {scheme}\nkind         {kind}\nsize         {size}\nfingerprint  {fingerprint}\n"
    ))
}
