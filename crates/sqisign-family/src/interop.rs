//! Conversion from bytes, and the traits of other crates, in dimension 2.

use isosign_traits::{DecodeError, serde_as_bytes};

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

serde_as_bytes!([K: Keys] VerifyingKey<K>, |key| key.as_ref(), K::KEY_BYTES);
serde_as_bytes!([S: Scheme] Signature<S>, |signature| signature.as_ref(), S::SIGNATURE_BYTES);

#[cfg(feature = "sign")]
mod signing {
    use isosign_traits::{DecodeError, SigningScheme, secret_equality, serde_as_bytes};

    use super::VerifyingKey;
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

    secret_equality!([K: SecretKeys] SigningKey<K>, |key| key.bytes());
    serde_as_bytes!([K: SecretKeys] SigningKey<K>, |key| key.bytes(), K::SECRET_KEY_BYTES);
}
