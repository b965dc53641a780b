//! Secret keys: their bytes, which start with the public key, and what is computed from them once.

use core::fmt;

use isosign_traits::{DecodeError, Entropy, Observer, SignError, secret_equality, serde_as_bytes};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{Failure, Signing, SigningVariant, wiped};
use crate::encoding::Bytes;
use crate::scheme::VerifyingKey;

/// A secret key of the scheme `K`, and of those that share its keys. It is wiped on drop, and
/// `Debug` shows the public key alone.
///
/// AprèsSQI's signer also leaves secret integers on the heap, and under `parallel` secret points on
/// the stacks of rayon's threads. **Those are not wiped.**
#[derive(Clone)]
pub struct SigningKey<K: SigningVariant> {
    bytes: K::SecretBytes,
    pub(crate) public: VerifyingKey<K>,
    pub(crate) precomputed: K::Precomputed,
}

impl<K: SigningVariant<SecretKeyOwner = K, KeyOwner = K>> SigningKey<K> {
    #[inline(never)]
    pub(crate) fn generate(
        rng: &mut dyn Entropy,
        observer: Observer<'_>,
    ) -> Result<Self, SignError> {
        wiped::<K, _>(|| {
            let (mut seed, mut bytes) = ([0; _], K::SecretBytes::ZERO);
            rng.fill_or_fail(&mut seed)?;
            let precomputed = K::Protocol::generate(&seed, observer, bytes.as_mut())?;
            let public =
                Self::public_part(&bytes).or(Err(Failure("drawing a curve other than E0")))?;
            Ok(Self { bytes, public, precomputed })
        })
    }

    #[inline(never)]
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        wiped::<K, _>(|| {
            let bytes = Bytes::exact(bytes)?;
            let public = Self::public_part(&bytes)?;
            Ok(Self { precomputed: K::Protocol::import(&public, bytes.as_ref())?, bytes, public })
        })
    }

    fn public_part(bytes: &K::SecretBytes) -> Result<VerifyingKey<K>, DecodeError> {
        K::decode_verifying_key(&bytes.as_ref()[..K::INFO.verifying_key_bytes])
    }
}

impl<K: SigningVariant> SigningKey<K> {
    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<K: SigningVariant<SecretKeyOwner = K>> TryFrom<&[u8]> for SigningKey<K> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        K::decode_signing_key(bytes)
    }
}

impl<K: SigningVariant> AsRef<VerifyingKey<K>> for SigningKey<K> {
    fn as_ref(&self) -> &VerifyingKey<K> {
        &self.public
    }
}

impl<K: SigningVariant> signature::KeypairRef for SigningKey<K> {
    type VerifyingKey = VerifyingKey<K>;
}

secret_equality!([K: SigningVariant] SigningKey<K>, |key| key.bytes());
serde_as_bytes!([K: SigningVariant] SigningKey<K>, |key| key.bytes(), size_of::<K::SecretBytes>());

/// What was precomputed wipes itself.
impl<K: SigningVariant> Drop for SigningKey<K> {
    fn drop(&mut self) {
        self.bytes.as_mut().zeroize();
    }
}

impl<K: SigningVariant> ZeroizeOnDrop for SigningKey<K> {}

impl<K: SigningVariant> fmt::Debug for SigningKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
