//! The three levels, each in two forms.

use core::marker::PhantomData;

use isosign_curves::{Basis, Curve};
use isosign_fp::Prime;
use isosign_traits::{ConvertFrom, Security, VerifyError};

use super::basis::torsion_bases;
use super::{PreparedKey, Signature, compressed};
use crate::hint::Hint;
use crate::keys::Keys;
use crate::primes::{Prime324, Prime500, Prime664};

/// The constants of a level. Users cannot name this trait.
pub trait Params: Keys {
    /// λ: the challenge isogeny has degree 2^λ.
    const CHALLENGE_BITS: usize = Self::SECRET_MATRIX_BITS;
    /// e = 1 + ⌈(λ + 2·log₂p)/4⌉: the response is embedded in an isogeny of degree 2ᵉ.
    const RESPONSE_BITS: usize = 1 + (Self::CHALLENGE_BITS + 2 * Self::Prime::BITS).div_ceil(4);
    /// The signature's matrix acts on torsion with two spare bits.
    const MATRIX_BITS: usize = Self::RESPONSE_BITS + 2;
}

/// `sqisign-r3-N-compressed`: a level with shorter signatures, which take longer to verify.
///
/// The keys are those of the level, and anyone can [convert](ConvertFrom) a signature either way.
/// The format is this library's own, and has had no outside review.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compressed<L>(PhantomData<L>);

macro_rules! level {
    ($(#[$doc:meta])* $level:ident, $name:literal, $compressed_name:literal, $nist:literal, $prime:ident, $lambda:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $level;

        impl Keys for $level {
            type Prime = $prime;
            // Two spare bits give the challenge curve its canonical model without a root.
            const BASIS_BITS: usize = $lambda + 2;
            const SECRET_MATRIX_BITS: usize = $lambda;
            const SECRET_ENTRY_BYTES: usize = $lambda / 8;
            const IDEAL_FIELDS: usize = 3;

            fn basis(curve: &Curve<$prime>, hint: Hint) -> Option<Basis<$prime>> {
                torsion_bases([(*curve, hint)], Self::BASIS_BITS).map(|[basis]| basis)
            }
        }

        impl Params for $level {}

        scheme!($level, $name, keys $level, $name, Security::NistLevel($nist));
        scheme!(Compressed<$level>, $compressed_name, keys $level, $name, Security::NistLevel($nist));

        impl ConvertFrom<$level> for Compressed<$level> {
            #[inline(never)]
            fn convert(key: &PreparedKey<$level>, signature: &Signature<$level>) -> Result<Signature<Self>, VerifyError> {
                let response = compressed::with_honest_determinant(key, signature.response()?)?;
                Ok(Signature::written(|out| compressed::write(&response, out)))
            }
        }

        impl ConvertFrom<Compressed<$level>> for $level {
            #[inline(never)]
            fn convert(key: &PreparedKey<$level>, signature: &Signature<Compressed<$level>>) -> Result<Signature<Self>, VerifyError> {
                let (response, _) = compressed::expand(key, &signature.response()?)?;
                Ok(Signature::written(|out| response.write(out)))
            }
        }
    };
}

level!(
    /// `sqisign-r3-1`, which claims NIST level 1. It is the default.
    Level1, "sqisign-r3-1", "sqisign-r3-1-compressed", 1, Prime324, 128
);
level!(
    /// `sqisign-r3-3`, which claims NIST level 3.
    Level3, "sqisign-r3-3", "sqisign-r3-3-compressed", 3, Prime500, 192
);
level!(
    /// `sqisign-r3-5`, which claims NIST level 5.
    Level5, "sqisign-r3-5", "sqisign-r3-5-compressed", 5, Prime664, 256
);
