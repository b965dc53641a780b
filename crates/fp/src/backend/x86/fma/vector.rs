//! Four elements of Fp, limb by limb. Callers keep to the bounds of the `layout` module.

use core::mem::MaybeUninit;

use crate::array::Map;
use super::layout::{Layout, MAX_LIMBS};
use super::register::Register;
use super::table::Table;
use super::{Avx2, kernel};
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
    type Registers: Copy + AsRef<[Register]> + AsMut<[Register]>;
    /// The array with one value throughout.
    fn filled(register: Register) -> Self::Registers;
}

/// A number of limbs, as a type.
#[derive(Clone, Copy)]
pub struct LimbCount<const L: usize>;

impl<const L: usize> LaneLimbs for LimbCount<L> {
    const COUNT: usize = L;
    type Registers = [Register; L];

    #[inline(always)]
    fn filled(register: Register) -> Self::Registers {
        [register; L]
    }
}

/// Register k holds limb k of x·Bⁿ, for four elements x.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Vector<P: Prime> {
    limbs: <P::LaneLimbs as LaneLimbs>::Registers,
    pub cpu: Avx2,
}

/// The vector whose limb `$k` is `$limb`. The optimiser unrolls this. Unrolled by hand, it gives
/// unoptimised builds frames of over a megabyte.
macro_rules! limbwise {
    ($like:expr, |$k:ident| $limb:expr) => {{
        let mut out = $like.zero();
        for $k in 0..Vector::<P>::LIMBS {
            out.set($k, $limb);
        }
        out
    }};
}

impl<P: Prime> Vector<P> {
    pub const LAYOUT: Layout = {
        let layout = Layout::find(&P::NUMBER);
        assert!(layout.limbs == P::LaneLimbs::COUNT, "declare primes with `prime!`");
        assert!(layout.limbs == 0 || layout.is_exact(), "the FMA lanes would round");
        layout
    };
    pub const LIMBS: usize = Self::LAYOUT.limbs;
    pub const FOLDS: bool = Self::LAYOUT.table.is_none();
    pub const TABLE: &[[f64; MAX_LIMBS]; MAX_LIMBS] = &Table::doubles(&Self::LAYOUT.table);
    const WIDTH: usize = Self::LAYOUT.width;
    pub const BASE: f64 = (1u64 << Self::WIDTH) as f64;
    const TOP: f64 = Self::LAYOUT.top as f64;
    pub const COLUMN_START: f64 = ROUNDER * Self::BASE;

    /// Scalar products with these turn x·R into x·Bⁿ, and back.
    const INTO_LANES: Natural = P::NUMBER.power_of_two(Self::LIMBS * Self::WIDTH);
    const FROM_LANES: Natural =
        P::NUMBER.power_of_two(2 * P::Words::LEN * WORD_BITS - Self::LIMBS * Self::WIDTH);

    #[inline(always)]
    pub fn limb(&self, k: usize) -> Register {
        self.limbs.as_ref()[k]
    }

    #[inline(always)]
    pub fn set(&mut self, k: usize, limb: Register) {
        self.limbs.as_mut()[k] = limb;
    }

    #[inline(always)]
    pub fn zeroed(cpu: Avx2) -> Self {
        Self { limbs: P::LaneLimbs::filled(Register::new(cpu, [0.0; 4])), cpu }
    }

    #[inline(always)]
    fn zero(&self) -> Self {
        Self::zeroed(self.cpu)
    }

    #[inline(always)]
    fn splat(&self, value: f64) -> Register {
        Register::new(self.cpu, [value; 4])
    }

    #[inline(always)]
    fn scalar(constant: &Natural) -> Fp<P> {
        let mut words = P::Words::ZERO;
        unroll!(i < P::Words::LEN, {
            words.as_mut()[i] = constant.window(i * WORD_BITS);
        });
        Fp(words)
    }

    /// The values, uncarried: the limbs lie in [0, B).
    pub fn load(cpu: Avx2, values: [&Fp<P>; 4]) -> Self {
        let values = values.mapped(|value| value.product(&Self::scalar(&Self::INTO_LANES)).0);
        let rounded = limbwise!(Self::zeroed(cpu), |k| {
            let mut lanes = [0.0; 4];
            for (lane, value) in lanes.iter_mut().zip(&values) {
                let digit = word::window(value, k * Self::WIDTH) & ((1 << Self::WIDTH) - 1);
                *lane = f64::from_bits(ROUNDER.to_bits() | digit);
            }
            Register::new(cpu, lanes)
        });
        // SAFETY: `cpu` proves the CPU features.
        unsafe { rounded.offset(-ROUNDER) }
    }

