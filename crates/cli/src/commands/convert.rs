//! `isosign convert`

use std::path::{Path, PathBuf};

use clap::ArgGroup;
use isosign::dynamic::{ConvertError, Scheme};
use isosign::pem::Kind;

use super::context;
use crate::contents::Origin;
use crate::destination::{Output, passphrase_source, sources};
use crate::failure::Failure;
use crate::format::{Format, file_contents, signature_file};
use crate::input::{Input, check_one_standard_input};
use crate::passphrase::Passphrase;
use crate::registry::{self, key_owner};
use crate::stored::Stored;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign convert --pub release.pub --to sqisign-r3-1-compressed --out short.sig app.tar.sig
  isosign convert --key release.key --to sqisign-r3-1 --out-pub again.pub")]
#[command(group(ArgGroup::new("keys").args(["public", "secret"]).required(true)))]
pub struct Options {
    /// The public key, in a file or on one line. For every form of apres-p248, that of apres-p248 itself
    #[arg(long = "pub", value_name = "FILE")]
    public: Option<PathBuf>,
    /// The secret key, in place of --pub
    #[arg(long = "key", value_name = "FILE")]
    secret: Option<PathBuf>,
    #[command(flatten)]
    passphrase: Passphrase,
    /// The form to write. --scheme names the one that is read
    #[arg(long, value_name = "SCHEME", value_parser = registry::target_parser())]
    to: &'static Scheme,
    #[command(flatten)]
    format: Format,
    /// The signer's list of commitments, which a compressed Π-signHD signature needs
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// The signed file, which an uncompressed AprèsSQI signature needs
    #[arg(long, value_name = "FILE")]
    message: Option<PathBuf>,
    /// The context that the signer gave
    #[arg(long, value_name = "TEXT", requires = "message")]
    context: Option<String>,
    /// Where the converted signature goes, or - for standard output
    #[arg(long, value_name = "FILE", requires = "signature")]
    out: Option<PathBuf>,
    /// Convert no signature, but write the public key of --to to this new file, or to -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "signature", "list", "message"])]
    out_pub: Option<PathBuf>,
    /// Replace --out even if it holds no signature, or --out-pub even if it exists. The key, the list
    /// and the message are never replaced
    #[arg(long)]
    force: bool,
    /// The signature to convert, or - for standard input
    #[arg(requires = "out", required_unless_present = "out_pub")]
    signature: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options { public, secret, list, message, signature, .. } = options;
    check_one_standard_input(
        [public, secret, list, message, signature, &options.passphrase.file].into_iter().flatten(),
    )?;
    let key = public.as_ref().or(secret.as_ref()).expect("clap requires one");
    let key = Origin::open(key)?;
    match (signature, &options.out, &options.out_pub) {
        (Some(signature), Some(out), _) => convert_signature(options, key, signature, out),
        (.., out) => convert_key(options, key, out.as_ref().expect("clap requires it")),
    }
}

fn convert_signature(
    options: &Options,
    key: Origin,
    signature: &Path,
    path: &Path,
) -> Result<(), Failure> {
    let &Options { to, ref format, force, .. } = options;
    let open = |path: &Option<PathBuf>| path.as_deref().map(Input::open).transpose();
    let context = context(options.context.as_deref())?;
    let signature = Input::open(signature)?;
    let (list, message) = (open(&options.list)?, open(&options.message)?);
    let converted = sources([(Some(&signature.file), "the signature")])?.pop();
    let mut sources = sources([
        (key.file(), key_role(options)),
        (list.as_ref().map(|list| &list.file), "the list"),
        (message.as_ref().map(|message| &message.file), "the message"),
    ])?;
    sources.extend(passphrase_source(&options.passphrase));
    let destination =
        Output { path, kind: Kind::Signature, format, is_binary: format.raw, force, sources }
            .open(converted)?;
    let name = signature.name.clone();
    let verdict = |failure: Failure| failure.with_verdict(&name);

    let key = public_key(options, key).map_err(verdict)?;
    let stored = format.read_signature(signature).map_err(verdict)?;
    stored.check_served_by(&key).map_err(verdict)?;
    let (from, into) = (stored.scheme.info().name, to.info().name);
    if from == into {
        return Err(Failure::refused(name, format_args!("is a {from} signature already")));
    } else if !stored.scheme.converts_to(to) {
        let cause = format!("is a {from} signature, which has no {into} form");
        return Err(Failure::refused(name, cause));
    }
    let convert = || {
        let (prepared, signature) =
            (key.prepared_key(key_owner(to))?, stored.signature_with_entry(list)?);
        let converted = prepared.convert(&signature, to);
        if !matches!(converted, Err(ConvertError::NeedsMessage)) {
            return converted.map_err(|error| stored.refusal(&key, None, error));
        }
        let cause = "compressing it needs --message, and --context if it has one";
        let mut message = message.ok_or_else(|| Failure::trouble(&name, cause))?;
        let message_name = message.name.clone();
        let refused = |error| stored.refusal(&key, Some(&message_name), error);
        let mut converter = prepared.begin_convert(&signature, to, context).map_err(refused)?;
        message.stream(|piece| converter.update(piece))?;
        converter.finish().map_err(refused)
    };
    let converted = convert().map_err(|failure| verdict(with_raw_hint(options, failure)))?;
    destination.write(&signature_file(to, converted.as_ref(), stored.hint, format.raw)?)
}

fn convert_key(options: &Options, key: Origin, path: &Path) -> Result<(), Failure> {
    let &Options { to, ref format, force, .. } = options;
    let mut sources = sources([(key.file(), key_role(options))])?;
    sources.extend(passphrase_source(&options.passphrase));
    let key = public_key(options, key)?.prepared_key(to)?;
    let destination =
        Output { path, kind: Kind::PublicKey, format, is_binary: format.raw, force, sources }
            .open(None)?;
    destination.write(&file_contents(Kind::PublicKey, to, key.as_ref(), format.raw)?)
}

fn key_role(options: &Options) -> &'static str {
    if options.secret.is_some() { "a secret key" } else { "the public key" }
}

/// A secret key gives, and a raw public key is taken for, the one that serves every form.
fn public_key(options: &Options, origin: Origin) -> Result<Stored, Failure> {
    let file = origin.read()?;
    if options.secret.is_some() {
        let file = file.decrypted(&options.passphrase)?;
        return options.format.unwrap_one(Kind::SecretKey, &file)?.into_public();
    }
    let mut key = options.format.unwrap_one(Kind::PublicKey, &file)?;
    // Without a signature, --scheme can only name the key's own form.
    if options.format.raw && options.signature.is_some() && !file.is_key_line {
        key.scheme = key_owner(key.scheme);
    }
    Ok(key)
}

fn with_raw_hint(options: &Options, failure: Failure) -> Failure {
    match options.format.raw_key_source().filter(|_| options.public.is_some()) {
        Some(source) if failure.is_refusal() => {
            failure.with_hint(format_args!("--pub must be the public key of {source}"))
        }
        _ => failure,
    }
}
