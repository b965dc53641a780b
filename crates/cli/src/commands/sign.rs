//! `isosign sign`

use std::fs;
use std::path::{Path, PathBuf};

use super::{context, with_suffix};
use crate::envelope::Kind;
use crate::failure::Failure;
use crate::format::{Format, file_contents};
use crate::input::{Input, check_one_standard_input, is_standard_stream};
use crate::output::print;
use crate::registry::SCHEMES;

#[derive(clap::Args)]
pub struct Options {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    format: Format,
    /// What the signature is for, in up to 255 bytes. The verifier must give the same text
    #[arg(long, value_name = "TEXT")]
    context: Option<String>,
    /// Where the signature goes, or - for standard output
    /// [default: MESSAGE.sig, or standard output if MESSAGE is -]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The file to sign, or - for standard input
    message: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let context = context(options.context.as_deref())?;
    check_one_standard_input(&[&options.key, &options.message])?;
    let key = Input::open(&options.key)?;
    let message = Input::open(&options.message)?;
    let out = signature_path(options);
    if let Some(path) = &out {
        check_replaceable(path, &options.message)?;
    }

    let key = options.format.read(Kind::SecretKey, key)?;
    let signature = (key.scheme.sign)(&key, message, context)?;
    let contents = file_contents(Kind::Signature, key.scheme, &signature, options.format.raw)?;
    match out {
        // Renaming into place would replace a device or a pipe instead of writing to it.
        Some(path) => fs::write(&path, contents).map_err(|e| Failure::trouble(path.display(), e)),
        None => print(contents),
    }
}

/// `None` is standard output.
fn signature_path(options: &Options) -> Option<PathBuf> {
    match &options.out {
        Some(path) => (!is_standard_stream(path)).then(|| path.clone()),
        None if is_standard_stream(&options.message) => None,
        None => Some(with_suffix(&options.message, ".sig")),
    }
}

/// Signing again replaces a signature, but a slip in `--out` must not cost a key or the message.
fn check_replaceable(path: &Path, message: &Path) -> Result<(), Failure> {
    if !path.is_file() {
        return Ok(());
    }
    let is_message =
        matches!((path.canonicalize(), message.canonicalize()), (Ok(a), Ok(b)) if a == b);
    let is_secret_key = Input::open(path).and_then(Input::read_limited).is_ok_and(|file| {
        Kind::announced_by(&file) == Ok(Kind::SecretKey)
            || SCHEMES.iter().any(|scheme| (scheme.is_secret_key)(&file))
    });
    let what = match (is_secret_key, is_message) {
        (true, _) => "a secret key",
        (_, true) => "the message",
        _ => return Ok(()),
    };
    Err(Failure::trouble(path.display(), format_args!("is {what}, which no signature replaces")))
}
