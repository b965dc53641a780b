//! The stored form of a token: its body, then a tag under the secret key.

use shake::digest::ExtendableOutput;
use subtle::ConstantTimeEq;
use zeroize::Zeroize;

use crate::{DecodeError, framed_hash};

/// What authenticates the tokens of one scheme and one secret key.
pub struct TokenSeal<'a> {
    /// [`Self::FIRST_LABEL`], unless the scheme's tokens have changed since.
    pub label: &'a [u8],
    /// The scheme's name.
    pub scheme: &'a str,
    /// The encoded secret key.
    pub secret_key: &'a [u8],
}

impl TokenSeal<'_> {
    /// The length of the tag.
    pub const TAG_BYTES: usize = 32;

    /// The label of the first version of every scheme's tokens.
    pub const FIRST_LABEL: &'static [u8] = b"isosign token";

    fn tag(&self, body: &[u8]) -> [u8; TokenSeal::TAG_BYTES] {
        let mut tag = [0; Self::TAG_BYTES];
        framed_hash([self.label, self.scheme.as_bytes(), self.secret_key, body])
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

    /// Moves an authentic body out of `stored`, and leaves zeros there. The verdict on the tag passes
    /// through `declassify`.
    pub fn load(
        &self,
        stored: &mut [u8],
        body: &mut [u8],
        declassify: fn(bool) -> bool,
    ) -> Result<(), DecodeError> {
        let (expected, found) = (body.len() + Self::TAG_BYTES, stored.len());
        if found != expected {
            return Err(DecodeError::Length { expected, found });
        }
        let (copy, tag) = stored.split_at(body.len());
        if !declassify(tag.ct_eq(&self.tag(copy)).into()) {
            return Err(DecodeError::ForeignToken);
        }
        body.copy_from_slice(copy);
        stored.zeroize();
        Ok(())
    }
}
