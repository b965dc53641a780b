//! What a signer knows of each level, and the entry points.

use isosign_fp::Prime;
use isosign_quaternion::{Algebra, Backend, Fixed, InertIdeal, Integer, TorsionAction};
use isosign_traits::{
    Context, DecodeError, Entropy, Hedge, MessageSigner, SignError, SignatureScheme, SigningScheme,
};
use zeroize::{Zeroizing, zeroize_stack};

use super::streams::{Seed, Stream};
use super::{Signer, SigningKey};
use crate::deuring::{Deuring, Failure, matrix_from_bytes};
use crate::round3::basis::e0_basis;
use crate::round3::params::{Bytes, Params};
use crate::round3::{Level, Level1, Level3, Level5, Signature, VerifyingKey, tables};

/// Users cannot name this trait, which seals [`SigningLevel`].
pub trait SigningParams: Params {
    /// Wide enough for the square of twice the norm D of a random ideal.
    type Integers: Backend;
    type SecretBytes: Bytes;

    /// c in p = c·2ᶠ − 1.
    const COFACTOR: i64;
    /// D = p·4^λ + this is the first prime above p·4^λ.
    const RANDOM_NORM_OFFSET: i64;
    /// The coefficients of a short element on a reduced basis are at most this.
    const COEFFICIENT_BOUND: u16;
    /// The prime 2ᵃ + b that lifts the auxiliary degree above p, as (a, b).
    const AUXILIARY_COFACTOR: (u32, i64);
    const E0_ACTION: [[&'static [u8]; 4]; 2];
}

pub(super) type Int<L> = Integer<<L as SigningParams>::Integers>;
pub(super) type Ideal<L> = InertIdeal<<L as SigningParams>::Integers>;
pub(super) type Setting<L> = Deuring<<L as Params>::Prime, <L as SigningParams>::Integers>;

pub(super) fn setting<L: SigningParams>() -> Result<Setting<L>, Failure> {
    let f = L::Prime::TWO_ADICITY;
    let [i, half_i_plus_j] = L::E0_ACTION.map(|entries| matrix_from_bytes(entries, f));
    Ok(Deuring {
        algebra: Algebra::new(Int::<L>::power_of_two(f as u32) * L::COFACTOR - 1)?,
        action: TorsionAction::new(i, half_i_plus_j),
        basis: e0_basis::<L>(),
    })
}

/// A uniform ideal of the prime norm D, which is so large that its curve is close to uniform.
pub(super) fn random_ideal<L: SigningParams>(
    algebra: &Algebra<L::Integers>,
    stream: &mut Stream,
    default: &mut Stream,
) -> Result<Ideal<L>, Failure> {
    let norm = (algebra.p() << (2 * L::CHALLENGE_BITS as u32)) + L::RANDOM_NORM_OFFSET;
    Ok(InertIdeal::random(algebra, &norm, stream, default)?)
}

/// A [`Level`] with its signer, and the entry points of known-answer tests.
pub trait SigningLevel:
    Level + SigningParams + SigningScheme<SigningKey = SigningKey<Self>>
{
    /// The key that the reference implementation makes from this root seed. **Hazardous:** the
    /// seed is the key, and must be uniform and secret.
    ///
    /// # Errors
    /// With negligible probability.
    fn hazardous_generate_from_seed(seed: &[u8; 48]) -> Result<SigningKey<Self>, SignError>;

    /// The signature that the reference implementation makes from this root seed. **Hazardous:**
    /// a seed that is known, or used for two messages, gives away the key.
    ///
    /// # Errors
    /// With negligible probability.
    fn hazardous_sign_from_seed(
        key: &SigningKey<Self>,
        message: &[u8],
        context: Context<'_>,
        seed: &[u8; 48],
    ) -> Result<Signature<Self>, SignError>;
}

/// Runs `work`, then overwrites the `STACK` bytes of stack where it left secrets.
fn then_wipe_stack<const STACK: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_a_deeper_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = in_a_deeper_frame(work);
    zeroize_stack::<STACK>();
    result
}

fn hedged_seed<L: SigningParams + SignatureScheme>(
    key: &SigningKey<L>,
    context: Context<'_>,
    message: Option<&[u8]>,
    rng: &mut dyn Entropy,
) -> Result<Zeroizing<Seed>, SignError> {
    let mut seed = Zeroizing::new([0; 48]);
    Hedge::new(L::INFO.name, key.bytes(), context, message, rng)?.next_seed(&mut *seed);
    Ok(seed)
}

/// As for the verifier, the methods are not generic and stay out of line.
macro_rules! signing_level {
    ($level:ident: limbs $limbs:literal, stack $stack:expr, action $action:ident, $($constant:ident: $type:ty = $value:expr),*) => {
        impl SigningParams for $level {
            type Integers = Fixed<$limbs>;
            type SecretBytes = [u8; Self::SECRET_KEY_BYTES];
            $(const $constant: $type = $value;)*
            const E0_ACTION: [[&'static [u8]; 4]; 2] = [tables::$action[0], tables::$action[1]];
        }

        impl SigningLevel for $level {
            #[inline(never)]
            fn hazardous_generate_from_seed(seed: &Seed) -> Result<SigningKey<Self>, SignError> {
                then_wipe_stack::<{ $stack }, _>(|| Ok(SigningKey::generate(seed)?))
            }

            #[inline(never)]
            fn hazardous_sign_from_seed(
                key: &SigningKey<Self>,
                message: &[u8],
                context: Context<'_>,
                seed: &Seed,
            ) -> Result<Signature<Self>, SignError> {
                then_wipe_stack::<{ $stack }, _>(|| Signer::sign(key, message, context, seed))
            }
        }

        impl SigningScheme for $level {
            type SigningKey = SigningKey<Self>;
            type Signer<'a> = Signer<'a, Self>;

            fn generate(rng: &mut dyn Entropy) -> Result<SigningKey<Self>, SignError> {
                let mut seed = Zeroizing::new([0; 48]);
                rng.fill_or_fail(&mut *seed)?;
                Self::hazardous_generate_from_seed(&seed)
            }

            #[inline(never)]
            fn decode_signing_key(bytes: &[u8]) -> Result<SigningKey<Self>, DecodeError> {
                then_wipe_stack::<{ $stack }, _>(|| SigningKey::decode(bytes))
            }

            fn expose_secret(key: &SigningKey<Self>) -> &[u8] {
                key.bytes()
            }

            fn verifying_key(key: &SigningKey<Self>) -> VerifyingKey<Self> {
                *key.as_ref()
            }

            #[inline(never)]
            fn sign(
                key: &SigningKey<Self>,
                message: &[u8],
                context: Context<'_>,
                rng: &mut dyn Entropy,
            ) -> Result<Signature<Self>, SignError> {
                then_wipe_stack::<{ $stack }, _>(|| {
                    Signer::sign(key, message, context, &*hedged_seed(key, context, Some(message), rng)?)
                })
            }

            #[inline(never)]
            fn begin_sign<'a>(
                key: &'a SigningKey<Self>,
                context: Context<'_>,
                rng: &mut dyn Entropy,
            ) -> Result<Signer<'a, Self>, SignError> {
                then_wipe_stack::<{ $stack }, _>(|| Signer::new(key, context, &*hedged_seed(key, context, None, rng)?))
            }
        }

        impl MessageSigner for Signer<'_, $level> {
            type Signature = Signature<$level>;

            fn update(&mut self, piece: &[u8]) {
                self.absorb(piece);
            }

            #[inline(never)]
            fn finish(mut self) -> Result<Self::Signature, SignError> {
                then_wipe_stack::<{ $stack }, _>(|| self.respond())
            }
        }
    };
}

signing_level!(Level1: limbs 19, stack 192 << 10, action ACTION_1,
    COFACTOR: i64 = 3,
    RANDOM_NORM_OFFSET: i64 = 155,
    COEFFICIENT_BOUND: u16 = 15,
    AUXILIARY_COFACTOR: (u32, i64) = (146, 85)
);
signing_level!(Level3: limbs 28, stack 288 << 10, action ACTION_3,
    COFACTOR: i64 = 27,
    RANDOM_NORM_OFFSET: i64 = 1295,
    COEFFICIENT_BOUND: u16 = 19,
    AUXILIARY_COFACTOR: (u32, i64) = (220, 217)
);
signing_level!(Level5: limbs 37, stack 384 << 10, action ACTION_5,
    COFACTOR: i64 = 17,
    RANDOM_NORM_OFFSET: i64 = 81,
    COEFFICIENT_BOUND: u16 = 22,
    AUXILIARY_COFACTOR: (u32, i64) = (286, 43)
);
