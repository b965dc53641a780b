//! Montgomery curves, torsion bases, isogeny chains and pairings.
#![no_std]
