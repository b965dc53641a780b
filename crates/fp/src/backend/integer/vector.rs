//! Four elements of Fp, limb by limb. Callers keep to the bounds of the `layout` module.

use core::array::from_fn;
use core::mem::MaybeUninit;

use super::layout::{Layout, MAX_LIMBS};
use crate::backend::arch::{Register, kernel};
use crate::backend::opaque;
use crate::natural::Natural;
use crate::word::{self, SignedDouble, WORD_BITS, Word, Words};
use crate::{Fp, Prime};

/// The storage of vector lanes. Only this crate can name and implement it.
pub trait LaneLimbs: Copy {
    /// An array of registers.
    type Registers: Copy + AsRef<[Register]>;
    /// The array of these limbs, made in ascending order.
    fn registers(limb: impl FnMut(usize) -> Register) -> Self::Registers;
}

/// A number of limbs, as a type.
#[derive(Clone, Copy)]
pub struct LimbCount<const L: usize>;

impl<const L: usize> LaneLimbs for LimbCount<L> {
    type Registers = [Register; L];

    #[inline(always)]
    fn registers(limb: impl FnMut(usize) -> Register) -> Self::Registers {
        Register::array(limb)
    }
}

/// Register k holds limb k of x·Bⁿ, for four elements x.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector<P: Prime>(<P::LaneLimbs as LaneLimbs>::Registers);

impl<P: Prime> Vector<P> {
    pub(crate) const LAYOUT: Layout = {
        let layout = Layout::find(&P::NUMBER);
        assert!(size_of::<Self>() == 16 * layout.limbs, "declare primes with `prime!`");
        assert!(layout.limbs == 0 || layout.is_sound(), "the integer lanes would overflow");
        layout
    };
    pub(crate) const LIMBS: usize = Self::LAYOUT.limbs;
    pub(crate) const WIDTH: usize = Self::LAYOUT.width;
    pub(crate) const MODULUS: &[[i32; 4]; MAX_LIMBS] = &Self::LAYOUT.modulus();
    const LAST: usize = Self::LIMBS.saturating_sub(1);

    /// 1/T is `RECIPROCAL`/2^(31 + `SHIFT`), to 29 bits.
    const SHIFT: u32 = Self::LAYOUT.top().ilog2().saturating_sub(1);
    const RECIPROCAL: i32 = ((1 << (31 + Self::SHIFT)) / Self::LAYOUT.top() as i64) as i32;

    /// Scalar products with these turn x·R into x·Bⁿ, and back.
    const INTO_LANES: Natural = P::NUMBER.power_of_two(Self::LIMBS * Self::WIDTH);
    const FROM_LANES: Natural =
        P::NUMBER.power_of_two(2 * P::Words::LEN * WORD_BITS - Self::LIMBS * Self::WIDTH);

    #[inline(always)]
    pub(super) fn new(limb: impl FnMut(usize) -> Register) -> Self {
        Self(P::LaneLimbs::registers(limb))
    }

    #[inline(always)]
    pub(crate) fn limb(&self, k: usize) -> Register {
        self.0.as_ref()[k]
    }

    #[inline(always)]
    fn rescale(words: P::Words, constant: &Natural) -> Fp<P> {
        let mut factor = P::Words::ZERO;
        for (i, word) in factor.as_mut().iter_mut().enumerate() {
            *word = constant.window(i * WORD_BITS) as Word;
        }
        Fp(words).product(&Fp(factor))
    }

    #[inline(never)]
    pub(super) fn from_scalars(values: [&Fp<P>; 4]) -> Self {
        let values = values.map(|value| Self::rescale(value.0, &Self::INTO_LANES).0);
        let window = |k| from_fn(|lane| word::window(&values[lane], k * Self::WIDTH) as i32);
        Self::new(|k| Register::new(window(k)).low(Self::WIDTH)).carried()
    }

