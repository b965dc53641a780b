//! `isosign import`

use std::fmt::Display;
use std::path::PathBuf;

use isosign::dynamic::Scheme;
use isosign::pem::Kind;

use crate::contents::Contents;
use crate::destination::{Output, passphrase_source, sources};
use crate::encryption::{Protection, is_encrypted};
use crate::failure::Failure;
use crate::format::{Format, file_contents, kind_by_length};
use crate::input::{Input, check_one_standard_input};
use crate::passphrase::Passphrase;
use crate::stored::Stored;
use crate::{asn1, registry, text, threads};

#[derive(clap::Args)]
#[command(mut_arg("passphrase_file", |file| file.requires("encrypt")))]
#[command(after_help = "\
The length of the bytes tells a public key, a secret key and a signature apart.

Examples:
  isosign import --from hex --scheme sqisign-r3-1 --out theirs.pub release.hex
  isosign import --from base64 --scheme sqisign-r3-1 --secret --out theirs.key release.b64")]
pub struct Options {
    /// The encoding to read
    #[arg(long, value_name = "ENCODING")]
    from: Encoding,
    /// The scheme. SPKI and PKCS#8 name their own
    #[arg(long, value_name = "NAME", value_parser = registry::parser())]
    #[arg(required_if_eq_any = [("from", "raw"), ("from", "hex"), ("from", "base64")])]
    scheme: Option<&'static Scheme>,
    /// The file is a secret key. Needs --out
    #[arg(long, requires = "out")]
    secret: bool,
    /// Encrypt the secret key with a passphrase, as keygen does
    #[arg(long, requires = "secret")]
    encrypt: bool,
    #[command(flatten)]
    passphrase: Passphrase,
    /// The new PEM file, or - for standard output [default: -]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace --out if it exists. The file that is read is never replaced
    #[arg(long)]
    force: bool,
    /// A key or signature, or - for standard input
    file: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Encoding {
    /// The bare bytes
    Raw,
    /// The bare bytes in hex
    Hex,
    /// The bare bytes in base64
    Base64,
    /// A public key of round 2, in PEM or DER
    #[value(alias = "spki-der")]
    Spki,
    /// A secret key of round 2, in PEM or DER
    #[value(alias = "pkcs8-der")]
    Pkcs8,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let &Options { secret, encrypt, ref passphrase, ref file, force, .. } = options;
    check_one_standard_input(passphrase.file.iter().chain([file]))?;
    let input = Input::open(file)?;
    let mut sources = sources([(Some(&input.file), "the file to import")])?;
    sources.extend(passphrase_source(passphrase));
    let stored = decode(options, Contents::read(input)?)?;
    let Stored { name, kind, scheme, bytes, .. } = &stored;
    // Without this, a secret key could be taken for a public one, and published.
    match (*kind == Kind::SecretKey, secret) {
        (true, false) => {
            return Err(Failure::trouble(name, "is a secret key: give --secret and --out"));
        }
        (false, true) => {
            return Err(Failure::refused(
                name,
                format_args!("is a {kind}, but --secret says a secret key"),
            ));
        }
        _ => {}
    }
    let path = &options.out.clone().unwrap_or_else(|| "-".into());
    let format = &Format { scheme: None, raw: false };
    threads::start(secret && scheme.is_parallel());
    let destination =
        Output { path, kind: *kind, format, is_binary: false, force, sources }.open(None)?;
    stored.check()?;
    let contents = file_contents(*kind, scheme, bytes, false)?;
    destination.write(&Protection(encrypt.then_some(passphrase)).seal(path, &contents)?)
}

fn decode(
    options: &Options,
    Contents { name, bytes: file, .. }: Contents,
) -> Result<Stored, Failure> {
    let refused = |cause: &dyn Display| Failure::refused(&name, cause);
    if let Ok(kind) = Kind::announced_by(&file) {
        return Err(refused(&format_args!("holds a {kind} in isosign's PEM already")));
    }
    if is_encrypted(&file) {
        return Err(refused(&"is encrypted: pipe it in from `age -d`"));
    }
    let bytes = match options.from {
        Encoding::Raw => file,
        Encoding::Hex => text::from_hex(&file).map_err(|error| refused(&error))?,
        Encoding::Base64 => text::from_base64(&file).map_err(|error| refused(&error))?,
        Encoding::Spki => return unwrap_der(options, Kind::PublicKey, name, &file),
        Encoding::Pkcs8 => return unwrap_der(options, Kind::SecretKey, name, &file),
    };
    let scheme = options.scheme.expect("clap requires it");
    let (info, kind) = (scheme.info(), kind_by_length(scheme, &bytes));
    if kind == Kind::Signature
        && matches!(scheme.decode_signature(&bytes), Err(isosign::DecodeError::Length { .. }))
    {
        return Err(refused(&format_args!(
            "gives {} bytes, but in {} a public key has {}, a secret key {} and a signature at most {}",
            bytes.len(),
            info.name,
            info.verifying_key_bytes,
            info.signing_key_bytes,
            info.signature_bytes
        )));
    }
    Ok(Stored::new(name, kind, scheme, bytes))
}

fn unwrap_der(options: &Options, kind: Kind, name: String, file: &[u8]) -> Result<Stored, Failure> {
    let (scheme, bytes) =
        asn1::decode(kind, file).map_err(|error| Failure::refused(&name, error))?;
    if let Some(asked) = options.scheme.filter(|&asked| asked != scheme) {
        let cause = format!(
            "holds a {} {kind}, but --scheme says {}",
            scheme.info().name,
            asked.info().name
        );
        return Err(Failure::refused(name, cause));
    }
    Ok(Stored::new(name, kind, scheme, bytes))
}
