//! Two or four elements of Fp² side by side: what curve and theta formulas are written against.
//!
//! Vector back ends leave carries pending after a product, and a product is exact only on carried
//! operands. The types keep to that. A product takes [`Lanes`] and gives [`Raw`]. Every linear
//! operation takes at most four `Raw` values and carries its result. No formula can therefore
//! exceed the bounds that a back end asserts.
//!
//! Everything here is constant-time. Lane indices are public, and should be constants.

pub use crate::backend::arch::engines;
pub use crate::backend::scalar_lanes::{Array, ScalarEngine};
use crate::{Fp, Fp2, Prime};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// Evaluates `$body` with `$engine` bound to the fastest [`Engine`] that the active back end has for
/// this prime. Where it has no [`VectorEngine`], that is the [`ScalarEngine`], or `$scalar` is
/// evaluated instead.
#[doc(hidden)]
#[macro_export]
macro_rules! with_engine {
    ($prime:ty, |$engine:ident| $body:expr) => {
        $crate::with_engine!($prime, |$engine| $body, else {
            let $engine = $crate::lanes::ScalarEngine::<$prime>::default();
            $body
        })
    };
    ($prime:ty, |$engine:ident| $body:expr, else $scalar:expr) => {
        $crate::with_vector_engines!($prime, |$engine| $body, else $scalar)
    };
}

/// What `with_engine!` expands to, given the list of an architecture's vector engines. Each
/// architecture's module supplies its list, fastest first, in the macro `with_vector_engines!`.
#[doc(hidden)]
#[macro_export]
macro_rules! first_active_engine {
    ([] $prime:ty, |$engine:ident| $body:expr, else $scalar:expr) => {
        // The body is still checked, and what it names counts as used.
        if const { false } {
            let $engine = $crate::lanes::ScalarEngine::<$prime>::default();
            $body
        } else {
            $scalar
        }
    };
    ([$($name:ident),*] $prime:ty, |$engine:ident| $body:expr, else $scalar:expr) => {
        $(if let Some($engine) =
            <$crate::lanes::engines::$name<$prime> as $crate::lanes::VectorEngine>::active()
        {
            $crate::lanes::VectorEngine::enter($engine, || $body)
        } else)* {
            $crate::lanes::in_own_frame(|| $scalar)
        }
    };
}

/// Keeps the locals of one engine off the stack while another runs.
#[inline(never)]
pub fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Compiles `$body` as one function with the CPU features of `$engine`, so that the lane
/// operations in it fuse. Outside, they are still right, but each instruction becomes a call.
#[doc(hidden)]
#[macro_export]
macro_rules! fused {
    ($engine:expr, $body:expr) => {
        $crate::lanes::Engine::run(
            $engine,
            #[inline(always)]
            || $body,
        )
    };
}

/// An implementation of the lanes. A value has no size, and proves that the CPU can run it.
pub trait Engine: sealed::Sealed + Copy {
    /// The characteristic.
    type Prime: Prime;
    /// Two lanes.
    type Pair: Lanes<2, Prime = Self::Prime, Engine = Self>;
    /// Four lanes.
    type Quad: Lanes<4, Prime = Self::Prime, Engine = Self>;
    /// Four lanes of Fp.
    type Base: BaseLanes<Self>;
    /// Eight lanes of Fp.
    type Octet: Octet<Self>;

    /// Two pairs side by side, on which a formula for one pair works twice. It serves only [`Self::join`].
    type TwoPairs: Lanes<2, Prime = Self::Prime, Engine = Self>;

    /// Whether a register holds eight elements of Fp. Only then does it pay to join pairs, or to use
    /// octets.
    const HAS_EIGHT_LANES: bool = false;

    /// Calls `step` with this engine's CPU features enabled. See [`fused!`].
    fn run<R>(self, step: impl FnOnce() -> R) -> R;

    /// Two lanes of `quad`.
    fn extract(quad: &Self::Quad, lanes: [usize; 2]) -> Self::Pair;

    /// Puts two pairs side by side.
    ///
    /// # Panics
    /// Unless the engine [has eight lanes](Self::HAS_EIGHT_LANES). So does [`Self::split`].
    fn join(_: &Self::Pair, _: &Self::Pair) -> Self::TwoPairs {
        unreachable!("this engine does not join pairs")
    }

    /// Writes both pairs back.
    fn split(_: &Self::TwoPairs, _: [&mut Self::Pair; 2]) {
        unreachable!("this engine does not join pairs")
    }
}

/// An engine on vector registers, which only some processors and primes have.
pub trait VectorEngine: Engine {
    /// The engine, if the active back end includes it and the prime has a layout in its registers.
    fn active() -> Option<Self>;

    /// Runs a ladder or a chain in a frame of its own, with the processor in the state that it needs.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        in_own_frame(work)
    }
}

/// `N` carried elements of Fp². Arithmetic goes lane by lane.
pub trait Lanes<const N: usize>: sealed::Sealed + Copy {
    /// The characteristic.
    type Prime: Prime;
    /// The engine that made this value.
    type Engine: Engine<Prime = Self::Prime>;
    /// The result of a product.
    type Raw: Raw<Self>;

