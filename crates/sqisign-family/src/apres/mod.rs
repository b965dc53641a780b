//! AprèsSQI.

#[cfg(all(feature = "sign", feature = "alloc"))]
mod sign;
