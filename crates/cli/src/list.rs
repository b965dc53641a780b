//! The public list of compressed Π-signHD: its entries end to end, and nothing else.

use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use same_file::Handle;

use crate::failure::Failure;
use crate::format::is_secret_key;
use crate::input::{Input, is_standard_stream};
use crate::lock::Lock;
use crate::staged::{Readers, StagedFile, resolved};

/// A list that is open for more entries. Other runs of `presign` wait for it.
pub struct GrowingList<'a> {
    path: &'a Path,
    lock: Lock,
    length: u64,
    pub new_entries: Vec<u8>,
}

impl<'a> GrowingList<'a> {
    /// Opens or creates the list. A new one is removed again unless it gets entries.
    pub fn open(path: &'a Path, key: Option<&Handle>) -> Result<Self, Failure> {
        if is_standard_stream(path) || (path.exists() && !path.is_file()) {
            return Err(Failure::at(path, "is no regular file, so a list cannot grow in it"));
        }
        StagedFile::new(path, Readers::Anyone)?;
        // A raw secret key begins with a curve, as a list does.
        let contents = Input::open(path).and_then(Input::read_limited).unwrap_or_default();
        let lock = Lock::take(resolved(path), || ()).map_err(|error| Failure::at(path, error))?;
        if Some(&lock.handle) == key || is_secret_key(&contents) {
            return Err(Failure::at(path, "is a secret key, not a list"));
        }
        let length = lock.handle.as_file().metadata().map_err(|e| Failure::at(path, e))?.len();
        Ok(Self { path, lock, length, new_entries: Vec::new() })
    }

    /// Gives the index of the first of `count` new entries, if all old ones pass `is_entry`.
    /// Adding to any other file would damage it.
    pub fn next_index(
        &self,
        entry_bytes: usize,
        count: u16,
        is_entry: impl Fn(&[u8]) -> bool,
    ) -> Result<u32, Failure> {
        let trouble = |cause: &dyn std::fmt::Display| Failure::at(self.path, cause);
        let entries = self.length / entry_bytes as u64;
        let (mut reader, mut entry) =
            (BufReader::new(self.lock.handle.as_file()), vec![0; entry_bytes]);
        for index in 0..entries {
            reader.read_exact(&mut entry).map_err(|error| trouble(&error))?;
            if !is_entry(&entry) {
                return Err(trouble(&format_args!(
                    "is not a list of {entry_bytes}-byte commitments: entry {index} is none"
                )));
            }
        }
        if let torn @ 1.. = self.length % entry_bytes as u64 {
            return Err(trouble(&format_args!(
                "is not a list, or ends in {torn} bytes of an entry that a crash left and that can be cut off"
            )));
        }
        (u32::try_from(entries).ok())
            .filter(|index| index.checked_add(count.into()).is_some())
            .ok_or_else(|| trouble(&"is full"))
    }

    /// Replaces the list by the longer one, since a kill could tear an appended entry. The store
    /// follows, so no token ever lacks its entry. If the store fails, the new entries go again.
    pub fn commit_with(mut self, store: StagedFile<'_>) -> Result<(), Failure> {
        let mut old = self.lock.handle.as_file();
        let longer = StagedFile::new(self.path, Readers::Anyone)?.write(|file| {
            // Other runs must go on waiting once this file has the name.
            file.lock()?;
            old.rewind()?;
            io::copy(&mut old, file)?;
            file.write_all(&self.new_entries)
        })?;
        let longer = longer.commit(true)?;
        let stored = store.commit(false).inspect_err(|_| drop(longer.set_len(self.length)));
        self.lock.removes_file &= stored.is_err();
        // A failed new list must lose its name while `longer` is still locked.
        drop(self);
        stored.map(drop)
    }
}
