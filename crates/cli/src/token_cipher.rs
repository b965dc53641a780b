//! The encryption of the records in version 2 of the token store, with XChaCha20-Poly1305.
//!
//! A record is a nonce, the encrypted token and a tag. The nonce is hashed from the token, so a weak
//! generator cannot repeat it for another token. The record's index is authenticated, and the store's
//! header is hashed into the key, so a record that was copied to another index does not open.

use chacha20poly1305::{AeadInOut, KeyInit, Tag, XChaCha20Poly1305, XNonce};
use isosign_traits::framed_hash;
use shake::digest::ExtendableOutput;
use zeroize::Zeroizing;

const NONCE_BYTES: usize = 24;
const TAG_BYTES: usize = 16;
/// What a record has besides its token.
pub const OVERHEAD: usize = NONCE_BYTES + TAG_BYTES;

pub struct TokenCipher {
    cipher: XChaCha20Poly1305,
    nonce_key: Zeroizing<[u8; 32]>,
}

impl TokenCipher {
    pub fn new(secret_key: &[u8], header: &[u8]) -> Self {
        let key = hash::<32>([b"isosign store key", secret_key, header]);
        let nonce_key = hash([b"isosign store nonce key", secret_key, header]);
        Self { cipher: XChaCha20Poly1305::new((&*key).into()), nonce_key }
    }

    /// Fills a record, which is longer than the token by [`OVERHEAD`].
    pub fn seal(&self, index: u16, token: &[u8], record: &mut [u8]) {
        let index = index.to_le_bytes();
        let (nonce, rest) = record.split_at_mut(NONCE_BYTES);
        let (body, tag) = rest.split_at_mut(token.len());
        let fresh = hash::<NONCE_BYTES>([&*self.nonce_key, &index, token]);
        nonce.copy_from_slice(&*fresh);
        body.copy_from_slice(token);
        let sealed = self.cipher.encrypt_inout_detached((&*fresh).into(), &index, body.into());
        tag.copy_from_slice(&sealed.expect("the cipher takes up to 256 GiB"));
    }

    /// Decrypts a record in place, and gives its token unless it is damaged.
    pub fn open<'a>(&self, index: u16, record: &'a mut [u8]) -> Option<&'a mut [u8]> {
        let (nonce, rest) = record.split_first_chunk_mut::<NONCE_BYTES>()?;
        let (body, tag) = rest.split_last_chunk_mut::<TAG_BYTES>()?;
        let (nonce, tag) = (XNonce::from(*nonce), Tag::from(*tag));
        let opened = self.cipher.decrypt_inout_detached(
            &nonce,
            &index.to_le_bytes(),
            (&mut *body).into(),
            &tag,
        );
        opened.ok().map(|()| body)
    }
}

fn hash<const N: usize>(fields: [&[u8]; 3]) -> Zeroizing<[u8; N]> {
    let mut output = Zeroizing::new([0; N]);
    framed_hash(fields).finalize_xof_into(&mut *output);
    output
}
