//! Prime fields and their quadratic extensions, for isogeny-based cryptography.
//!
//! A new prime is one line:
//!
//! ```
//! use isosign_fp::{Fp, Fp2, prime};
//!
//! prime!(P248 = "5 * 2^248 - 1");
//!
//! let a = Fp2::<P248>::new(Fp::from(3), Fp::from(4));
//! assert_eq!(a.norm(), Fp::from(25));
//! assert_eq!(a * a.invert(), Fp2::ONE);
//! let root = a.square().sqrt().unwrap();
//! assert!(root == a || root == -a);
//! ```
//!
//! [`Fp`] takes any odd prime. [`Fp2`] and square roots need p ≡ 3 mod 4, and do not compile
//! otherwise.
//!
//! The fastest [`Backend`] of the processor is picked at run time, with no compiler flags. Only
//! WebAssembly needs one, `-C target-feature=+simd128`, since a module cannot test for a feature.
//!
//! # Timing
//!
//! Arithmetic, comparison, selection, inversion, the Legendre symbol and square roots are written
//! without branches or memory addresses that depend on a field element. Exponents are public, and
//! functions that leak anything more end in `_vartime`. That is meant for cores whose products,
//! shifts and leading-zero counts take constant time, such as x86-64, AArch64 and the Cortex-M4.
//! A WebAssembly host compiles the code again, and nothing checks what it makes of it.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[macro_use]
mod word;

mod backend;
#[doc(hidden)]
pub mod binary_gcd;
#[doc(hidden)]
pub mod counting;
#[cfg(feature = "alloc")]
pub mod extension;
mod fp;
mod fp2;
#[doc(hidden)]
pub mod lanes;
mod natural;
mod operators;
mod prime;

pub use backend::{Backend, UnavailableBackend};
#[doc(hidden)]
pub use backend::{arch::assembly_product, array, floats::with_default_floats, secrecy};
pub use fp::Fp;
pub use fp2::Fp2;
pub use prime::Prime;

/// Whether the target has 32-bit words, and so may be short of room for code. Algorithms then
/// choose their smaller form.
#[doc(hidden)]
pub const FRUGAL: bool = word::WORD_BITS == 32;

/// Whether ladders and chains keep fewer points, to save stack. WebAssembly has 32-bit words, but a
/// host with SIMD is no small device.
#[doc(hidden)]
pub const SMALL_STACK: bool = FRUGAL && !cfg!(target_feature = "simd128");

/// What the expansion of [`prime!`] names.
#[doc(hidden)]
pub mod derive {
    pub use crate::backend::arch::{LimbCount, limb_count};
    pub use crate::natural::Natural;
    pub use crate::prime::{Montgomery, word_count};
    pub use crate::word::Word;
}

/// Borrows the value in a result, for `?` on a large one. See "Saving stack" in the architecture.
#[doc(hidden)]
pub fn in_place<T, E: Copy>(result: &Result<T, E>) -> Result<&T, E> {
    result.as_ref().map_err(|error| *error)
}
