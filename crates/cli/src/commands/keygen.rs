//! `isosign keygen`

use std::path::{Path, PathBuf, absolute};

use isosign::dynamic::Scheme;
use isosign::pem::Kind;
use same_file::is_same_file;
use sha3::{Digest, Sha3_256};

use super::with_suffix;
use crate::checkpoint::Checkpoint;
use crate::failure::Failure;
use crate::format::file_contents;
use crate::input::{Input, is_standard_stream};
use crate::lock::Lock;
use crate::output::note;
use crate::staged::{Readers, StagedFile, resolved};
use crate::{registry, shown, threads};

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
    #[arg(default_value = registry::DEFAULT)]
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
    let _lock = lock(&secret_path).map_err(|error| Failure::at(&secret_path, error))?;
    // A PEM file names its scheme, so it can hold the public key that serves every form.
    let public_scheme = if raw { scheme } else { registry::key_owner(scheme) };
    let checkpoint = Checkpoint::new(with_suffix(out, ".checkpoint"), public_scheme);
    let is_key_written = checkpoint.has_yielded(&secret_path)?;
    // An interrupted run may have left either file. Its public key is known only at the end.
    for (path, is_excused) in [(&secret_path, is_key_written), (&public_path, checkpoint.exists())]
    {
        if !force && !is_excused && path.symlink_metadata().is_ok() {
            return Err(exists_already(path));
        }
    }
    let stage_secret = || StagedFile::new(&secret_path, Readers::Owner);
    let stage_public = || StagedFile::new(&public_path, Readers::Anyone);
    // A key can take hours, so learn first whether its files can be written.
    stage_secret().and(stage_public())?;
    let is_one_file = is_same_file(&secret_path, &public_path).unwrap_or(false);
    if is_one_file || absolute(resolved(&secret_path)).ok() == absolute(resolved(&public_path)).ok()
    {
        return Err(Failure::at(&public_path, "is also the file of the secret key"));
    }
    if force && is_key_written {
        // Resuming would make the very key that is to be replaced.
        checkpoint.remove()?;
    }

    threads::start(scheme.is_parallel());
    let key = checkpoint.generate()?;
    let secret = file_contents(Kind::SecretKey, scheme, key.expose_secret(), raw)?;
    let public = file_contents(Kind::PublicKey, public_scheme, &key.verifying_key(), raw)?;
    let (new_secret, new_public) = (stage_secret()?.fill(&secret)?, stage_public()?.fill(&public)?);
    if force && secret_path.exists() {
        // The old public key goes first, so that at no moment do the two files disagree.
        let old_public =
            public_path.exists().then(|| StagedFile::set_aside(&public_path)).transpose()?;
        new_secret.commit(true).inspect_err(|_| drop(old_public.map(|old| old.commit(false))))?;
        new_public.commit(true)?;
    } else {
        for (path, contents, new) in
            [(&public_path, public, new_public), (&secret_path, secret, new_secret)]
        {
            if force || path.symlink_metadata().is_err() {
                new.commit(force)?;
            } else if !Input::open(path)?
                .read_limited()
                .is_ok_and(|old| Sha3_256::digest(old) == Sha3_256::digest(contents))
            {
                return Err(exists_already(path));
            }
        }
    }
    checkpoint.remove()
}

/// Makes other runs on this stem wait. The hash keeps the name short enough for any stem.
fn lock(secret_path: &Path) -> std::io::Result<Lock> {
    let hash = Sha3_256::digest(secret_path.file_name().unwrap_or_default().as_encoded_bytes());
    let path = secret_path.with_file_name(format!(".isosign-lock-{}", hex::encode(&hash[..8])));
    let waiting = || note(format_args!("{}: waiting for another keygen", shown::name(secret_path)));
    let mut lock = Lock::take(path, waiting)?;
    // A killed run may have left the file.
    lock.removes_file = true;
    Ok(lock)
}

fn exists_already(path: &Path) -> Failure {
    Failure::at(path, "already exists; --force replaces it")
}
