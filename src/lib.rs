//! Isogeny-based post-quantum signatures.
#![no_std]
