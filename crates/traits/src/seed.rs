//! Keys from a seed.

use core::mem;

use crate::{Entropy, SignError, SigningScheme};

/// A scheme whose specification fixes how a seed expands to a key: round-3 SQIsign and CSI-FiSh. A
/// seed gives the same key on every platform, and in every later release.
pub trait FromSeed: SigningScheme {
    /// 48 bytes in round-3 SQIsign, and 32 in CSI-FiSh.
    type Seed: AsRef<[u8]>;

    /// Makes the key of this seed, which takes as long as [`SigningScheme::generate`].
    ///
    /// **The seed is as secret as the key, and must be uniformly random**: a password is no seed.
    /// Use each seed in one parameter set only.
    ///
    /// # Errors
    /// [`SignError::GaveUp`], with negligible probability. That seed then has no key.
    fn from_seed(seed: &Self::Seed) -> Result<Self::SigningKey, SignError> {
        Self::generate(&mut GivenSeed(seed.as_ref()))
    }
}

/// A generator that gives one seed in one draw, and fails at any other request.
pub struct GivenSeed<'a>(pub &'a [u8]);

impl Entropy for GivenSeed<'_> {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        let seed = Some(mem::take(&mut self.0)).filter(|seed| seed.len() == bytes.len());
        seed.map(|seed| bytes.copy_from_slice(seed)).ok_or(SignError::Randomness)
    }
}
