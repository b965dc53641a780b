//! Secret keys: the public key, an ideal, and a matrix S by rows.
//!
//! The ideal has prime norm, and its isogeny φ leads from E0 to the public curve. S expresses the
//! public basis in φ(B₀).

use isosign_curves::batch::Multiplier;
use isosign_curves::{Basis, Curve};
use isosign_deuring::in_model;
use isosign_fp::Prime;
use isosign_quaternion::InertIdeal;
use isosign_traits::DecodeError;

use super::hinted;
use crate::dim2::KeyFormat;
use crate::dim2::hint::{Hint, Search};
use crate::encoding::{Reader, Writer, entries};
use crate::primes::FamilyPrime;
use crate::signing::{
    Deuring, Domain, Failure, Ideal, Int, Matrix, Seed, Stream, change_of_basis, deuring, matrix,
    scalars,
};

/// How a secret key is drawn and written.
pub trait SecretKeyFormat: KeyFormat {
    /// The coefficients of a short element on a reduced basis are at most this.
    const COEFFICIENT_BOUND: u16;
    /// Whether the format fixes the sign of S.
    const NORMALISED: bool;
    const SEARCH: Search<Self::Prime>;

    /// A prime so large that a uniform ideal of that norm leads to a curve that is close to uniform.
    fn mixing_norm(p: &Int<Self::Prime>) -> Int<Self::Prime>;

    fn write_ideal(ideal: &Ideal<Self::Prime>, out: &mut Writer<'_>) -> Result<(), Failure>;

    fn read_ideal(
        deuring: &Deuring<Self::Prime>,
        reader: &mut Reader<'_>,
    ) -> Result<Ideal<Self::Prime>, Failure>;

    /// An ideal of small odd norm, prime if `prime`, in a class that is close to uniform.
    fn random_ideal(
        deuring: &Deuring<Self::Prime>,
        seed: &Seed,
        domain: Domain,
        prime: bool,
    ) -> Result<Ideal<Self::Prime>, Failure> {
        let (algebra, stream) = (&deuring.algebra, &mut Stream::new(seed, domain));
        let large = InertIdeal::random(
            algebra,
            &Self::mixing_norm(algebra.p()),
            stream,
            &mut Stream::new(seed, Domain::Default),
        )?;
        let accept =
            |norm: &Int<Self::Prime>| if prime { norm.is_probable_prime() } else { Ok(true) };
        Ok(large.small_equivalent(algebra, Self::COEFFICIENT_BOUND, stream, accept)?.0)
    }
}

/// The secret part of a key.
pub struct Secret<P: FamilyPrime> {
    pub ideal: Ideal<P>,
    pub matrix: Matrix<P>,
}

impl<P: FamilyPrime> Secret<P> {
    #[inline(never)]
    pub fn read<K: SecretKeyFormat<Prime = P>>(
        deuring: &Deuring<P>,
        key: &[u8],
    ) -> Result<Self, DecodeError> {
        let mut reader = Reader::new(&key[K::KEY_BYTES..]);
        let ideal = K::read_ideal(deuring, &mut reader).map_err(|_| DecodeError::InvalidIdeal)?;
        let stored = reader.scalars(8 * K::SECRET_ENTRY_BYTES);
        if !stored.iter().all(|entry| entry.fits(K::SECRET_MATRIX_BITS)) {
            return Err(DecodeError::MatrixOutOfRange);
        }
        Ok(Self { ideal, matrix: matrix(entries(&stored), K::SECRET_MATRIX_BITS) })
    }
}

#[inline(never)]
pub fn generate<K: SecretKeyFormat>(seed: &Seed, out: &mut Writer<'_>) -> Result<(), Failure> {
    let deuring = deuring()?;
    let ideal = K::random_ideal(&deuring, seed, Domain::Key, true)?;
    let isogeny = deuring.isogeny(&ideal)?;
    let (curve, hint) = hinted(isogeny.codomain, K::SEARCH)?;
    out.curve(&curve);
    out.bytes(&[hint.0]);
    K::write_ideal(&ideal, out)?;
    let matrix = secret_matrix::<K>(&curve, hint, &isogeny.images, &isogeny.matrix)?;
    out.scalars(&scalars(&matrix)?, 8 * K::SECRET_ENTRY_BYTES);
    Ok(())
}

/// A damaged key would sign wrongly, so its curve and its matrix are recomputed from the ideal.
/// Like a verifier, this takes any model of the curve and any working hint.
#[inline(never)]
pub fn check<K: SecretKeyFormat>(curve: &Curve<K::Prime>, key: &[u8]) -> Result<(), DecodeError> {
    let deuring = deuring().or(Err(DecodeError::InvalidIdeal))?;
    let Secret { ideal, matrix } = Secret::read::<K>(&deuring, key)?;
    // Signing needs the norm to be prime to random integers.
    if ideal.norm().is_probable_prime() != Ok(true) {
        return Err(DecodeError::InvalidIdeal);
    }
    let (factor, pending) = deuring.codomain(&ideal).or(Err(DecodeError::InvalidIdeal))?;
    let model = factor.line.models().into_iter().find(|model| model.curve() == *curve);
    let (_, images) = in_model(&factor, &model.ok_or(DecodeError::KeyMismatch)?);
    let stored = if K::NORMALISED { matrix } else { matrix.normalized() };
    match secret_matrix::<K>(curve, Hint(key[K::KEY_BYTES - 1]), &images, &pending) {
        Ok(expected) if expected == stored => Ok(()),
        _ => Err(DecodeError::KeyMismatch),
    }
}

/// S, normalised, given that φ(B₀) = `images`·`pending`.
fn secret_matrix<K: KeyFormat>(
    curve: &Curve<K::Prime>,
    hint: Hint,
    images: &Basis<K::Prime>,
    pending: &Matrix<K::Prime>,
) -> Result<Matrix<K::Prime>, Failure> {
    let public_basis = K::basis(curve, hint).ok_or(Failure("computing the public basis"))?;
    let [images] = Multiplier::doublings(K::Prime::TWO_ADICITY - K::BASIS_BITS)
        .apply([(*curve, images.points())]);
    let change = change_of_basis(curve, &images.into(), &public_basis, K::BASIS_BITS)?;
    if !change.determinant().is_odd() {
        return Err(Failure("computing the public basis"));
    }
    Ok((pending.truncated(K::SECRET_MATRIX_BITS as u32).inverse()? * change).normalized())
}
