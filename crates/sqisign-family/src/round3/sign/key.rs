//! Secret keys. Integers are little-endian.
//!
//! ```text
//! secret key = public key ‖ N ‖ x ‖ y ‖ s00 ‖ s01 ‖ s10 ‖ s11
//! ```
//!
//! (N, 2x + (2y + 1)i) is an ideal of prime norm, whose isogeny φ leads from E0 to the public curve.
//! The matrix S expresses the public basis in φ(B₀), modulo 2^λ.

use core::array::from_fn;
use core::fmt;

use isosign_curves::Basis;
use isosign_curves::batch::Multiplier;
use isosign_fp::Prime;
use isosign_quaternion::{Algebra, InertIdeal, Integer, Matrix};
use isosign_traits::DecodeError;
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::params::{Ideal, SigningParams, random_ideal, setting};
use super::streams::{Domain, Seed, Stream};
use crate::deuring::{Failure, Unmodelled, change_of_basis, in_model, matrix_from_bytes};
use crate::round3::basis::Hint;
use crate::round3::encoding::exact;
use crate::round3::params::Bytes;
use crate::round3::{PreparedKey, VerifyingKey};

/// A secret key, with its public key. It is wiped on drop, and `Debug` shows the public key alone.
#[derive(Clone)]
pub struct SigningKey<L: SigningParams> {
    bytes: L::SecretBytes,
    public: VerifyingKey<L>,
}

impl<L: SigningParams> SigningKey<L> {
    const MATRIX_START: usize = L::KEY_BYTES + 3 * L::Prime::BYTES;

    pub(super) fn generate(seed: &Seed) -> Result<Self, Failure> {
        let setting = setting::<L>()?;
        let algebra = &setting.algebra;
        let (stream, default) =
            (&mut Stream::new(seed, Domain::Key), &mut Stream::new(seed, Domain::Default));
        let (ideal, _) = random_ideal::<L>(algebra, stream, default)?.small_equivalent(
            algebra,
            L::COEFFICIENT_BOUND,
            stream,
            Integer::is_probable_prime,
        )?;
        let isogeny = setting.isogeny(&ideal)?;
        let hint = Hint::of(&isogeny.codomain).ok_or(Failure("searching for a hint"))?;
        let public = VerifyingKey::new(isogeny.codomain, hint);
        let matrix = secret_matrix(&public, &isogeny.images, &isogeny.matrix)?;

        let mut key = Self { bytes: Bytes::ZERO, public };
        let (public_and_ideal, entries) = key.bytes.as_mut().split_at_mut(Self::MATRIX_START);
        let (public_bytes, integers) = public_and_ideal.split_at_mut(L::KEY_BYTES);
        public_bytes.copy_from_slice(public.as_ref());
        let [x, y] = ideal.coordinates();
        let fields =
            integers.chunks_mut(L::Prime::BYTES).chain(entries.chunks_mut(L::CHALLENGE_BYTES));
        for (bytes, value) in
            fields.zip([ideal.norm(), &x, &y].into_iter().chain(matrix.rows().as_flattened()))
        {
            value.write_le_bytes(bytes)?;
        }
        Ok(key)
    }

    /// A damaged key would sign wrongly, so the curve and the matrix are recomputed from the ideal.
    /// Like a verifier, this takes any model of the curve and any working hint.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let key =
            Self { bytes: exact(bytes)?, public: VerifyingKey::decode(&bytes[..L::KEY_BYTES])? };
        let (factor, pending) = key.isogeny_of_ideal().map_err(|_| DecodeError::InvalidIdeal)?;
        let model =
            factor.line.models().into_iter().find(|model| model.curve() == key.public.curve);
        let (_, images) = in_model(&factor, &model.ok_or(DecodeError::KeyMismatch)?);
        match secret_matrix(&key.public, &images, &pending) {
            Ok(matrix) if matrix == key.matrix() => Ok(key),
            _ => Err(DecodeError::KeyMismatch),
        }
    }

    fn isogeny_of_ideal(&self) -> Result<Unmodelled<L::Prime, L::Integers>, Failure> {
        let setting = setting::<L>()?;
        let ideal = self.ideal(&setting.algebra)?;
        // Signing needs the norm to be prime to a random integer.
        if !ideal.norm().is_probable_prime()? {
            return Err(Failure("testing the secret norm"));
        }
        setting.codomain(&ideal)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    pub(super) fn ideal(&self, algebra: &Algebra<L::Integers>) -> Result<Ideal<L>, Failure> {
        let integer = |k| {
            Integer::from_le_bytes(
                &self.bytes()[L::KEY_BYTES + k * L::Prime::BYTES..][..L::Prime::BYTES],
            )
        };
        Ok(InertIdeal::from_secret_key(algebra, integer(0), &integer(1), &integer(2))?)
    }

    pub(super) fn matrix(&self) -> Matrix<L::Integers> {
        let entry =
            |k| &self.bytes()[Self::MATRIX_START + k * L::CHALLENGE_BYTES..][..L::CHALLENGE_BYTES];
        matrix_from_bytes(from_fn(entry), L::CHALLENGE_BITS)
    }
}

/// S, given that φ(B₀) = `images`·`pending`.
fn secret_matrix<L: SigningParams>(
    public: &VerifyingKey<L>,
    images: &Basis<L::Prime>,
    pending: &Matrix<L::Integers>,
) -> Result<Matrix<L::Integers>, Failure> {
    let curve = public.curve;
    let public_basis =
        PreparedKey::new(public).map_err(|_| Failure("computing the public basis"))?.basis;
    let mut couples = [(curve, [images.p, images.q]), (curve, [images.difference; 2])];
    Multiplier { cofactor: false, doublings: L::Prime::TWO_ADICITY - L::KEY_BASIS_BITS }
        .apply(&mut couples);
    let [(_, [p, q]), (_, [difference, _])] = couples;
    let change =
        change_of_basis(&curve, &Basis { p, q, difference }, &public_basis, L::KEY_BASIS_BITS)?;
    Ok((pending.truncated(L::CHALLENGE_BITS as u32).inverse()? * change).normalized())
}

impl<L: SigningParams> AsRef<VerifyingKey<L>> for SigningKey<L> {
    fn as_ref(&self) -> &VerifyingKey<L> {
        &self.public
    }
}

impl<L: SigningParams> Drop for SigningKey<L> {
    fn drop(&mut self) {
        self.bytes.as_mut().zeroize();
    }
}

impl<L: SigningParams> ZeroizeOnDrop for SigningKey<L> {}

impl<L: SigningParams> fmt::Debug for SigningKey<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
