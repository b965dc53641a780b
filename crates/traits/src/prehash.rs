//! Messages that were hashed elsewhere.

/// The hash of a message, by the function that made it.
///
/// Its signature is no signature of the message, nor of these bytes as a message, nor of the same
/// bytes from another function. Whoever finds a collision of the function gets a second message
/// signed, which takes about 2¹²⁸ steps at 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prehash {
    /// SHA-256.
    Sha256([u8; 32]),
    /// SHA-384.
    Sha384([u8; 48]),
    /// SHA-512.
    Sha512([u8; 64]),
    /// SHA3-256.
    Sha3_256([u8; 32]),
    /// SHA3-384.
    Sha3_384([u8; 48]),
    /// SHA3-512.
    Sha3_512([u8; 64]),
}

/// Why a name and some bytes are not a [`Prehash`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PrehashError {
    /// The name is not one of [`Prehash::FUNCTIONS`].
    #[error("the hash function must be sha256, sha384, sha512, sha3-256, sha3-384 or sha3-512")]
    UnknownFunction,
    /// The function gives hashes of another length.
    #[error("this function's hashes have {expected} bytes, not {found}")]
    Length {
        /// The length of the function's hashes.
        expected: usize,
        /// The length given.
        found: usize,
    },
}

impl Prehash {
    /// The names of the hash functions.
    pub const FUNCTIONS: &[&str] =
        &["sha256", "sha384", "sha512", "sha3-256", "sha3-384", "sha3-512"];

    /// The hash by the function of this name.
    ///
    /// # Errors
    /// Unless the name is one of [`Self::FUNCTIONS`], and the hash has that function's length.
    pub fn new(function: &str, hash: &[u8]) -> Result<Self, PrehashError> {
        fn exact<const N: usize>(hash: &[u8]) -> Result<[u8; N], PrehashError> {
            hash.try_into().or(Err(PrehashError::Length { expected: N, found: hash.len() }))
        }
        match function {
            "sha256" => exact(hash).map(Self::Sha256),
            "sha384" => exact(hash).map(Self::Sha384),
            "sha512" => exact(hash).map(Self::Sha512),
            "sha3-256" => exact(hash).map(Self::Sha3_256),
            "sha3-384" => exact(hash).map(Self::Sha3_384),
            "sha3-512" => exact(hash).map(Self::Sha3_512),
            _ => Err(PrehashError::UnknownFunction),
        }
    }

    /// The name of its function.
    pub fn function(&self) -> &'static str {
        match self {
            Self::Sha256(_) => "sha256",
            Self::Sha384(_) => "sha384",
            Self::Sha512(_) => "sha512",
            Self::Sha3_256(_) => "sha3-256",
            Self::Sha3_384(_) => "sha3-384",
            Self::Sha3_512(_) => "sha3-512",
        }
    }

    /// The last arc of the function's object identifier, and the hash.
    pub(crate) fn parts(&self) -> (u8, &[u8]) {
        match self {
            Self::Sha256(hash) => (1, hash),
            Self::Sha384(hash) => (2, hash),
            Self::Sha512(hash) => (3, hash),
            Self::Sha3_256(hash) => (8, hash),
            Self::Sha3_384(hash) => (9, hash),
            Self::Sha3_512(hash) => (10, hash),
        }
    }
}
