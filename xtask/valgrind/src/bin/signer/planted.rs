//! Deliberate leaks, which the checks must find.

use std::hint::black_box;

pub type Leak = fn(&[u8]);

/// Branches on a bit of each byte.
#[inline(never)]
pub fn branch(bytes: &[u8]) {
    for byte in bytes {
        if byte & 1 == 1 {
            black_box(byte);
        }
    }
}

/// Looks up each byte in a table.
#[inline(never)]
pub fn address(bytes: &[u8]) {
    static TABLE: [u8; 256] = [0; _];
    for &byte in bytes {
        black_box(black_box(&TABLE)[usize::from(byte)]);
    }
}

/// Keeps in the program what the scan of its machine code must find.
#[inline(never)]
pub fn link_slow_instructions() {
    black_box((division(black_box(7)), wide_division(black_box(7))));
    black_box((float_product(black_box(7.0)), float_conversion(black_box(7))));
    black_box((float_comparison(black_box(7.0)), float_library_call(black_box(7.0))));
}

#[inline(never)]
fn division(divisor: u64) -> u64 {
    u64::MAX / divisor
}

#[inline(never)]
fn wide_division(divisor: u128) -> u128 {
    u128::MAX % divisor
}

#[inline(never)]
fn float_product(x: f64) -> f64 {
    x * x
}

#[inline(never)]
fn float_conversion(x: i64) -> f64 {
    x as f64
}

#[inline(never)]
fn float_comparison(x: f64) -> bool {
    x < 3.0
}

#[inline(never)]
fn float_library_call(x: f64) -> f64 {
    x.ln()
}