    /// Adds a constant to every limb. With [`ROUNDER`] this converts between integers and doubles, which
    /// scalar instructions must not do to a secret.
    #[target_feature(enable = "avx2,fma")]
    fn offset(&self, constant: f64) -> Self {
        limbwise!(self, |k| self.limb(k).add(self.splat(constant)))
    }

    /// A lane of a carried vector.
    #[inline(never)]
    pub fn lane(&self, lane: usize) -> Fp<P> {
        // SAFETY: `self.cpu` proves the CPU features.
        let rounded = unsafe { self.offset(ROUNDER) };
        // The value lies in (−p, p), so its two's complement fits the words.
        let mut words = P::Words::ZERO;
        let mut pending = 0i128;
        unroll!(i < P::Words::LEN, {
            for k in (i * WORD_BITS).div_ceil(Self::WIDTH)..((i + 1) * WORD_BITS).div_ceil(Self::WIDTH).min(Self::LIMBS) {
                let limb = rounded.limb(k).lanes()[lane].to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed();
                pending = pending.wrapping_add(i128::from(limb) << (k * Self::WIDTH - i * WORD_BITS));
            }
            words.as_mut()[i] = pending as u64;
            pending >>= WORD_BITS;
        });
        Fp::<P>(word::add_if(&words, &P::MONTGOMERY.p, pending < 0))
            .product(&Self::scalar(&Self::FROM_LANES))
    }

    #[inline(always)]
    pub fn mul(&self, other: &Self) -> Self {
        crate::counting::charge(4);
        let mut out = MaybeUninit::uninit();
        kernel::product(&mut out, self, other);
        // SAFETY: the kernel writes every limb.
        unsafe { out.assume_init() }
    }

    /// One parallel pass of carries. In folding the last quotient wraps round, since T·Bⁿ⁻¹ ≡ 1.
    /// With a table, that multiple of p is subtracted first.
    #[inline(always)]
    pub fn carry(&self) -> Self {
        let Some(last) = Self::LIMBS.checked_sub(1) else { return *self };
        let (mut incoming, top) = self.divide(self.limb(last), Self::TOP);
        let multiple = incoming;
        if !Self::FOLDS {
            incoming = self.splat(0.0);
        }
        limbwise!(self, |k| {
            let limb = if Self::FOLDS { self.limb(k) } else { multiple.mul_add(self.splat(-Self::TABLE[last][k]), self.limb(k)) };
            let (quotient, remainder) = if k < last { self.divide(limb, Self::BASE) } else { (incoming, top) };
            remainder.add(core::mem::replace(&mut incoming, quotient))
        })
    }

    /// The rounded quotient of a limb, and the remainder.
    #[inline(always)]
    fn divide(&self, limb: Register, divisor: f64) -> (Register, Register) {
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

    /// Differences in the even lanes, sums in the odd ones.
    #[inline(always)]
    pub fn sub_add(&self, other: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).sub_add(other.limb(k)))
    }

    /// self·signs + addend, for signs in {−1, 0, 1}.
    #[inline(always)]
    pub fn signed_add(&self, signs: [f64; 4], addend: &Self) -> Self {
        limbwise!(self, |k| self.limb(k).mul_add(Register::new(self.cpu, signs), addend.limb(k)))
    }

    #[inline(always)]
    pub fn shuffle(&self, picks: [usize; 4]) -> Self {
        limbwise!(self, |k| self.limb(k).shuffle(picks))
    }

    #[inline(always)]
    pub fn mix(&self, other: &Self, picks: [usize; 4]) -> Self {
        limbwise!(self, |k| self.limb(k).mix(other.limb(k), picks))
    }

    /// `other` in the lanes whose bit is set in `lanes`, which may be secret.
    #[inline(always)]
    pub fn select(&self, other: &Self, lanes: u8) -> Self {
        let mask = |lane: u8| f64::from_bits(word::mask(lanes >> lane & 1 == 1));
        let mask = Register::new(self.cpu, [mask(0), mask(1), mask(2), mask(3)]);
        limbwise!(self, |k| self.limb(k).select(other.limb(k), mask))
    }

    /// The lanes of a carried vector that hold zero.
    #[inline(always)]
    pub fn zeros(&self) -> u8 {
        let mut bits = self.splat(0.0);
        for k in 0..Self::LIMBS {
            bits = bits.or(self.limb(k));
        }
        bits.zeros()
    }
}
