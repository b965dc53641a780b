//! x86-64: ADX scalars and AVX2 lanes, where the processor has them.

use core::sync::atomic::{AtomicU8, Ordering};

use super::{Backend, portable};
use crate::prime::Prime;
use crate::word::Words;

mod adx;
mod fma;

pub use fma::{FmaEngine as VectorEngine, LaneLimbs, LimbCount, limb_count, vector_engine};

cpufeatures::new!(scalar_features, "bmi2", "adx");
cpufeatures::new!(vector_features, "avx2", "fma");

pub(crate) fn supports(backend: Backend) -> bool {
    match backend {
        Backend::Portable => true,
        Backend::Adx => scalar_features::get(),
        Backend::Avx2 => scalar_features::get() && vector_features::get(),
        Backend::Neon => false,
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
        unsafe { adx::montgomery_product::<P>(a, b) }
    } else {
        without_adx::<P>(a, b)
    }
}
