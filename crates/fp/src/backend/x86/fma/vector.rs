//! Four or eight elements of Fp, limb by limb. Callers keep to the bounds of the `layout` module.

use super::layout::{Layout, MAX_LIMBS};
use super::register::{Cpu, Register};
use super::table::Table;
use crate::array::Map;
use crate::fp::Fp;
use crate::natural::Natural;
use crate::prime::Prime;
use crate::word::{self, WORD_BITS, Words};

/// Adding this to a number of at most 2⁵¹ rounds it to an integer, held in the low bits.
pub(super) const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The storage of vector lanes. Only this crate can name and implement it.
pub trait LaneLimbs: Copy {
    /// The number of registers.
    const COUNT: usize;
    /// An array of that many.
    type Array<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;
    /// The array with one value throughout.
    fn filled<T: Copy>(value: T) -> Self::Array<T>;
}

/// A number of limbs, as a type.
#[derive(Clone, Copy)]
pub struct LimbCount<const L: usize>;

impl<const L: usize> LaneLimbs for LimbCount<L> {
    const COUNT: usize = L;
    type Array<T: Copy> = [T; L];

    #[inline(always)]
    fn filled<T: Copy>(value: T) -> [T; L] {
        [value; L]
    }
}

/// Register k holds limb k of x·Bⁿ, for an element x in each lane.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vector<P: Prime, R: Register> {
    limbs: <P::LaneLimbs as LaneLimbs>::Array<R>,
    pub cpu: R::Cpu,
}

/// The vector whose limb `$k` is `$limb`. The optimiser unrolls this. Unrolled by hand, it gives
/// unoptimised builds frames of over a megabyte.
macro_rules! limbwise {
    ($like:expr, |$k:ident| $limb:expr) => {{
        let mut out = $like.zero();
        for $k in 0..<P::LaneLimbs as crate::backend::x86::LaneLimbs>::COUNT {
            out.set($k, $limb);
        }
        out
    }};
}
pub(super) use limbwise;

/// The layout of a prime, and the constants that follow from it.
pub(super) struct Limbs<P>(P);

impl<P: Prime> Limbs<P> {
    pub const LAYOUT: Layout = {
        let layout = Layout::find(&P::NUMBER);
        assert!(layout.limbs == P::LaneLimbs::COUNT, "declare primes with `prime!`");
        assert!(layout.limbs == 0 || layout.is_exact(), "the FMA lanes would round");
        layout
    };
    pub const LIMBS: usize = Self::LAYOUT.limbs;
    pub const FOLDS: bool = Self::LAYOUT.table.is_none();
    pub const TABLE: &[[f64; MAX_LIMBS]; MAX_LIMBS] = &Table::doubles(&Self::LAYOUT.table);
    pub const WIDTH: usize = Self::LAYOUT.width;
    pub const BASE: f64 = (1u64 << Self::WIDTH) as f64;
    const TOP: f64 = Self::LAYOUT.top as f64;
    pub const MULTIPLIER: f64 = Self::LAYOUT.multiplier();
    pub const COLUMN_START: f64 = ROUNDER * Self::BASE;

    /// Scalar products with these turn x·R into x·Bⁿ, and back.
    const INTO_LANES: Natural = P::NUMBER.power_of_two(Self::LIMBS * Self::WIDTH);
    const FROM_LANES: Natural =
        P::NUMBER.power_of_two(2 * P::Words::LEN * WORD_BITS - Self::LIMBS * Self::WIDTH);
}

impl<P: Prime, R: Register> Vector<P, R> {
    #[inline(always)]
    pub fn limb(&self, k: usize) -> R {
        self.limbs.as_ref()[k]
    }

    /// As [`Self::limb`], but the compiler may not keep it in a register from one use to the next.
    #[inline(always)]
    pub fn limb_from_memory(&self, k: usize) -> R {
        // SAFETY: a reference is valid for reads.
        unsafe { core::ptr::read_volatile(&self.limbs.as_ref()[k]) }
    }

    #[inline(always)]
    pub fn set(&mut self, k: usize, limb: R) {
        self.limbs.as_mut()[k] = limb;
    }

    #[inline(always)]
    pub fn zeroed(cpu: R::Cpu) -> Self {
        Self { limbs: P::LaneLimbs::filled(R::splat(cpu, 0.0)), cpu }
    }

    #[inline(always)]
    pub fn zero(&self) -> Self {
        Self::zeroed(self.cpu)
    }

    #[inline(always)]
    pub fn splat(&self, value: f64) -> R {
        R::splat(self.cpu, value)
    }

    #[inline(always)]
    fn scalar(constant: &Natural) -> Fp<P> {
        let mut words = P::Words::ZERO;
        unroll!(i < P::Words::LEN, {
            words.as_mut()[i] = constant.window(i * WORD_BITS);
        });
        Fp(words)
    }

    /// The values, uncarried: the limbs lie in [0, B). They are repeated to fill the lanes.
    pub fn load<const N: usize>(cpu: R::Cpu, values: [&Fp<P>; N]) -> Self {
        Self::from_words(cpu, &values.mapped(Self::words))
    }

