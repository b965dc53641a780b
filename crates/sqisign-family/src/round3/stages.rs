//! The stages of a key generation one by one, for benchmarks and the constant-time check.

use isosign_curves::Curve;
use isosign_quaternion::InertIdeal;
use isosign_theta::Kernel;
use isosign_traits::SignError;

use super::{Deuring, Domain, Failure, Ideal, Quaternion, SecretKeys, Stream};

/// A uniform ideal of large norm, and a small one.
#[doc(hidden)]
pub struct Stages<K: SecretKeys> {
    deuring: Deuring<K::Prime>,
    large: Ideal<K::Prime>,
    small: Ideal<K::Prime>,
}

impl<K: SecretKeys> Stages<K> {
    pub fn new(seed: u8) -> Result<Self, SignError> {
        let (deuring, seed) = (Deuring::new()?, &[seed; 48]);
        let [mut first, mut second] =
            [Domain::Key, Domain::Default].map(|domain| Stream::new(seed, domain));
        let norm = K::mixing_norm(deuring.algebra.p());
        let large = InertIdeal::random(&deuring.algebra, &norm, &mut first, &mut second)
            .map_err(Failure::from)?;
        Ok(Self { small: K::random_ideal(&deuring, seed, Domain::Key, true)?, large, deuring })
    }

    pub fn reduce_lattice(&self) -> Result<[Quaternion<K::Prime>; 2], SignError> {
        Ok(self.large.reduced_basis(&self.deuring.algebra).map_err(Failure::from)?)
    }

    /// The norm equation, and the ladder that turns its solution into a kernel.
    pub fn kernel(&self) -> Result<Kernel<K::Prime>, SignError> {
        Ok(self.deuring.kernel(&self.small)?.0)
    }

    pub fn ideal_to_isogeny(&self) -> Result<Curve<K::Prime>, SignError> {
        Ok(self.deuring.isogeny(&self.small)?.codomain)
    }
}
