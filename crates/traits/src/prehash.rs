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

impl Prehash {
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
