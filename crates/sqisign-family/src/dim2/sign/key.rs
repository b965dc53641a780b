//! Secret keys: the public key, an ideal, and a matrix S by rows.
//!
//! The ideal has prime norm, and its isogeny φ leads from E0 to the public curve. S expresses the
//! public basis in φ(B₀).

use core::fmt;

use isosign_curves::Basis;
use isosign_curves::batch::Multiplier;
use isosign_fp::Prime;
use isosign_quaternion::InertIdeal;
use isosign_traits::DecodeError;
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{
    Deuring, Domain, Failure, Ideal, Int, Matrix, Seed, Stream, change_of_basis, hinted, in_model,
    matrix, scalars,
};
use crate::encoding::{Bytes, Reader, Writer, entries};
use crate::hint::Search;
use crate::keys::{Keys, VerifyingKey};

/// What is particular to a kind of secret keys. Users cannot name this trait.
pub trait SecretKeys: Keys {
    type SecretBytes: Bytes;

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

/// A secret key of the scheme `K`, and of those that share its keys. It is wiped on drop, and
/// `Debug` shows the public key alone.
#[derive(Clone)]
pub struct SigningKey<K: SecretKeys> {
    bytes: K::SecretBytes,
    pub(crate) public: VerifyingKey<K>,
}

/// The secret part of a key.
pub(crate) struct Secret<K: Keys> {
    pub ideal: Ideal<K::Prime>,
    pub matrix: Matrix<K::Prime>,
}

impl<K: SecretKeys> SigningKey<K> {
    const ENTRY_BITS: usize = 8 * K::SECRET_ENTRY_BYTES;

    pub(crate) fn generate(seed: &Seed) -> Result<Self, Failure> {
        let deuring = Deuring::new()?;
        let ideal = K::random_ideal(&deuring, seed, Domain::Key, true)?;
        let isogeny = deuring.isogeny(&ideal)?;
        let (curve, hint) = hinted(isogeny.codomain, K::SEARCH)?;
        let mut public = VerifyingKey::<K> { bytes: Bytes::ZERO, curve };
        let mut writer = Writer::new(public.bytes.as_mut());
        writer.curve(&curve);
        writer.bytes(&[hint.0]);

        let mut key = Self { bytes: Bytes::ZERO, public };
        let mut writer = Writer::new(key.bytes.as_mut());
        writer.bytes(public.as_ref());
        K::write_ideal(&ideal, &mut writer)?;
        writer.scalars(
            &scalars(&secret_matrix(&public, &isogeny.images, &isogeny.matrix)?)?,
            Self::ENTRY_BITS,
        );
        Ok(key)
    }

    /// A damaged key would sign wrongly, so the curve and the matrix are recomputed from the ideal.
    /// Like a verifier, this takes any model of the curve and any working hint.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let key = Self {
            bytes: Bytes::exact(bytes)?,
            public: VerifyingKey::decode(&bytes[..K::KEY_BYTES])?,
        };
        let invalid = |_| DecodeError::InvalidIdeal;
        let deuring = Deuring::new().map_err(invalid)?;
        let Secret { ideal, matrix } = key.secret(&deuring)?;
        // Signing needs the norm to be prime to random integers.
        if ideal.norm().is_probable_prime() != Ok(true) {
            return Err(DecodeError::InvalidIdeal);
        }
        let (factor, pending) = deuring.codomain(&ideal).map_err(invalid)?;
        let model =
            factor.line.models().into_iter().find(|model| model.curve() == key.public.curve);
        let (_, images) = in_model(&factor, &model.ok_or(DecodeError::KeyMismatch)?);
        let stored = if K::NORMALISED { matrix } else { matrix.normalized() };
        match secret_matrix(&key.public, &images, &pending) {
            Ok(expected) if expected == stored => Ok(key),
            _ => Err(DecodeError::KeyMismatch),
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    pub(crate) fn secret(&self, deuring: &Deuring<K::Prime>) -> Result<Secret<K>, DecodeError> {
        let mut reader = Reader::new(&self.bytes()[K::KEY_BYTES..]);
        let ideal = K::read_ideal(deuring, &mut reader).map_err(|_| DecodeError::InvalidIdeal)?;
        let stored = reader.scalars(Self::ENTRY_BITS);
        if !stored.iter().all(|entry| entry.fits(K::SECRET_MATRIX_BITS)) {
            return Err(DecodeError::MatrixOutOfRange);
        }
        Ok(Secret { ideal, matrix: matrix(entries(&stored), K::SECRET_MATRIX_BITS) })
    }
}

/// S, normalised, given that φ(B₀) = `images`·`pending`.
fn secret_matrix<K: Keys>(
    public: &VerifyingKey<K>,
    images: &Basis<K::Prime>,
    pending: &Matrix<K::Prime>,
) -> Result<Matrix<K::Prime>, Failure> {
    let public_basis = public.prepare().map_err(|_| Failure("computing the public basis"))?.basis;
    let [images] = Multiplier::doublings(K::Prime::TWO_ADICITY - K::BASIS_BITS)
        .apply([(public.curve, images.points())]);
    let change = change_of_basis(&public.curve, &images.into(), &public_basis, K::BASIS_BITS)?;
    if !change.determinant().is_odd() {
        return Err(Failure("computing the public basis"));
    }
    Ok((pending.truncated(K::SECRET_MATRIX_BITS as u32).inverse()? * change).normalized())
}

impl<K: SecretKeys> AsRef<VerifyingKey<K>> for SigningKey<K> {
    fn as_ref(&self) -> &VerifyingKey<K> {
        &self.public
    }
}

impl<K: SecretKeys> Drop for SigningKey<K> {
    fn drop(&mut self) {
        self.bytes.as_mut().zeroize();
    }
}

impl<K: SecretKeys> ZeroizeOnDrop for SigningKey<K> {}

impl<K: SecretKeys> fmt::Debug for SigningKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
