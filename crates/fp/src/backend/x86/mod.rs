//! x86-64: ADX scalars, and AVX2 or AVX-512 lanes, where the processor has them.

use core::sync::atomic::{AtomicU8, Ordering};

use super::{Backend, portable};
use crate::word::{self, WORD_BITS, Words};
use crate::{Fp, Fp2, Prime};

mod adx;
mod fma;

#[cfg(feature = "alloc")]
pub(crate) use fma::{ring_product, squaring_chain};
pub use fma::{LaneLimbs, LimbCount, limb_count};

/// The vector engines. The macro below tries them in its order, so the fastest goes first.
pub mod engines {
    pub use super::fma::{Avx512Engine, FmaEngine};
}

#[doc(hidden)]
#[macro_export]
macro_rules! with_vector_engines {
    ($($use:tt)*) => { $crate::first_active_engine!([Avx512Engine, FmaEngine] $($use)*) };
}

// ADX is asked for by itself, so that a build for Valgrind can assume it and nothing else.
cpufeatures::new!(adx_feature, "adx");
cpufeatures::new!(bmi2_feature, "bmi2");
cpufeatures::new!(vector_features, "avx2", "fma");
// These also ask the operating system, by XGETBV, whether it saves the mask registers and all of zmm0 to zmm31.
cpufeatures::new!(avx512_features, "avx512f", "avx512dq", "avx512vl");
cpufeatures::new!(ifma_feature, "avx512ifma");

pub(crate) fn supports(backend: Backend) -> bool {
    match backend {
        Backend::Portable => true,
        Backend::Adx => adx_feature::get() && bmi2_feature::get(),
        Backend::Avx2 => supports(Backend::Adx) && vector_features::get(),
        Backend::Avx512 | Backend::Avx512Ifma if cfg!(isosign_twin) => supports(Backend::Avx2),
        Backend::Avx512 => supports(Backend::Avx2) && avx512_features::get(),
        Backend::Avx512Ifma => supports(Backend::Avx512) && ifma_feature::get(),
        Backend::Neon | Backend::Simd128 => false,
    }
}

/// Records the detected back end, unless another thread has activated one meanwhile.
pub(crate) fn initialise(active: &AtomicU8, index: u8) {
    let _ = active.compare_exchange(u8::MAX, index, Ordering::Relaxed, Ordering::Relaxed);
}

#[inline(always)]
pub(crate) fn montgomery_product<P: Prime>(a: &P::Words, b: &P::Words) -> P::Words {
    #[inline(never)]
    fn without_adx<P: Prime>(a: &P::Words, b: &P::Words) -> P::Words {
        portable::montgomery_product::<P>(a, b)
    }

    if const { P::Words::LEN <= adx::MAX_WORDS } && Backend::active() != Backend::Portable {
        // SAFETY: the active back end is an available one, and all but the portable one include
        // BMI2 and ADX. The length was just checked.
        unsafe { adx::sum_of_products(P::default(), [[a, b]]) }
    } else {
        without_adx::<P>(a, b)
    }
}

/// a·b/2^(64N) mod m in constant time, unless the active back end has no assembly for `N` words.
/// The modulus comes with −1/m mod 2⁶⁴. It must be odd and below 2^(64N − 1), and b below it.
#[inline(always)]
pub fn assembly_product<const N: usize>(a: &[u64; N], b: &[u64; N], modulus: (&[u64; N], u64)) -> Option<[u64; N]> {
    if const { 2 <= N && N <= adx::MAX_WORDS } && Backend::active() != Backend::Portable {
        // SAFETY: as in `montgomery_product`.
        return Some(unsafe { adx::sum_of_products(modulus, [[a, b]]) });
    }
    None
}

/// x·y as two sums of two products, where that is faster than Karatsuba's three and their sums.
#[inline(always)]
pub(crate) fn complex_product<P: Prime>(x: &Fp2<P>, y: &Fp2<P>) -> Option<Fp2<P>> {
    let words = P::Words::LEN;
    // Two spare bits keep the running value, which is below 3p, within the words.
    if words > adx::MAX_WORDS_IN_A_SUM || P::BITS + 2 > words * WORD_BITS || Backend::active() == Backend::Portable {
        return None;
    }
    let ([a, b], [c, d]) = ([&x.re.0, &x.im.0], [&y.re.0, &y.im.0]);
    crate::counting::charge(3);
    let minus_d = &word::sub(&P::MONTGOMERY.p, d).0;
    // SAFETY: as in `montgomery_product`.
    let (im, re) = unsafe {
        (adx::sum_of_products(P::default(), [[a, d], [b, c]]), adx::sum_of_products(P::default(), [[a, c], [b, minus_d]]))
    };
    Some(Fp2::new(Fp(re), Fp(im)))
}
