//! The curve E0: y² = x³ + x, for a prime p = c·2ᶠ − 1 with a small odd c, and the action of its
//! endomorphisms on E0\[2ᶠ\].
//!
//! The arithmetic is affine and variable-time. It shares only Fp² with the library, so a mistake in
//! the library's curve formulas cannot reach the tables.

mod basis;
mod endomorphisms;
mod fp4;
mod point;

pub use basis::{Basis, Matrix};
pub use endomorphisms::order_generators;
pub use point::Point;
