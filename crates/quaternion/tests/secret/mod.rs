//! The constant-time half of the crate. These tests check its results, and not its timing.

mod common;
mod cursor;
mod division;
mod integers;
mod matrices;
mod number_theory;
mod schedules;
