//! Files that appear whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::shown::{KEY_TEXT, is_key_text};

/// A Unix mode, before the umask.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Owner = 0o600,
    /// A file that replaces another takes that one's mode instead.
    Anyone = 0o666,
}

/// A file under a temporary name beside its target. Dropping it removes it.
pub struct StagedFile<'a> {
    path: &'a Path,
    /// Where the path leads, since a symbolic link is written through.
    target: PathBuf,
    temporary: NamedTempFile,
}

impl<'a> StagedFile<'a> {
    /// Fails if it can be known now that the path cannot be written.
    pub fn new(path: &'a Path, readers: Readers) -> Result<Self, Failure> {
        let target = resolved(path);
        let temporary = create_beside(path, &target, readers).map_err(|e| Failure::at(path, e))?;
        Ok(Self { path, target, temporary })
    }

    /// Takes room on the disk for contents that are not known yet.
    pub fn reserve(self, length: usize) -> Result<Self, Failure> {
        self.write(|file| io::copy(&mut io::repeat(0).take(length as u64), file).map(drop))
    }

    pub fn fill(self, contents: &[u8]) -> Result<Self, Failure> {
        self.write(|file| file.write_all(contents))
    }

    /// Makes the contents what `write` writes, durably.
    pub fn write(
        mut self,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let file = self.temporary.as_file_mut();
        let written =
            file.rewind().and_then(|()| write(file)).and_then(|()| file.stream_position());
        let synced = written.and_then(|end| file.set_len(end)).and_then(|()| file.sync_all());
        synced.map_err(|error| Failure::at(self.path, error)).map(|()| self)
    }

    /// Moves the target to a temporary name, from which a commit brings it back.
    pub fn set_aside(path: &'a Path) -> Result<Self, Failure> {
        let aside = Self::new(path, Readers::Anyone)?;
        fs::rename(&aside.target, aside.temporary.path()).map_err(|e| Failure::at(path, e))?;
        sync_directory_of(&aside.target);
        Ok(aside)
    }

    /// Gives the file its name in one step. Unless `replace`, that fails if the name is taken.
    pub fn commit(self, replace: bool) -> Result<File, Failure> {
        let target = self.target.clone();
        let renamed = self.rename(replace);
        sync_directory_of(&target);
        renamed
    }

    /// As [`Self::commit`], but a power cut may undo it until [`sync_directories_of`] has run.
    pub fn rename(self, replace: bool) -> Result<File, Failure> {
        let Self { path, target, mut temporary } = self;
        let moved = if replace {
            // Unlike `persist`, this replaces a file that is still open on Windows too.
            fs::rename(temporary.path(), &target).map(|()| {
                temporary.disable_cleanup(true);
                temporary.into_file()
            })
        } else {
            temporary.persist_noclobber(&target).map_err(|failed| failed.error)
        };
        moved.map_err(|error| Failure::at(path, error))
    }
}

/// Syncs each directory once, however many of the files it holds.
pub fn sync_directories_of(paths: &[PathBuf]) {
    let mut synced = HashSet::new();
    for target in paths.iter().map(|path| resolved(path)) {
        if synced.insert(directory_of(&target).to_owned()) {
            sync_directory_of(&target);
        }
    }
}

/// Makes a change of names survive a power cut. Not every system can, and the change is made.
fn sync_directory_of(path: &Path) {
    let _ = File::open(directory_of(path)).and_then(|directory| directory.sync_all());
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links as far as Linux does. Unlike `canonicalize`, it needs no file at the end.
pub fn resolved(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(directory_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(41).last().unwrap_or_default()
}

/// The place where a file is or will be, which is the same for all the paths that lead to it.
pub fn place(path: &Path) -> PathBuf {
    let target = resolved(path);
    let directory = directory_of(&target).canonicalize().ok();
    directory
        .zip(target.file_name())
        .map_or_else(|| target.clone(), |(directory, name)| directory.join(name))
}

fn create_beside(path: &Path, target: &Path, readers: Readers) -> io::Result<NamedTempFile> {
    let refuse = |cause| Err(io::Error::other(cause));
    let (directory, name) = (directory_of(target), target.file_name().unwrap_or_default());
    // The system follows the links here, and so refuses those that it deems unsafe.
    let old = match path.metadata() {
        Ok(old) if old.is_file() => Some(old),
        Ok(old) if old.is_dir() => return refuse("is a directory"),
        Ok(_) => return refuse("is no regular file"),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) => None,
    };
    // A secret key must not become a file's name. It is binary, or has 160 digits of base64 or more.
    let is_key_sized = name.len() >= 160 || name.to_str().is_none();
    if old.is_none() && is_key_sized && is_key_text(name.as_encoded_bytes()) {
        return refuse(KEY_TEXT);
    }
    let ends_in_name = target.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    if !directory.is_dir() || !ends_in_name {
        return refuse("is in no existing directory");
    }
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, readers as u32);
    let temporary = tempfile::Builder::new()
        .prefix(".isosign-")
        .make_in(directory, |path| options.open(path))?;
    let Some(old) = old else { return Ok(temporary) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let (parent, user) = (directory.metadata()?, temporary.as_file().metadata()?.uid());
        if parent.mode() & 0o1000 != 0 && ![0, old.uid(), parent.uid()].contains(&user) {
            return refuse("belongs to another user, and its directory lets only them replace it");
        }
    }
    if readers == Readers::Anyone {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(temporary)
}
