//! Four elements of Fp, in both halves of a vector.

use super::super::Uncarried;
use super::super::vector::Vector;
use super::super::zmm::EightLanes;
use super::products::{InFp, Product};
use super::wrapper::Wrapper;
use super::{WideEngine, linear};
use crate::array::from_fn;
use crate::lanes::{BaseLanes, BaseRaw, sealed::Sealed};
use crate::{Fp, Prime};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Base<P: Prime, R: EightLanes>(Vector<P, R>);

impl<P: Prime, R: EightLanes> Sealed for Base<P, R> {}

impl<P: Prime, R: EightLanes> BaseLanes<WideEngine<P, R>> for Base<P, R> {
    type Raw = Uncarried<Self>;

    fn load(engine: WideEngine<P, R>, values: [&Fp<P>; 4]) -> Self {
        Self(linear::carry(&Vector::load(engine.0, values)))
    }

    fn store<const N: usize>(&self) -> [Fp<P>; N] {
        from_fn(|k| self.0.lane(k))
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Raw {
        Wrapper::of(Product::compute, InFp(&self.0, &other.0))
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self(self.0.mix(&other.0, from_fn(|k| picks[k % 4] % 4 + picks[k % 4] / 4 * 8 + k / 4 * 4)))
    }
}

impl<P: Prime, R: EightLanes> BaseRaw<Base<P, R>> for Uncarried<Base<P, R>> {
    #[inline(always)]
    fn carry(&self) -> Base<P, R> {
        Wrapper::of(linear::carry, &self.0.0)
    }

    #[inline(always)]
    fn add_neighbours(&self, signs: [i8; 4]) -> Base<P, R> {
        Wrapper::of(linear::add_neighbours, (&self.0.0, &from_fn(|k| signs[k % 4].signum().into())))
    }
}
