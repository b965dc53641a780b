//! The stages of a key generation one by one, for benchmarks and the constant-time check.

use isosign_curves::Curve;
use isosign_fp::array::Map;
use isosign_quaternion::InertIdeal;
use isosign_theta::Kernel;
use isosign_traits::SignError;

use super::params::{Params, Plain};
use crate::dim2::sign::SecretKeyFormat;
use crate::signing::{Deuring, Domain, Failure, Ideal, Quaternion, Stream, deuring};

/// A uniform ideal of large norm, and a small one.
#[doc(hidden)]
pub struct Stages<L: Params> {
    deuring: Deuring<L::Prime>,
    large: Ideal<L::Prime>,
    small: Ideal<L::Prime>,
}

impl<L: Params> Stages<L> {
    pub fn new(seed: u8) -> Result<Self, SignError> {
        let (deuring, seed) = (deuring()?, &[seed; 48]);
        let [mut first, mut second] =
            [Domain::Key, Domain::Default].mapped(|domain| Stream::new(seed, domain));
        let norm = Plain::<L>::mixing_norm(deuring.algebra.p());
        let large = InertIdeal::random(&deuring.algebra, &norm, &mut first, &mut second)
            .map_err(Failure::from)?;
        Ok(Self {
            small: Plain::<L>::random_ideal(&deuring, seed, Domain::Key, true)?,
            large,
            deuring,
        })
    }

    pub fn reduce_lattice(&self) -> Result<[Quaternion<L::Prime>; 2], SignError> {
        Ok(self.large.reduced_basis(&self.deuring.algebra).map_err(Failure::from)?)
    }

    /// The norm equation, and the ladder that turns its solution into a kernel.
    pub fn kernel(&self) -> Result<Kernel<L::Prime>, SignError> {
        Ok(self.deuring.kernel(&self.small).map_err(Failure::from)?.0)
    }

    pub fn ideal_to_isogeny(&self) -> Result<Curve<L::Prime>, SignError> {
        Ok(self.deuring.isogeny(&self.small).map_err(Failure::from)?.codomain)
    }
}
