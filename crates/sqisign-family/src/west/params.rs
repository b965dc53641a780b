//! The three primes, each in two variants.

use core::marker::PhantomData;

use isosign_curves::{Basis, Curve};
use isosign_fp::Prime;
use isosign_traits::Security;

use super::basis::torsion_basis;
use crate::challenge::ChallengeRule;
use crate::hint::Hint;
use crate::keys::Keys;
use crate::primes::{Prime248, Prime376, Prime500};

/// The constants of a prime, which both variants share. Users cannot name this trait.
pub trait Params: Keys {
    /// λ, the level that round 2 claimed.
    const SECURITY_BITS: usize;
    /// A response has degree below 2^this, which is enough for one to exist.
    const RESPONSE_BITS: usize;
    /// The calls of SHAKE256 that make a challenge.
    const HASH_CALLS: usize;

    /// A response can undo as many steps of the challenge as it has itself. Only the others bind.
    const CHALLENGE_BITS: usize = Self::Prime::TWO_ADICITY - Self::RESPONSE_BITS;
    const CHALLENGE_RULE: ChallengeRule = ChallengeRule {
        bits: Self::CHALLENGE_BITS,
        iterations: Self::HASH_CALLS - 1,
        digest_bytes: Self::SECURITY_BITS / 4,
    };
}

/// `sqisign2d-h-*`: the paper's heuristic variant SQIsign2D-H, which signs faster.
///
/// Its commitments are not known to be uniform, so signing with it puts a key under a heuristic
/// assumption. Its keys therefore have a type of their own, though their bytes have the same
/// format. The paper gives no encoding: this one is the library's, and has had no outside review.
///
/// Now and then a commitment has no response. `sign` then starts again. A token or a streaming
/// signer cannot, so it holds six commitments and hashes the message under each. It gives up with
/// probability about 2⁻⁶⁰.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Heuristic<W>(PhantomData<W>);

macro_rules! parameter_set {
    ($(#[$doc:meta])* $set:ident, $name:literal, $heuristic_name:literal, $prime:ident, $($constant:ident = $value:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        parameter_set!(@ $set, $name, Security::Paper, $prime, $($constant = $value),*);
        parameter_set!(@ Heuristic<$set>, $heuristic_name, Security::PaperHeuristic, $prime, $($constant = $value),*);
    };
    (@ $scheme:ty, $name:literal, $security:expr, $prime:ident, $($constant:ident = $value:literal),*) => {
        impl Keys for $scheme {
            type Prime = $prime;
            const BASIS_BITS: usize = $prime::TWO_ADICITY;
            const SECRET_MATRIX_BITS: usize = $prime::TWO_ADICITY;
            // The format leaves room for 2ᶠ itself.
            const SECRET_ENTRY_BYTES: usize = $prime::TWO_ADICITY / 8 + 1;
            const IDEAL_FIELDS: usize = 5;

            fn basis(curve: &Curve<$prime>, hint: Hint) -> Option<Basis<$prime>> {
                torsion_basis(curve, hint)
            }
        }

        impl Params for $scheme {
            $(const $constant: usize = $value;)*
        }

        scheme!($scheme, $name, keys $scheme, $name, $security);
    };
}

parameter_set!(
    /// `sqisign2d-west-p248`, which was level I in round 2.
    P248, "sqisign2d-west-p248", "sqisign2d-h-p248", Prime248, SECURITY_BITS = 128, RESPONSE_BITS = 126, HASH_CALLS = 64
);
parameter_set!(
    /// `sqisign2d-west-p376`, which was level III in round 2.
    P376, "sqisign2d-west-p376", "sqisign2d-h-p376", Prime376, SECURITY_BITS = 192, RESPONSE_BITS = 192, HASH_CALLS = 256
);
parameter_set!(
    /// `sqisign2d-west-p500`, which was level V in round 2.
    P500, "sqisign2d-west-p500", "sqisign2d-h-p500", Prime500, SECURITY_BITS = 256, RESPONSE_BITS = 253, HASH_CALLS = 512
);
