//! The public list of compressed Π-signHD: its entries end to end, and nothing else.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use crate::destination::is_secret_key;
use crate::failure::Failure;
use crate::input::is_standard_stream;
use crate::output::sync_directory_of;

/// A list that is open for more entries. Other runs of `presign` wait for it.
pub struct GrowingList<'a> {
    path: &'a Path,
    file: File,
    length: u64,
    /// The index of the first new entry.
    pub next_index: u32,
}

impl<'a> GrowingList<'a> {
    /// Creates the list, or opens one all of whose entries pass `is_entry`. Appending to any other
    /// file would damage it.
    pub fn open(
        path: &'a Path,
        entry_bytes: usize,
        new_entries: u16,
        is_entry: impl Fn(&[u8]) -> bool,
    ) -> Result<Self, Failure> {
        let trouble = |cause: &dyn std::fmt::Display| Failure::trouble(path.display(), cause);
        if is_standard_stream(path) || (path.exists() && !path.is_file()) {
            return Err(trouble(&"is no regular file, so a list cannot grow in it"));
        }
        if path.exists() && is_secret_key(path) {
            return Err(trouble(&"is a secret key, not a list"));
        }
        let opened = || {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            file.lock()?;
            let length = file.metadata()?.len();
            let (mut reader, mut entry) = (BufReader::new(&file), vec![0; entry_bytes]);
            let mut is_list = true;
            for _ in 0..length / entry_bytes as u64 {
                reader.read_exact(&mut entry)?;
                is_list &= is_entry(&entry);
            }
            io::Result::Ok(is_list.then_some((file, length)))
        };
        let (file, length) = (opened().map_err(|error| trouble(&error))?).ok_or_else(|| {
            trouble(&format_args!("is not a list of {entry_bytes}-byte commitments"))
        })?;
        if let torn @ 1.. = length % entry_bytes as u64 {
            return Err(trouble(&format_args!(
                "is not a list, or ends in {torn} bytes of an entry that a crash left and that can be cut off"
            )));
        }
        let next_index = (u32::try_from(length / entry_bytes as u64).ok())
            .filter(|index| index.checked_add(new_entries.into()).is_some())
            .ok_or_else(|| trouble(&"is full"))?;
        Ok(Self { path, file, length, next_index })
    }

    /// Adds entries durably. Only a crash can leave a part of them.
    pub fn append(mut self, entries: &[u8]) -> Result<(), Failure> {
        self.file.write_all(entries).and_then(|()| self.file.sync_all()).map_err(|error| {
            let _ = self.file.set_len(self.length);
            Failure::trouble(self.path.display(), error)
        })?;
        sync_directory_of(self.path);
        Ok(())
    }
}
