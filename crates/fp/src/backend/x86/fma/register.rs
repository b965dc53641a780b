//! One AVX2 register of four doubles, with safe methods.

use core::arch::x86_64::{
    __m256d, _CMP_EQ_OQ, _mm256_add_pd, _mm256_addsub_pd, _mm256_and_pd, _mm256_blendv_pd,
    _mm256_castpd_ps, _mm256_castps_pd, _mm256_castsi256_pd, _mm256_cmp_pd, _mm256_fmadd_pd,
    _mm256_movemask_pd, _mm256_or_pd, _mm256_permutevar8x32_ps, _mm256_set1_epi64x,
    _mm256_setr_epi32, _mm256_setr_epi64x, _mm256_sllv_epi64, _mm256_sub_pd, _mm256_xor_pd,
};
use core::mem::transmute;

use super::Avx2;

/// Four doubles. Making one takes an [`Avx2`], so holding one proves that the CPU has AVX2 and FMA.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m256d);

/// Defines methods that are one expression in intrinsics, none of which touches memory.
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($self:ident $(, $arg:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name($self $(, $arg: $type)*) -> $result {
            // SAFETY: `self` proves the CPU features.
            unsafe { $body }
        }
    )*};
}

impl Register {
    #[inline(always)]
    pub(super) fn new(_: Avx2, lanes: [f64; 4]) -> Self {
        // SAFETY: both types are 32 bytes, valid for any bits.
        Self(unsafe { transmute::<[f64; 4], __m256d>(lanes) })
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> [f64; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute::<__m256d, [f64; 4]>(self.0) }
    }

    instructions! {
        fn add(self, other: Self) -> Self { Self(_mm256_add_pd(self.0, other.0)) }

        fn sub(self, other: Self) -> Self { Self(_mm256_sub_pd(self.0, other.0)) }

        /// Differences in the even lanes, sums in the odd ones.
        fn sub_add(self, other: Self) -> Self { Self(_mm256_addsub_pd(self.0, other.0)) }

        /// self·factor + addend, rounded once.
        fn mul_add(self, factor: Self, addend: Self) -> Self {
            Self(_mm256_fmadd_pd(self.0, factor.0, addend.0))
        }

        /// minuend − self·factor, rounded once.
        #[cfg(feature = "alloc")]
        fn mul_sub(self, factor: Self, minuend: Self) -> Self {
            Self(core::arch::x86_64::_mm256_fnmadd_pd(self.0, factor.0, minuend.0))
        }

        fn or(self, other: Self) -> Self { Self(_mm256_or_pd(self.0, other.0)) }

        /// Bit k says whether lane k is ±0, judged on the bits: `self` need not hold numbers.
        fn zeros(self) -> u8 {
            // Whatever is left of a non-zero integer without its fraction is a normal number or
            // an infinity, never a NaN.
            let exponents = _mm256_castsi256_pd(_mm256_set1_epi64x(0x7ff << 52));
            let zero = _mm256_castsi256_pd(_mm256_set1_epi64x(0));
            let scale = _mm256_and_pd(self.0, exponents);
            _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(scale, zero)) as u8
        }

        /// `other` in the bits of `mask`, `self` in the rest.
        fn select(self, other: Self, mask: Self) -> Self {
            Self(_mm256_xor_pd(self.0, _mm256_and_pd(mask.0, _mm256_xor_pd(self.0, other.0))))
        }

        /// `other` in the lanes whose bit is set in the public `lanes`, `self` in the rest. The
        /// compiler may make this a masked store.
        fn blend(self, other: Self, lanes: u64) -> Self {
            let to_sign_bit = _mm256_setr_epi64x(63, 62, 61, 60);
            let signs = _mm256_sllv_epi64(_mm256_set1_epi64x(lanes as i64), to_sign_bit);
            Self(_mm256_blendv_pd(self.0, other.0, _mm256_castsi256_pd(signs)))
        }

        /// Lane k is lane `picks[k]` mod 4. Constant picks fold into the cheapest shuffle.
        fn shuffle(self, picks: [usize; 4]) -> Self {
            let (a, b) = (2 * picks[0] as i32, 2 * picks[1] as i32);
            let (c, d) = (2 * picks[2] as i32, 2 * picks[3] as i32);
            let halves = _mm256_setr_epi32(a, a + 1, b, b + 1, c, c + 1, d, d + 1);
            Self(_mm256_castps_pd(_mm256_permutevar8x32_ps(_mm256_castpd_ps(self.0), halves)))
        }
    }

    /// Lane k is lane `picks[k]` of `self` followed by `other`.
    #[inline(always)]
    pub(super) fn mix(self, other: Self, picks: [usize; 4]) -> Self {
        let [a, b, c, d] = picks;
        let from_other = (a / 4) | (b / 4) << 1 | (c / 4) << 2 | (d / 4) << 3;
        self.shuffle(picks).blend(other.shuffle(picks), from_other as u64)
    }
}
