//! The engine of the AVX2 back end, on vectors of four elements of Fp.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::Uncarried;
use super::register::Cpu;
use super::vector::{Limbs, limbwise};
use super::ymm::{Avx2, Ymm};
use crate::array::{Map, from_fn};
use crate::lanes::{Engine, Lanes, Mask, Raw, VectorEngine, sealed::Sealed};
use crate::{Fp, Fp2, Prime, with_default_floats};

mod base;
mod kernel;
#[cfg(test)]
mod tests;

type Vector<P> = super::vector::Vector<P, Ymm>;

impl<P: Prime> Vector<P> {
    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        crate::counting::charge(4);
        let mut out = MaybeUninit::uninit();
        kernel::product(&mut out, self, other);
        // SAFETY: the kernel writes every limb.
        unsafe { out.assume_init() }
    }

    /// Differences in the even lanes, sums in the odd ones.
    #[inline(always)]
    fn sub_add(&self, other: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).sub_add(other.limb(k)))
    }
}

/// The engine of the AVX2 back end.
#[derive(Clone, Copy, Debug)]
pub struct FmaEngine<P>(pub(super) Avx2, PhantomData<P>);

impl<P: Prime> VectorEngine for FmaEngine<P> {
    #[inline(always)]
    fn active() -> Option<Self> {
        if Limbs::<P>::LIMBS == 0 { None } else { Some(Self(Avx2::active()?, PhantomData)) }
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        with_default_floats(work)
    }
}

/// Two elements in one vector: (re₀, im₀, re₁, im₁).
#[derive(Clone, Copy)]
pub struct Pair<P: Prime>(Vector<P>);

/// Four elements: a vector of real parts and one of imaginary parts.
#[derive(Clone, Copy)]
pub struct Quad<P: Prime> {
    re: Vector<P>,
    im: Vector<P>,
}

impl<P> Sealed for FmaEngine<P> {}
impl<P: Prime> Sealed for Pair<P> {}
impl<P: Prime> Sealed for Quad<P> {}

const SWAP_NEIGHBOURS: [usize; 4] = [1, 0, 3, 2];
const SWAP_HALVES: [usize; 4] = [2, 3, 0, 1];
const EVEN_LANES: [usize; 4] = [0, 0, 2, 2];
const ODD_LANES: [usize; 4] = [1, 1, 3, 3];

impl<P: Prime> Engine for FmaEngine<P> {
    type Prime = P;
    type Pair = Pair<P>;
    type TwoPairs = Pair<P>;
    type Quad = Quad<P>;
    type Base = base::Base<P>;
    type Octet = [Fp<P>; 8];

    #[inline(always)]
    fn run<R>(self, step: impl FnOnce() -> R) -> R {
        self.0.run(step)
    }

    #[inline(always)]
    fn extract(quad: &Quad<P>, [first, second]: [usize; 2]) -> Pair<P> {
        Pair(quad.re.mix(&quad.im, [first, first + 4, second, second + 4]))
    }
}

impl<P: Prime> Lanes<2> for Pair<P> {
    type Prime = P;
    type Engine = FmaEngine<P>;
    type Raw = Uncarried<Self>;

    fn load(engine: Self::Engine, [x, y]: &[Fp2<P>; 2]) -> Self {
        let uncarried = Vector::load(engine.0, [&x.re, &x.im, &y.re, &y.im]);
        crate::fused!(engine, Self(uncarried.carry()))
    }

    fn store(&self) -> [Fp2<P>; 2] {
        from_fn(|k| Fp2::new(self.0.lane(2 * k), self.0.lane(2 * k + 1)))
    }

    #[inline(always)]
    fn repeat(pair: &Self) -> Self {
        *pair
    }

