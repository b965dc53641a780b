//! RustCrypto's `signature` traits. They use the empty context, and their errors hide the cause.

use isosign_traits::{Context, DecodeError, SignatureScheme};

use crate::{CsiFish, Signature, Typed, VerifyingKey};

impl<'a, const MERKLE: bool, const D: u8> TryFrom<&'a [u8]>
    for Typed<CsiFish<MERKLE, D>, VerifyingKey<'a>>
{
    type Error = DecodeError;

    fn try_from(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        CsiFish::decode_verifying_key(bytes)
    }
}

impl<const MERKLE: bool, const D: u8> TryFrom<&[u8]> for Typed<CsiFish<MERKLE, D>, Signature> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        CsiFish::decode_signature(bytes)
    }
}

/// The length of a Merkle signature varies, so no array can stand for it.
impl<const MERKLE: bool, const D: u8> signature::SignatureEncoding
    for Typed<CsiFish<MERKLE, D>, Signature>
{
    type Repr = Self;
}

impl<S> signature::Verifier<Typed<S, Signature>> for Typed<S, VerifyingKey<'_>> {
    fn verify(&self, message: &[u8], signature: &Typed<S, Signature>) -> signature::Result<()> {
        VerifyingKey::verify(self, message, signature, Context::EMPTY)
            .map_err(|_| signature::Error::new())
    }
}

#[cfg(feature = "sign")]
mod signing {
    use isosign_traits::{Context, DecodeError, SigningScheme};
    use signature::rand_core::TryCryptoRng;

    use crate::{CsiFish, Signature, SigningKey, Typed};

    impl<const MERKLE: bool, const D: u8> TryFrom<&[u8]> for Typed<CsiFish<MERKLE, D>, SigningKey> {
        type Error = DecodeError;

        fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
            CsiFish::decode_signing_key(bytes)
        }
    }

    impl<const MERKLE: bool, const D: u8>
        signature::RandomizedSigner<Typed<CsiFish<MERKLE, D>, Signature>>
        for Typed<CsiFish<MERKLE, D>, SigningKey>
    {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            mut rng: &mut R,
            message: &[u8],
        ) -> signature::Result<Typed<CsiFish<MERKLE, D>, Signature>> {
            CsiFish::sign(self, message, Context::EMPTY, &mut rng)
                .map_err(|_| signature::Error::new())
        }
    }
}
