//! The file that holds the tokens of one key in one scheme.
//!
//! ```text
//! magic (15) ‖ version (1) ‖ length of name (1) ‖ name of scheme ‖ public key ‖ count (2, little-endian) ‖ records
//! ```
//!
//! A record is a stored token, which version 2 encrypts, or zeros once that is spent. Erasing a record is the only change
//! ever made, so no counter can fall out of step, and no rename can leave an old copy behind. The
//! header only explains a refusal: each token is authenticated under the secret key.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use isosign::dynamic::{Scheme, SigningKey, Token};
use isosign::{SchemeInfo, SysRng};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::is_standard_stream;
use crate::token_cipher::{OVERHEAD, TokenCipher};
use crate::{progress, shown};

const MAGIC: &[u8; 15] = b"isosign tokens\0";

/// No message shows a byte of a token.
#[derive(Debug, thiserror::Error)]
enum StoreError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("is no regular file, so a token could not be erased from it")]
    NotRegular,
    #[error("is not a token store")]
    NotStore,
    #[error("has format version {0}, and this isosign reads versions 1 and 2: use a newer isosign")]
    NewerVersion(u8),
    #[error("the header of the token store is damaged")]
    Header,
    #[error("is for {0}, a scheme that this isosign does not know")]
    UnknownScheme(String),
    #[error(
        "has {found} bytes, where its header announces {announced}: it is cut short or damaged"
    )]
    Length { announced: u64, found: u64 },
    #[error("holds the tokens of another key")]
    OtherKey,
    #[error("has no tokens left: `isosign presign` makes a new store")]
    Empty,
    #[error(
        "token {number} is damaged or was not made with this secret key, \
         so it was erased and nothing was signed; tokens left: {left}"
    )]
    Damaged { number: u16, left: u16 },
}

/// A format version.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Clear = 1,
    Encrypted = 2,
}

impl Version {
    fn record_bytes(self, scheme: &Scheme) -> usize {
        scheme.token_bytes() + if self == Self::Encrypted { OVERHEAD } else { 0 }
    }

    pub fn length(self, scheme: &Scheme, count: u16) -> usize {
        let SchemeInfo { name, verifying_key_bytes, .. } = scheme.info();
        let header = MAGIC.len() + 2 + name.len() + verifying_key_bytes + 2;
        header + usize::from(count) * self.record_bytes(scheme)
    }

    /// The header of a store, and the cipher of its records if it has one.
    fn header(self, key: &SigningKey, count: u16) -> (Vec<u8>, Option<TokenCipher>) {
        let (name, public_key) = (key.info().name.as_bytes(), &key.verifying_key());
        let name_length = u8::try_from(name.len()).expect("the names of all schemes are short");
        let header =
            [MAGIC, &[self as u8, name_length][..], name, public_key, &count.to_le_bytes()]
                .concat();
        let cipher =
            (self == Self::Encrypted).then(|| TokenCipher::new(key.expose_secret(), &header));
        (header, cipher)
    }

    /// Makes tokens, and gives the contents of their store. `publish` sees each before it is stored.
    pub fn contents(
        self,
        key: &SigningKey,
        count: u16,
        mut publish: impl FnMut(&mut Token) -> Result<(), Failure>,
    ) -> Result<Zeroizing<Vec<u8>>, Failure> {
        let (scheme, (header, cipher)) = (&key.scheme(), self.header(key, count));
        let mut file = Zeroizing::new(vec![0; self.length(scheme, count)]);
        let (start, records) = file.split_at_mut(header.len());
        start.copy_from_slice(&header);
        let bar = progress::bar("making tokens", count.into());
        bar.tick();
        for (index, record) in (0..count).zip(records.chunks_mut(self.record_bytes(scheme))) {
            let mut token = key.presign(&mut SysRng).map_err(Failure::in_scheme(scheme))?;
            publish(&mut token)?;
            let token = key.store_token(token).map_err(Failure::in_scheme(scheme))?;
            match &cipher {
                Some(cipher) => cipher.seal(index, &token, record),
                None => record.copy_from_slice(&token),
            }
            bar.inc(1);
        }
        Ok(file)
    }
}

/// Whether a file begins as a store does, whatever its version and scheme.
pub fn is_at(path: &Path) -> bool {
    !is_standard_stream(path)
        && path.is_file()
        && File::open(path).and_then(|file| has_magic(&file)).unwrap_or(false)
}