    #[inline(always)]
    fn engine(&self) -> Self::Engine {
        FmaEngine(self.0.cpu, PhantomData)
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Raw {
        let (re, im) = (self.0.shuffle(EVEN_LANES), self.0.shuffle(ODD_LANES));
        let (by_re, by_im) = (re.mul(&other.0), im.mul(&other.0));
        Uncarried(Self(by_re.sub_add(&by_im.shuffle(SWAP_NEIGHBOURS))))
    }

    /// (re + im, 2·re) times (re − im, im).
    #[inline(always)]
    fn square(&self) -> Self::Raw {
        let swapped = self.0.shuffle(SWAP_NEIGHBOURS);
        let left = self.0.shuffle(EVEN_LANES).add(&swapped);
        Uncarried(Self(left.mul(&swapped.signed_add([-1.0, 0.0, -1.0, 0.0], &self.0))))
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, [x, y]: [usize; 2]) -> Self {
        Self(self.0.mix(&other.0, [2 * x, 2 * x + 1, 2 * y, 2 * y + 1]))
    }

    #[inline(always)]
    fn select(&self, other: &Self, Mask(lanes): Mask) -> Self {
        let real_parts = lanes & 1 | (lanes & 2) << 1;
        Self(self.0.select(&other.0, real_parts | real_parts << 1))
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        let parts = self.0.zeros();
        let both = parts & parts >> 1;
        Mask(both & 1 | both >> 1 & 2)
    }
}

impl<P: Prime> Raw<Pair<P>> for Uncarried<Pair<P>> {
    #[inline(always)]
    fn carry(&self) -> Pair<P> {
        Pair(self.0.0.carry())
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Pair<P> {
        Pair(self.0.0.add(&other.0.0).carry())
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Pair<P> {
        Pair(self.0.0.sub(&other.0.0).carry())
    }

    #[inline(always)]
    fn hadamard(&self) -> Pair<P> {
        Pair(butterfly_halves(&self.0.0).carry())
    }
}

#[inline(always)]
fn butterfly_neighbours<P: Prime>(x: &Vector<P>) -> Vector<P> {
    x.signed_add([1.0, -1.0, 1.0, -1.0], &x.shuffle(SWAP_NEIGHBOURS))
}

#[inline(always)]
fn butterfly_halves<P: Prime>(x: &Vector<P>) -> Vector<P> {
    x.signed_add([1.0, 1.0, -1.0, -1.0], &x.shuffle(SWAP_HALVES))
}

impl<P: Prime> Lanes<4> for Quad<P> {
    type Prime = P;
    type Engine = FmaEngine<P>;
    type Raw = Uncarried<Self>;

    fn load(engine: Self::Engine, values: &[Fp2<P>; 4]) -> Self {
        let re = Vector::load(engine.0, values.mapped_ref(|value| &value.re));
        let im = Vector::load(engine.0, values.mapped_ref(|value| &value.im));
        crate::fused!(engine, Self { re: re.carry(), im: im.carry() })
    }

    fn store(&self) -> [Fp2<P>; 4] {
        from_fn(|k| Fp2::new(self.re.lane(k), self.im.lane(k)))
    }

    #[inline(always)]
    fn repeat(Pair(pair): &Pair<P>) -> Self {
        Self { re: pair.shuffle([0, 2, 0, 2]), im: pair.shuffle([1, 3, 1, 3]) }
    }

    #[inline(always)]
    fn engine(&self) -> Self::Engine {
        FmaEngine(self.re.cpu, PhantomData)
    }

    /// Karatsuba.
    #[inline(always)]
    fn mul(&self, other: &Self) -> Self::Raw {
        let (left, right) = (self.re.add(&self.im), other.re.add(&other.im));
        let (reals, imaginaries) = (self.re.mul(&other.re), self.im.mul(&other.im));
        let sums = left.mul(&right);
        Uncarried(Self { re: reals.sub(&imaginaries), im: sums.sub(&reals.add(&imaginaries)) })
    }

    #[inline(always)]
    fn square(&self) -> Self::Raw {
        let (sum, difference) = (self.re.add(&self.im), self.re.sub(&self.im));
        let twice_re = self.re.add(&self.re);
        Uncarried(Self { re: sum.mul(&difference), im: twice_re.mul(&self.im) })
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self { re: self.re.mix(&other.re, picks), im: self.im.mix(&other.im, picks) }
    }

    #[inline(always)]
    fn select(&self, other: &Self, Mask(lanes): Mask) -> Self {
        Self { re: self.re.select(&other.re, lanes), im: self.im.select(&other.im, lanes) }
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        Mask(self.re.zeros() & self.im.zeros())
    }
}

impl<P: Prime> Raw<Quad<P>> for Uncarried<Quad<P>> {
    #[inline(always)]
    fn carry(&self) -> Quad<P> {
        Quad { re: self.0.re.carry(), im: self.0.im.carry() }
    }

    #[inline(always)]
    fn add(&self, Self(other): &Self) -> Quad<P> {
        Quad { re: self.0.re.add(&other.re).carry(), im: self.0.im.add(&other.im).carry() }
    }

    #[inline(always)]
    fn sub(&self, Self(other): &Self) -> Quad<P> {
        Quad { re: self.0.re.sub(&other.re).carry(), im: self.0.im.sub(&other.im).carry() }
    }

    #[inline(always)]
    fn hadamard(&self) -> Quad<P> {
        let re = butterfly_halves(&butterfly_neighbours(&self.0.re)).carry();
        Quad { re, im: butterfly_halves(&butterfly_neighbours(&self.0.im)).carry() }
    }
}
