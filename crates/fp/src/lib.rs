//! Prime fields and their quadratic extensions for isogeny-based cryptography.
#![no_std]
