//! `isosign presign`

use std::path::{PathBuf, absolute};

use isosign::pem::Kind;

use crate::failure::Failure;
use crate::format::Format;
use crate::input::{Input, is_standard_stream};
use crate::output::{Readers, StagedFile};

#[derive(clap::Args)]
#[command(after_help = "\
Tokens are as secret as the key, and two signatures from one token give the key away.
Never copy a store, back it up, or restore a snapshot that holds one.

Examples:
  isosign presign --key release.key --count 10 --out release.tokens
  isosign sign --key release.key --tokens release.tokens app.tar")]
pub struct Options {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    format: Format,
    /// How many tokens to make, up to 65535. Each signs once
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The token store, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// For compressed Π-signHD, the public list to add the commitments to. It is created if absent
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
}

pub fn run(Options { key, format, count, out, list }: &Options) -> Result<(), Failure> {
    if is_standard_stream(out) {
        return Err(Failure::trouble("--out", "tokens go to a file, not to standard output"));
    }
    if out.symlink_metadata().is_ok() {
        return Err(Failure::trouble(
            out.display(),
            "already exists, and presign replaces nothing",
        ));
    }
    if list.as_ref().is_some_and(|list| absolute(list).ok() == absolute(out).ok()) {
        return Err(Failure::trouble("--list", "is also the token store, which is secret"));
    }
    let key = Input::open(key)?;
    // Making the tokens can take minutes, so learn first whether they can be written.
    drop(StagedFile::new(out, &[], Readers::Owner)?);

    let key = format.read(Kind::SecretKey, key)?;
    let store = (key.scheme.presign)(&key, *count, list.as_deref())?;
    StagedFile::new(out, &store, Readers::Owner)?.commit(false)
}
