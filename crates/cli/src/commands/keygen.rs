//! `isosign keygen`

use std::path::PathBuf;

use isosign::pem::Kind;

use super::with_suffix;
use crate::checkpoint::Checkpoint;
use crate::failure::Failure;
use crate::format::file_contents;
use crate::input::is_standard_stream;
use crate::operations::Scheme;
use crate::output::{Readers, StagedFile};
use crate::registry;

#[derive(clap::Args)]
#[command(after_help = "\
A large CSI-FiSh key takes hours. Its work so far is kept in STEM.checkpoint, which is as secret
as the key. After an interruption, run the same command again.

Examples:
  isosign keygen --out release
  isosign keygen --raw --scheme sqisign-r3-1 --out vendor")]
pub struct Options {
    /// The scheme. With --raw there is no default
    #[arg(long, value_name = "NAME", value_parser = registry::parser())]
    #[arg(default_value = registry::default_name())]
    scheme: &'static Scheme,
    /// Write bare bytes, not PEM. Needs --scheme
    #[arg(long, requires = "scheme")]
    raw: bool,
    /// Write the secret key, unencrypted, to STEM.key and the public key to STEM.pub
    #[arg(long, value_name = "STEM")]
    out: PathBuf,
    /// Replace these files if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let &Options { scheme, raw, ref out, force } = options;
    if is_standard_stream(out) {
        return Err(Failure::trouble("--out", "keys go to two files, not to standard output"));
    }
    let [secret_path, public_path] = [".key", ".pub"].map(|suffix| with_suffix(out, suffix));
    for path in [&secret_path, &public_path] {
        if !force && path.symlink_metadata().is_ok() {
            return Err(Failure::trouble(path.display(), "already exists; --force replaces it"));
        }
    }

    // A PEM file names its scheme, so it can hold the public key that serves every form.
    let public_scheme = if raw { scheme } else { scheme.key_owner() };
    let checkpoint = Checkpoint::new(with_suffix(out, ".checkpoint"), public_scheme);
    let pair = checkpoint.generate()?;
    let secret = file_contents(Kind::SecretKey, scheme, &pair.secret, raw)?;
    let public = file_contents(Kind::PublicKey, public_scheme, &pair.public, raw)?;
    let secret = StagedFile::new(&secret_path, &secret, Readers::Owner)?;
    let public = StagedFile::new(&public_path, &public, Readers::Anyone)?;
    // The secret goes last, so that no failure costs the old one.
    public.commit(force)?;
    secret.commit(force)?;
    checkpoint.remove()
}
