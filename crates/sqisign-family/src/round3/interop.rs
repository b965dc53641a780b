//! RustCrypto's `signature` traits. They use the empty context, and their errors hide the cause.

use isosign_traits::{Context, DecodeError};

use super::{Level, Level1, Level3, Level5, Signature, VerifyingKey};

impl<L: Level> TryFrom<&[u8]> for VerifyingKey<L> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        L::decode_verifying_key(bytes)
    }
}

impl<L: Level> TryFrom<&[u8]> for Signature<L> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        L::decode_signature(bytes)
    }
}

impl<L: Level> signature::Verifier<Signature<L>> for VerifyingKey<L> {
    fn verify(&self, message: &[u8], signature: &Signature<L>) -> signature::Result<()> {
        L::verify(self, message, signature, Context::EMPTY).map_err(|_| signature::Error::new())
    }
}

#[cfg(feature = "sign")]
mod signing {
    use signature::rand_core::TryCryptoRng;

    use super::{Context, DecodeError, Signature, VerifyingKey};
    use crate::round3::{SigningKey, SigningLevel};

    impl<L: SigningLevel> TryFrom<&[u8]> for SigningKey<L> {
        type Error = DecodeError;

        fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
            L::decode_signing_key(bytes)
        }
    }

    impl<L: SigningLevel> signature::KeypairRef for SigningKey<L> {
        type VerifyingKey = VerifyingKey<L>;
    }

    impl<L: SigningLevel> signature::RandomizedSigner<Signature<L>> for SigningKey<L> {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            mut rng: &mut R,
            message: &[u8],
        ) -> signature::Result<Signature<L>> {
            L::sign(self, message, Context::EMPTY, &mut rng).map_err(|_| signature::Error::new())
        }
    }
}

macro_rules! encoded_as_array {
    ($($level:ident: $bytes:literal),*) => {$(
        impl From<Signature<$level>> for [u8; $bytes] {
            fn from(signature: Signature<$level>) -> Self {
                signature.bytes
            }
        }

        impl signature::SignatureEncoding for Signature<$level> {
            type Repr = [u8; $bytes];
        }
    )*};
}

encoded_as_array!(Level1: 200, Level3: 306, Level5: 406);
