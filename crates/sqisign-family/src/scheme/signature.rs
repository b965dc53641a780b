//! Signatures, which are kept as their bytes.

use core::fmt;
use core::hash::{Hash, Hasher};

use isosign_traits::{DecodeError, serde_as_bytes};

use super::{Variant, Verification, write_hex};
use crate::encoding::Bytes;

/// A signature in the scheme `S`. In most schemes, anyone can derive from it another of the same
/// message.
///
/// One of compressed Π-signHD may also hold its entry of the public list, which is no part of its
/// bytes, and which comparisons ignore.
#[derive(Clone, Copy)]
pub struct Signature<S: Variant> {
    pub(crate) bytes: S::SignatureBytes,
    pub(crate) entry: Option<S::EntryBytes>,
}

/// A decoded signature, as its protocol sees it.
#[derive(Clone, Copy)]
pub struct Encoded<'a> {
    pub bytes: &'a [u8],
    pub entry: Option<&'a [u8]>,
}

impl<S: Variant> Signature<S> {
    pub(crate) fn decode<V: Verification>(bytes: &[u8]) -> Result<Self, DecodeError> {
        let signature = Self { bytes: Bytes::exact(bytes)?, entry: None };
        V::check_signature(bytes).map(|()| signature)
    }

    /// The signature that `write` puts into zeroed bytes.
    pub(crate) fn written<E>(write: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let mut bytes = S::SignatureBytes::ZERO;
        write(bytes.as_mut()).map(|()| Self { bytes, entry: None })
    }

    pub(crate) fn encoded(&self) -> Encoded<'_> {
        Encoded { bytes: self.as_ref(), entry: self.entry.as_ref().map(AsRef::as_ref) }
    }
}

impl<S: Variant> TryFrom<&[u8]> for Signature<S> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        S::decode_signature(bytes)
    }
}

impl<S: Variant> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<S: Variant> PartialEq for Signature<S> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<S: Variant> Eq for Signature<S> {}

impl<S: Variant> Hash for Signature<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<S: Variant> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(f, "Signature", self.as_ref())
    }
}

serde_as_bytes!([S: Variant] Signature<S>, |signature| signature.as_ref(), size_of::<S::SignatureBytes>());
