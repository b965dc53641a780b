//! Products in Fp²\[X\]/(Xᵏ + X + t + i) for primes of four words, in a residue number system.
//!
//! An integer is held modulo 24 primes mⱼ < 2²³, whose product M exceeds any sum of products here.
//! A product in Fp then takes six FMAs on four lanes, or three on eight, and the conversions are
//! paid once for each coefficient. The way back is the explicit Chinese remainder theorem: with
//! yⱼ = x·(M/mⱼ)⁻¹ mod mⱼ and |x| < M/4,
//!
//! ```text
//! x = Σ yⱼ·M/mⱼ − M·round(Σ yⱼ/mⱼ),
//! ```
//!
//! in which M/mⱼ and M can be taken modulo p. Both factors are scaled by an sⱼ with
//! sⱼ² = ±(M/mⱼ)⁻¹, so that their product is ±yⱼ already.
//!
//! No integer is rounded: [`bounds`] proves that at compile time, for each prime. This module cuts
//! elements into digits and joins them again. All else is in [`kernels`], which no prime instantiates.

use core::mem::MaybeUninit;
use core::ops::RangeInclusive;

use super::Eight;
use super::vector::ROUNDER;
use super::ymm::{Avx2, Ymm};
use super::zmm::EightLanes;
use crate::word::{self, Words};
use crate::{Fp, Fp2, Prime, with_default_floats};

mod bounds;
mod chain;
mod kernels;
mod moduli;
#[cfg(test)]
mod tests;

pub use chain::squaring_chain;
use kernels::{Complex, Digits, GROUP, Kernels, On};
use moduli::{DIGITS, Restoring, SYSTEM, WIDTH};

/// Below this degree, the conversions cost more than they save.
const DEGREES: RangeInclusive<usize> = 3..=64;

/// Room for two factors.
type Space = [MaybeUninit<Complex>; 2 * *DEGREES.end()];

/// Runs `work` on the widest registers of the active back end, unless it does not serve.
#[inline(always)]
fn with_kernels<P: Prime>(degree: usize, work: impl FnOnce(&dyn Kernels, &Restoring)) -> bool {
    let tables: &Option<_> = const {
        &if P::Words::LEN == 4 {
            let tables = Restoring::derive(&P::NUMBER);
            let proof = bounds::prove(SYSTEM, &tables, &P::NUMBER, *DEGREES.end(), u16::MAX as u32);
            assert!(proof.is_ok(), "the residue number system is not exact for this prime");
            Some(tables)
        } else {
            None
        }
    };
    let Some(tables) = tables.as_ref().filter(|_| DEGREES.contains(&degree)) else { return false };
    let kernels: &dyn Kernels = match (Eight::active(), Avx2::active()) {
        (Some(cpu), _) => &On::<Eight>(cpu),
        (None, Some(cpu)) => &On::<Ymm>(cpu),
        (None, None) => return false,
    };
    with_default_floats(|| work(kernels, tables));
    true
}

/// Writes a·b, or a² without `b`, unless this back end does not serve. All have k coefficients.
pub fn ring_product<P: Prime>(
    out: &mut [Fp2<P>],
    a: &[Fp2<P>],
    b: Option<&[Fp2<P>]>,
    t: u16,
) -> bool {
    let k = out.len();
    with_kernels::<P>(k, |kernels, tables| {
        let (mut space, digits): (Space, _) =
            ([const { MaybeUninit::uninit() }; _], &mut Digits::default());
        let (a, b) = (&a[..k], b.map_or(&[][..], |b| &b[..k]));
        let (space, mut values) = (&mut space[..k + b.len()], a.iter().chain(b));
        for slots in space.chunks_mut(GROUP) {
            split(digits, values.by_ref());
            kernels.convert(digits, slots);
        }
        // SAFETY: `convert` has written every slot.
        let (a, b) = unsafe { space.assume_init_ref() }.split_at(k);
        let (high, group) = (&mut Complex::default(), &mut [Complex::default(); GROUP]);
        for (index, out) in out.chunks_mut(GROUP).enumerate() {
            let group = &mut group[..out.len()];
            kernels.multiply([a, b], t, index * GROUP, high, group);
            kernels.restore(group, tables, digits);
            join(digits, out.iter_mut());
        }
    })
}

/// Cuts the Montgomery forms of the next [`GROUP`] values into digits.
#[inline(always)]
fn split<'a, P: Prime>(digits: &mut Digits, values: impl Iterator<Item = &'a Fp2<P>>) {
    for (index, value) in (0..GROUP).zip(values) {
        for (lane, part) in [(2 * index, &value.re), (2 * index + 1, &value.im)] {
            for (digit, lanes) in digits.0.iter_mut().enumerate() {
                let bits = word::window(&part.0, digit * WIDTH) & ((1 << WIDTH) - 1);
                lanes[lane] = f64::from_bits(ROUNDER.to_bits() | bits);
            }
        }
    }
}

/// Writes the next [`GROUP`] values, from digits that stand for integers in (−p, p).
#[inline(always)]
fn join<'a, P: Prime>(digits: &Digits, values: impl Iterator<Item = &'a mut Fp2<P>>) {
    for (index, value) in (0..GROUP).zip(values) {
        for (lane, part) in [(2 * index, &mut value.re), (2 * index + 1, &mut value.im)] {
            let digit = |k: usize| digits.0[k][lane].to_bits().wrapping_sub(ROUNDER.to_bits());
            let (mut words, mut pending) = (P::Words::ZERO, 0i128);
            unroll!(i < P::Words::LEN, {
                // Two digits fit a word, which halves the sums on 128 bits.
                for pair in
                    (64 * i).div_ceil(2 * WIDTH)..(64 * i + 64).div_ceil(2 * WIDTH).min(DIGITS / 2)
                {
                    let both = digit(2 * pair).wrapping_add(digit(2 * pair + 1) << WIDTH);
                    let shifted = i128::from(both.cast_signed()) << (2 * pair * WIDTH - 64 * i);
                    pending = pending.wrapping_add(shifted);
                }
                words.as_mut()[i] = pending as u64;
                pending >>= 64;
            });
            *part = Fp(word::add_if(&words, &P::MONTGOMERY.p, pending < 0));
        }
    }
}
