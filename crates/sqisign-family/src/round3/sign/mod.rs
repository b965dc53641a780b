//! Key generation and signing. They handle secrets in variable time: only the field and curve
//! arithmetic under them is constant-time.

mod key;
mod params;
mod protocol;
mod signer;
mod streams;

pub use key::SigningKey;
pub use params::SigningLevel;
pub use signer::Signer;
