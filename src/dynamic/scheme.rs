//! A parameter set as a value, and what it does without an allocator.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::erased::Operations;
#[cfg(feature = "alloc")]
use super::erased::{Derivation, Step};
use crate::{Context, DecodeError, SchemeInfo, VerifyError};

/// A parameter set.
#[derive(Clone, Copy)]
pub struct Scheme {
    pub(super) info: SchemeInfo,
    pub(super) operations: &'static dyn Operations,
    pub(super) marks: Marks,
    /// The name of the scheme whose secret keys this one uses.
    pub(super) secret_key_scheme: &'static str,
    /// The forms that one step leads to, by their names.
    #[cfg(feature = "alloc")]
    pub(super) steps: &'static [(&'static str, Step)],
    #[cfg(feature = "alloc")]
    pub(super) derivation: Option<Derivation>,
}

/// What the table says of a set, besides what its types say.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(all(feature = "sign", feature = "alloc")),
    allow(dead_code, reason = "nothing signs")
)]
pub(super) struct Marks {
    pub is_representative: bool,
    pub is_parallel: bool,
    /// Whether its streaming signer reports to an observer.
    pub reports_progress: bool,
    /// The length of its seeds, if it implements [`FromSeed`](crate::FromSeed).
    pub seed_bytes: Option<usize>,
}

impl Scheme {
    pub(super) const fn new(
        info: SchemeInfo,
        operations: &'static dyn Operations,
        marks: Marks,
    ) -> Self {
        Self {
            info,
            operations,
            marks,
            secret_key_scheme: info.key_scheme,
            #[cfg(feature = "alloc")]
            steps: &[],
            #[cfg(feature = "alloc")]
            derivation: None,
        }
    }

    /// The name, sizes and security status.
    pub fn info(&self) -> SchemeInfo {
        self.info
    }

    /// Whether one secret key signs in both schemes. Their public keys are then the same too, unless
    /// one [derives its key](Self::derives_key_from) from the other's.
    pub fn shares_keys_with(&self, other: &Self) -> bool {
        self.secret_key_scheme == other.secret_key_scheme
    }

    /// Whether it stands for its family and form where running every scheme would be slow.
    #[doc(hidden)]
    pub fn is_representative(&self) -> bool {
        self.marks.is_representative
    }

    /// Whether its signer or its verifier is slow, and so uses several threads under the feature `parallel`.
    #[doc(hidden)]
    pub fn is_parallel(&self) -> bool {
        self.marks.is_parallel
    }

    /// Decodes a public key, and keeps nothing of it.
    ///
    /// # Errors
    /// As [`SignatureScheme::decode_verifying_key`](crate::SignatureScheme::decode_verifying_key).
    pub fn check_verifying_key(&self, key: &[u8]) -> Result<(), DecodeError> {
        self.operations.check_key(key)
    }

    /// Decodes a key and a signature, and verifies. It allocates only in RigorousSQIsignHD.
    ///
    /// # Errors
    /// Unless both decode and the signature is valid. A scheme with a public list needs
    /// [`Self::verify_with_list`].
    pub fn verify(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.verify_with_list(key, message, signature, &[], context)
    }

    /// As [`Self::verify`], with the public list of compressed Π-signHD. Other schemes ignore it.
    ///
    /// # Errors
    /// Unless the signature is valid, with its entry of the list.
    pub fn verify_with_list(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
        list: &[u8],
        context: Context<'_>,
    ) -> Result<(), VerifyError> {
        self.operations.verify(key, message, signature, list, context)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scheme").field(&self.info.name).finish()
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.info == other.info
    }
}

impl Eq for Scheme {}

impl Hash for Scheme {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.info.hash(state);
    }
}
