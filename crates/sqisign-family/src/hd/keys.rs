//! Public keys: the coefficient of a curve.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_traits::{DecodeError, VerifyError};

use super::params::Set;
use super::torsion::{binary_basis, ternary_basis};
use crate::encoding::{Bytes, Reader};
use crate::keys::key_curve;

/// A public key for all the schemes on the set `H`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerifyingKey<H: Set> {
    bytes: H::KeyBytes,
    pub(super) curve: Curve<H::Prime>,
}

shown_as_bytes!(VerifyingKey, Set);
isosign_traits::serde_as_bytes!([H: Set] VerifyingKey<H>, |key| key.as_ref(), H::CURVE_BYTES);

/// A public key with its torsion bases.
#[derive(Clone, Copy, Debug)]
pub struct PreparedKey<H: Set> {
    pub(super) key: VerifyingKey<H>,
    pub(super) binary: Basis<H::Prime>,
    pub(super) ternary: Basis<H::Prime>,
    /// The sum of a point of each basis. Every challenge leaves it with order 2ʳ·t > 2ᵉ⁺².
    pub(super) test_point: XPoint<H::Prime>,
}

pub fn encoded<H: Set>(curve: &Curve<H::Prime>) -> H::KeyBytes {
    let mut bytes = H::KeyBytes::ZERO;
    curve.coefficient().write_bytes(bytes.as_mut());
    bytes
}

impl<H: Set> TryFrom<&[u8]> for VerifyingKey<H> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Ok(Self { bytes: Bytes::exact(bytes)?, curve: key_curve(Reader::new(bytes).curve()?)? })
    }
}

impl<H: Set> VerifyingKey<H> {
    #[cfg(feature = "sign")]
    pub(super) fn new(curve: Curve<H::Prime>) -> Self {
        Self { bytes: encoded::<H>(&curve), curve }
    }

    pub(super) fn prepare(&self) -> Result<PreparedKey<H>, VerifyError> {
        const { assert!(H::TORSION_BITS + H::CHALLENGE_BITS - 1 > H::DEGREE_BITS + 2) };
        let prepared = || {
            let (binary, ternary) =
                (binary_basis::<H>(&self.curve)?, ternary_basis::<H>(&self.curve)?);
            let test_point = self.curve.sum_or_difference(&binary.p, &ternary.q)?;
            Some(PreparedKey { key: *self, binary, ternary, test_point })
        };
        prepared().ok_or(VerifyError::KeyBasis)
    }
}
