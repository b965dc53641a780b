//! A public key that outlives the bytes it was read from.

use alloc::vec::Vec;
use core::fmt;

use crate::{ParameterSet, VerifyingKey};

/// A [`VerifyingKey`] that owns its encoding, as serde and `signature::Keypair` need. `into` makes one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OwnedVerifyingKey {
    set: ParameterSet,
    bytes: Vec<u8>,
}

impl OwnedVerifyingKey {
    /// The key, to verify with.
    pub fn as_key(&self) -> VerifyingKey<'_> {
        VerifyingKey { set: self.set, bytes: &self.bytes }
    }
}

impl From<VerifyingKey<'_>> for OwnedVerifyingKey {
    fn from(VerifyingKey { set, bytes }: VerifyingKey<'_>) -> Self {
        Self { set, bytes: bytes.into() }
    }
}

impl AsRef<[u8]> for OwnedVerifyingKey {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for OwnedVerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_key().fmt(f)
    }
}
