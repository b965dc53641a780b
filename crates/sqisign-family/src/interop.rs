//! RustCrypto's `signature` traits. They use the empty context, and their errors hide the cause.

use isosign_traits::{Context, DecodeError, SignatureScheme};

use crate::keys::{Keys, VerifyingKey};
use crate::scheme::{Scheme, Signature};

impl<K: Keys> TryFrom<&[u8]> for VerifyingKey<K> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode(bytes)
    }
}

impl<S: Scheme> TryFrom<&[u8]> for Signature<S> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode(bytes)
    }
}

impl<K: Keys, S> signature::Verifier<Signature<S>> for VerifyingKey<K>
where
    S: Scheme<Keys = K>
        + for<'a> SignatureScheme<VerifyingKey<'a> = Self, Signature<'a> = Signature<S>>,
{
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> signature::Result<()> {
        S::verify(self, message, signature, Context::EMPTY).map_err(|_| signature::Error::new())
    }
}

#[cfg(feature = "sign")]
mod signing {
    use isosign_traits::{Context, DecodeError, SignatureScheme, SigningScheme};
    use signature::rand_core::TryCryptoRng;

    use super::{Scheme, Signature, VerifyingKey};
    use crate::signing::{SecretKeys, SigningKey};

    impl<K: SecretKeys + SigningScheme<SigningKey = Self>> TryFrom<&[u8]> for SigningKey<K> {
        type Error = DecodeError;

        fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
            K::decode_signing_key(bytes)
        }
    }

    impl<K: SecretKeys> signature::KeypairRef for SigningKey<K> {
        type VerifyingKey = VerifyingKey<K>;
    }

    impl<K: SecretKeys, S> signature::RandomizedSigner<Signature<S>> for SigningKey<K>
    where
        S: Scheme<Keys = K>
            + SigningScheme<SigningKey = Self>
            + SignatureScheme<Signature<'static> = Signature<S>>,
    {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            mut rng: &mut R,
            message: &[u8],
        ) -> signature::Result<Signature<S>> {
            S::sign(self, message, Context::EMPTY, &mut rng).map_err(|_| signature::Error::new())
        }
    }
}
