//! The engine of the AVX-512 back ends, on vectors of eight elements of Fp.
//!
//! A quad is one vector, (re₀, im₀, …, re₃, im₃). A pair is the quad that holds it twice. Every
//! operation that multiplies or carries is one function for each prime, and a formula only calls
//! those: so this engine adds little to the time of a build.

use core::marker::PhantomData;

use super::Uncarried;
use super::register::Cpu;
use super::vector::{Limbs, Vector};
use super::zmm::EightLanes;
use crate::array::from_fn;
use crate::lanes::{Engine, Lanes, Mask, Raw, VectorEngine, sealed::Sealed};
use crate::{Fp2, Prime, with_default_floats};

mod base;
mod fma;
mod halves;
mod ifma;
mod kernel;
mod linear;
mod octet;
mod products;
#[cfg(test)]
mod tests;
mod unsigned;
mod wrapper;

use products::{OfPairs, OfQuads, Product, Squares};
use wrapper::Wrapper;

const SWAP_PARTS: [usize; 8] = [1, 0, 3, 2, 5, 4, 7, 6];
const SWAP_NEIGHBOURS: [usize; 8] = [2, 3, 0, 1, 6, 7, 4, 5];
const SWAP_HALVES: [usize; 8] = [4, 5, 6, 7, 0, 1, 2, 3];

/// The engine on the registers `R`, which are real ones or their twin.
#[derive(Clone, Copy)]
pub struct WideEngine<P, R: EightLanes>(pub(super) R::Cpu, PhantomData<P>);

/// `N` elements of Fp², for `N` = 2 or 4. The halves of the vector are the same unless it is `FULL`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Complex<P: Prime, R: EightLanes, const N: usize, const FULL: bool>(Vector<P, R>);

impl<P, R: EightLanes> Sealed for WideEngine<P, R> {}
impl<P: Prime, R: EightLanes, const N: usize, const FULL: bool> Sealed for Complex<P, R, N, FULL> {}

impl<P: Prime, R: EightLanes> VectorEngine for WideEngine<P, R> {
    #[inline(always)]
    fn active() -> Option<Self> {
        if Limbs::<P>::LIMBS == 0 { None } else { Some(Self(R::active()?, PhantomData)) }
    }

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        with_default_floats(work)
    }
}

impl<P: Prime, R: EightLanes> Engine for WideEngine<P, R> {
    type Prime = P;
    type Pair = Complex<P, R, 2, false>;
    type TwoPairs = Complex<P, R, 2, true>;
    type Quad = Complex<P, R, 4, true>;
    type Base = base::Base<P, R>;
    type Octet = Vector<P, R>;

    const HAS_EIGHT_LANES: bool = true;

    #[inline(always)]
    fn run<T>(self, step: impl FnOnce() -> T) -> T {
        self.0.run(step)
    }

    #[inline(always)]
    fn extract(quad: &Self::Quad, [x, y]: [usize; 2]) -> Self::Pair {
        Complex(quad.0.shuffle(both_parts([x, y, x, y])))
    }

    #[inline(always)]
    fn join(first: &Self::Pair, second: &Self::Pair) -> Self::TwoPairs {
        Complex(first.0.mix(&second.0, both_parts([0, 1, 6, 7])))
    }

    #[inline(always)]
    fn split(Complex(both): &Self::TwoPairs, [first, second]: [&mut Self::Pair; 2]) {
        first.0 = both.shuffle(both_parts([0, 1, 0, 1]));
        second.0 = both.shuffle(both_parts([2, 3, 2, 3]));
    }
}

/// The lanes of four elements of Fp².
#[inline(always)]
fn both_parts([a, b, c, d]: [usize; 4]) -> [usize; 8] {
    [2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1]
}

impl<P: Prime, R: EightLanes, const N: usize, const FULL: bool> Lanes<N> for Complex<P, R, N, FULL> {
    type Prime = P;
    type Engine = WideEngine<P, R>;
    type Raw = Uncarried<Self>;

    fn load(engine: Self::Engine, values: &[Fp2<P>; N]) -> Self {
        let part = |k: usize| if k.is_multiple_of(2) { &values[k / 2].re } else { &values[k / 2].im };
        let uncarried =
            if N == 2 { Vector::load::<4>(engine.0, from_fn(part)) } else { Vector::load::<8>(engine.0, from_fn(part)) };
        Self(linear::carry(&uncarried))
    }

    fn store(&self) -> [Fp2<P>; N] {
        from_fn(|k| Fp2::new(self.0.lane(2 * k), self.0.lane(2 * k + 1)))
    }

    #[inline(always)]
    fn repeat(pair: &Complex<P, R, 2, false>) -> Self {
        Self(pair.0)
    }

    #[inline(always)]
    fn engine(&self) -> Self::Engine {
        WideEngine(self.0.cpu, PhantomData)
    }

    #[inline(always)]
    fn mul(&self, Self(y): &Self) -> Self::Raw {
        if FULL {
            Wrapper::of(Product::compute, OfQuads(&self.0, y))
        } else {
            Wrapper::of(Product::compute, OfPairs(&self.0, y))
        }
    }

    #[inline(always)]
    fn square(&self) -> Self::Raw {
        Wrapper::of(Product::compute, Squares(&self.0))
    }

    #[inline(always)]
    fn raw(&self) -> Self::Raw {
        Uncarried(*self)
    }

    #[inline(always)]
    fn mix(&self, other: &Self, picks: [usize; N]) -> Self {
        // The elements of `other` start at 4. Each half of a pair is picked from the same half.
        let pick = |k: usize| picks[k % N] % N + picks[k % N] / N * 4 + k / N * N;
        Self(self.0.mix(&other.0, both_parts([pick(0), pick(1), pick(2), pick(3)])))
    }

    #[inline(always)]
    fn select(&self, other: &Self, Mask(elements): Mask) -> Self {
        let lanes = |k: usize| ((elements >> (k % N) & 1) * 3) << (2 * k);
        Self(self.0.select(&other.0, lanes(0) | lanes(1) | lanes(2) | lanes(3)))
    }

    #[inline(always)]
    fn zeros(&self) -> Mask {
        let parts = self.0.zeros();
        let both = parts & parts >> 1;
        Mask((both & 1 | both >> 1 & 2 | both >> 2 & 4 | both >> 3 & 8) & ((1 << N) - 1))
    }
}

impl<P: Prime, R: EightLanes, const N: usize, const FULL: bool> Raw<Complex<P, R, N, FULL>> for Uncarried<Complex<P, R, N, FULL>> {
    #[inline(always)]
    fn carry(&self) -> Complex<P, R, N, FULL> {
        Wrapper::of(linear::carry, &self.0.0)
    }

    #[inline(always)]
    fn add(&self, other: &Self) -> Complex<P, R, N, FULL> {
        Wrapper::of(linear::sum, (&self.0.0, &other.0.0))
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Complex<P, R, N, FULL> {
        Wrapper::of(linear::difference, (&self.0.0, &other.0.0))
    }

    #[inline(always)]
    fn hadamard(&self) -> Complex<P, R, N, FULL> {
        Wrapper::of(linear::hadamard::<P, R, N>, &self.0.0)
    }
}
