//! `isosign passphrase`

use std::path::{Path, PathBuf};

use isosign::pem::Kind;
use same_file::is_same_file;

use crate::contents::Contents;
use crate::encryption::encrypt;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::{Input, check_one_standard_input, is_standard_stream};
use crate::lock::Lock;
use crate::output::note;
use crate::passphrase::Passphrase;
use crate::staged::{Readers, StagedFile};

#[derive(clap::Args)]
#[command(after_help = "\
The file is replaced in one step. Copies of it, and token stores, stay as they are.

Examples:
  isosign passphrase --new-passphrase-file pass.txt release.key
  isosign passphrase --passphrase-file pass.txt --remove release.key")]
pub struct Options {
    #[command(flatten)]
    old: Passphrase,
    /// Take the new passphrase from the first line of this file, not from the terminal
    #[arg(long, value_name = "FILE", conflicts_with = "remove")]
    new_passphrase_file: Option<PathBuf>,
    /// Store the key unencrypted
    #[arg(long)]
    remove: bool,
    #[command(flatten)]
    format: Format,
    /// The secret key, or the checkpoint of an interrupted keygen
    key: PathBuf,
}

pub fn run(
    Options { old, new_passphrase_file, remove, format, key }: &Options,
) -> Result<(), Failure> {
    if is_standard_stream(key) {
        return Err(Failure::trouble("standard input", "is no file whose passphrase could change"));
    }
    check_one_standard_input(old.file.iter().chain(new_passphrase_file))?;
    if new_passphrase_file
        .as_ref()
        .is_some_and(|new| new.is_file() && is_same_file(new, key).unwrap_or(false))
    {
        return Err(Failure::at(key, "is the key, so it cannot also hold the new passphrase"));
    }
    let _lock = Lock::for_key(key)?;
    let stage = || StagedFile::new(key, Readers::Owner);
    stage()?;
    // The new file is private, whatever the old one was.
    let file = Contents { is_exposed: false, ..Contents::read(Input::open(key)?)?.decrypted(old)? };
    if !format.raw && Kind::announced_by(&file.bytes) == Ok(Kind::Checkpoint) {
        format.unwrap_one(Kind::Checkpoint, &file)?;
    } else {
        format.unwrap_one(Kind::SecretKey, &file)?.check()?;
    }
    // All of the old file is kept, with its comments and its other blocks.
    let contents = if *remove {
        file.bytes
    } else {
        let new = Passphrase::from_option("--new-passphrase-file", new_passphrase_file.clone());
        encrypt(&file.name, &file.bytes, &new)?
    };
    let has_links = has_other_links(key);
    stage()?.fill(&contents)?.commit(true)?;
    if has_links {
        note(format_args!("warning: {}: its other hard links still hold the old file", file.name));
    }
    Ok(())
}

fn has_other_links(path: &Path) -> bool {
    let links = |_metadata| {
        cfg_select! {
            unix => { std::os::unix::fs::MetadataExt::nlink(&_metadata) }
            _ => { 1 }
        }
    };
    path.metadata().map_or(1, links) > 1
}
