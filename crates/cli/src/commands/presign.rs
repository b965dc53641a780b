//! `isosign presign`

use std::path::PathBuf;

use isosign::SchemeInfo;
use same_file::is_same_file;

use crate::failure::Failure;
use crate::format::Format;
use crate::input::{Input, check_one_standard_input, identity, is_standard_stream};
use crate::list::GrowingList;
use crate::passphrase::Passphrase;
use crate::staged::{Readers, StagedFile};
use crate::stored::NEEDS_LIST;
use crate::token_store::Version;

#[derive(clap::Args)]
#[command(after_help = "\
Tokens are as secret as the key, and two signatures from one token give the key away.
Never copy a store, back it up, or restore a snapshot that holds one.

Examples:
  isosign presign --key release.key --count 10 --out release.tokens
  isosign sign --key release.key --tokens release.tokens -- app.tar")]
pub struct Options {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    passphrase: Passphrase,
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
    /// Encrypt the tokens under the secret key. That is always done if the key's file is encrypted
    #[arg(long)]
    encrypt: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options { key, passphrase, format, count, out, list, encrypt } = options;
    check_one_standard_input(passphrase.file.iter().chain([key]))?;
    if is_standard_stream(out) {
        return Err(Failure::trouble("--out", "tokens go to a file, not to standard output"));
    }
    if out.symlink_metadata().is_ok() {
        return Err(Failure::at(out, "already exists, and presign replaces nothing"));
    }
    let key = Input::open(key)?;
    let key_file = identity(&key.file)?;
    let stage = || StagedFile::new(out, Readers::Owner);
    stage()?;

    let key = format.read_secret_key(key, passphrase)?;
    let version = if *encrypt || key.was_encrypted { Version::Encrypted } else { Version::Clear };
    let (scheme, SchemeInfo { name, list_entry_bytes, .. }) = (key.scheme, key.scheme.info());
    match (list, list_entry_bytes) {
        (Some(_), 0) => return Err(Failure::trouble("--list", format_args!("{name} has no list"))),
        (None, 1..) => return Err(Failure::trouble(name, NEEDS_LIST)),
        _ => {}
    }
    // Making the tokens can take minutes, so learn first whether there is room for them.
    stage()?.reserve(version.length(scheme, *count))?;
    let open = |path| GrowingList::open(path, key_file.as_ref());
    let growing = list.as_deref().map(open).transpose()?;
    // Opening the list has created it, so any other name for it now exists too.
    if list.as_ref().is_some_and(|list| out.is_file() && is_same_file(list, out).unwrap_or(false)) {
        return Err(Failure::trouble("--list", "is also the token store, which is secret"));
    }
    let key = key.signing_key(scheme)?;
    let Some(mut list) = growing else {
        let store = version.contents(&key, *count, |_| Ok(()))?;
        return stage()?.fill(&store)?.commit(false).map(drop);
    };
    // An entry is a curve, as a key is.
    let public = key.verifying_key();
    let is_entry = |entry: &[u8]| entry != public && scheme.check_verifying_key(entry).is_ok();
    let mut index = list.next_index(list_entry_bytes, *count, is_entry)?;
    let store = version.contents(&key, *count, |token| {
        list.new_entries.extend(key.publish(token, index).map_err(Failure::in_scheme(scheme))?);
        index += 1;
        Ok(())
    })?;
    list.commit_with(stage()?.fill(&store)?)
}
