//! A lock on a file that its holder may replace or remove.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sha3::{Digest, Sha3_256};

use crate::failure::Failure;
use crate::output::note;
use crate::shown;

pub struct Lock {
    pub handle: Handle,
    path: PathBuf,
    /// Whether dropping the lock removes the file.
    pub removes_file: bool,
}

impl Lock {
    /// Makes other runs that write this secret key wait. The hash keeps the lock's name short enough
    /// for any key's.
    pub fn for_key(key: &Path) -> Result<Self, Failure> {
        let hash = Sha3_256::digest(key.file_name().unwrap_or_default().as_encoded_bytes());
        let path = key.with_file_name(format!(
            ".isosign-lock-{}",
            base16ct::lower::encode_string(&hash[..8])
        ));
        let waiting =
            || note(format_args!("{}: waiting for another keygen or passphrase", shown::name(key)));
        let mut lock = Self::take(path, waiting).map_err(|error| Failure::at(key, error))?;
        // A killed run may have left the file.
        lock.removes_file = true;
        Ok(lock)
    }

    /// Creates the file if it is absent, and then sets `removes_file`. It waits for other holders.
    pub fn take(path: PathBuf, before_waiting: impl Fn()) -> io::Result<Self> {
        loop {
            let is_new = !path.exists();
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            if file.try_lock().is_err() {
                before_waiting();
                file.lock()?;
            }
            let removes_file = is_new && file.metadata()?.len() == 0;
            let handle = Handle::from_file(file)?;
            // The holder before may have left another file under the name, or none.
            match Handle::from_path(&path) {
                Ok(named) if named == handle => return Ok(Self { handle, path, removes_file }),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.removes_file {
            let _ = fs::remove_file(&self.path);
        }
    }
}
