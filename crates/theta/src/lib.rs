//! Isogenies between products of elliptic curves, in theta coordinates.
#![no_std]
