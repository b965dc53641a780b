//! `isosign convert`

use std::path::PathBuf;

use crate::destination::Destination;
use crate::envelope::Kind;
use crate::failure::Failure;
use crate::format::{Format, file_contents};
use crate::input::{Input, check_one_standard_input};
use crate::operations::Scheme;
use crate::registry::{self, CONVERSIONS};

#[derive(clap::Args)]
pub struct Options {
    /// The public key
    #[arg(long = "pub", value_name = "FILE")]
    key: PathBuf,
    /// The form to write. --scheme names the one that is read
    #[arg(long, value_name = "SCHEME", value_parser = registry::target_parser())]
    to: &'static Scheme,
    #[command(flatten)]
    format: Format,
    /// The signer's list of commitments, which a compressed Π-signHD signature needs
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Where the converted signature goes, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The signature to convert, or - for standard input
    signature: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    check_one_standard_input([&options.key, &options.signature].into_iter().chain(&options.list))?;
    let key = Input::open(&options.key)?;
    let signature = Input::open(&options.signature)?;
    let list = options.list.as_deref().map(Input::open).transpose()?;
    let destination = Destination::new(&options.out, None)?;

    let (key, signature) = options.format.read_key_and_signature(key, signature)?;
    let (from, to) = (signature.scheme.info.name, options.to.info.name);
    let Some(conversion) = CONVERSIONS.iter().find(|pair| (pair.from, pair.to) == (from, to))
    else {
        let cause = if from == to {
            format!("is a {to} signature already")
        } else {
            format!("is a {from} signature, which has no {to} form")
        };
        return Err(Failure::refused(signature.name, cause));
    };
    let converted = (conversion.convert)(&key, &signature, list)?;
    destination.write(&file_contents(Kind::Signature, options.to, &converted, options.format.raw)?)
}
