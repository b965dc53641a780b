//! Lanes as arrays of scalars, on which carrying does nothing.

use core::array::from_fn;
use core::marker::PhantomData;

use subtle::{Choice, ConditionallySelectable};

use crate::lanes::{BaseLanes, BaseRaw, Engine, Lanes, Mask, Raw, sealed::Sealed};
use crate::{Fp, Fp2, Prime};

/// The engine of the portable and ADX back ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScalarEngine<P>(PhantomData<P>);

/// `N` scalars. With `N` = 1, a formula for lanes serves single values too.
#[derive(Clone, Copy)]
pub struct Array<P: Prime, const N: usize>(pub [Fp2<P>; N]);

/// Four scalars of Fp.
#[derive(Clone, Copy)]
pub struct BaseArray<P: Prime>([Fp<P>; 4]);

impl<P: Prime> Sealed for BaseArray<P> {}
impl<P> Sealed for ScalarEngine<P> {}
impl<P: Prime, const N: usize> Sealed for Array<P, N> {}

impl<P: Prime> Engine for ScalarEngine<P> {
    type Prime = P;
    type Pair = Array<P, 2>;
    type Quad = Array<P, 4>;
    type Base = BaseArray<P>;

    #[inline(never)]
    fn run<R>(self, step: impl FnOnce() -> R) -> R {
        step()
    }

    #[inline(always)]
    fn extract(quad: &Self::Quad, [first, second]: [usize; 2]) -> Self::Pair {
        Array([quad.0[first], quad.0[second]])
    }
}

impl<P: Prime, const N: usize> Lanes<N> for Array<P, N> {
    type Prime = P;
    type Engine = ScalarEngine<P>;
    type Raw = Self;

    fn load(_: Self::Engine, values: &[Fp2<P>; N]) -> Self {
        Self(*values)
    }

    fn store(&self) -> [Fp2<P>; N] {
        self.0
    }

    #[inline]
    fn repeat(pair: &Array<P, 2>) -> Self {
        Self(from_fn(|k| pair.0[k % 2]))
    }

    fn engine(&self) -> Self::Engine {
        ScalarEngine::default()
    }

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k].product(&other.0[k])))
    }

    #[inline(never)]
    fn square(&self) -> Self {
        Self(from_fn(|k| self.0[k].square()))
    }

    #[inline(always)]
    fn raw(&self) -> Self {
        *self
    }

    #[inline]
    fn mix(&self, other: &Self, picks: [usize; N]) -> Self {
        Self(picks.map(|pick| if pick < N { self.0[pick] } else { other.0[pick - N] }))
    }

    #[inline(never)]
    fn select(&self, other: &Self, mask: Mask) -> Self {
        let chosen = |k: usize| Choice::from(mask.0 >> k & 1);
        Self(from_fn(|k| Fp2::conditional_select(&self.0[k], &other.0[k], chosen(k))))
    }

    fn zeros(&self) -> Mask {
        Mask((0..N).fold(0, |mask, k| mask | self.0[k].is_zero().unwrap_u8() << k))
    }
}

impl<P: Prime, const N: usize> Raw<Self> for Array<P, N> {
    #[inline(always)]
    fn carry(&self) -> Self {
        *self
    }

    #[inline(never)]
    fn add(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k].sum(&other.0[k])))
    }

    #[inline(never)]
    fn sub(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k].difference(&other.0[k])))
    }

    #[inline(never)]
    fn hadamard(&self) -> Self {
        let butterflies = |values: &[Fp2<P>; N], span: usize| {
            from_fn(|k| match k & span {
                0 => values[k].sum(&values[k ^ span]),
                _ => values[k ^ span].difference(&values[k]),
            })
        };
        const { assert!(matches!(N, 1 | 2 | 4)) };
        Self(match N {
            1 => self.0,
            2 => butterflies(&self.0, 1),
            _ => butterflies(&butterflies(&self.0, 1), 2),
        })
    }
}

impl<P: Prime> BaseLanes<ScalarEngine<P>> for BaseArray<P> {
    type Raw = Self;

    fn load(_: ScalarEngine<P>, values: [&Fp<P>; 4]) -> Self {
        Self(values.map(|value| *value))
    }

    fn store<const N: usize>(&self) -> [Fp<P>; N] {
        from_fn(|k| self.0[k])
    }

    #[inline(never)]
    fn mul(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k].product(&other.0[k])))
    }

    #[inline(always)]
    fn raw(&self) -> Self {
        *self
    }

    #[inline]
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self(picks.map(|pick| if pick < 4 { self.0[pick] } else { other.0[pick - 4] }))
    }
}

impl<P: Prime> BaseRaw<Self> for BaseArray<P> {
    #[inline(always)]
    fn carry(&self) -> Self {
        *self
    }

    #[inline(never)]
    fn add_neighbours(&self, signs: [i8; 4]) -> Self {
        Self(from_fn(|k| match signs[k] {
            0 => self.0[k],
            1.. => self.0[k].sum(&self.0[k ^ 1]),
            ..0 => self.0[k].difference(&self.0[k ^ 1]),
        }))
    }
}
