//! Public keys: the coefficient of a curve.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_traits::VerifyError;

use super::params::Set;
use super::torsion::{binary_basis, ternary_basis};
use crate::encoding::Bytes;
use crate::scheme::{Variant, VerifyingKey};

/// A public key with its torsion bases.
#[derive(Clone, Copy, Debug)]
pub struct PreparedKey<H: Variant> {
    pub(super) key: VerifyingKey<H>,
    pub(super) binary: Basis<H::Characteristic>,
    pub(super) ternary: Basis<H::Characteristic>,
    /// The sum of a point of each basis. Every challenge leaves it with order 2ʳ·t > 2ᵉ⁺².
    pub(super) test_point: XPoint<H::Characteristic>,
}

pub fn encoded<H: Set>(curve: &Curve<H::Prime>) -> H::KeyBytes {
    let mut bytes = H::KeyBytes::ZERO;
    curve.coefficient().write_bytes(bytes.as_mut());
    bytes
}

#[inline(never)]
pub fn prepare<H: Set>(key: &VerifyingKey<H>) -> Result<PreparedKey<H>, VerifyError> {
    const { assert!(H::TORSION_BITS + H::CHALLENGE_BITS - 1 > H::DEGREE_BITS + 2) };
    let prepared = || {
        let (binary, ternary) = (binary_basis::<H>(&key.curve)?, ternary_basis::<H>(&key.curve)?);
        let test_point = key.curve.sum_or_difference(&binary.p, &ternary.q)?;
        Some(PreparedKey { key: *key, binary, ternary, test_point })
    };
    prepared().ok_or(VerifyError::KeyBasis)
}
