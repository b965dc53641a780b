//! A scheme that is chosen at run time, by its name. Keys and signatures are bare bytes here.
//!
//! ```
//! # #[cfg(all(feature = "sqisign-hd", feature = "sign", feature = "alloc", feature = "getrandom"))] {
//! use isosign::dynamic::Scheme;
//! use isosign::{Context, SysRng};
//!
//! let scheme = Scheme::from_name("sqisign-hd254").ok_or("no such scheme")?;
//! let key = scheme.generate(&mut SysRng)?;
//! let signature = key.sign(b"release 1.0", Context::EMPTY, &mut SysRng)?;
//! scheme.verify(&key.verifying_key(), b"release 1.0", signature.as_ref(), Context::EMPTY)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A name that comes with a signature is the sender's choice: compare it with the schemes that you
//! trust. This module links every scheme whose feature is on. Verification does not allocate.
#![cfg_attr(
    not(any(
        feature = "sqisign-r3",
        feature = "sqisign2d-west",
        feature = "sqisign-hd",
        feature = "apres-sqi",
        feature = "csi-fish"
    )),
    allow(dead_code, reason = "no scheme is enabled")
)]

mod table;

use core::fmt;

use crate::{Context, SchemeInfo, SignatureScheme, VerifyError};

cfg_select! {
    all(feature = "sign", feature = "alloc") => {
        mod signing;
        pub use signing::{Signature, SigningKey};
        use crate::SigningScheme as Offered;
    }
    _ => {
        use crate::SignatureScheme as Offered;
    }
}

/// A parameter set.
#[derive(Clone, Copy)]
pub struct Scheme {
    info: SchemeInfo,
    verify: Verify,
    #[cfg(all(feature = "sign", feature = "alloc"))]
    keys: signing::Keys,
}

/// Takes the key, the message, the signature and the list.
type Verify = fn(&[u8], &[u8], &[u8], &[u8], Context<'_>) -> Result<(), VerifyError>;

impl Scheme {
    /// Every scheme of the enabled features, but the insecure one.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        table::FAMILIES.iter().copied().flatten()
    }

    /// The scheme of this name, such as `sqisign-r3-1`, if its feature is on.
    pub fn from_name(name: &str) -> Option<&'static Self> {
        Self::all().find(|scheme| scheme.info.name == name)
    }

    /// The name, sizes and security status.
    pub fn info(&self) -> SchemeInfo {
        self.info
    }

    /// Decodes a key and a signature, and verifies.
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
        (self.verify)(key, message, signature, list, context)
    }

    const fn of<S: Offered, L: List<S>>() -> Self {
        Self {
            info: S::INFO,
            verify: |key, message, signature, list, context| {
                let key = S::decode_verifying_key(key).map_err(VerifyError::MalformedKey)?;
                let mut signature =
                    S::decode_signature(signature).map_err(VerifyError::MalformedSignature)?;
                L::attach(&mut signature, list)?;
                S::verify(&key, message, &signature, context)
            },
            #[cfg(all(feature = "sign", feature = "alloc"))]
            keys: signing::Keys::of::<S, L>(),
        }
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

impl core::hash::Hash for Scheme {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.info.hash(state);
    }
}

/// How the signatures of `S` refer to a public list. By default, they do not.
trait List<S: SignatureScheme>: 'static {
    fn attach(_: &mut S::Signature<'_>, _list: &[u8]) -> Result<(), VerifyError> {
        Ok(())
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn entry<'a>(_: &'a S::Signature<'_>) -> &'a [u8] {
        &[]
    }
}

impl<S: SignatureScheme> List<S> for () {}
