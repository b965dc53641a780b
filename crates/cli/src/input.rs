//! Reading files and standard input.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use same_file::Handle;
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::{progress, shown};

/// The most that a key or signature file may hold: an 8 MiB key in PEM, with room to spare.
pub const SIZE_LIMIT: u64 = 16 << 20;
pub const PIECE_BYTES: usize = 64 << 10;
/// A bar appears once this much of a message is read. A shorter one is done before anyone could see it.
const BAR_AFTER_BYTES: u64 = 16 << 20;

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub struct Input {
    /// The file, for messages.
    pub name: String,
    pub file: File,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, file) = if is_standard_stream(path) {
            ("standard input".to_owned(), duplicate(io::stdin()))
        } else {
            (shown::name(path), File::open(path))
        };
        let file = file.map_err(|error| Failure::trouble(&name, error))?;
        // Opening one succeeds, and a refusal could then come before the first read.
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(Failure::trouble(name, "is a directory"));
        }
        Ok(Self { name, file })
    }

    /// Opens the file of a short secret. If there is none, the argument may be the secret itself, so the
    /// message names only its option.
    pub fn open_secret(path: &Path, option: &str) -> Result<Self, Failure> {
        match path.metadata() {
            Err(error) if !is_standard_stream(path) => Err(Failure::trouble(
                option,
                format_args!("takes the name of a file (not shown): {error}"),
            )),
            _ => Self::open(path),
        }
    }

    /// Whether it is a regular file that its group or everyone may read.
    pub fn is_exposed(&self) -> bool {
        cfg_select! {
            unix => { self.is_regular() && self.file.metadata().is_ok_and(|m| m.mode() & 0o044 != 0) }
            _ => { false }
        }
    }

    pub fn is_regular(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Reads a key or signature file.
    pub fn read_limited(self) -> Result<Zeroizing<Vec<u8>>, Failure> {
        // A pipe tells no length.
        let regular = self.file.metadata().ok().filter(|metadata| metadata.is_file());
        let is_too_long = regular.as_ref().is_some_and(|metadata| metadata.len() > SIZE_LIMIT);
        let mut expected = regular.map_or(PIECE_BYTES as u64, |metadata| metadata.len());
        let mut bytes = Zeroizing::new(Vec::new());
        while bytes.len() as u64 <= SIZE_LIMIT && !is_too_long {
            // A buffer that grew by itself would leave a copy of a secret behind.
            let capacity = expected.min(SIZE_LIMIT) as usize + 1;
            let mut larger = Zeroizing::new(Vec::with_capacity(capacity));
            larger.extend_from_slice(&bytes);
            bytes = larger;
            let read = (&self.file).take((capacity - bytes.len()) as u64).read_to_end(&mut bytes);
            read.map_err(|error| Failure::trouble(&self.name, error))?;
            if bytes.len() < capacity {
                return Ok(bytes);
            }
            expected = 4 * capacity as u64;
        }
        let limit = SIZE_LIMIT >> 20;
        let cause = format!("is larger than {limit} MiB, the limit for keys and signatures");
        Err(Failure::refused(self.name, cause))
    }

    /// Gives fewer bytes only at the end of the file.
    pub fn read_up_to(&mut self, length: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::with_capacity(length);
        let read = (&self.file).take(length as u64).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| Failure::trouble(&self.name, error))
    }

    /// Seeks past some bytes, or in a pipe reads past them.
    pub fn skip(&mut self, length: u64) -> Result<(), Failure> {
        let skipped = match i64::try_from(length) {
            Ok(length) if self.is_regular() => self.file.seek(SeekFrom::Current(length)),
            _ => io::copy(&mut (&self.file).take(length), &mut io::sink()),
        };
        skipped.map(drop).map_err(|error| Failure::trouble(&self.name, error))
    }

    /// Streams the rest of a regular file, and goes back. Tells whether it is one.
    pub fn preview(&mut self, take_piece: impl FnMut(&[u8])) -> Result<bool, Failure> {
        if !self.is_regular() {
            return Ok(false);
        }
        let position = self.file.stream_position();
        self.stream(take_piece)?;
        let returned = position.and_then(|position| self.file.seek(SeekFrom::Start(position)));
        returned.map(|_| true).map_err(|error| Failure::trouble(&self.name, error))
    }

    /// Passes on a message piece by piece, in constant memory.
    pub fn stream(&mut self, mut take_piece: impl FnMut(&[u8])) -> Result<(), Failure> {
        let (mut piece, mut done, mut bar) = (vec![0; PIECE_BYTES], 0, None);
        loop {
            if done >= BAR_AFTER_BYTES {
                let length =
                    || self.file.metadata().ok().filter(Metadata::is_file).map(|m| m.len());
                bar.get_or_insert_with(|| progress::reading(&self.name, length()))
                    .set_position(done);
            }
            match self.file.read(&mut piece) {
                Ok(0) => return Ok(()),
                Ok(length) => {
                    take_piece(&piece[..length]);
                    done += length as u64;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Failure::trouble(&self.name, error)),
            }
        }
    }
}

/// Is equal for all names of one file. A terminal has none, since Windows gives it none.
pub fn identity(file: &File) -> Result<Option<Handle>, Failure> {
    let handle = (!file.is_terminal()).then(|| file.try_clone().and_then(Handle::from_file));
    handle.transpose().map_err(|error| Failure::trouble("cannot tell the files apart", error))
}

pub fn check_one_standard_input<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    if paths.into_iter().filter(|path| is_standard_stream(path)).count() > 1 {
        return Err(Failure::trouble("standard input", "only one file can be -"));
    }
    Ok(())
}

/// Gives a standard stream without its buffer, which could not be wiped of a secret key.
#[cfg(not(windows))]
pub fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
