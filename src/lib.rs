//! Isogeny-based post-quantum signatures behind one trait, with a `no_std` verifier.
//!
//! ```
//! # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
//! use isosign::round3::Level1;
//! use isosign::{Context, SignatureScheme, SigningScheme, SysRng, VerifyError};
//!
//! let key = Level1::generate(&mut SysRng)?;
//! let context = Context::new(b"firmware")?;
//! let signature = Level1::sign(&key, b"release 1.0", context, &mut SysRng)?;
//! assert_eq!(signature.as_ref().len(), 200);
//!
//! let public = Level1::verifying_key(&key);
//! Level1::verify(&public, b"release 1.0", &signature, context)?;
//! assert_eq!(Level1::verify(&public, b"release 6.6", &signature, context), Err(VerifyError::Mismatch));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A parameter set is a type. [`SignatureScheme`] decodes, prepares keys and verifies, and
//! [`SigningScheme`] makes keys and signs. Both can take a message in pieces.
//! [`OfflineSigningScheme`] commits ahead of time, and [`ConvertFrom`] compresses. The fastest
//! [`Backend`] is picked at run time. [`dynamic`] chooses a scheme by its name, and the module `family`
//! has the bounds for code that is generic over the SQIsign variants.
//!
//! Keys and signatures implement RustCrypto's [`signature`] traits, under the empty context. A random
//! generator must implement the traits of [`rand_core`] 0.10, as `SysRng` does.
//!
//! # Features
//!
//! A scheme's feature alone gives its verifier, which needs no `std`. Only that of `sqisign-rigorous` needs
//! an allocator.
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `sqisign-r3` | yes | NIST round-3 SQIsign, in `round3` |
//! | `sqisign2d-west` | yes | SQIsign2D-West at the paper's primes, and its heuristic variant, in `west` |
//! | `sqisign-hd` | yes | SQIsignHD and Π-signHD, in `hd` |
//! | `sqisign-rigorous` | yes | RigorousSQIsignHD, in `rigorous`. It needs an allocator. |
//! | `apres-sqi` | yes | AprèsSQI and its baseline, round-1 SQIsign, in `apres` |
//! | `csi-fish` | yes | CSI-FiSh and its group action, in `csi_fish` |
//! | `sign` | yes | key generation and signing. With `csi-fish`, it needs an allocator. |
//! | `alloc` | yes | `verify_many`, most of `dynamic`, and the integers on the heap without which AprèsSQI does not sign |
//! | `getrandom` | yes | the operating system's random generator, as `SysRng` and behind `signature::Signer` |
//! | `pem` | yes | keys and signatures as text, in `pem`; `Display`, `FromStr` and `fingerprint` for public keys. It needs an allocator. |
//! | `serde` | no | serde's traits for keys and signatures, as hex or bytes. It needs an allocator. |
//! | `parallel` | no | all cores for `verify_many`, AprèsSQI and CSI-FiSh, and two for the verifier of RigorousSQIsignHD, through rayon and `std` |
//! | `cortex-m4` | no | on 32-bit Arm, assembly for cores with `umaal` |
//! | `gmp` | no | AprèsSQI's integers on GMP, which is written in C and under the LGPL |
//! | `system-gmp` | no | as `gmp`, but linked to the system's library instead of one built from source |
//! | `insecure-pi-sign-paper-challenge` | no | Π-signHD as published, which can be forged |
//!
//! # Security
//!
//! No scheme here is a standard, and nothing is audited. Only round-3 SQIsign claims a NIST level.
//! It is also the only one whose signer has [timing independent of the secret key](Timing). In the
//! others, key generation, key import and signing take variable time. Most signatures are malleable,
//! so never use their bytes as an identifier.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod dynamic;
#[cfg(feature = "alloc")]
mod many;
#[cfg(feature = "pem")]
pub mod pem;

#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;
#[cfg(feature = "csi-fish")]
pub use isosign_csi_fish as csi_fish;
#[doc(hidden)]
pub use isosign_fp::with_default_floats;
pub use isosign_fp::{Backend, UnavailableBackend};
#[cfg(feature = "apres-sqi")]
pub use isosign_sqisign_family::apres;
#[cfg(any(
    feature = "sqisign-r3",
    feature = "sqisign2d-west",
    feature = "sqisign-hd",
    feature = "sqisign-rigorous",
    feature = "apres-sqi"
))]
pub use isosign_sqisign_family::family;
#[cfg(feature = "sqisign-hd")]
pub use isosign_sqisign_family::hd;
#[cfg(feature = "sqisign-rigorous")]
pub use isosign_sqisign_family::rigorous;
#[cfg(feature = "sqisign-r3")]
pub use isosign_sqisign_family::round3;
#[cfg(feature = "sqisign2d-west")]
pub use isosign_sqisign_family::west;
pub use isosign_traits::{
    Context, ContextTooLong, ConvertFrom, DecodeError, Entropy, FromSeed, MessageSigner,
    MessageVerifier, Observer, OfflineSigningScheme, Prehash, PrehashError, Progress, SchemeInfo,
    Security, SignError, SignatureScheme, SigningScheme, Timing, VerifyError,
};
#[cfg(feature = "pem")]
pub use isosign_traits::{Fingerprint, FingerprintError, KeyLineError};
#[cfg(feature = "alloc")]
pub use many::{Signed, verify_many};
pub use {rand_core, signature};

#[cfg(all(doctest, feature = "sqisign-r3", feature = "sign", feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(
    doctest,
    feature = "sqisign-r3",
    feature = "apres-sqi",
    feature = "sign",
    feature = "getrandom",
    feature = "pem"
))]
#[doc = include_str!("../docs/library.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../docs/toolkit.md")]
struct Toolkit;
