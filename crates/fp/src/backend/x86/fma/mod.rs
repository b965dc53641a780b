//! Lanes of limbs in doubles: four to a register with AVX2, and eight with AVX-512. Both widths
//! have the same limbs, carries and bounds.
//!
//! Every double here is an integer, so no subnormal, infinity or NaN arises. Exactness needs
//! rounding to nearest, which each engine sets when it is entered, whatever mode the host was in.

mod eight;
mod four;
mod layout;
mod register;
#[cfg(feature = "alloc")]
mod residues;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(test, isosign_twin))]
mod twin;
mod vector;
mod ymm;
#[cfg_attr(isosign_twin, allow(dead_code, reason = "the twin takes the place of its register"))]
mod zmm;

pub use four::FmaEngine;
pub use layout::limb_count;
#[cfg(feature = "alloc")]
pub use residues::{ring_product, squaring_chain};
pub use vector::{LaneLimbs, LimbCount};

cfg_select! {
    isosign_twin => { use twin::Twin as Eight; }
    _ => { use zmm::Zmm as Eight; }
}

/// The engine of the back ends `avx512` and `avx512-ifma`.
pub type Avx512Engine<P> = eight::WideEngine<P, Eight>;

/// Lanes whose limbs may be as large as a product leaves them.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Uncarried<V>(V);
