//! The whole text or bytes of a key or signature, before its format is looked at.

use std::fs::File;
use std::path::Path;

use isosign::KeyLineError;
use isosign::dynamic::PreparedKey;
use zeroize::Zeroizing;

use crate::encryption;
use crate::failure::Failure;
use crate::input::Input;
use crate::passphrase::Passphrase;

/// An argument that names a file, or that is itself a public key on one line.
pub enum Origin {
    File(Input),
    KeyLine(String),
}

pub struct Contents {
    /// The file, for messages.
    pub name: String,
    pub bytes: Zeroizing<Vec<u8>>,
    /// Whether others can read these bytes on the disk.
    pub is_exposed: bool,
    pub was_encrypted: bool,
    /// Whether they are text even under `--raw`.
    pub is_key_line: bool,
}

impl Origin {
    /// A line goes before a file of its name, which could have come out of an archive.
    pub fn open(argument: &Path) -> Result<Self, Failure> {
        let text = argument.to_str().unwrap_or_default();
        match text.parse::<PreparedKey>() {
            Err(KeyLineError::NotKeyLine) => Input::open(argument).map(Self::File),
            Err(KeyLineError::UnknownScheme) if argument.exists() => {
                Input::open(argument).map(Self::File)
            }
            _ => Ok(Self::KeyLine(text.into())),
        }
    }

    pub fn file(&self) -> Option<&File> {
        match self {
            Self::File(input) => Some(&input.file),
            Self::KeyLine(_) => None,
        }
    }

    pub fn read(self) -> Result<Contents, Failure> {
        match self {
            Self::File(input) => Contents::read(input),
            Self::KeyLine(line) => Ok(Contents {
                name: "the key on the command line".into(),
                bytes: line.into_bytes().into(),
                is_exposed: false,
                was_encrypted: false,
                is_key_line: true,
            }),
        }
    }
}

impl Contents {
    pub fn read(input: Input) -> Result<Self, Failure> {
        let (name, is_exposed) = (input.name.clone(), input.is_exposed());
        let bytes = input.read_limited()?;
        Ok(Self { name, bytes, is_exposed, was_encrypted: false, is_key_line: false })
    }

    /// What an age file holds. Any other file stays as it is, and needs no passphrase.
    pub fn decrypted(self, passphrase: &Passphrase) -> Result<Self, Failure> {
        if !encryption::is_encrypted(&self.bytes) {
            return Ok(self);
        }
        let bytes = encryption::decrypt(&self.name, &self.bytes, passphrase)?;
        Ok(Self { bytes, is_exposed: false, was_encrypted: true, ..self })
    }
}