    /// The integer that stands for a scalar in a lane.
    #[inline(always)]
    pub fn words(value: &Fp<P>) -> P::Words {
        value.product(&Self::scalar(&Limbs::<P>::INTO_LANES)).0
    }

    /// As [`Self::load`], from the results of [`Self::words`].
    #[inline]
    pub fn from_words<const N: usize>(cpu: R::Cpu, values: &[P::Words; N]) -> Self {
        let rounded = limbwise!(Self::zeroed(cpu), |k| {
            R::new(cpu, R::each(|lane| {
                let digit = word::window(&values[lane % N], k * Limbs::<P>::WIDTH) & ((1 << Limbs::<P>::WIDTH) - 1);
                f64::from_bits(ROUNDER.to_bits() | digit)
            }))
        });
        rounded.offset(-ROUNDER)
    }

    /// Adds a constant to every limb. With [`ROUNDER`] this converts between integers and doubles, which
    /// scalar instructions must not do to a secret.
    fn offset(&self, constant: f64) -> Self {
        self.cpu.run(
            #[inline(always)]
            || limbwise!(self, |k| self.limb(k).add(self.splat(constant))),
        )
    }

    /// A lane of a carried vector.
    #[inline(never)]
    pub fn lane(&self, lane: usize) -> Fp<P> {
        let rounded = self.offset(ROUNDER);
        // The value lies in (−p, p), so its two's complement fits the words.
        let mut words = P::Words::ZERO;
        let mut pending = 0i128;
        unroll!(i < P::Words::LEN, {
            for k in (i * WORD_BITS).div_ceil(Limbs::<P>::WIDTH)..((i + 1) * WORD_BITS).div_ceil(Limbs::<P>::WIDTH).min(Limbs::<P>::LIMBS) {
                let limb = rounded.limb(k).lanes()[lane].to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed();
                pending = pending.wrapping_add(i128::from(limb) << (k * Limbs::<P>::WIDTH - i * WORD_BITS));
            }
            words.as_mut()[i] = pending as u64;
            pending >>= WORD_BITS;
        });
        Fp::<P>(word::add_if(&words, &P::MONTGOMERY.p, pending < 0))
            .product(&Self::scalar(&Limbs::<P>::FROM_LANES))
    }

    /// One parallel pass of carries. In folding the last quotient wraps round, since T·Bⁿ⁻¹ ≡ 1.
    /// With a table, that multiple of p is subtracted first.
    #[inline(always)]
    pub fn carry(&self) -> Self {
        let Some(last) = Limbs::<P>::LIMBS.checked_sub(1) else { return *self };
        let (mut incoming, top) = self.divide(self.limb(last), Limbs::<P>::TOP);
        let multiple = incoming;
        if !Limbs::<P>::FOLDS {
            incoming = self.splat(0.0);
        }
        limbwise!(self, |k| {
            let limb = if Limbs::<P>::FOLDS { self.limb(k) } else { multiple.mul_add(self.splat(-Limbs::<P>::TABLE[last][k]), self.limb(k)) };
            let (quotient, remainder) = if k < last { self.divide(limb, Limbs::<P>::BASE) } else { (incoming, top) };
            remainder.add(core::mem::replace(&mut incoming, quotient))
        })
    }

    /// The rounded quotient of a limb, and the remainder.
    #[inline(always)]
    fn divide(&self, limb: R, divisor: f64) -> (R, R) {
        let rounder = self.splat(ROUNDER);
        let quotient = limb.mul_add(self.splat(1.0 / divisor), rounder).sub(rounder);
        (quotient, quotient.mul_add(self.splat(-divisor), limb))
    }

    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).add(other.limb(k)))
    }

    #[inline(always)]
    pub fn sub(&self, other: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).sub(other.limb(k)))
    }

    /// self·signs + addend, for signs in {−1, 0, 1}.
    #[inline(always)]
    pub fn signed_add(&self, signs: R::Each<f64>, addend: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).mul_add(R::new(self.cpu, signs), addend.limb(k)))
    }

    #[inline(always)]
    pub fn shuffle(&self, picks: R::Each<usize>) -> Self {
        limbwise!(self, |k| self.limb(k).shuffle(picks))
    }

    #[inline(always)]
    pub fn mix(&self, other: &Self, picks: R::Each<usize>) -> Self {
        limbwise!(self, |k| self.limb(k).mix(other.limb(k), picks))
    }

    /// `other` in the lanes whose bit is set in `lanes`, which may be secret.
    #[inline(always)]
    pub fn select(&self, other: &Self, lanes: u8) -> Self {
        let mask = R::new(self.cpu, R::each(|lane| f64::from_bits(word::mask(lanes >> lane & 1 == 1))));
        limbwise!(self, |k| self.limb(k).select(other.limb(k), mask))
    }

    /// The lanes of a carried vector that hold zero.
    #[inline(always)]
    pub fn zeros(&self) -> u8 {
        let mut bits = self.splat(0.0);
        for k in 0..Limbs::<P>::LIMBS {
            bits = bits.or(self.limb(k));
        }
        bits.zeros()
    }
}
