//! Writing key files, token stores and the standard streams.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// Unlike `print!`, gives an error when the reader has gone.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::trouble("standard output", error))
}

/// Writes a line to standard error. If that is closed, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("isosign: {text}\n").as_bytes());
}

/// A Unix mode, before the umask.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner = 0o600,
    Anyone = 0o666,
}

/// A complete file under a temporary name beside its path. Dropping it removes it.
pub struct StagedFile<'a> {
    path: &'a Path,
    temporary: NamedTempFile,
}

impl<'a> StagedFile<'a> {
    pub fn new(path: &'a Path, contents: &[u8], readers: Readers) -> Result<Self, Failure> {
        let temporary = write_temporary(directory_of(path), contents, readers);
        Ok(Self { path, temporary: temporary.map_err(|e| Failure::trouble(path.display(), e))? })
    }

    /// Gives the file its path in one step. Unless `replace`, that fails if the path is taken.
    pub fn commit(self, replace: bool) -> Result<(), Failure> {
        let Self { path, temporary } = self;
        let moved =
            if replace { temporary.persist(path) } else { temporary.persist_noclobber(path) };
        moved.map_err(|failed| Failure::trouble(path.display(), failed.error))?;
        sync_directory_of(path);
        Ok(())
    }
}

/// Makes a new name survive a power cut. Not every system can, and the file is in place.
pub fn sync_directory_of(path: &Path) {
    let _ = File::open(directory_of(path)).and_then(|directory| directory.sync_all());
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn write_temporary(
    directory: &Path,
    contents: &[u8],
    readers: Readers,
) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, readers as u32);
    let temporary = tempfile::Builder::new()
        .prefix(".isosign-")
        .make_in(directory, |path| options.open(path))?;
    temporary.as_file().write_all(contents)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}
