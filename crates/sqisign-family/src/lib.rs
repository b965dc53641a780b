//! The SQIsign family of signature schemes.
#![no_std]
