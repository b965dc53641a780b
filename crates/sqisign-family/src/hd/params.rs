//! The parameter sets, and the schemes on each.

use core::marker::PhantomData;

use isosign_fp::{Prime, prime};
use isosign_quaternion::{Backend, Int, Integer};
use isosign_theta::dim4::{Embedding, InterpolationError};
use isosign_traits::Security;

use super::digest::Mode;
use crate::encoding::Bytes;
use crate::keys::Marker;

/// The verifier's integers.
pub type Number = Int<19>;

/// A prime p = c·2ᶠ·3ᵍ − 1 and the size of the responses. Users cannot name this trait.
pub trait Set: Marker + Default {
    type Prime: Prime;
    type KeyBytes: Bytes;

    /// As it enters the hashes.
    const NAME: &'static str;
    /// c.
    const COFACTOR: u8;
    /// g. Challenges have degree t = 3ᵍ.
    const THREES: usize;
    /// e, the least even number from 15 + ½·log₂ p on. Responses have degree below 2ᵉ.
    const DEGREE_BITS: usize;

    /// r. A response is given on the 2ʳ-torsion.
    const TORSION_BITS: usize = Self::DEGREE_BITS / 2 + 2;
    /// The bit length of t, with log₂ 3 to nine places.
    const CHALLENGE_BITS: usize =
        (Self::THREES as u64 * 1_584_962_501 / 1_000_000_000) as usize + 1;
    const CURVE_BYTES: usize = 2 * Self::Prime::BYTES;
    /// The public key, and four integers modulo p.
    const SECRET_KEY_BYTES: usize = 3 * Self::CURVE_BYTES;

    /// Runs the chain in dimension 4, with the longest window that a thread of 128 KiB allows.
    fn check(embedding: &Embedding<'_, Self::Prime>) -> Result<(), InterpolationError>;

    /// t.
    fn challenge_degree<B: Backend>() -> Integer<B> {
        (0..Self::THREES).fold(Integer::from(1), |power, _| power * 3)
    }
}

/// A scheme on a set. Users cannot name this trait.
pub trait Variant: Marker {
    type Set: Set;
    type SignatureBytes: Bytes;

    const MODE: Mode;
    /// Whether the commitment comes from a list.
    const LISTED: bool;
}

/// Π-signHD on the set `H`, with a repair of our own. It has the keys of `H`.
///
/// A second walk leaves the commitment, and the response joins the ends of both walks. In the
/// paper, the challenge depends on the message alone, which allows forgery in about 2⁶² steps at
/// [`Hd254`]. Here it depends on the commitment too. **That repair has no written proof.**
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PiSign<H>(PhantomData<H>);

/// **Forgeable.** Π-signHD on the set `H` with the challenge as published, for study only.
///
/// Any isogeny from the key's curve that maps the message's walk to the commitment's gives a valid
/// response. A collision search finds such a pair in about √(3ᵍ) steps, without the key or any
/// signature: 2⁶² at [`Hd254`], and 2⁷⁸, 2⁹⁷ and 2¹²⁹ at the other sets. Use [`PiSign`].
#[cfg(feature = "insecure-paper-challenge")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InsecurePaperChallenge<H>(PhantomData<H>);

/// The compressed form of the Π-signHD scheme `S`.
///
/// Its signatures have 65, 80, 95 or 124 bytes, **and each needs an entry of a public list**, which
/// is as long as a key: see [`ListedScheme`](super::ListedScheme).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compressed<S>(PhantomData<S>);

macro_rules! sets {
    ($($(#[$doc:meta])* $set:ident = $name:literal, $prime:ident = $value:literal, c = $c:literal, g = $g:literal, e = $e:literal, window = $window:literal, $security:ident,
        signer: $table:ident, limbs = $limbs:literal, stack_kib = $stack:literal;)*) => {$(
        prime!(pub $prime = $value);

        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        impl Set for $set {
            type Prime = $prime;
            type KeyBytes = [u8; Self::CURVE_BYTES];

            const NAME: &'static str = $name;
            const COFACTOR: u8 = $c;
            const THREES: usize = $g;
            const DEGREE_BITS: usize = $e;

            fn check(embedding: &Embedding<'_, $prime>) -> Result<(), InterpolationError> {
                embedding.check::<$window>()
            }
        }

        #[cfg(feature = "sign")]
        signing_set!($set, $table, limbs = $limbs, stack_kib = $stack);

        hd_scheme!($set, concat!("sqisign-", $name), on $set = $name, Mode::Hd, false, Security::$security);
        pi_schemes!(PiSign<$set>, "pi-sign-", on $set = $name, Mode::Pi, Security::Repaired);
        #[cfg(feature = "insecure-paper-challenge")]
        pi_schemes!(InsecurePaperChallenge<$set>, "insecure-pi-sign-", on $set = $name, Mode::InsecurePaper, Security::Broken);
    )*};
}

sets! {
    /// SQIsignHD at the paper's level I: 64-byte keys and 109-byte signatures. It has 2^123.6
    /// challenges.
    Hd254 = "hd254", Prime254 = "13 * 2^126 * 3^78 - 1", c = 13, g = 78, e = 142, window = 69, Paper,
        signer: E0_254, limbs = 19, stack_kib = 128;
    /// SQIsignHD on a prime of our own, as large as that of round-3 SQIsign at level I: 82-byte keys
    /// and 138-byte signatures.
    Hd326 = "hd326", Prime326 = "11 * 2^167 * 3^98 - 1", c = 11, g = 98, e = 178, window = 63, OwnPrime,
        signer: E0_326, limbs = 28, stack_kib = 192;
    /// SQIsignHD at the paper's level III: 98-byte keys and 164-byte signatures.
    Hd389 = "hd389", Prime389 = "5 * 2^193 * 3^122 - 1", c = 5, g = 122, e = 210, window = 42, Paper,
        signer: E0_389, limbs = 28, stack_kib = 192;
    /// SQIsignHD at the paper's level V: 130-byte keys and 217-byte signatures.
    Hd519 = "hd519", Prime519 = "11 * 2^257 * 3^163 - 1", c = 11, g = 163, e = 276, window = 20, Paper,
        signer: E0_519, limbs = 37, stack_kib = 256;
}
