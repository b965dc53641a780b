//! Signatures with their type erased, and their entries in a public list.

use alloc::boxed::Box;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::erased;
use super::scheme::Scheme;
use crate::{DecodeError, VerifyError};

/// A signature of any scheme. `as_ref` gives its encoding.
pub struct Signature {
    pub(super) scheme: Scheme,
    pub(super) inner: Box<dyn erased::Signature>,
}

impl Scheme {
    /// Decodes a signature. In compressed Π-signHD it then [needs its entry](Signature::attach_entry).
    ///
    /// # Errors
    /// Unless the length is exact and the encoding canonical.
    pub fn decode_signature(&self, bytes: &[u8]) -> Result<Signature, DecodeError> {
        self.operations.decode_signature(bytes).map(|inner| Signature { scheme: *self, inner })
    }
}

impl Signature {
    /// Its scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Its entry of the public list in compressed Π-signHD, if it holds that, and else nothing. At
    /// index 0, the entry is the list that [`Scheme::verify_with_list`] needs.
    pub fn list(&self) -> &[u8] {
        self.inner.entry().unwrap_or_default()
    }

    /// The position of its entry, if its scheme has a public list. The list is its entries end to
    /// end, each of [`list_entry_bytes`](crate::SchemeInfo::list_entry_bytes).
    pub fn list_index(&self) -> Option<u32> {
        self.inner.list_index()
    }

    /// Gives it the entry at [its index](Self::list_index), without which it is refused. The entry
    /// needs no authentication: a wrong one makes verification fail.
    ///
    /// # Errors
    /// [`VerifyError::ListEntry`] if the length is wrong, or the scheme has no list.
    pub fn attach_entry(&mut self, entry: &[u8]) -> Result<(), VerifyError> {
        self.inner.attach_entry(entry)
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        self.inner.bytes()
    }
}

impl Clone for Signature {
    fn clone(&self) -> Self {
        Self { scheme: self.scheme, inner: self.inner.duplicate() }
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        (self.as_ref(), self.list()) == (other.as_ref(), other.list())
    }
}

impl Eq for Signature {}

impl Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.as_ref(), self.list()).hash(state);
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signature")
            .field("bytes", &self.as_ref())
            .field("list", &self.list())
            .finish()
    }
}

// The trait object hides from the compiler that every signature is plain bytes.
impl UnwindSafe for Signature {}
impl RefUnwindSafe for Signature {}
