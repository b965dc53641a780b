//! Secret keys and checkpoints under a passphrase, as age files (<https://c2sp.org/age>).

use std::io::Read;
use std::iter;
use std::path::Path;

use age::secrecy::SecretString;
use age::{DecryptError, Decryptor, scrypt};
use isosign::pem::{self, Kind};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::{Input, SIZE_LIMIT};
use crate::passphrase::Passphrase;
use crate::shown;

/// scrypt takes 2¹⁸ KiB of memory, as it does for the program `age`. A factor that was tuned to this
/// machine could make the key too costly for the one that signs.
const WORK_FACTOR: u8 = 18;
/// The most that a file may ask for, which takes 1 GiB.
const WORK_FACTOR_LIMIT: u8 = 20;

const MAGIC: &[u8] = b"age-encryption.org/";
const LABEL: &str = "AGE ENCRYPTED FILE";
/// The header of a passphrase has 150 bytes. age takes quadratic time to parse a long one.
const HEADER_LIMIT: usize = 4096;

/// How a command stores the secrets that it makes: under a passphrase, or with `None` in the clear.
#[derive(Clone, Copy)]
pub struct Protection<'a>(pub Option<&'a Passphrase>);

impl Protection<'_> {
    /// Gets the passphrase now, before long work.
    pub fn ask(self, path: &Path) -> Result<(), Failure> {
        self.0.map_or(Ok(()), |passphrase| passphrase.to_protect(&shown::name(path)).map(drop))
    }

    /// The contents for the file at this path.
    pub fn seal(self, path: &Path, clear: &[u8]) -> Result<Zeroizing<Vec<u8>>, Failure> {
        match self.0 {
            Some(passphrase) => encrypt(&shown::name(path), clear, passphrase),
            None => Ok(clear.to_vec().into()),
        }
    }

    /// Reads back a file that [`Self::seal`] made under the same protection.
    pub fn open(self, path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
        let file = Input::open(path)?.read_limited()?;
        match self.0 {
            Some(passphrase) => decrypt(&shown::name(path), &file, passphrase),
            None => Ok(file),
        }
    }
}

/// Whether it is an age file, binary or armoured. Blocks in the clear beside the armour go first.
pub fn is_encrypted(file: &[u8]) -> bool {
    let is_clear = || matches!(Kind::announced_by(file), Ok(Kind::SecretKey | Kind::Checkpoint));
    file.starts_with(MAGIC) || (pem::foreign_blocks(LABEL, file).next().is_some() && !is_clear())
}

/// The armoured contents for the file of this name.
pub fn encrypt(
    name: &str,
    clear: &[u8],
    passphrase: &Passphrase,
) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let mut recipient = scrypt::Recipient::new(passphrase.to_protect(name)?);
    recipient.set_work_factor(WORK_FACTOR);
    let file =
        age::encrypt_and_armor(&recipient, clear).map_err(|error| Failure::trouble(name, error))?;
    if file.len() as u64 > SIZE_LIMIT {
        return Err(Failure::trouble(name, "would be too large to read once it is encrypted"));
    }
    Ok(file.into_bytes().into())
}

/// Checks all that it can before it asks for the passphrase.
pub fn decrypt(
    name: &str,
    file: &[u8],
    passphrase: &Passphrase,
) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let binary = without_armour(file).map_err(|cause| Failure::refused(name, cause))?;
    // With no work allowed, age checks the header and tells its work factor, without running scrypt.
    match open(&binary, SecretString::default(), 0) {
        Err(DecryptError::ExcessiveWork { required: ..=WORK_FACTOR_LIMIT, .. }) => {
            open(&binary, passphrase.to_open(name)?, WORK_FACTOR_LIMIT)
        }
        refusal => refusal,
    }
    .map_err(|error| explained(name, &error))
}

/// People paste keys into forms that indent or join lines, which age's own reader of armour refuses.
fn without_armour(file: &[u8]) -> Result<Zeroizing<Vec<u8>>, String> {
    let mut blocks = pem::foreign_blocks(LABEL, file);
    match (blocks.next(), blocks.next()) {
        (None, _) => Ok(file.to_vec().into()),
        (Some(block), None) => block.map_err(|error| format!("{DAMAGED}: {error}")),
        _ => Err("holds more than one encrypted file: keep each in a file of its own".into()),
    }
}

fn open(
    binary: &[u8],
    passphrase: SecretString,
    limit: u8,
) -> Result<Zeroizing<Vec<u8>>, DecryptError> {
    // The line of the authenticator ends the header.
    if !binary.windows(5).take(HEADER_LIMIT).any(|bytes| bytes == b"\n--- ") {
        return Err(DecryptError::InvalidHeader);
    }
    let mut identity = scrypt::Identity::new(passphrase);
    identity.set_max_work_factor(limit);
    let mut reader = Decryptor::new_buffered(binary)?.decrypt(iter::once(&identity as _))?;
    // The buffer has room for all, so it does not grow and leave a copy.
    let mut clear = Zeroizing::new(Vec::with_capacity(binary.len()));
    reader.read_to_end(&mut clear)?;
    Ok(clear)
}

const DAMAGED: &str = "the encrypted file is damaged";

fn explained(name: &str, error: &DecryptError) -> Failure {
    let cause = match error {
        DecryptError::DecryptionFailed => {
            return Failure::trouble(name, "wrong passphrase, or the start of the file is damaged");
        }
        DecryptError::ExcessiveWork { required, .. } => format!(
            "asks for the work factor {required}, and the limit is {WORK_FACTOR_LIMIT}; \
             if you trust the file, open it with `age -d`"
        ),
        DecryptError::NoMatchingKeys => {
            "is not encrypted with a passphrase; open it with `age -d -i`".into()
        }
        DecryptError::UnknownFormat => {
            "is in a version of age that this isosign does not read".into()
        }
        DecryptError::Io(_) => format!("{DAMAGED}: its contents are changed or cut short"),
        _ => format!("{DAMAGED}: its header is changed or cut short"),
    };
    Failure::refused(name, cause)
}