    /// A lane of a carried vector.
    #[inline(never)]
    pub(super) fn scalar(&self, lane: usize) -> Fp<P> {
        // The value lies in (−p, p), so its two's complement fits the words.
        let (mut words, mut pending, mut k) = (P::Words::ZERO, SignedDouble::from(0), 0);
        for (i, word) in words.as_mut().iter_mut().enumerate() {
            while k < Self::LIMBS && k * Self::WIDTH < (i + 1) * WORD_BITS {
                let limb = SignedDouble::from(self.limb(k).lanes()[lane]);
                pending = pending.wrapping_add(limb << (k * Self::WIDTH - i * WORD_BITS));
                k += 1;
            }
            *word = pending as Word;
            pending >>= WORD_BITS;
        }
        Self::rescale(word::add_if(&words, &P::MONTGOMERY.p, pending < 0), &Self::FROM_LANES)
    }

    #[inline(always)]
    pub(super) fn product(&self, other: &Self) -> Self {
        let mut out = MaybeUninit::uninit();
        crate::counting::charge(4);
        kernel::product(&mut out, self, other);
        // SAFETY: the kernel writes every limb.
        unsafe { out.assume_init() }
    }

    /// The vector of these limbs, less the nearest multiple of p, after one parallel pass of carries.
    #[inline(always)]
    pub(super) fn carrying(limb: impl Fn(usize) -> Register) -> Self {
        let quotient = limb(Self::LAST).scale(Self::RECIPROCAL, Self::SHIFT);
        let mut incoming = Register::splat(0);
        Self::new(
            #[inline(always)]
            move |k| {
                let reduced = limb(k).sub(quotient.mul(Register::new(Self::MODULUS[k])));
                let kept = if k < Self::LAST { reduced.low(Self::WIDTH) } else { reduced };
                kept.add(core::mem::replace(&mut incoming, reduced.high(Self::WIDTH)))
            },
        )
    }

    #[inline(never)]
    pub(super) fn carried(&self) -> Self {
        Self::carrying(|k| self.limb(k))
    }

    #[inline(never)]
    pub(super) fn carried_sum(&self, other: &Self) -> Self {
        Self::carrying(|k| self.limb(k).add(other.limb(k)))
    }

    #[inline(never)]
    pub(super) fn carried_difference(&self, other: &Self) -> Self {
        Self::carrying(|k| self.limb(k).sub(other.limb(k)))
    }

    #[inline(always)]
    pub(super) fn zip(&self, other: &Self, f: impl Fn(Register, Register) -> Register) -> Self {
        Self::new(move |k| f(self.limb(k), other.limb(k)))
    }

    /// A WebAssembly module is downloaded, so there one copy serves all picks.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn pick(&self, other: &Self, picks: [usize; 4]) -> Self {
        Self::new(move |k| self.limb(k).mix(other.limb(k), picks))
    }

    /// `other` in lane k if bit `bits[k]` of `mask`, which may be secret, is set.
    #[inline(never)]
    pub(super) fn blend(&self, other: &Self, mask: u8, bits: [u8; 4]) -> Self {
        let mask = bits.map(|bit| opaque(Word::from(mask >> bit & 1).wrapping_neg()) as i32);
        self.zip(other, |x, y| x.blend(y, Register::new(mask)))
    }

    /// The lanes of a carried vector that hold zero. Limbs can cancel, so the carries run through.
    #[inline(never)]
    pub(super) fn zero_lanes(&self) -> u8 {
        let (mut digits, mut carry) = (Register::splat(0), Register::splat(0));
        for k in 0..Self::LIMBS {
            let sum = self.limb(k).add(carry);
            (digits, carry) = (digits.or(sum.low(Self::WIDTH)), sum.high(Self::WIDTH));
        }
        let [a, b, c, d] = digits.if_zero(Register::new([1, 2, 4, 8])).lanes();
        (a | b | c | d) as u8
    }
}
