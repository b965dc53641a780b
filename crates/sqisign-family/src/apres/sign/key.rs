//! Secret keys.
//!
//! ```text
//! key = public key ‖ N ‖ x ‖ y ‖ checksum
//! ```
//!
//! (N, x, y) is the secret ideal. All else that signing needs is computed from it, once.

use core::fmt;

use isosign_traits::{DecodeError, Observer, SignError, framed_hash};
use shake::digest::ExtendableOutput;
use subtle::ConstantTimeEq;
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::walk::{Position, Station};
use super::{Halt, Ideal, Int, Origin, Route, unobserved};
use crate::apres::VerifyingKey;
use crate::apres::model::{encode_element, normal};
use crate::apres::params::ELEMENT_BYTES;
use crate::encoding::Bytes;
use crate::signing::{Domain, Failure, Seed, Stream};

/// The norm of the secret ideal has exactly this many bits. Each more would cost a response three.
const NORM_BITS: u32 = 64;
const INTEGER_BYTES: usize = NORM_BITS as usize / 8;
const CHECKSUM_START: usize = ELEMENT_BYTES + 3 * INTEGER_BYTES;
const KEY_BYTES: usize = CHECKSUM_START + 32;

/// One draw in 23 is prime, so all of these fail with probability below 2⁻²⁵⁶.
const NORM_DRAWS: usize = 4096;

/// A secret key at the prime `A`, for all three forms. It is wiped on drop, and `Debug` shows the
/// public key alone.
///
/// Signing also leaves secret integers on the heap, and under `parallel` secret points on the stacks
/// of rayon's threads. **Those are not wiped.**
#[derive(Clone)]
pub struct SigningKey<A: Route> {
    pub(super) bytes: [u8; KEY_BYTES],
    pub(super) public: VerifyingKey<A>,
    pub(super) ideal: Ideal,
    /// The public curve, with the frame of the secret ideal.
    pub(super) start: Position<A>,
}

impl<A: Route> SigningKey<A> {
    /// The ideal is uniform among those of a uniform prime norm ≡ 3 mod 4.
    pub(super) fn generate(seed: &Seed, observer: Observer<'_>) -> Result<Self, Halt> {
        let (origin, stream) = (A::origin()?, &mut Stream::new(seed, Domain::Key));
        let largest = Int::power_of_two(NORM_BITS - 3) - 1;
        let mut spare_norms = 3;
        for _ in 0..NORM_DRAWS {
            let norm = (Int::draw(0, &largest, NORM_BITS, stream)? + &largest + 1) * 4 + 3;
            if is_secret_norm(&norm) {
                let auxiliary = &mut Stream::new(seed, Domain::Default);
                let ideal = Ideal::random(&origin.algebra, &norm, stream, auxiliary)?;
                // About one norm in 2³⁹ on p7 has every prime of T as a residue, and no frame.
                match Self::from_ideal(&origin, ideal, observer) {
                    Err(Halt(SignError::GaveUp(_))) if spare_norms > 0 => spare_norms -= 1,
                    outcome => return outcome,
                }
            }
        }
        Err(Failure("drawing a prime").into())
    }

    /// The checksum refuses a damaged key at once. Any other is made again from its ideal.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let bytes: [u8; KEY_BYTES] = Bytes::exact(bytes)?;
        let public = VerifyingKey::<A>::decode(&bytes[..ELEMENT_BYTES])?;
        let (body, stored) = bytes.split_at(CHECKSUM_START);
        if !bool::from(stored.ct_eq(&digest::<A, 32>(b"isosign key checksum", body))) {
            return Err(DecodeError::Checksum);
        }
        let [norm, x, y] = [0, 1, 2].map(|k| {
            Int::from_le_bytes(&body[ELEMENT_BYTES + k * INTEGER_BYTES..][..INTEGER_BYTES])
        });
        if !is_secret_norm(&norm) {
            return Err(DecodeError::InvalidIdeal);
        }
        let rebuild = || {
            let origin = A::origin()?;
            let ideal = Ideal::new(&origin.algebra, norm, &x, &y)?;
            Self::from_ideal(&origin, ideal, &mut unobserved)
        };
        let key = rebuild().or(Err(DecodeError::InvalidIdeal))?;
        if key.public == public { Ok(key) } else { Err(DecodeError::KeyMismatch) }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn from_ideal(origin: &Origin<A>, ideal: Ideal, observer: Observer<'_>) -> Result<Self, Halt> {
        let mut bytes = [0; KEY_BYTES];
        let ([x, y], fields) = (ideal.coordinates(), &mut bytes[ELEMENT_BYTES..CHECKSUM_START]);
        for (value, field) in [ideal.norm(), &x, &y].iter().zip(fields.chunks_mut(INTEGER_BYTES)) {
            value.write_le_bytes(field)?;
        }
        // This stream picks a way to the curve. Neither the key nor a signature depends on which.
        let stream = &mut Stream::new(&digest::<A, _>(b"isosign key walk", fields), Domain::Key);
        let (image, cargo) = A::secret_isogeny(origin, &ideal, stream, observer)?;
        // In the model that a walk ends on, (0, 0) would show its last step.
        let station = Station::<A>::on(&normal(&image.curve)?, A::BLOCK_BITS)?;
        let start = Position { frame: station.frame(&image)?, station, cargo };

        let public = VerifyingKey::decode(&encode_element(&station.rooted.alpha))?;
        let (body, checksum) = bytes.split_at_mut(CHECKSUM_START);
        body[..ELEMENT_BYTES].copy_from_slice(public.as_ref());
        checksum.copy_from_slice(&digest::<A, 32>(b"isosign key checksum", body));
        Ok(Self { bytes, public, ideal, start })
    }
}

fn is_secret_norm(norm: &Int) -> bool {
    norm.bits() == NORM_BITS && norm.bit(1) && norm.is_probable_prime() == Ok(true)
}

fn digest<A: Route, const N: usize>(label: &[u8], bytes: &[u8]) -> [u8; N] {
    let mut digest = [0; N];
    framed_hash([label, A::INFO.name.as_bytes(), bytes]).finalize_xof_into(&mut digest);
    digest
}

impl<A: Route> AsRef<VerifyingKey<A>> for SigningKey<A> {
    fn as_ref(&self) -> &VerifyingKey<A> {
        &self.public
    }
}

impl<A: Route> signature::KeypairRef for SigningKey<A> {
    type VerifyingKey = VerifyingKey<A>;
}

isosign_traits::secret_equality!([A: Route] SigningKey<A>, |key| key.bytes());
isosign_traits::serde_as_bytes!([A: Route] SigningKey<A>, |key| key.bytes(), KEY_BYTES);

impl<A: Route> Drop for SigningKey<A> {
    fn drop(&mut self) {
        self.bytes.zeroize();
    }
}

impl<A: Route> ZeroizeOnDrop for SigningKey<A> {}

impl<A: Route> fmt::Debug for SigningKey<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
