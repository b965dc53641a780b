//! `isosign keygen`

use std::path::{Path, PathBuf, absolute};

use isosign::dynamic::{Scheme, SeedError};
use isosign::pem::Kind;
use same_file::is_same_file;
use sha3::{Digest, Sha3_256};
use zeroize::Zeroizing;

use super::with_suffix;
use crate::checkpoint::Checkpoint;
use crate::encryption::Protection;
use crate::failure::Failure;
use crate::format::file_contents;
use crate::input::{Input, check_one_standard_input, is_standard_stream};
use crate::lock::Lock;
use crate::passphrase::Passphrase;
use crate::staged::{Readers, StagedFile, resolved};
use crate::{registry, text, threads};

#[derive(clap::Args)]
#[command(mut_arg("passphrase_file", |file| file.requires("encrypt")))]
#[command(after_help = "\
A large CSI-FiSh key takes hours. Its work so far is kept in STEM.checkpoint, which is as secret
as the key. After an interruption, run the same command again.

Examples:
  isosign keygen --out release
  isosign keygen --encrypt --passphrase-file pass.txt --out old
  isosign keygen --raw --scheme sqisign-r3-1 --out vendor")]
pub struct Options {
    /// The scheme. With --raw there is no default
    #[arg(long, value_name = "NAME", value_parser = registry::parser())]
    #[arg(default_value = registry::DEFAULT)]
    scheme: &'static Scheme,
    /// Write bare bytes, not PEM. Needs --scheme
    #[arg(long, requires = "scheme")]
    raw: bool,
    /// Write the secret key to STEM.key and the public key to STEM.pub
    #[arg(long, value_name = "STEM")]
    out: PathBuf,
    /// Encrypt the secret key, and any checkpoint, with a passphrase, as an armoured age file
    #[arg(long)]
    encrypt: bool,
    #[command(flatten)]
    passphrase: Passphrase,
    /// Make the key of the secret, random seed in this file, as bytes or in hex. Round 3 takes 48
    /// bytes and CSI-FiSh 32
    #[arg(long, value_name = "FILE")]
    seed_file: Option<PathBuf>,
    /// Replace these files if they exist
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let &Options { scheme, raw, ref out, encrypt, ref passphrase, ref seed_file, force } = options;
    check_one_standard_input(passphrase.file.iter().chain(seed_file))?;
    if is_standard_stream(out) {
        return Err(Failure::trouble("--out", "keys go to two files, not to standard output"));
    }
    let [secret_path, public_path] = [".key", ".pub"].map(|suffix| with_suffix(out, suffix));
    let seed = seed_file.as_deref().map(|path| read_seed(scheme, path)).transpose()?;
    let _lock = Lock::for_key(&secret_path)?;
    let protection = Protection(encrypt.then_some(passphrase));
    // A PEM file names its scheme, so it can hold the public key that serves every form.
    let public_scheme = if raw { scheme } else { registry::key_owner(scheme) };
    let checkpoint = Checkpoint::new(with_suffix(out, ".checkpoint"), public_scheme, protection);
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
    for read in passphrase.file.iter().chain(seed_file) {
        if let Some(path) = [&secret_path, &public_path]
            .into_iter()
            .find(|path| read.is_file() && is_same_file(path, read).unwrap_or(false))
        {
            return Err(Failure::at(path, "is also read, so no key replaces it"));
        }
    }
    protection.ask(&secret_path)?;
    if force && is_key_written {
        // Resuming would make the very key that is to be replaced.
        checkpoint.remove()?;
    }

    threads::start(scheme.is_parallel());
    let key = checkpoint.generate(seed.as_deref().map(Vec::as_slice))?;
    let secret = file_contents(Kind::SecretKey, scheme, key.expose_secret(), raw)?;
    let public = file_contents(Kind::PublicKey, public_scheme, &key.verifying_key(), raw)?;
    let sealed = protection.seal(&secret_path, &secret)?;
    let (new_secret, new_public) = (stage_secret()?.fill(&sealed)?, stage_public()?.fill(&public)?);
    if force && secret_path.exists() {
        // The old public key goes first, so that at no moment do the two files disagree.
        let old_public =
            public_path.exists().then(|| StagedFile::set_aside(&public_path)).transpose()?;
        new_secret.commit(true).inspect_err(|_| drop(old_public.map(|old| old.commit(false))))?;
        new_public.commit(true)?;
    } else {
        for (path, contents, protection, new) in [
            (&public_path, public, Protection(None), new_public),
            (&secret_path, secret, protection, new_secret),
        ] {
            if force || path.symlink_metadata().is_err() {
                new.commit(force)?;
            } else if !protection
                .open(path)
                .is_ok_and(|old| Sha3_256::digest(old) == Sha3_256::digest(contents))
            {
                return Err(exists_already(path));
            }
        }
    }
    checkpoint.remove()
}

/// A file with the length of a seed holds its bytes. Hex is twice as long.
fn read_seed(scheme: &Scheme, path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let expected = scheme
        .seed_bytes()
        .ok_or_else(|| Failure::trouble("--seed-file", SeedError::Unsupported))?;
    let input = Input::open_secret(path, "--seed-file")?;
    let (name, file) = (input.name.clone(), input.read_limited().map_err(Failure::into_trouble)?);
    // Hex of half a seed has the length of a whole one, so hex goes first.
    let seed = text::from_hex(&file).unwrap_or(file);
    // Text of that length is a password or base64, and so is far from uniform.
    if seed.len() != expected
        || seed.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    {
        let cause = format!(
            "is not a seed of {expected} random bytes, bare or as {} hex digits",
            2 * expected
        );
        return Err(Failure::trouble(name, cause));
    }
    Ok(seed)
}

fn exists_already(path: &Path) -> Failure {
    Failure::at(path, "already exists; --force replaces it")
}
