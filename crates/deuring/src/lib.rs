//! The Deuring correspondence, which joins the quaternions of `isosign-quaternion` to the curves of
//! `isosign-curves`: it turns a left ideal of the order O₀ into the isogeny from E0 that it stands for.
//!
//! The signers of isosign share this crate, and it promises no API to anyone else yet. Its work on
//! quaternions takes variable time, except in the module `blinded`.
#![no_std]
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod blinded;
mod error;
mod isogeny;
mod torsion;

#[doc(hidden)]
pub use error::Error;
#[doc(hidden)]
pub use isogeny::{Deuring, Isogeny, in_model};
#[doc(hidden)]
pub use torsion::{apply_matrix, change_of_basis, matrix};
