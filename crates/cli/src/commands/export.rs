//! `isosign export`

use std::path::PathBuf;

use isosign::pem::Kind;
use zeroize::Zeroizing;

use crate::contents::Origin;
use crate::destination::{Output, passphrase_source, sources};
use crate::failure::Failure;
use crate::format::{Format, file_contents, signature_file};
use crate::input::check_one_standard_input;
use crate::passphrase::Passphrase;
use crate::stored::Stored;
use crate::{asn1, text};

#[derive(clap::Args)]
#[command(after_help = "\
An exported secret key is not encrypted.

Examples:
  isosign export --to line release.pub
  isosign export --to hex --out release.hex release.pub
  isosign export --to base64 --secret --out release.b64 release.key")]
pub struct Options {
    /// The encoding to write
    #[arg(long, value_name = "ENCODING")]
    to: Encoding,
    /// Of a secret key, export its public key
    #[arg(long, conflicts_with = "secret")]
    public: bool,
    /// Export the secret key itself. Needs --out
    #[arg(long, requires = "out")]
    secret: bool,
    #[command(flatten)]
    passphrase: Passphrase,
    #[command(flatten)]
    format: Format,
    /// The new file, or - for standard output [default: -]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace --out if it exists. The file that is read is never replaced
    #[arg(long)]
    force: bool,
    /// A key or signature, or - for standard input
    file: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Encoding {
    /// isosign's own file
    Pem,
    /// The bare bytes
    Raw,
    /// The bare bytes, on one line
    Hex,
    /// The bare bytes, on one line
    Base64,
    /// A public key with its scheme, on one line that --pub takes
    Line,
    /// A public key of round 2, in PEM
    Spki,
    /// A public key of round 2, in DER
    SpkiDer,
    /// A secret key of round 2, in PEM
    Pkcs8,
    /// A secret key of round 2, in DER
    Pkcs8Der,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let &Options { to, ref passphrase, ref format, ref file, force, .. } = options;
    check_one_standard_input(passphrase.file.iter().chain([file]))?;
    let origin = Origin::open(file)?;
    let mut sources = sources([(origin.file(), "the file to export")])?;
    sources.extend(passphrase_source(passphrase));
    let stored = chosen_part(options, origin)?;
    let contents = encode(to, &stored)?;
    let path = &options.out.clone().unwrap_or_else(|| "-".into());
    let is_binary = matches!(to, Encoding::Raw | Encoding::SpkiDer | Encoding::Pkcs8Der);
    Output { path, kind: stored.kind, format, is_binary, force, sources }
        .open(None)?
        .write(&contents)
}

/// Reads and checks what is to be exported. A secret leaves only where `--secret` asks for it.
fn chosen_part(options: &Options, origin: Origin) -> Result<Stored, Failure> {
    let file = origin.read()?.decrypted(&options.passphrase)?;
    let kind = if options.secret { Kind::SecretKey } else { options.format.kind_of(&file)? };
    let stored = options.format.unwrap_one(kind, &file)?;
    match (kind, options.public) {
        (Kind::SecretKey, true) => stored.into_public(),
        (Kind::SecretKey, false) if !options.secret => Err(Failure::trouble(
            file.name,
            "is a secret key: give --public for its public key, or --secret",
        )),
        (Kind::Signature, true) => {
            Err(Failure::refused(file.name, "is a signature, which holds no public key"))
        }
        _ => stored.check().map(|()| stored),
    }
}

fn encode(to: Encoding, stored: &Stored) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let &Stored { ref name, kind, scheme, ref bytes, hint, .. } = stored;
    let wrap = |as_pem| {
        asn1::encode(kind, scheme, bytes, as_pem).map_err(|error| Failure::trouble(name, error))
    };
    match (to, kind) {
        (Encoding::Pem, Kind::Signature) => {
            signature_file(scheme, bytes, hint, false).map(Into::into)
        }
        (Encoding::Pem | Encoding::Raw, _) => {
            file_contents(kind, scheme, bytes, to == Encoding::Raw)
        }
        (Encoding::Hex, _) => Ok(text::to_hex(bytes)),
        (Encoding::Base64, _) => Ok(text::to_base64(bytes)),
        (Encoding::Line, Kind::PublicKey) => {
            Ok(format!("{}\n", stored.prepared_key(scheme)?).into_bytes().into())
        }
        (Encoding::Spki, Kind::PublicKey) | (Encoding::Pkcs8, Kind::SecretKey) => wrap(true),
        (Encoding::SpkiDer, Kind::PublicKey) | (Encoding::Pkcs8Der, Kind::SecretKey) => wrap(false),
        (Encoding::Pkcs8 | Encoding::Pkcs8Der, _) => Err(Failure::trouble(
            name,
            format_args!("gives a {kind}, and PKCS#8 holds only a secret key"),
        )),
        _ => Err(Failure::trouble(
            name,
            format_args!("gives a {kind}, and this encoding holds only a public key"),
        )),
    }
}
