//! A public key on one line: `isosign:`, the name of its scheme, a colon, and its encoding in base64.

use core::fmt;

use base64ct::{Base64, Base64Unpadded, Encoding};

use crate::{DecodeError, KeyLineError};

const PREFIX: &str = "isosign:";

/// A line whose base64 is yet to be decoded.
#[derive(Clone, Copy)]
pub struct KeyLine<'a> {
    pub scheme: &'a str,
    /// It has no padding.
    base64: &'a str,
}

impl<'a> KeyLine<'a> {
    /// White space may surround the line, and its padding is optional.
    pub fn split(line: &'a str) -> Result<Self, KeyLineError> {
        let fields = line.trim().strip_prefix(PREFIX).and_then(|rest| rest.split_once(':'));
        let (scheme, base64) = fields.ok_or(KeyLineError::NotKeyLine)?;
        scheme_name(scheme.as_bytes()).ok_or(KeyLineError::NotKeyLine)?;
        let unpadded = base64.strip_suffix("==").or(base64.strip_suffix('='));
        Ok(Self { scheme, base64: unpadded.unwrap_or(base64) })
    }

    /// Fills `key`, whose length is that of the keys of `expected`.
    pub fn decode(self, expected: &'static str, key: &mut [u8]) -> Result<(), KeyLineError> {
        if self.scheme != expected {
            return Err(KeyLineError::WrongScheme { expected });
        }
        self.decode_any(key)
    }

    /// The length of the key that it holds.
    pub fn key_bytes(self) -> usize {
        self.base64.len() - self.base64.len().div_ceil(4)
    }

    /// Fills `key`, whatever the scheme.
    pub fn decode_any(self, key: &mut [u8]) -> Result<(), KeyLineError> {
        let found = self.key_bytes();
        if found != key.len() {
            return Err(DecodeError::Length { expected: key.len(), found }.into());
        }
        Base64Unpadded::decode(self.base64, key).map(drop).or(Err(KeyLineError::Base64))
    }
}

pub fn write(f: &mut fmt::Formatter<'_>, scheme: &str, key: &[u8]) -> fmt::Result {
    write!(f, "{PREFIX}{scheme}:")?;
    // Only the last piece can have padding, since the others are multiples of three bytes.
    key.chunks(48)
        .try_for_each(|piece| f.write_str(Base64::encode(piece, &mut [0; 64]).or(Err(fmt::Error))?))
}

/// Names reach messages, which must carry neither control characters nor a misread secret.
pub fn scheme_name(bytes: &[u8]) -> Option<&str> {
    let is_name = bytes.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    str::from_utf8(bytes).ok().filter(|name| is_name && (1..=255).contains(&name.len()))
}
