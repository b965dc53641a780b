//! The three levels.

use isosign_quaternion::secret::Level;
use isosign_traits::{ConvertFrom, Security, VerifyError};

use super::params::{Compressed, Params, Plain};
use super::{PreparedKey, Signature, compressed};
use crate::{dim2, primes};

/// Declares a level, in both its forms.
macro_rules! level {
    ($(#[$doc:meta])* $level:ident = $name:literal, NIST $nist:literal, $prime:ty, $numbers:expr, cortex_m_stack_kib = $stack:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $level;

        impl Params for $level {
            type Prime = $prime;
            const LEVEL: &'static Level = &$numbers;
            const CORTEX_M_STACK_KIB: usize = $stack;
        }

        dim2::scheme!($level, name: $name, security: Security::NistLevel($nist), form: Plain<$level>, prime: $prime, keys: $level);
        dim2::scheme!(
            Compressed<$level>, name: concat!($name, "-compressed"), security: Security::NistLevel($nist),
            form: Compressed<$level>, prime: $prime, keys: $level
        );

        impl ConvertFrom<$level> for Compressed<$level> {
            fn convert(key: &PreparedKey<$level>, signature: &Signature<$level>) -> Result<Signature<Self>, VerifyError> {
                Signature::written(|out| compressed::compress(key, signature.as_ref(), out))
            }
        }

        impl ConvertFrom<Compressed<$level>> for $level {
            fn convert(key: &PreparedKey<$level>, signature: &Signature<Compressed<$level>>) -> Result<Signature<Self>, VerifyError> {
                Signature::written(|out| compressed::decompress(key, signature.as_ref(), out))
            }
        }

        #[cfg(feature = "sign")]
        impl isosign_traits::FromSeed for $level {
            type Seed = [u8; 48];
        }

        #[cfg(feature = "sign")]
        impl isosign_traits::FromSeed for Compressed<$level> {
            type Seed = [u8; 48];
        }

        #[cfg(feature = "sign")]
        impl super::KnownAnswers for $level {
            fn hazardous_sign_from_seed(
                key: &Self::SigningKey,
                message: &[u8],
                context: isosign_traits::Context<'_>,
                seed: &[u8; 48],
            ) -> Result<Signature<Self>, isosign_traits::SignError> {
                crate::signing::wiped::<Self, _>(|| super::Signer::sign_from_seed(key, message, context, seed))
            }
        }
    };
}

level! {
    /// `sqisign-r3-1`, which claims NIST level 1. It is the default.
    Level1 = "sqisign-r3-1", NIST 1, primes::Prime324, Level::I, cortex_m_stack_kib = 54
}

level! {
    /// `sqisign-r3-3`, which claims NIST level 3.
    Level3 = "sqisign-r3-3", NIST 3, primes::Prime500, Level::III, cortex_m_stack_kib = 64
}

level! {
    /// `sqisign-r3-5`, which claims NIST level 5.
    Level5 = "sqisign-r3-5", NIST 5, primes::Prime664, Level::V, cortex_m_stack_kib = 80
}
