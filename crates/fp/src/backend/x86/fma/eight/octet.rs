//! Eight elements of Fp in one vector.

use super::super::Uncarried;
use super::super::vector::Vector;
use super::super::zmm::EightLanes;
use super::products::{OfOctets, Product};
use super::wrapper::Wrapper;
use super::{WideEngine, linear};
use crate::array::from_fn;
use crate::lanes::{Octet, sealed::Sealed};
use crate::word::Words;
use crate::{Fp, Prime};

impl<P: Prime, R: EightLanes> Sealed for Vector<P, R> {}

impl<P: Prime, R: EightLanes> Octet<WideEngine<P, R>> for Vector<P, R> {
    type Raw = Uncarried<Self>;

    fn load(engine: WideEngine<P, R>, values: &[Fp<P>]) -> Self {
        let words = from_fn(|k| values.get(k).map_or(P::Words::ZERO, Self::words));
        linear::carry(&Self::from_words::<8>(engine.0, &words))
    }

    fn lane(&self, lane: usize) -> Fp<P> {
        self.lane(lane)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, picks: [usize; 8]) -> Self {
        self.mix(other, picks)
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Raw {
        Wrapper::of(Product::compute, OfOctets([[self, other]]))
    }

    #[inline(always)]
    fn sum_of_products(first: [&Self; 2], second: [&Self; 2]) -> Self::Raw {
        Wrapper::of(Product::compute, OfOctets([first, second]))
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn carry(raw: &Self::Raw) -> Self {
        linear::carry(&raw.0)
    }

    #[inline(always)]
    fn add(left: &Self::Raw, right: &Self::Raw) -> Self {
        linear::sum((&left.0, &right.0))
    }

    #[inline(always)]
    fn sub(left: &Self::Raw, right: &Self::Raw) -> Self {
        linear::difference((&left.0, &right.0))
    }
}
