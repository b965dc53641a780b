//! Keys from a seed, in a scheme that is chosen at run time.

use isosign_traits::GivenSeed;

use super::scheme::Scheme;
use super::signing::SigningKey;
use crate::SignError;

/// Why a seed gave no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SeedError {
    /// The scheme's specification does not fix how a seed expands.
    #[error("only round-3 SQIsign and CSI-FiSh make keys from seeds")]
    Unsupported,
    /// The seed has the wrong length.
    #[error("a seed of this scheme has {expected} bytes, not {found}")]
    Length {
        /// The scheme's [length of a seed](Scheme::seed_bytes).
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// Key generation failed, which has negligible probability.
    #[error(transparent)]
    Generation(#[from] SignError),
}

impl Scheme {
    /// The length of its seeds, if its specification fixes how they expand to keys.
    pub fn seed_bytes(&self) -> Option<usize> {
        self.marks.seed_bytes
    }

    /// Makes the key of this seed, as [`FromSeed`](crate::FromSeed) does. **The seed is as secret as
    /// the key, and must be uniformly random.**
    ///
    /// # Errors
    /// Unless the scheme has seeds, and this one has [their length](Self::seed_bytes).
    pub fn signing_key_from_seed(&self, seed: &[u8]) -> Result<SigningKey, SeedError> {
        let (expected, found) = (self.seed_bytes().ok_or(SeedError::Unsupported)?, seed.len());
        if found != expected {
            return Err(SeedError::Length { expected, found });
        }
        Ok(self.generate(&mut GivenSeed(seed))?)
    }
}
