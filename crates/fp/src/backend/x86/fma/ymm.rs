//! One AVX2 register of four doubles, with safe methods.

use core::arch::x86_64::{
    __m256d, _CMP_EQ_OQ, _mm256_add_pd, _mm256_addsub_pd, _mm256_and_pd, _mm256_blendv_pd,
    _mm256_castpd_ps, _mm256_castps_pd, _mm256_castsi256_pd, _mm256_cmp_pd, _mm256_fmadd_pd,
    _mm256_fnmadd_pd, _mm256_movemask_pd, _mm256_or_pd, _mm256_permutevar8x32_ps,
    _mm256_set1_epi64x, _mm256_setr_epi32, _mm256_setr_epi64x, _mm256_sllv_epi64, _mm256_sub_pd,
    _mm256_xor_pd,
};

use super::register::{Cpu, Register, conversions, instructions};
use crate::Backend;

/// Proof that the processor has AVX2 and FMA.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The proof, if the active back end includes AVX2. That back end is always an available one.
    #[inline(always)]
    pub fn active() -> Option<Self> {
        Backend::active().includes(Backend::Avx2).then_some(Self(()))
    }
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, step: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,fma")]
        fn with_features<R>(step: impl FnOnce() -> R) -> R {
            step()
        }
        // SAFETY: `self` proves the CPU features.
        unsafe { with_features(step) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm(__m256d);

impl Register for Ymm {
    type Cpu = Avx2;

    conversions!(4, __m256d);

    instructions! {
        fn add(self, other: Self) -> Self { Self(_mm256_add_pd(self.0, other.0)) }

        fn sub(self, other: Self) -> Self { Self(_mm256_sub_pd(self.0, other.0)) }

        fn mul_add(self, factor: Self, addend: Self) -> Self {
            Self(_mm256_fmadd_pd(self.0, factor.0, addend.0))
        }

        fn mul_sub(self, factor: Self, minuend: Self) -> Self {
            Self(_mm256_fnmadd_pd(self.0, factor.0, minuend.0))
        }

        fn or(self, other: Self) -> Self { Self(_mm256_or_pd(self.0, other.0)) }

        fn zeros(self) -> u8 {
            // Whatever is left of a non-zero integer without its fraction is a normal number or
            // an infinity, never a NaN.
            let exponents = _mm256_castsi256_pd(_mm256_set1_epi64x(0x7ff << 52));
            let zero = _mm256_castsi256_pd(_mm256_set1_epi64x(0));
            let scale = _mm256_and_pd(self.0, exponents);
            _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(scale, zero)) as u8
        }

        fn select(self, other: Self, mask: Self) -> Self {
            Self(_mm256_xor_pd(self.0, _mm256_and_pd(mask.0, _mm256_xor_pd(self.0, other.0))))
        }

        fn shuffle(self, picks: [usize; 4]) -> Self {
            let (a, b) = (2 * picks[0] as i32, 2 * picks[1] as i32);
            let (c, d) = (2 * picks[2] as i32, 2 * picks[3] as i32);
            let halves = _mm256_setr_epi32(a, a + 1, b, b + 1, c, c + 1, d, d + 1);
            Self(_mm256_castps_pd(_mm256_permutevar8x32_ps(_mm256_castpd_ps(self.0), halves)))
        }
    }

    #[inline(always)]
    fn mix(self, other: Self, picks: [usize; 4]) -> Self {
        let [a, b, c, d] = picks;
        let from_other = (a / 4) | (b / 4) << 1 | (c / 4) << 2 | (d / 4) << 3;
        // A shuffle takes its picks modulo 4.
        self.shuffle(picks).blend(other.shuffle(picks), from_other as u64)
    }
}

impl Ymm {
    instructions! {
        /// Differences in the even lanes, sums in the odd ones.
        pub fn sub_add(self, other: Self) -> Self { Self(_mm256_addsub_pd(self.0, other.0)) }

        /// `other` in the lanes whose bit is set in the public `lanes`, `self` in the rest. The
        /// compiler may make this a masked store.
        fn blend(self, other: Self, lanes: u64) -> Self {
            let to_sign_bit = _mm256_setr_epi64x(63, 62, 61, 60);
            let signs = _mm256_sllv_epi64(_mm256_set1_epi64x(lanes as i64), to_sign_bit);
            Self(_mm256_blendv_pd(self.0, other.0, _mm256_castsi256_pd(signs)))
        }
    }
}
