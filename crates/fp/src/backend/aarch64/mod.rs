//! AArch64: portable scalars and NEON lanes. The target guarantees NEON, so nothing is detected.

use core::sync::atomic::{AtomicU8, Ordering};

use super::Backend;
pub use super::portable::assembly_product;
pub(crate) use super::portable::{complex_product, montgomery_product};
#[cfg(feature = "alloc")]
pub(crate) use super::portable::{ring_product, squaring_chain};

pub(super) mod kernel;
mod register;

pub use super::integer::{LaneLimbs, LimbCount, engines, limb_count};
pub(super) use register::Register;

/// The back end that runs the integer lanes.
pub(super) const LANES_BACKEND: Backend = Backend::Neon;

pub(crate) fn supports(backend: Backend) -> bool {
    matches!(backend, Backend::Portable | Backend::Neon)
}

/// Records the default back end, unless another thread has activated one meanwhile.
pub(crate) fn initialise(active: &AtomicU8, index: u8) {
    let _ = active.compare_exchange(u8::MAX, index, Ordering::Relaxed, Ordering::Relaxed);
}
