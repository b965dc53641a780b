//! The three parameter sets.

use core::fmt::Debug;
use core::hash::Hash;

use isosign_fp::{Prime, prime};
use isosign_traits::{Context, DecodeError, SchemeInfo, Security, SignatureScheme, VerifyError};

use super::{PreparedKey, Signature, Verifier, VerifyingKey, tables};

prime!(pub P324 = "3 * 2^324 - 1");
prime!(pub P500 = "27 * 2^500 - 1");
prime!(pub P664 = "17 * 2^664 - 1");

/// The challenge of level 5.
pub const MAX_CHALLENGE_BYTES: usize = Level5::CHALLENGE_BYTES;

/// A byte array of a fixed length.
pub trait Bytes: Copy + Eq + Hash + Send + Sync + AsRef<[u8]> + AsMut<[u8]> + 'static {
    const ZERO: Self;
}

impl<const N: usize> Bytes for [u8; N] {
    const ZERO: Self = [0; N];
}

/// What a verifier knows of a level. Users cannot name this trait, which seals [`Level`].
pub trait Params: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type Prime: Prime;
    type KeyBytes: Bytes;
    type SignatureBytes: Bytes;

    /// λ: the challenge isogeny has degree 2^λ.
    const CHALLENGE_BITS: usize;
    const E0_BASIS: [&'static [u8]; 3];

    /// e = 1 + ⌈(λ + 2·log₂p)/4⌉: the response is embedded in an isogeny of degree 2ᵉ.
    const RESPONSE_BITS: usize = 1 + (Self::CHALLENGE_BITS + 2 * Self::Prime::BITS).div_ceil(4);
    /// The signature's matrix acts on torsion with two spare bits.
    const MATRIX_BITS: usize = Self::RESPONSE_BITS + 2;
    /// So does the challenge.
    const KEY_BASIS_BITS: usize = Self::CHALLENGE_BITS + 2;

    const CURVE_BYTES: usize = 2 * Self::Prime::BYTES;
    const ENTRY_BYTES: usize = Self::MATRIX_BITS.div_ceil(8);
    const CHALLENGE_BYTES: usize = Self::CHALLENGE_BITS / 8;
    const KEY_BYTES: usize = Self::CURVE_BYTES + 1;
    const SECRET_KEY_BYTES: usize =
        Self::KEY_BYTES + 3 * Self::Prime::BYTES + 4 * Self::CHALLENGE_BYTES;
    const SIGNATURE_BYTES: usize =
        Self::CURVE_BYTES + 4 * Self::ENTRY_BYTES + Self::CHALLENGE_BYTES + 2;
}

/// One of [`Level1`], [`Level3`] and [`Level5`].
pub trait Level:
    Params
    + for<'a> SignatureScheme<
        VerifyingKey<'a> = VerifyingKey<Self>,
        PreparedKey<'a> = PreparedKey<Self>,
        Signature<'a> = Signature<Self>,
    >
{
}

/// The methods are not generic and stay out of line, so that the arithmetic is compiled with this
/// crate and not again with each user's.
macro_rules! level {
    ($(#[$doc:meta])* $level:ident, $name:literal, $nist:literal, $prime:ident, $lambda:literal, $basis:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $level;

        impl Params for $level {
            type Prime = $prime;
            type KeyBytes = [u8; Self::KEY_BYTES];
            type SignatureBytes = [u8; Self::SIGNATURE_BYTES];
            const CHALLENGE_BITS: usize = $lambda;
            const E0_BASIS: [&'static [u8]; 3] = tables::$basis;
        }

        impl Level for $level {}

        impl SignatureScheme for $level {
            const INFO: SchemeInfo = SchemeInfo::new(
                [$name, $name],
                [Self::KEY_BYTES, Self::SECRET_KEY_BYTES, Self::SIGNATURE_BYTES],
                Security::NistLevel($nist),
            );

            type VerifyingKey<'a> = VerifyingKey<Self>;
            type PreparedKey<'a> = PreparedKey<Self>;
            type Signature<'a> = Signature<Self>;
            type Verifier<'a> = Verifier<'a>;

            #[inline(never)]
            fn decode_verifying_key(bytes: &[u8]) -> Result<VerifyingKey<Self>, DecodeError> {
                VerifyingKey::decode(bytes)
            }

            #[inline(never)]
            fn decode_signature(bytes: &[u8]) -> Result<Signature<Self>, DecodeError> {
                Signature::decode(bytes)
            }

            #[inline(never)]
            fn prepare<'a>(key: &Self::VerifyingKey<'a>) -> Result<Self::PreparedKey<'a>, VerifyError> {
                PreparedKey::new(key)
            }

            #[inline(never)]
            fn begin_verify<'a>(
                key: &'a PreparedKey<Self>,
                signature: &'a Signature<Self>,
                context: Context<'_>,
            ) -> Result<Verifier<'a>, VerifyError> {
                Verifier::new(key, signature, context)
            }
        }
    };
}

level!(
    /// `sqisign-r3-1`, which claims NIST level 1. It is the default.
    Level1, "sqisign-r3-1", 1, P324, 128, BASIS_1
);
level!(
    /// `sqisign-r3-3`, which claims NIST level 3.
    Level3, "sqisign-r3-3", 3, P500, 192, BASIS_3
);
level!(
    /// `sqisign-r3-5`, which claims NIST level 5.
    Level5, "sqisign-r3-5", 5, P664, 256, BASIS_5
);
