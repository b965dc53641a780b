//! Chains of (2,2)-isogenies between products of elliptic curves, in theta coordinates of level 2
//! (Dartois, Maino, Pope and Robert, "An algorithmic approach to (2,2)-isogenies in the theta
//! model"), with the x-only gluing and the order of factors of round-3 SQIsign.
//!
//! [`Kernel::split`] computes a chain, and [`KummerLine`] turns each factor of its codomain into a
//! Montgomery curve. The module `dim4`, under the feature of that name, checks isogenies of any
//! degree through a chain in dimension 4.
//!
//! # Timing
//!
//! In dimension 2, curves and points may be secret: no branch or memory address depends on them,
//! except where an error or `None` reports an invalid input. The length of a chain is public.
#![no_std]
#![forbid(unsafe_code)]

mod chain;
#[cfg(feature = "dim4")]
pub mod dim4;
mod gluing;
mod line;
mod product;
mod roots;
mod surface;

pub use chain::{ChainError, Factor, Kernel};
pub use line::{KummerLine, Model};
