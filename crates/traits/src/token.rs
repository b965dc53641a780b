//! The stored form of a token: its body, then a tag under the secret key.

use shake::digest::ExtendableOutput;
use subtle::ConstantTimeEq;
use zeroize::Zeroize;

use crate::{DecodeError, framed_hash};

/// What authenticates the tokens of one scheme and one secret key.
pub struct TokenSeal<'a> {
    /// The scheme's name.
    pub scheme: &'a str,
    /// The encoded secret key.
    pub secret_key: &'a [u8],
}

impl TokenSeal<'_> {
    /// The length of the tag.
    pub const TAG_BYTES: usize = 32;

    fn tag(&self, body: &[u8]) -> [u8; TokenSeal::TAG_BYTES] {
        let mut tag = [0; Self::TAG_BYTES];
        framed_hash([b"isosign token", self.scheme.as_bytes(), self.secret_key, body])
            .finalize_xof_into(&mut tag);
        tag
    }

    /// Writes the body and its tag.
    ///
    /// # Panics
    /// If `out` has another length.
    pub fn store(&self, body: &[u8], out: &mut [u8]) {
        assert_eq!(out.len(), body.len() + Self::TAG_BYTES, "wrong length for a token");
        let (copy, tag) = out.split_at_mut(body.len());
        copy.copy_from_slice(body);
        tag.copy_from_slice(&self.tag(body));
    }

    /// Moves an authentic body out of `stored`, and leaves zeros there.
    pub fn load(&self, stored: &mut [u8], body: &mut [u8]) -> Result<(), DecodeError> {
        let (expected, found) = (body.len() + Self::TAG_BYTES, stored.len());
        if found != expected {
            return Err(DecodeError::Length { expected, found });
        }
        let (copy, tag) = stored.split_at(body.len());
        if !bool::from(tag.ct_eq(&self.tag(copy))) {
            return Err(DecodeError::ForeignToken);
        }
        body.copy_from_slice(copy);
        stored.zeroize();
        Ok(())
    }
}
