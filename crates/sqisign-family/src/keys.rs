//! Public keys: a curve, and a hint that names a basis of its torsion.

use core::fmt::Debug;
use core::hash::Hash;

use isosign_curves::{Basis, Curve};
use isosign_fp::Prime;
use isosign_traits::{DecodeError, VerifyError};

use crate::encoding::{Bytes, Reader};
use crate::hint::Hint;
use crate::primes::FamilyPrime;

/// A type that only names something.
pub trait Marker: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Marker for T {}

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
        Ok(Self { bytes: Bytes::exact(bytes)?, curve: Reader::new(bytes).curve()? })
    }

    pub(crate) fn prepare(&self) -> Result<PreparedKey<K>, VerifyError> {
        let hint = Hint(self.as_ref()[K::Prime::CURVE_BYTES]);
        Ok(PreparedKey {
            key: *self,
            basis: K::basis(&self.curve, hint).ok_or(VerifyError::KeyBasis)?,
        })
    }
}
