//! Where a signature, or a converted or exported key, goes, and what it may replace.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use isosign::pem::Kind;
use same_file::Handle;

use crate::failure::Failure;
use crate::format::{Format, is_secret_key};
use crate::input::{Input, duplicate, identity, is_standard_stream};
use crate::passphrase::Passphrase;
use crate::staged::{Readers, StagedFile, resolved};
use crate::{shown, token_store};

/// A file that the command reads, and what it is to the user.
pub type Source = (Handle, &'static str);

/// Notes the identities of those files that were given.
pub fn sources<const N: usize>(
    files: [(Option<&File>, &'static str); N],
) -> Result<Vec<Source>, Failure> {
    let source =
        |(file, what): (Option<&File>, _)| Some(identity(file?).transpose()?.map(|id| (id, what)));
    files.into_iter().filter_map(source).collect()
}

/// The file of the passphrase. Only a regular one is opened here, since a pipe would wait or be used up.
pub fn passphrase_source(passphrase: &Passphrase) -> Option<Source> {
    let path = passphrase.file.as_deref()?;
    let handle = if is_standard_stream(path) {
        Handle::stdin()
    } else {
        Handle::from_path(Some(path).filter(|path| path.is_file())?)
    };
    Some((handle.ok()?, "the file of the passphrase"))
}

/// What a command is about to write.
pub struct Output<'a> {
    pub path: &'a Path,
    pub kind: Kind,
    pub format: &'a Format,
    /// Whether the contents are not text.
    pub is_binary: bool,
    pub force: bool,
    pub sources: Vec<Source>,
}

pub struct Destination<'a> {
    output: Output<'a>,
    /// Standard output, a pipe or a device, which a rename would replace instead of writing to it.
    stream: Option<File>,
    reserved: Option<StagedFile<'a>>,
    is_one_of_many: bool,
}

impl<'a> Output<'a> {
    /// Fails if the path must not or cannot be written. The file `converted` may be replaced, but
    /// like the sources it may not be written to in place.
    pub fn open(self, converted: Option<Source>) -> Result<Destination<'a>, Failure> {
        self.open_as(converted, false)
    }

    /// As [`Self::open`], with less work on the directory for each file. Only writing shows whether it
    /// takes a file, and the caller syncs it at the end.
    pub fn open_one_of_many(self) -> Result<Destination<'a>, Failure> {
        self.open_as(None, true)
    }

    fn open_as(
        self,
        converted: Option<Source>,
        is_one_of_many: bool,
    ) -> Result<Destination<'a>, Failure> {
        let stream = self.open_stream(converted).map_err(|error| self.trouble(error))?;
        if stream.is_none() {
            if !is_one_of_many {
                // This file goes again at once, so that an interrupted command leaves nothing behind.
                self.stage()?;
            }
            self.check_replacing()?;
        }
        Ok(Destination { output: self, stream, reserved: None, is_one_of_many })
    }

    fn stage(&self) -> Result<StagedFile<'a>, Failure> {
        StagedFile::new(
            self.path,
            if self.kind == Kind::SecretKey { Readers::Owner } else { Readers::Anyone },
        )
    }

    fn open_stream(&self, converted: Option<Source>) -> io::Result<Option<File>> {
        let path = self.path;
        let is_stdout = || Ok::<_, io::Error>(Handle::from_path(path)? == Handle::stdout()?);
        let mut stream = match path.metadata() {
            _ if is_standard_stream(path) => duplicate(io::stdout())?,
            // `/dev/stdout` is such a link when the shell has opened a file.
            Ok(old) if old.is_file() && path.is_symlink() && is_stdout()? => {
                duplicate(io::stdout())?
            }
            // The link of a descriptor may lead to a file without a name.
            Ok(old) if !old.is_dir() && !resolved(path).is_file() => {
                File::options().write(true).open(path)?
            }
            _ => return Ok(None),
        };
        if self.is_binary && stream.is_terminal() {
            let option = if self.format.raw { "--raw" } else { "this format" };
            let cause = format!("is a terminal, and {option} writes bytes that are not text");
            return Err(io::Error::other(cause));
        }
        if self.kind == Kind::SecretKey && stream.is_terminal() {
            return Err(io::Error::other("is a terminal, where a secret key is never shown"));
        }
        if reads_back_writes(&stream)? {
            self.check_sources(&Handle::from_file(stream.try_clone()?)?, converted.as_ref())?;
        }
        // A device that takes no bytes, such as `/dev/full`, refuses even an empty write.
        stream.write(&[]).map(|_| Some(stream))
    }

    fn check_sources(&self, file: &Handle, also: Option<&Source>) -> io::Result<()> {
        let source = self.sources.iter().chain(also).find(|(source, _)| source == file);
        source.map_or(Ok(()), |(_, what)| {
            let cause =
                format!("is {what}, which no {} replaces while it is being read", self.kind);
            Err(io::Error::other(cause))
        })
    }

    /// Tells whether there is a file to replace, and fails if that would lose something.
    fn check_replacing(&self) -> Result<bool, Failure> {
        let Ok(metadata) = self.path.metadata() else { return Ok(false) };
        if !metadata.is_file() {
            return Err(self.trouble("is no regular file"));
        }
        let checked = Handle::from_path(self.path).and_then(|old| self.check_sources(&old, None));
        checked.map_err(|error| self.trouble(error))?;
        if self.force {
            return Ok(true);
        }
        let contents = Input::open(self.path)?.read_limited().unwrap_or_default();
        let cause = if self.kind != Kind::Signature {
            "already exists"
        } else if metadata.len() == 0 || self.format.is_only_a_signature(&contents) {
            match File::options().write(true).open(self.path) {
                Ok(_) if !metadata.permissions().readonly() => return Ok(true),
                _ => "is read-only",
            }
        } else if token_store::is_at(self.path) {
            "is a token store"
        } else if is_secret_key(&contents) {
            "is a secret key"
        } else {
            "holds something other than one isosign signature"
        };
        Err(self.trouble(cause).with_hint("--force replaces it"))
    }

    fn trouble(&self, cause: impl std::fmt::Display) -> Failure {
        let is_stdout = is_standard_stream(self.path);
        Failure::trouble(
            if is_stdout { "standard output".into() } else { shown::name(self.path) },
            cause,
        )
    }
}

impl Destination<'_> {
    /// Takes room on the disk now, for a command that could not try again without a loss.
    pub fn reserve(&mut self, length: usize) -> Result<(), Failure> {
        if self.stream.is_none() {
            self.reserved = Some(self.output.stage()?.reserve(length)?);
        }
        Ok(())
    }

    pub fn write(self, contents: &[u8]) -> Result<(), Failure> {
        let Self { output, stream, reserved, is_one_of_many } = self;
        if let Some(mut stream) = stream {
            return stream.write_all(contents).map_err(|error| output.trouble(error));
        }
        let staged = reserved.map_or_else(|| output.stage(), Ok)?;
        let staged = staged.fill(contents)?;
        // Another file may have taken the name while the command worked.
        let replace = output.check_replacing()?;
        if is_one_of_many { staged.rename(replace) } else { staged.commit(replace) }.map(drop)
    }
}

/// A terminal, a socket or `/dev/null` can be both input and output without harm.
fn reads_back_writes(stream: &File) -> io::Result<bool> {
    #[cfg(unix)]
    use std::os::unix::fs::FileTypeExt;
    cfg_select! {
        unix => { stream.metadata().map(|m| !m.file_type().is_char_device() && !m.file_type().is_socket()) }
        _ => { Ok(stream.metadata().is_ok_and(|m| m.is_file())) }
    }
}
