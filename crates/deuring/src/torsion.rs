//! Matrices of integers that act on bases of the 2-power torsion.

use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::Prime;
use isosign_quaternion::{Backend, Integer, Matrix};

use crate::Error;

/// An entry is below p, and no prime has more than 2,000 bits.
const ENTRY_BYTES: usize = 256;

/// The matrix modulo 2^`bits` with these little-endian entries, by rows.
pub fn matrix<B: Backend>(entries: [&[u8]; 4], bits: usize) -> Matrix<B> {
    let [m00, m01, m10, m11] = entries;
    let read = Integer::from_le_bytes;
    Matrix::new([[read(m00), read(m01)], [read(m10), read(m11)]], bits as u32)
}

/// The two points of `basis`·`matrix`.
///
/// # Errors
/// If an entry is invalid, or a point of the basis is degenerate.
pub fn apply_matrix<P: Prime, B: Backend>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    matrix: &Matrix<B>,
) -> Result<[XPoint<P>; 2], Error> {
    let mut entries = [[0; ENTRY_BYTES]; 4];
    for (bytes, entry) in entries.iter_mut().zip(matrix.rows().as_flattened()) {
        entry.write_le_bytes(bytes)?;
    }
    let [m00, m01, m10, m11] = &entries;
    curve.apply_matrix(basis, [m00, m01, m10, m11], matrix.bits() as usize).ok_or(Error::Basis)
}

/// The M with `other` = ±`basis`·M, on E\[2^`bits`\].
///
/// # Errors
/// If `basis` is no basis of that torsion, or `other` does not lie in it.
pub fn change_of_basis<P: Prime, B: Backend>(
    curve: &Curve<P>,
    basis: &Basis<P>,
    other: &Basis<P>,
    bits: usize,
) -> Result<Matrix<B>, Error> {
    let [m00, m01, m10, m11]: &[[u8; ENTRY_BYTES]; 4] =
        &curve.change_of_basis(basis, other, bits).ok_or(Error::Basis)?;
    Ok(matrix([m00, m01, m10, m11], bits))
}
