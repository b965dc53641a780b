//! Four elements of Fp in one vector.

use super::{FmaEngine, SWAP_NEIGHBOURS, Uncarried, Vector};
use crate::array::{Map, from_fn};
use crate::lanes::{BaseLanes, BaseRaw, sealed::Sealed};
use crate::{Fp, Prime};

#[derive(Clone, Copy)]
pub struct Base<P: Prime>(Vector<P>);

impl<P: Prime> Sealed for Base<P> {}

impl<P: Prime> BaseLanes<FmaEngine<P>> for Base<P> {
    type Raw = Uncarried<Self>;

    fn load(engine: FmaEngine<P>, values: [&Fp<P>; 4]) -> Self {
        let uncarried = Vector::load(engine.0, values);
        crate::fused!(engine, Self(uncarried.carry()))
    }

    fn store<const N: usize>(&self) -> [Fp<P>; N] {
        from_fn(|k| self.0.lane(k))
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Raw {
        Uncarried(Self(self.0.mul(&other.0)))
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self(self.0.mix(&other.0, picks))
    }
}

impl<P: Prime> BaseRaw<Base<P>> for Uncarried<Base<P>> {
    #[inline(always)]
    fn carry(&self) -> Base<P> {
        Base(self.0.0.carry())
    }

    #[inline(always)]
    fn add_neighbours(&self, signs: [i8; 4]) -> Base<P> {
        let signs = signs.mapped(|sign| sign.signum().into());
        Base(self.0.0.shuffle(SWAP_NEIGHBOURS).signed_add(signs, &self.0.0).carry())
    }
}
