//! The signers of AprèsSQI.
