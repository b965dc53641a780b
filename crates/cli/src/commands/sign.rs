//! `isosign sign`

use std::path::PathBuf;

use isosign::dynamic::{Scheme, Signature, Signer, SigningKey};
use isosign::pem::Kind;
use isosign::{Context, MessageSigner, SysRng};

use super::{context, with_suffix};
use crate::destination::{Output, sources};
use crate::failure::Failure;
use crate::format::{Format, file_contents};
use crate::input::{Input, check_one_standard_input, is_standard_stream};
use crate::message::Message;
use crate::output::note;
use crate::progress;
use crate::stored::Stored;
use crate::token_store::TokenStore;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign sign --key release.key app.tar
  isosign sign --key release.key --context firmware --out boot.sig app.tar")]
pub struct Options {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    format: Format,
    /// What the signature is for, in up to 255 bytes. The verifier must give the same text
    #[arg(long, value_name = "TEXT")]
    context: Option<String>,
    /// A store that presign made. One token is erased from it, and signs
    #[arg(long, value_name = "FILE")]
    tokens: Option<PathBuf>,
    /// Where the signature goes, or - for standard output
    /// [default: MESSAGE.sig, or standard output if MESSAGE is -]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace --out even if it holds no signature. A file that this command reads is never replaced
    #[arg(long)]
    force: bool,
    /// The file to sign, or - for standard input
    message: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let context = context(options.context.as_deref())?;
    check_one_standard_input([&options.key, &options.message])?;
    let key = Input::open(&options.key)?;
    let message = Input::open(&options.message)?;
    let store = options.tokens.as_deref().map(|path| TokenStore::open(path, true)).transpose()?;
    let sources = sources([
        (Some(&key.file), "a secret key"),
        (Some(&message.file), "the message"),
        (store.as_ref().map(|store| &store.file), "a token store"),
    ])?;
    let (path, &Options { ref format, force, .. }) = (&signature_path(options), options);
    let mut destination =
        Output { path, kind: Kind::Signature, format, force, sources }.open(None)?;
    let contents = |scheme, bytes: &[u8]| file_contents(Kind::Signature, scheme, bytes, format.raw);

    let key = format.read(Kind::SecretKey, key)?;
    let mut message = Message::begin(message)?;
    let scheme = store.as_ref().map_or(key.scheme, |store| store.scheme);
    let signature = match store {
        None if scheme.info().list_entry_bytes > 0 => {
            let cause =
                "signs only from --tokens, whose commitments `isosign presign --list` published";
            return Err(Failure::trouble(scheme.info().name, cause));
        }
        None => sign(&key.signing_key(scheme)?, &mut message, context)?,
        Some(store) => {
            check_scheme(&store, &key, format.scheme)?;
            destination
                .reserve(contents(scheme, &vec![0; scheme.info().signature_bytes])?.len())?;
            let (key, name) = (key.signing_key(scheme)?, store.name.clone());
            let (token, left) = store.take(&key, || message.check_unchanged())?;
            let signer =
                key.begin_sign_with_token(token, context).map_err(Failure::in_scheme(scheme))?;
            let signature = finish(scheme, signer, &mut message)?;
            note(format_args!("{name}: tokens left: {left}"));
            signature
        }
    };
    message.check_unchanged()?;
    destination.write(&contents(scheme, signature.as_ref())?)
}

/// Signs a message of any length, hedged with it wherever it can be read first.
fn sign(
    key: &SigningKey,
    message: &mut Message,
    context: Context<'_>,
) -> Result<Signature, Failure> {
    let (scheme, show) = (&key.scheme(), &mut progress::observer("signing"));
    let signer = match (message.whole(), &message.fingerprint) {
        (Some(whole), _) => {
            return key
                .sign_observed(whole, context, &mut SysRng, show)
                .map_err(Failure::in_scheme(scheme));
        }
        (None, Some(fingerprint)) => key.begin_sign_hedged(fingerprint, context, &mut SysRng),
        (None, None) => key.begin_sign(context, &mut SysRng),
    };
    finish(scheme, signer.map_err(Failure::in_scheme(scheme))?, message)
}

fn finish(
    scheme: &Scheme,
    mut signer: Signer<'_>,
    message: &mut Message,
) -> Result<Signature, Failure> {
    message.stream(|piece| signer.update(piece))?;
    signer.finish_observed(&mut progress::observer("signing")).map_err(Failure::in_scheme(scheme))
}

fn signature_path(options: &Options) -> PathBuf {
    match &options.out {
        Some(path) => path.clone(),
        None if is_standard_stream(&options.message) => "-".into(),
        None => with_suffix(&options.message, ".sig"),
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
