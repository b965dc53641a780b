//! The constant-time half of the crate. These tests check its results, and not its timing.

mod common;
mod schedules;
