//! The constants of round-3 SQIsign, which the library keeps private.

use isosign::SigningScheme;
use isosign::round3::{Level1, Level3, Level5};
use isosign_fp::{Prime, prime};
use sqisign_rs::SigningLevel;

/// A level of round-3 SQIsign, which both libraries implement.
pub trait SharedLevel: SigningScheme {
    /// The same level in sqisign-rs.
    type Theirs: SigningLevel;
    /// p.
    type Prime: Prime;

    /// λ: the challenge isogeny has degree 2^λ.
    const CHALLENGE_BITS: usize;
    /// e: the response is embedded in an isogeny of degree 2ᵉ.
    const RESPONSE_BITS: usize;
    /// The key's basis has two spare bits.
    const KEY_BASIS_BITS: usize = Self::CHALLENGE_BITS + 2;
    /// So has the signature's matrix.
    const MATRIX_BITS: usize = Self::RESPONSE_BITS + 2;
}

macro_rules! shared_level {
    ($level:ident, $prime:ident = $value:literal, lambda = $lambda:literal, e = $e:literal) => {
        prime!(pub $prime = $value);

        impl SharedLevel for $level {
            type Theirs = sqisign_rs::$level;
            type Prime = $prime;

            const CHALLENGE_BITS: usize = $lambda;
            const RESPONSE_BITS: usize = $e;
        }
    };
}

shared_level!(Level1, Prime324 = "3 * 2^324 - 1", lambda = 128, e = 196);
shared_level!(Level3, Prime500 = "27 * 2^500 - 1", lambda = 192, e = 302);
shared_level!(Level5, Prime664 = "17 * 2^664 - 1", lambda = 256, e = 400);
