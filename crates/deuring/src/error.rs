//! What can go wrong, by cause.

use isosign_theta::ChainError;

/// Why an ideal gave no isogeny, or two bases no matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An integer overflowed, or a search among quaternions found nothing.
    #[error(transparent)]
    Quaternion(#[from] isosign_quaternion::Error),
    /// The chain of (2,2)-isogenies did not lead to a product of curves.
    #[error(transparent)]
    Chain(#[from] ChainError),
    /// Points that should be a basis of the torsion are none.
    #[error("the points are no basis of the torsion")]
    Basis,
}
