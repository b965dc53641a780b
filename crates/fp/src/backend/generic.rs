//! Targets with the portable back end alone.

use core::sync::atomic::{AtomicU8, Ordering};

use super::Backend;
#[cfg(feature = "alloc")]
pub(crate) use super::portable::{ring_product, squaring_chain};
pub use super::portable::assembly_product;
pub(crate) use super::portable::{complex_product, montgomery_product};
use crate::natural::Natural;

/// There are no vector engines.
pub mod engines {}

#[doc(hidden)]
#[macro_export]
macro_rules! with_vector_engines {
    ($($use:tt)*) => { $crate::first_active_engine!([] $($use)*) };
}

/// The storage of vector lanes: none.
pub trait LaneLimbs {}

/// A number of limbs, as a type.
pub struct LimbCount<const L: usize>;

impl<const L: usize> LaneLimbs for LimbCount<L> {}

/// The limbs of an element in vector lanes: none.
pub const fn limb_count(_: &Natural) -> usize {
    0
}

pub(crate) fn supports(backend: Backend) -> bool {
    backend == Backend::Portable
}

/// With one back end there is no race to lose, and some of these targets cannot compare-and-swap.
pub(crate) fn initialise(active: &AtomicU8, index: u8) {
    active.store(index, Ordering::Relaxed);
}