fn has_magic(file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

pub struct TokenStore {
    /// The file, for messages.
    pub name: String,
    pub scheme: &'static Scheme,
    pub file: File,
    pub public_key: Vec<u8>,
    /// The records, spent or not.
    pub count: u16,
    version: Version,
    records_start: u64,
}

impl TokenStore {
    /// Only a store that is opened `for_signing` needs to be writable.
    pub fn open(path: &Path, for_signing: bool) -> Result<Self, Failure> {
        Self::read_header(path, for_signing).map_err(|error| Failure::at(path, error))
    }

    fn read_header(path: &Path, for_signing: bool) -> Result<Self, StoreError> {
        if is_standard_stream(path) {
            return Err(StoreError::NotRegular);
        }
        let mut file = File::options().read(true).write(for_signing).open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(StoreError::NotRegular);
        }
        // The header never changes, but on Windows another signer's lock would fail the read.
        file.lock_shared()?;
        if !has_magic(&file)? {
            return Err(StoreError::NotStore);
        }
        let (version, scheme) = read_scheme(&file)?;
        let (mut public_key, mut count) = (vec![0; scheme.info().verifying_key_bytes], [0; 2]);
        read_field(&file, &mut public_key)?;
        read_field(&file, &mut count)?;
        file.unlock()?;

        let (count, records_start) = (u16::from_le_bytes(count), file.stream_position()?);
        let announced = version.length(scheme, count) as u64;
        if metadata.len() != announced {
            return Err(StoreError::Length { announced, found: metadata.len() });
        }
        Ok(Self {
            name: shown::name(path),
            scheme,
            file,
            public_key,
            count,
            version,
            records_start,
        })
    }

    pub fn is_encrypted(&self) -> bool {
        self.version == Version::Encrypted
    }

    pub fn check_key(&self, key: &SigningKey) -> Result<(), Failure> {
        if key.scheme() != *self.scheme || key.verifying_key() != self.public_key {
            return Err(Failure::trouble(&self.name, StoreError::OtherKey));
        }
        Ok(())
    }

    /// Gives the first unspent token and the number left, once the disk no longer holds it.
    /// `may_spend` has the last word, after any wait for other signers.
    pub fn take(
        mut self,
        key: &SigningKey,
        may_spend: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(Token, u16), Failure> {
        self.check_key(key)?;
        self.file.lock().map_err(|error| Failure::trouble(&self.name, error))?;
        may_spend()?;
        let taken = self.erase_next(key);
        taken.map_err(|error| Failure::trouble(&self.name, error))
    }

    pub fn tokens_left(&mut self) -> Result<u16, Failure> {
        let mut left = 0;
        let counted = self.file.lock_shared().and_then(|()| self.each_unspent(|_, _| left += 1));
        counted.map(|()| left).map_err(|error| Failure::trouble(&self.name, error))
    }

    fn each_unspent(&mut self, mut visit: impl FnMut(u16, &[u8])) -> io::Result<()> {
        let mut record = Zeroizing::new(vec![0; self.version.record_bytes(self.scheme)]);
        self.file.seek(SeekFrom::Start(self.records_start))?;
        for index in 0..self.count {
            self.file.read_exact(&mut record)?;
            // No early exit, whose timing would depend on the token.
            if record.iter().fold(0, |bits, byte| bits | byte) != 0 {
                visit(index, &record);
            }
        }
        Ok(())
    }

    /// A damaged record goes too, or one erasure cut short by a crash would block all the others.
    fn erase_next(&mut self, key: &SigningKey) -> Result<(Token, u16), StoreError> {
        let (size, mut first, mut left) = (self.version.record_bytes(self.scheme), None, 0);
        self.each_unspent(|index, record| match first {
            None => first = Some((index, Zeroizing::new(record.to_vec()))),
            Some(_) => left += 1,
        })?;
        let (index, mut record) = first.ok_or(StoreError::Empty)?;
        self.file.seek(SeekFrom::Start(self.records_start + u64::from(index) * size as u64))?;
        self.file.write_all(&vec![0; size])?;
        self.file.sync_all()?;
        // Closing would not release the lock, since the check of the output holds a second handle.
        self.file.unlock()?;
        let stored = match self.version.header(key, self.count) {
            (_, Some(cipher)) => cipher.open(index, &mut record),
            (_, None) => Some(&mut record[..]),
        };
        let token = stored.and_then(|stored| key.load_token(stored).ok());
        Ok((token.ok_or(StoreError::Damaged { number: index + 1, left })?, left))
    }
}

/// Reads the version and the name.
fn read_scheme(file: &File) -> Result<(Version, &'static Scheme), StoreError> {
    // With a damaged length, the name could reach into a token.
    let (mut byte, mut buffer) = ([0], Zeroizing::new([0; u8::MAX as usize]));
    read_field(file, &mut byte)?;
    let version = match byte {
        [1] => Version::Clear,
        [2] => Version::Encrypted,
        [0] => return Err(StoreError::Header),
        [newer] => return Err(StoreError::NewerVersion(newer)),
    };
    read_field(file, &mut byte)?;
    let name = &mut buffer[..byte[0].into()];
    read_field(file, name)?;
    let name = isosign::pem::scheme_name(name).ok_or(StoreError::Header)?;
    Ok((
        version,
        Scheme::from_name(name).ok_or_else(|| StoreError::UnknownScheme(name.to_owned()))?,
    ))
}

fn read_field(mut file: &File, field: &mut [u8]) -> Result<(), StoreError> {
    file.read_exact(field).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => StoreError::Header,
        _ => error.into(),
    })
}
