//! Public keys. Each is a curve, and in dimension 2 a hint besides.

use core::fmt;
use core::hash::{Hash, Hasher};

use isosign_curves::Curve;
use isosign_fp::{Fp2, Prime};
use isosign_traits::{DecodeError, if_text, public_key_as_text, serde_as_bytes};

use super::{Variant, Verification, write_hex};
use crate::encoding::Bytes;

/// A public key of the scheme `K`, and of those that share its keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerifyingKey<K: Variant> {
    pub(crate) bytes: K::KeyBytes,
    pub(crate) curve: Curve<K::Characteristic>,
}

impl<K: Variant> VerifyingKey<K> {
    pub(crate) fn decode<V: Verification<Prime = K::Characteristic>>(
        bytes: &[u8],
    ) -> Result<Self, DecodeError> {
        Ok(Self { bytes: Bytes::exact(bytes)?, curve: key_curve(V::read_key(bytes)?)? })
    }
}

/// Refuses E0 as a public key, since everyone knows its endomorphisms and so can sign under it.
///
/// Its j-invariant is 1728, and j − 1728 = 64A²(2A² − 9)²/(A² − 4). So it has three Montgomery models.
#[inline(never)]
pub fn key_curve<P: Prime>(curve: Curve<P>) -> Result<Curve<P>, DecodeError> {
    let twice_square = curve.coefficient().square().double();
    if twice_square == Fp2::ZERO || twice_square == Fp2::from(9) {
        return Err(DecodeError::BaseCurve);
    }
    Ok(curve)
}

impl<K: Variant<KeyOwner = K>> TryFrom<&[u8]> for VerifyingKey<K> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        K::decode_verifying_key(bytes)
    }
}

impl<K: Variant> AsRef<[u8]> for VerifyingKey<K> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<K: Variant> Hash for VerifyingKey<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<K: Variant> fmt::Debug for VerifyingKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(f, "VerifyingKey", self.as_ref())
    }
}

serde_as_bytes!([K: Variant] VerifyingKey<K>, |key| key.as_ref(), size_of::<K::KeyBytes>());
public_key_as_text!([K: Variant] VerifyingKey<K>, |_| K::INFO.key_scheme);

if_text! {
    /// From the line that `Display` writes, with all the checks of decoding.
    impl<K: Variant<KeyOwner = K>> core::str::FromStr for VerifyingKey<K> {
        type Err = isosign_traits::KeyLineError;

        fn from_str(line: &str) -> Result<Self, Self::Err> {
            let mut bytes = K::KeyBytes::ZERO;
            isosign_traits::key_line::KeyLine::split(line)?.decode(K::INFO.name, bytes.as_mut())?;
            Ok(K::decode_verifying_key(bytes.as_ref())?)
        }
    }
}
