//! Secret keys: the public key, and the endomorphism γ of its double path.

use core::fmt;

use isosign_fp::Prime;
use isosign_quaternion::{Gaussian, Quaternion};
use isosign_traits::DecodeError;
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::double_path::{DoublePath, random_endomorphism};
use super::e0::{E0, Element, Int, SigningSet};
use super::handle::{FullHandle, Handle, Norm};
use crate::encoding::Bytes;
use crate::hd::VerifyingKey;
use crate::signing::{Domain, Failure, Seed, Stream};

/// A secret key for all the schemes on the set `H`. It is wiped on drop, and `Debug` shows the
/// public key alone.
#[derive(Clone)]
pub struct SigningKey<H: SigningSet> {
    bytes: H::SecretBytes,
    pub(crate) public: VerifyingKey<H>,
    pub(super) handle: FullHandle<H>,
}

impl<H: SigningSet> SigningKey<H> {
    pub(crate) fn generate(seed: &Seed) -> Result<Self, Failure> {
        let e0 = E0::new()?;
        Self::new(&e0, &random_endomorphism(&e0, &mut Stream::new(seed, Domain::Key))?)
    }

    fn new(e0: &E0<H>, gamma: &Element<H>) -> Result<Self, Failure> {
        let path = DoublePath::new(e0, gamma)?;
        // Which short ideal stands for the curve does not show in any signature.
        let stream = &mut Stream::new(&[0; _], Domain::Default);
        let short = Handle::new(e0, gamma, &path, Norm::Prime, stream)?;
        let handle = FullHandle::new(e0, gamma, short, &path.other_side()?.1);
        let mut key = Self { bytes: Bytes::ZERO, public: VerifyingKey::new(path.curve), handle };

        let (public, secret) = key.bytes.as_mut().split_at_mut(H::CURVE_BYTES);
        public.copy_from_slice(key.public.as_ref());
        let parts = [&gamma.a.re, &gamma.a.im, &gamma.b.re, &gamma.b.im];
        for (field, part) in secret.chunks_mut(H::Prime::BYTES).zip(parts) {
            (part % e0.algebra.p()).write_le_bytes(field)?;
        }
        Ok(key)
    }

    /// A damaged key would sign wrongly, so the whole path is followed again.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        H::SecretBytes::exact(bytes)?;
        let (public, secret) = bytes.split_at(H::CURVE_BYTES);
        let public = VerifyingKey::<H>::try_from(public)?;
        let e0 = E0::<H>::new().map_err(|_| DecodeError::InvalidIdeal)?;
        let p = e0.algebra.p();
        let part = |index: usize| {
            let residue =
                Int::<H>::from_le_bytes(&secret[index * H::Prime::BYTES..][..H::Prime::BYTES]);
            if residue >= *p {
                return Err(DecodeError::NonCanonical);
            }
            Ok(if residue > p >> 1 { residue - p } else { residue })
        };
        let gamma = Quaternion {
            a: Gaussian::new(part(0)?, part(1)?),
            b: Gaussian::new(part(2)?, part(3)?),
        };
        // This norm and these parities put γ in O₀.
        let has_the_norm =
            e0.algebra.norm(&gamma) == (&e0.binary.order * &e0.ternary.order).square();
        if !has_the_norm || gamma.a.re.is_odd() != gamma.b.im.is_odd() {
            return Err(DecodeError::InvalidIdeal);
        }
        let key = Self::new(&e0, &gamma).map_err(|_| DecodeError::InvalidIdeal)?;
        if key.public == public { Ok(key) } else { Err(DecodeError::KeyMismatch) }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<H: SigningSet> AsRef<VerifyingKey<H>> for SigningKey<H> {
    fn as_ref(&self) -> &VerifyingKey<H> {
        &self.public
    }
}

impl<H: SigningSet> signature::KeypairRef for SigningKey<H> {
    type VerifyingKey = VerifyingKey<H>;
}

isosign_traits::secret_equality!([H: SigningSet] SigningKey<H>, |key| key.bytes());
isosign_traits::serde_as_bytes!([H: SigningSet] SigningKey<H>, |key| key.bytes(), H::SECRET_KEY_BYTES);

/// The integers wipe themselves.
impl<H: SigningSet> Drop for SigningKey<H> {
    fn drop(&mut self) {
        self.bytes.as_mut().zeroize();
    }
}

impl<H: SigningSet> ZeroizeOnDrop for SigningKey<H> {}

impl<H: SigningSet> fmt::Debug for SigningKey<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
