//! Context strings.

use shake::digest::Update;

/// Up to 255 bytes that say what a signature is for. It verifies only under the same context.
///
/// The empty context gives exactly the bytes of a scheme's specification. Any other is this
/// library's extension, unless the specification has a context of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context<'a> {
    bytes: &'a [u8],
    /// The function that hashed the message, or 0.
    prehash: u8,
}

/// A context has more than 255 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the context has {0} bytes, and the limit is 255")]
pub struct ContextTooLong(usize);

impl<'a> Context<'a> {
    /// No context.
    pub const EMPTY: Self = Self { bytes: &[], prehash: 0 };

    /// The context with these bytes.
    ///
    /// # Errors
    /// If there are more than 255.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, ContextTooLong> {
        if bytes.len() > u8::MAX as usize {
            return Err(ContextTooLong(bytes.len()));
        }
        Ok(Self { bytes, prehash: 0 })
    }

    /// The bytes.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub(crate) fn with_prehash(self, prehash: u8) -> Self {
        Self { prehash, ..self }
    }

    /// The identifier of the function that hashed the message, if one did.
    #[doc(hidden)]
    pub fn prehash(&self) -> Option<u8> {
        (self.prehash != 0).then_some(self.prehash)
    }

    /// Starts the first hash that sees the message: nothing for a plain message under the empty
    /// context, and otherwise `isosign`, the prehash identifier or 0, the length and the bytes.
    #[doc(hidden)]
    pub fn write_tag(&self, hash: &mut impl Update) {
        if !self.bytes.is_empty() || self.prehash != 0 {
            hash.update(b"isosign");
            hash.update(&[self.prehash, self.bytes.len() as u8]);
            hash.update(self.bytes);
        }
    }
}
