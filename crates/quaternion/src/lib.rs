//! Integers, quaternion ideals, lattice reduction and norm equations.
#![no_std]
