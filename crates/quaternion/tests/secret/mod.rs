//! The constant-time half of the crate. These tests check its results, and not its timing.

mod blinding;
mod common;
mod cursor;
mod division;
mod failures;
mod ideals;
mod integers;
mod matrices;
mod norm_equation;
mod number_theory;
mod responses;
mod schedules;
mod vartime;
