//! One AVX-512 register of eight doubles or integers, with safe methods.

use core::arch::asm;
use core::arch::x86_64::{
    __m512d, __m512i, _mm512_add_epi64, _mm512_add_pd, _mm512_and_pd, _mm512_fmadd_pd,
    _mm512_fnmadd_pd, _mm512_or_pd,
    _mm512_permutex2var_pd, _mm512_permutexvar_pd, _mm512_set1_epi64, _mm512_sllv_epi64,
    _mm512_srlv_epi64, _mm512_sub_pd, _mm512_testn_epi64_mask, _mm512_xor_pd,
};
use core::mem::transmute;

use super::register::{Cpu, Register, conversions, instructions};
use crate::Backend;

/// A register of eight lanes. These methods read its lanes as unsigned integers of 64 bits, and
/// wrap round.
pub trait EightLanes: Register<Each<f64> = [f64; 8], Each<usize> = [usize; 8]> {
    /// Proof that the processor has IFMA too.
    type Ifma: Cpu;

    /// The proof, if the active back end includes `avx512`. That back end is always an available one.
    fn active() -> Option<Self::Cpu>;

    /// The proof, if the active back end includes `avx512-ifma`.
    fn active_ifma(cpu: Self::Cpu) -> Option<Self::Ifma>;

    /// Adds a·b to the first double, which rounds, and the error of that rounding to the second.
    fn add_product(sums: [Self; 2], a: Self, b: Self) -> [Self; 2];

    /// Adds the lower and the upper 52 bits of a·b to two integers. It reads 52 bits of each factor.
    fn add_integer_product(ifma: Self::Ifma, sums: [Self; 2], a: Self, b: Self) -> [Self; 2];

    fn add_integers(self, other: Self) -> Self;

    fn and(self, other: Self) -> Self;

    fn shift_left(self, bits: usize) -> Self;

    fn shift_right(self, bits: usize) -> Self;
}

/// Proof that the processor has AVX-512 F, DQ and VL, and with `IFMA` that extension too.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const IFMA: bool>(());

