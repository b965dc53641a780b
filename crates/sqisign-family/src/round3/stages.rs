//! The stages of a key generation one by one, for benchmarks and the constant-time checks.

use core::marker::PhantomData;

use isosign_curves::Curve;
use isosign_deuring::blinded;
use isosign_quaternion::secret::{Ideal, Order};
use isosign_theta::Kernel;
use isosign_traits::SignError;

use super::params::Params;
use super::sign::{key_ideal, order};
use crate::primes::FamilyPrime;
use crate::signing::{Domain, Failure, Seed, Stream};

/// A uniform ideal of large norm, and a small one.
#[doc(hidden)]
pub struct Stages<L: Params> {
    seed: Seed,
    large: Ideal,
    small: Ideal,
    level: PhantomData<L>,
}

impl<L: Params> Stages<L> {
    /// O₀ at this level, with its action on the torsion.
    pub fn order() -> Order<'static> {
        order::<L>()
    }

    pub fn new(seed: u8) -> Result<Self, SignError> {
        let (order, seed) = (&order::<L>(), [seed; 48]);
        let stream = |domain| Stream::new(&seed, domain);
        let large = order.random_ideal(&mut stream(Domain::Key), &mut stream(Domain::Default));
        Ok(Self {
            seed,
            large: large.map_err(Failure::from)?,
            small: key_ideal(order, &seed)?,
            level: PhantomData,
        })
    }

    pub fn reduce_lattice(&self) -> Result<Ideal, SignError> {
        Ok(order::<L>().commitment_ideal(&self.large).map_err(Failure::from)?)
    }

    /// The norm equation, and the ladder that turns its solution into a kernel.
    pub fn kernel(&self) -> Result<Kernel<L::Prime>, SignError> {
        let detour = order::<L>().detour(&self.small, &mut self.stream()).map_err(Failure::from)?;
        Ok(blinded::kernel(&L::Prime::e0_basis(), &detour).map_err(Failure::from)?)
    }

    pub fn ideal_to_isogeny(&self) -> Result<Curve<L::Prime>, SignError> {
        let isogeny =
            blinded::isogeny(&order::<L>(), &L::Prime::e0_basis(), &self.small, &mut self.stream());
        Ok(isogeny.map_err(Failure::from)?.codomain)
    }

    fn stream(&self) -> Stream {
        Stream::new(&self.seed, Domain::KeyDetour)
    }
}
