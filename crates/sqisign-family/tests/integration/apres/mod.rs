//! The verifiers of AprèsSQI.
