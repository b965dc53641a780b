//! WebAssembly: portable scalars and SIMD lanes. A host without SIMD refuses the whole module, so
//! nothing is detected.

use core::sync::atomic::AtomicU8;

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
pub(super) const LANES_BACKEND: Backend = Backend::Simd128;

pub(crate) fn supports(backend: Backend) -> bool {
    matches!(backend, Backend::Portable | Backend::Simd128)
}

/// The default is not recorded. So in a program that activates no back end, nothing writes the
/// choice, and link-time optimisation drops the scalar engine's copy of every formula.
pub(crate) fn initialise(_: &AtomicU8, _: u8) {}
