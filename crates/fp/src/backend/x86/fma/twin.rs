//! The twin of [`super::zmm::Zmm`] on a plain array, for processors and tools without AVX-512.
//!
//! With `--cfg isosign_twin`, the back ends `avx512` and `avx512-ifma` run on it wherever `avx2` runs.
//! It is for tests, and slow. Its arithmetic on doubles goes through two AVX2 registers, since `core`
//! has no fused product, and scalar instructions on doubles must not touch a secret.

use super::register::{Cpu, Register};
use super::ymm::{Avx2, Ymm};
use super::zmm::EightLanes;
use crate::Backend;
use crate::array::{Map, from_fn};

const LOW_BITS: u64 = (1 << 52) - 1;

/// The bits of eight lanes. Its methods stay out of line, or the kernels would take long to compile.
#[derive(Clone, Copy)]
pub struct Twin([u64; 8], Avx2);

impl Twin {
    #[inline(always)]
    fn with(self, lane: impl FnMut(usize) -> u64) -> Self {
        Self(from_fn(lane), self.1)
    }

    #[inline(always)]
    fn by_halves<const N: usize>(operands: [Self; N], operation: impl Fn([Ymm; N]) -> Ymm) -> Self {
        let cpu = operands[0].1;
        let half = |x: &Self, half: usize| Ymm::new(cpu, x.lanes().as_chunks().0[half]);
        let results = cpu.run(
            #[inline(always)]
            || [operation(operands.mapped_ref(|x| half(x, 0))), operation(operands.mapped_ref(|x| half(x, 1)))],
        );
        Self::new(cpu, from_fn(|k| results[k / 4].lanes()[k % 4]))
    }
}

impl Register for Twin {
    type Cpu = Avx2;
    type Each<T: Copy> = [T; 8];

    const LANES: usize = 8;

    fn each<T: Copy>(lane: impl FnMut(usize) -> T) -> [T; 8] {
        from_fn(lane)
    }

    fn new(cpu: Avx2, lanes: [f64; 8]) -> Self {
        Self(lanes.mapped(f64::to_bits), cpu)
    }

    #[inline(never)]
    fn splat(cpu: Avx2, value: f64) -> Self {
        Self::new(cpu, [value; 8])
    }

    fn lanes(self) -> [f64; 8] {
        self.0.mapped(f64::from_bits)
    }

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self::by_halves([self, other], #[inline(always)] |[x, y]| x.add(y))
    }

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        Self::by_halves([self, other], #[inline(always)] |[x, y]| x.sub(y))
    }

    #[inline(never)]
    fn mul_add(self, factor: Self, addend: Self) -> Self {
        Self::by_halves([self, factor, addend], #[inline(always)] |[x, y, z]| x.mul_add(y, z))
    }

    #[inline(never)]
    fn mul_sub(self, factor: Self, minuend: Self) -> Self {
        Self::by_halves([self, factor, minuend], #[inline(always)] |[x, y, z]| x.mul_sub(y, z))
    }

    #[inline(never)]
    fn or(self, other: Self) -> Self {
        self.with(|k| self.0[k] | other.0[k])
    }

    #[inline(never)]
    fn zeros(self) -> u8 {
        (0..8).fold(0, |zeros, k| zeros | u8::from(self.0[k] >> 52 & 0x7ff == 0) << k)
    }

    #[inline(never)]
    fn select(self, other: Self, mask: Self) -> Self {
        self.with(|k| self.0[k] & !mask.0[k] | other.0[k] & mask.0[k])
    }

    #[inline(never)]
    fn shuffle(self, picks: [usize; 8]) -> Self {
        self.with(|k| self.0[picks[k]])
    }

    #[inline(never)]
    fn mix(self, other: Self, picks: [usize; 8]) -> Self {
        self.with(|k| [self.0, other.0].as_flattened()[picks[k]])
    }
}

impl EightLanes for Twin {
    type Ifma = Avx2;

    #[inline(always)]
    fn active() -> Option<Avx2> {
        Avx2::active().filter(|_| Backend::active().includes(Backend::Avx512))
    }

    #[inline(always)]
    fn active_ifma(cpu: Avx2) -> Option<Avx2> {
        Backend::active().includes(Backend::Avx512Ifma).then_some(cpu)
    }

    #[inline(never)]
    fn add_product([high, low]: [Self; 2], a: Self, b: Self) -> [Self; 2] {
        let rounded = a.mul_add(b, high);
        [rounded, low.add(a.mul_add(b, high.sub(rounded)))]
    }

    #[inline(never)]
    fn add_integer_product(_: Avx2, [low, high]: [Self; 2], a: Self, b: Self) -> [Self; 2] {
        let products: [_; 8] = from_fn(|k| u128::from(a.0[k] & LOW_BITS) * u128::from(b.0[k] & LOW_BITS));
        [
            low.with(|k| low.0[k].wrapping_add(products[k] as u64 & LOW_BITS)),
            high.with(|k| high.0[k].wrapping_add((products[k] >> 52) as u64)),
        ]
    }

    #[inline(never)]
    fn add_integers(self, other: Self) -> Self {
        self.with(|k| self.0[k].wrapping_add(other.0[k]))
    }

    #[inline(never)]
    fn and(self, other: Self) -> Self {
        self.with(|k| self.0[k] & other.0[k])
    }

    #[inline(never)]
    fn shift_left(self, bits: usize) -> Self {
        self.with(|k| self.0[k] << bits)
    }

    #[inline(never)]
    fn shift_right(self, bits: usize) -> Self {
        self.with(|k| self.0[k] >> bits)
    }
}
