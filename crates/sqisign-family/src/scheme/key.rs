//! Public keys. Each is a curve, and in dimension 2 a hint besides.

use core::fmt;
use core::hash::{Hash, Hasher};

use isosign_curves::Curve;
use isosign_fp::{Fp2, Prime};
use isosign_traits::{DecodeError, serde_as_bytes};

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

#[cfg(all(test, feature = "round3", feature = "west"))]
mod tests {
    extern crate std;

    use isosign_traits::Context;

    use super::*;
    use crate::{round3, west};

    /// The references accept these signatures, whose key has the fixed basis of E0. Here they pass
    /// every check but that of the key.
    fn only_decoding_refuses<K>(id: &str)
    where
        K: Variant<KeyOwner = K>,
    {
        let path =
            std::format!("{}/tests/vectors/{}.jsonl", env!("CARGO_MANIFEST_DIR"), K::INFO.name);
        let text = std::fs::read_to_string(path).unwrap();
        let mut rows = text.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        let row = rows.find(|row| row["id"] == id).unwrap();
        let [key, message, signature] =
            ["pk", "msg", "sig"].map(|field| hex::decode(row[field].as_str().unwrap()).unwrap());

        assert_eq!(K::decode_verifying_key(&key), Err(DecodeError::BaseCurve));
        let key = VerifyingKey::<K> { bytes: Bytes::exact(&key).unwrap(), curve: Curve::E0 };
        let signature = K::decode_signature(&signature).unwrap();
        assert_eq!(K::verify(&key, &message, &signature, Context::EMPTY), Ok(()));
    }

    #[test]
    fn signatures_under_the_base_curve_test_its_fixed_basis() {
        only_decoding_refuses::<round3::Level1>("pk-e0");
        only_decoding_refuses::<round3::Level3>("pk-e0");
        only_decoding_refuses::<round3::Level5>("pk-e0");
        only_decoding_refuses::<west::P248>("pk-is-e0");
        only_decoding_refuses::<west::P376>("pk-is-e0");
        only_decoding_refuses::<west::P500>("pk-is-e0");
    }
}
