//! Public keys: a curve, and a hint that names a basis of its torsion.

use core::fmt::Debug;
use core::hash::Hash;

use isosign_curves::{Basis, Curve};
use isosign_fp::{Fp2, Prime};
use isosign_traits::{DecodeError, VerifyError};

use crate::encoding::{Bytes, Reader};
use crate::hint::Hint;
use crate::primes::FamilyPrime;

/// A type that only names something.
pub trait Marker: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Marker for T {}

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

/// A kind of keys, named by the first scheme that uses it. Users cannot name this trait.
pub trait Keys: Marker {
    type Prime: FamilyPrime;

    /// The public basis has order 2^this.
    const BASIS_BITS: usize;
    /// The secret matrix is known modulo 2^this.
    const SECRET_MATRIX_BITS: usize;
    const SECRET_ENTRY_BYTES: usize;
    /// The secret ideal takes this many integers, each as long as an element of Fp.
    const IDEAL_FIELDS: usize;

    const KEY_BYTES: usize = Self::Prime::CURVE_BYTES + 1;
    const SECRET_KEY_BYTES: usize =
        Self::KEY_BYTES + Self::IDEAL_FIELDS * Self::Prime::BYTES + 4 * Self::SECRET_ENTRY_BYTES;

    fn basis(curve: &Curve<Self::Prime>, hint: Hint) -> Option<Basis<Self::Prime>>;
}

/// A public key of the scheme `K`, and of those that share its keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerifyingKey<K: Keys> {
    pub(crate) bytes: <K::Prime as FamilyPrime>::KeyBytes,
    pub(crate) curve: Curve<K::Prime>,
}

shown_as_bytes!(VerifyingKey, Keys);

/// A public key with its torsion basis.
#[derive(Clone, Copy, Debug)]
pub struct PreparedKey<K: Keys> {
    pub(crate) key: VerifyingKey<K>,
    pub(crate) basis: Basis<K::Prime>,
}

impl<K: Keys> VerifyingKey<K> {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Ok(Self { bytes: Bytes::exact(bytes)?, curve: key_curve(Reader::new(bytes).curve()?)? })
    }

    pub(crate) fn prepare(&self) -> Result<PreparedKey<K>, VerifyError> {
        let hint = Hint(self.as_ref()[K::Prime::CURVE_BYTES]);
        Ok(PreparedKey {
            key: *self,
            basis: K::basis(&self.curve, hint).ok_or(VerifyError::KeyBasis)?,
        })
    }
}

#[cfg(all(test, feature = "round3", feature = "west"))]
mod tests {
    extern crate std;

    use isosign_traits::{Context, SignatureScheme};

    use super::*;
    use crate::{round3, west};

    /// The references accept these signatures, whose key has the fixed basis of E0. Here they pass
    /// every check but that of the key.
    fn only_decoding_refuses<K>(id: &str)
    where
        K: Keys + for<'a> SignatureScheme<VerifyingKey<'a> = VerifyingKey<K>>,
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
