//! Lanes of signed integer limbs, four elements to a register of 128 bits.
//!
//! An architecture supplies the `Register`, the `kernel` that multiplies two vectors, and the
//! `LANES_BACKEND` that selects them.

mod engine;
mod layout;
#[cfg(test)]
mod tests;
mod vector;

#[cfg(target_arch = "wasm32")]
pub(super) use layout::MAX_LIMBS;
pub use layout::limb_count;
pub(super) use vector::Vector;
pub use vector::{LaneLimbs, LimbCount};

/// The vector engines. The macro below tries them in its order, so the fastest goes first.
pub mod engines {
    pub use super::engine::IntegerEngine;
}

#[doc(hidden)]
#[macro_export]
macro_rules! with_vector_engines {
    ($($use:tt)*) => { $crate::first_active_engine!([IntegerEngine] $($use)*) };
}
