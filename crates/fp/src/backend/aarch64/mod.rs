//! AArch64: portable scalars and NEON lanes. The target guarantees NEON, so nothing is detected.

use core::sync::atomic::{AtomicU8, Ordering};

use super::Backend;
#[cfg(feature = "alloc")]
pub(crate) use super::portable::{ring_product, squaring_chain};
pub use super::portable::assembly_product;
pub(crate) use super::portable::{complex_product, montgomery_product};

mod engine;
mod kernel;
mod layout;
mod register;
#[cfg(test)]
mod tests;
mod vector;

pub use layout::limb_count;
pub use vector::{LaneLimbs, LimbCount};

/// The vector engines. The macro below tries them in its order, so the fastest goes first.
pub mod engines {
    pub use super::engine::NeonEngine;
}

#[doc(hidden)]
#[macro_export]
macro_rules! with_vector_engines {
    ($($use:tt)*) => { $crate::first_active_engine!([NeonEngine] $($use)*) };
}

pub(crate) fn supports(backend: Backend) -> bool {
    matches!(backend, Backend::Portable | Backend::Neon)
}

/// Records the default back end, unless another thread has activated one meanwhile.
pub(crate) fn initialise(active: &AtomicU8, index: u8) {
    let _ = active.compare_exchange(u8::MAX, index, Ordering::Relaxed, Ordering::Relaxed);
}
