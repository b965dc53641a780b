//! Short names for public keys.

use core::fmt;
use core::str::FromStr;

use base16ct::HexDisplay;
use sha3::{Digest, Sha3_256};

/// SHA3-256 of the encoding of a public key. It is shown, and read, as 64 digits of hex.
///
/// It covers the key's bytes, and not the name of its scheme.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint([u8; 32]);

/// The text is not a fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a fingerprint is 64 digits of hex")]
#[non_exhaustive]
pub struct FingerprintError;

impl Fingerprint {
    /// The fingerprint of the public key with this encoding.
    pub fn of(key: &[u8]) -> Self {
        Self(Sha3_256::digest(key).into())
    }

    /// The hash.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", HexDisplay(&self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = FingerprintError;

    fn from_str(text: &str) -> Result<Self, FingerprintError> {
        let mut hash = [0; _];
        let length = base16ct::mixed::decode(text, &mut hash).map(<[u8]>::len);
        (length == Ok(hash.len())).then_some(Self(hash)).ok_or(FingerprintError)
    }
}
