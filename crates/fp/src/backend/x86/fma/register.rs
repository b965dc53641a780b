//! What the lanes ask of a vector register of doubles, whatever its width.

use core::ops::Index;

/// Four or eight doubles. Making one takes a [`Self::Cpu`], so holding one proves that the processor
/// runs its methods. Every method is constant-time in the doubles. Picks of lanes are public.
pub trait Register: Copy {
    /// Proof of the processor's features.
    type Cpu: Cpu;
    /// An array with a `T` for each lane.
    type Each<T: Copy>: Copy + Index<usize, Output = T>;

    /// The number of lanes.
    const LANES: usize;

    /// The array whose element k is `lane(k)`.
    fn each<T: Copy>(lane: impl FnMut(usize) -> T) -> Self::Each<T>;

    fn new(cpu: Self::Cpu, lanes: Self::Each<f64>) -> Self;

    fn splat(cpu: Self::Cpu, value: f64) -> Self;

    fn lanes(self) -> Self::Each<f64>;

    fn add(self, other: Self) -> Self;

    fn sub(self, other: Self) -> Self;

    /// self·factor + addend, rounded once.
    fn mul_add(self, factor: Self, addend: Self) -> Self;

    /// minuend − self·factor, rounded once.
    fn mul_sub(self, factor: Self, minuend: Self) -> Self;

    /// The bitwise or.
    fn or(self, other: Self) -> Self;

    /// Bit k says whether lane k has a zero exponent. In the bitwise or of some integers, that is
    /// whether all of them are ±0.
    fn zeros(self) -> u8;

    /// `other` in the bits of `mask`, `self` in the rest.
    fn select(self, other: Self, mask: Self) -> Self;

    /// Lane k is lane `picks[k]`. Constant picks fold into the cheapest shuffle.
    fn shuffle(self, picks: Self::Each<usize>) -> Self;

    /// Lane k is lane `picks[k]` of `self` followed by `other`.
    fn mix(self, other: Self, picks: Self::Each<usize>) -> Self;
}

/// Proof that the processor has some features. A value has no size.
pub trait Cpu: Copy {
    /// Calls `step` in a function that is compiled with those features.
    fn run<R>(self, step: impl FnOnce() -> R) -> R;
}

/// Defines the methods of [`Register`] that only move bits into and out of the type `$vector`.
macro_rules! conversions {
    ($lanes:literal, $vector:ty) => {
        type Each<T: Copy> = [T; $lanes];

        const LANES: usize = $lanes;

        #[inline(always)]
        fn each<T: Copy>(lane: impl FnMut(usize) -> T) -> [T; $lanes] {
            crate::array::from_fn(lane)
        }

        #[inline(always)]
        fn new(_: Self::Cpu, lanes: [f64; $lanes]) -> Self {
            // SAFETY: both types have the same size, and are valid for any bits.
            Self(unsafe { core::mem::transmute::<[f64; $lanes], $vector>(lanes) })
        }

        #[inline(always)]
        fn splat(cpu: Self::Cpu, value: f64) -> Self {
            Self::new(cpu, [value; $lanes])
        }

        #[inline(always)]
        fn lanes(self) -> [f64; $lanes] {
            // SAFETY: as in `new`.
            unsafe { core::mem::transmute::<$vector, [f64; $lanes]>(self.0) }
        }
    };
}

/// Defines methods that are one expression in intrinsics, none of which touches memory.
macro_rules! instructions {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($self:ident $(, $arg:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name($self $(, $arg: $type)*) -> $result {
            // SAFETY: `self` proves the CPU features.
            unsafe { $body }
        }
    )*};
}

pub(super) use {conversions, instructions};
