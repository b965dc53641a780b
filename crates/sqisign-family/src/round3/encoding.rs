//! Public keys and signatures. Integers are little-endian.
//!
//! ```text
//! key       = A_pk ‖ hint_pk
//! signature = A_aux ‖ m00 ‖ m01 ‖ m10 ‖ m11 ‖ challenge ‖ hint_aux ‖ hint_chl
//! ```

use core::array::from_fn;
use core::fmt;
use core::hash::{Hash, Hasher};

use isosign_curves::Curve;
use isosign_fp::{Fp2, Prime};
use isosign_traits::DecodeError;

use super::basis::Hint;
use super::params::{Bytes, Params};

/// A public key: a curve, and a hint that names a basis of its torsion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerifyingKey<L: Params> {
    bytes: L::KeyBytes,
    pub(super) curve: Curve<L::Prime>,
}

/// A signature. Equal messages have many valid ones, and anyone can derive one from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature<L: Params> {
    pub(super) bytes: L::SignatureBytes,
    pub(super) auxiliary_curve: Curve<L::Prime>,
}

pub(super) fn exact<B: Bytes>(bytes: &[u8]) -> Result<B, DecodeError> {
    let mut array = B::ZERO;
    let (expected, found) = (array.as_ref().len(), bytes.len());
    if found != expected {
        return Err(DecodeError::Length { expected, found });
    }
    array.as_mut().copy_from_slice(bytes);
    Ok(array)
}

fn decode_curve<P: Prime>(bytes: &[u8]) -> Result<Curve<P>, DecodeError> {
    let coefficient = Fp2::from_bytes(bytes).into_option().ok_or(DecodeError::NonCanonical)?;
    Curve::new(coefficient).ok_or(DecodeError::SingularCurve)
}

impl<L: Params> VerifyingKey<L> {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Ok(Self { bytes: exact(bytes)?, curve: decode_curve(&bytes[..L::CURVE_BYTES])? })
    }

    #[cfg(feature = "sign")]
    pub(super) fn new(curve: Curve<L::Prime>, hint: Hint) -> Self {
        let mut bytes = L::KeyBytes::ZERO;
        curve.coefficient().write_bytes(&mut bytes.as_mut()[..L::CURVE_BYTES]);
        bytes.as_mut()[L::CURVE_BYTES] = hint.0;
        Self { bytes, curve }
    }

    pub(super) fn hint(&self) -> Hint {
        Hint(self.as_ref()[L::CURVE_BYTES])
    }
}

impl<L: Params> Signature<L> {
    const CHALLENGE_START: usize = L::CURVE_BYTES + 4 * L::ENTRY_BYTES;
    const HINTS_START: usize = Self::CHALLENGE_START + L::CHALLENGE_BYTES;

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let signature =
            Self { bytes: exact(bytes)?, auxiliary_curve: decode_curve(&bytes[..L::CURVE_BYTES])? };
        check_matrix(signature.matrix(), L::MATRIX_BITS)?;
        Ok(signature)
    }

    /// Entries may have leading zeros to spare. The hints are in the order of [`Self::hints`].
    #[cfg(feature = "sign")]
    pub(super) fn new(
        auxiliary_curve: Curve<L::Prime>,
        matrix: [&[u8]; 4],
        challenge: &[u8],
        [auxiliary_hint, challenge_hint]: [Hint; 2],
    ) -> Self {
        let mut bytes = L::SignatureBytes::ZERO;
        let (curve, rest) = bytes.as_mut().split_at_mut(L::CURVE_BYTES);
        auxiliary_curve.coefficient().write_bytes(curve);
        let entries = matrix.into_iter().flat_map(|entry| &entry[..L::ENTRY_BYTES]);
        let fields = entries.chain(challenge).chain([&auxiliary_hint.0, &challenge_hint.0]);
        rest.iter_mut().zip(fields).for_each(|(byte, value)| *byte = *value);
        Self { bytes, auxiliary_curve }
    }

    pub(super) fn matrix(&self) -> [&[u8]; 4] {
        from_fn(|k| &self.as_ref()[L::CURVE_BYTES + k * L::ENTRY_BYTES..][..L::ENTRY_BYTES])
    }

    pub(super) fn challenge(&self) -> &[u8] {
        &self.as_ref()[Self::CHALLENGE_START..Self::HINTS_START]
    }

    /// Those of the auxiliary curve and of the challenge curve.
    pub(super) fn hints(&self) -> [Hint; 2] {
        from_fn(|k| Hint(self.as_ref()[Self::HINTS_START + k]))
    }
}

/// Entries must be below 2^`bits`, and M must be the lexicographically smaller of ±M. Negation
/// fixes 0 and 2^(`bits` − 1), so the first other entry decides, by its top bit.
fn check_matrix(matrix: [&[u8]; 4], bits: usize) -> Result<(), DecodeError> {
    let (last, top_bit) = ((bits - 1) / 8, (bits - 1) % 8);
    if matrix.iter().any(|entry| entry[last] >> top_bit > 1) {
        return Err(DecodeError::MatrixOutOfRange);
    }
    let has_low_bits = |entry: &&[u8]| {
        entry[last] & !(1 << top_bit) != 0 || entry[..last].iter().any(|&byte| byte != 0)
    };
    match matrix.into_iter().find(has_low_bits) {
        Some(entry) if entry[last] >> top_bit == 1 => Err(DecodeError::MatrixNotNormalised),
        _ => Ok(()),
    }
}

macro_rules! shown_as_bytes {
    ($($type:ident),*) => {$(
        impl<L: Params> AsRef<[u8]> for $type<L> {
            fn as_ref(&self) -> &[u8] {
                self.bytes.as_ref()
            }
        }

        impl<L: Params> Hash for $type<L> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.bytes.hash(state);
            }
        }

        impl<L: Params> fmt::Debug for $type<L> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}(", stringify!($type))?;
                self.as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }
    )*};
}

shown_as_bytes!(VerifyingKey, Signature);