impl<const IFMA: bool> Cpu for Avx512<IFMA> {
    #[inline(always)]
    fn run<R>(self, step: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
        fn with_avx512<R>(step: impl FnOnce() -> R) -> R {
            step()
        }
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512dq,avx512vl,avx512ifma")]
        fn with_ifma<R>(step: impl FnOnce() -> R) -> R {
            step()
        }
        // SAFETY: `self` proves the CPU features.
        unsafe { if IFMA { with_ifma(step) } else { with_avx512(step) } }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zmm(__m512d);

impl Zmm {
    #[inline(always)]
    fn integers(self) -> __m512i {
        // SAFETY: both types are 64 bytes, valid for any bits.
        unsafe { transmute::<__m512d, __m512i>(self.0) }
    }

    /// Only methods of a register call this, and their `self` proves the CPU features.
    #[inline(always)]
    fn from_integers(integers: __m512i) -> Self {
        // SAFETY: as in `integers`.
        Self(unsafe { transmute::<__m512i, __m512d>(integers) })
    }
}

#[inline(always)]
fn indices(picks: [usize; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes, valid for any bits.
    unsafe { transmute::<[usize; 8], __m512i>(picks) }
}

impl Register for Zmm {
    type Cpu = Avx512<false>;

    conversions!(8, __m512d);

    instructions! {
        fn add(self, other: Self) -> Self { Self(_mm512_add_pd(self.0, other.0)) }

        fn sub(self, other: Self) -> Self { Self(_mm512_sub_pd(self.0, other.0)) }

        fn mul_add(self, factor: Self, addend: Self) -> Self {
            Self(_mm512_fmadd_pd(self.0, factor.0, addend.0))
        }

        fn mul_sub(self, factor: Self, minuend: Self) -> Self {
            Self(_mm512_fnmadd_pd(self.0, factor.0, minuend.0))
        }

        fn or(self, other: Self) -> Self { Self(_mm512_or_pd(self.0, other.0)) }

        fn zeros(self) -> u8 {
            _mm512_testn_epi64_mask(self.integers(), _mm512_set1_epi64(0x7ff << 52))
        }

        fn select(self, other: Self, mask: Self) -> Self {
            Self(_mm512_xor_pd(self.0, _mm512_and_pd(mask.0, _mm512_xor_pd(self.0, other.0))))
        }

        fn shuffle(self, picks: [usize; 8]) -> Self {
            Self(_mm512_permutexvar_pd(indices(picks), self.0))
        }

        fn mix(self, other: Self, picks: [usize; 8]) -> Self {
            Self(_mm512_permutex2var_pd(self.0, indices(picks), other.0))
        }
    }
}

impl EightLanes for Zmm {
    type Ifma = Avx512<true>;

    #[inline(always)]
    fn active() -> Option<Self::Cpu> {
        (!cfg!(isosign_twin) && Backend::active().includes(Backend::Avx512)).then_some(Avx512(()))
    }

    #[inline(always)]
    fn active_ifma(_: Self::Cpu) -> Option<Self::Ifma> {
        Backend::chosen().is_some_and(|active| active.includes(Backend::Avx512Ifma)).then_some(Avx512(()))
    }

    #[inline(always)]
    fn add_product([high, low]: [Self; 2], a: Self, b: Self) -> [Self; 2] {
        // SAFETY: a register proves the CPU features.
        let (high, low) = unsafe { add_product(high.0, low.0, a.0, b.0) };
        [Self(high), Self(low)]
    }

    #[inline(always)]
    fn add_integer_product(_: Self::Ifma, [low, high]: [Self; 2], a: Self, b: Self) -> [Self; 2] {
        // SAFETY: the first argument proves the CPU features.
        let (low, high) = unsafe { add_integer_product(low.0, high.0, a.0, b.0) };
        [Self(low), Self(high)]
    }

    instructions! {
        fn add_integers(self, other: Self) -> Self {
            Self::from_integers(_mm512_add_epi64(self.integers(), other.integers()))
        }

        fn and(self, other: Self) -> Self { Self(_mm512_and_pd(self.0, other.0)) }

        fn shift_left(self, bits: usize) -> Self {
            Self::from_integers(_mm512_sllv_epi64(self.integers(), _mm512_set1_epi64(bits as i64)))
        }

        fn shift_right(self, bits: usize) -> Self {
            Self::from_integers(_mm512_srlv_epi64(self.integers(), _mm512_set1_epi64(bits as i64)))
        }
    }
}

// The terms of a product are assembly, which stays in the order in which it is written. Given
// intrinsics, the compiler postpones sums until their terms no longer fit the registers.

#[inline]
#[target_feature(enable = "avx512f")]
fn add_product(mut high: __m512d, mut low: __m512d, a: __m512d, b: __m512d) -> (__m512d, __m512d) {
    let previous = high;
    // SAFETY: the instructions change only their operands.
    unsafe {
        asm!(
            "vfmadd231pd {high}, {a}, {b}",
            "vsubpd {error}, {error}, {high}",
            "vfmadd231pd {error}, {a}, {b}",
            "vaddpd {low}, {low}, {error}",
            error = inout(zmm_reg) previous => _,
            high = inout(zmm_reg) high,
            low = inout(zmm_reg) low,
            a = in(zmm_reg) a,
            b = in(zmm_reg) b,
            options(nomem, nostack, preserves_flags),
        );
    }
    (high, low)
}

#[inline]
#[target_feature(enable = "avx512ifma")]
fn add_integer_product(mut low: __m512d, mut high: __m512d, a: __m512d, b: __m512d) -> (__m512d, __m512d) {
    // SAFETY: the instructions change only their operands.
    unsafe {
        asm!(
            "vpmadd52luq {low}, {a}, {b}",
            "vpmadd52huq {high}, {a}, {b}",
            low = inout(zmm_reg) low,
            high = inout(zmm_reg) high,
            a = in(zmm_reg) a,
            b = in(zmm_reg) b,
            options(nomem, nostack, preserves_flags),
        );
    }
    (low, high)
}