    /// Brings scalars in. This and [`Self::store`] cost about as much as a product in lanes.
    fn load(engine: Self::Engine, values: &[Fp2<Self::Prime>; N]) -> Self;

    /// Takes the scalars out.
    fn store(&self) -> [Fp2<Self::Prime>; N];

    /// The two lanes of `pair`, over and over.
    fn repeat(pair: &<Self::Engine as Engine>::Pair) -> Self;

    /// The engine that made this value.
    fn engine(&self) -> Self::Engine;

    /// The products.
    fn mul(&self, other: &Self) -> Self::Raw;

    /// The squares.
    fn square(&self) -> Self::Raw;

    /// The carried products. Use this outside `fused!`, in formulas that run too rarely to be worth
    /// their own fused code: it is compiled once.
    fn times(&self, other: &Self) -> Self {
        crate::fused!(self.engine(), self.mul(other).carry())
    }

    /// The carried squares, compiled once as [`Self::times`] is.
    fn squared(&self) -> Self {
        crate::fused!(self.engine(), self.square().carry())
    }

    /// The lanes in which both hold the same value, compiled once as [`Self::times`] is.
    fn equals(&self, other: &Self) -> Mask {
        crate::fused!(self.engine(), self.raw().sub(&other.raw()).zeros())
    }

    /// The same values, to be added to a product.
    fn raw(&self) -> Self::Raw;

    /// Lane k of the result is lane `picks[k]` of `self` followed by `other`.
    fn mix(&self, other: &Self, picks: [usize; N]) -> Self;

    /// Lane k of the result is lane `picks[k]` of `self`.
    #[inline(always)]
    fn shuffle(&self, picks: [usize; N]) -> Self {
        self.mix(self, picks)
    }

    /// `other` in the lanes of `mask`, `self` in the rest.
    fn select(&self, other: &Self, mask: Mask) -> Self;

    /// The lanes that hold zero.
    fn zeros(&self) -> Mask;
}

/// Products whose carries are pending.
pub trait Raw<Carried>: Copy {
    /// The same values.
    fn carry(&self) -> Carried;

    /// The sums.
    fn add(&self, other: &Self) -> Carried;

    /// The differences.
    fn sub(&self, other: &Self) -> Carried;

    /// (x + y, x − y) of two lanes; (x+y+z+t, x−y+z−t, x+y−z−t, x−y−z+t) of four.
    fn hadamard(&self) -> Carried;
}

/// Four carried elements of Fp, under the same rules as [`Lanes`].
pub trait BaseLanes<E: Engine>: sealed::Sealed + Copy {
    /// The result of a product.
    type Raw: BaseRaw<Self>;

    /// Brings scalars in.
    fn load(engine: E, values: [&Fp<E::Prime>; 4]) -> Self;

    /// Takes the first `N` scalars out.
    fn store<const N: usize>(&self) -> [Fp<E::Prime>; N];

    /// The products.
    fn mul(&self, other: &Self) -> Self::Raw;

    /// The same values, to be added to each other.
    fn raw(&self) -> Self::Raw;

    /// Lane k of the result is lane `picks[k]` of `self` followed by `other`.
    fn mix(&self, other: &Self, picks: [usize; 4]) -> Self;
}

/// Products in Fp whose carries are pending.
pub trait BaseRaw<Carried>: Copy {
    /// The same values.
    fn carry(&self) -> Carried;

    /// (x + s₀y, y + s₁x, z + s₂t, t + s₃z), for public signs in {−1, 0, 1}.
    fn add_neighbours(&self, signs: [i8; 4]) -> Carried;
}

/// Eight carried elements of Fp, under the same rules as [`Lanes`].
pub trait Octet<E: Engine>: sealed::Sealed + Copy {
    /// The result of a product.
    type Raw: Copy;

    /// Brings up to eight scalars in. The other lanes hold zero.
    fn load(engine: E, values: &[Fp<E::Prime>]) -> Self;

    /// Takes a scalar out.
    fn lane(&self, lane: usize) -> Fp<E::Prime>;

    /// Lane k of the result is lane `picks[k]` of `self` followed by `other`.
    fn mix(&self, other: &Self, picks: [usize; 8]) -> Self;

    /// The products.
    fn mul(&self, other: &Self) -> Self::Raw;

    /// a·b + c·d, which is reduced only once.
    fn sum_of_products(first: [&Self; 2], second: [&Self; 2]) -> Self::Raw;

    /// The same values, to be added to a product.
    fn raw(&self) -> Self::Raw;

    /// The same values.
    fn carry(raw: &Self::Raw) -> Self;

    /// The sums.
    fn add(left: &Self::Raw, right: &Self::Raw) -> Self;

    /// The differences.
    fn sub(left: &Self::Raw, right: &Self::Raw) -> Self;
}

/// A set of lanes, possibly secret: bit k stands for lane k.
#[derive(Clone, Copy)]
pub struct Mask(pub u8);

impl Mask {
    /// Every lane if `bit` is 1, none if it is 0.
    #[inline(always)]
    pub fn splat(bit: u8) -> Self {
        Self(bit.wrapping_neg())
    }
}
