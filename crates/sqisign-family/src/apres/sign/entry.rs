//! The public traits of each prime and form. As for the verifier, the methods are not generic and
//! stay out of line.

use isosign_traits::{
    Context, DecodeError, Entropy, MessageSigner, Observer, OfflineSigningScheme, SignError,
    SigningScheme,
};

use super::token::TOKEN_BYTES;
use super::{Signer, SigningKey, Token, unobserved};
use crate::apres::{P4, P7, P248, Seeded, Signature, Uncompressed};
use crate::primes::Prime248;
use crate::signing::then_wipe_stack;

/// The three primes have one size, and so one bound on the stack.
fn wiped<T>(work: impl FnOnce() -> T) -> T {
    then_wipe_stack::<Prime248, T>(work)
}

macro_rules! signing_form {
    ($form:ty, $set:ty) => {
        impl SigningScheme for $form {
            type SigningKey = SigningKey<$set>;
            type Signer<'a> = Signer<'a, Self>;

            fn generate(rng: &mut dyn Entropy) -> Result<Self::SigningKey, SignError> {
                Self::generate_observed(rng, &mut unobserved)
            }

            #[inline(never)]
            fn generate_observed(
                rng: &mut dyn Entropy,
                observer: Observer<'_>,
            ) -> Result<Self::SigningKey, SignError> {
                wiped(|| {
                    let mut seed = [0; 48];
                    rng.fill_or_fail(&mut seed)?;
                    Ok(SigningKey::generate(&seed, observer)?)
                })
            }

            #[inline(never)]
            fn decode_signing_key(bytes: &[u8]) -> Result<Self::SigningKey, DecodeError> {
                wiped(|| SigningKey::decode(bytes))
            }

            fn expose_secret(key: &Self::SigningKey) -> &[u8] {
                &key.bytes
            }

            fn verifying_key(key: &Self::SigningKey) -> Self::VerifyingKey<'_> {
                key.public.into()
            }

            #[inline(never)]
            fn sign(
                key: &Self::SigningKey,
                message: &[u8],
                context: Context<'_>,
                rng: &mut dyn Entropy,
            ) -> Result<Signature<Self>, SignError> {
                wiped(|| {
                    let token = Token::new(key, context, Some(message), rng)?;
                    let mut signer = Signer::<Self>::with_token(key, token, context)?;
                    signer.update(message);
                    signer.respond()
                })
            }

            #[inline(never)]
            fn begin_sign<'a>(
                key: &'a Self::SigningKey,
                context: Context<'_>,
                rng: &mut dyn Entropy,
            ) -> Result<Signer<'a, Self>, SignError> {
                wiped(|| Signer::with_token(key, Token::new(key, context, None, rng)?, context))
            }
        }

        impl OfflineSigningScheme for $form {
            const TOKEN_BYTES: usize = TOKEN_BYTES;

            #[inline(never)]
            fn presign(
                key: &Self::SigningKey,
                rng: &mut dyn Entropy,
            ) -> Result<Token<Self>, SignError> {
                wiped(|| Token::new(key, Context::EMPTY, None, &mut isosign_traits::Counted(rng)))
            }

            token_methods!();
        }

        impl MessageSigner for Signer<'_, $form> {
            type Signature = Signature<$form>;

            fn update(&mut self, piece: &[u8]) {
                self.challenge.update(piece);
            }

            #[inline(never)]
            fn finish(self) -> Result<Self::Signature, SignError> {
                wiped(|| self.respond())
            }

            #[inline(never)]
            fn finish_observed(self, observer: Observer<'_>) -> Result<Self::Signature, SignError> {
                wiped(|| Ok(self.respond_observed(observer)?))
            }
        }

        isosign_traits::rustcrypto_signer!([] $form: SigningKey<$set>, Signature<$form>);
    };
}

macro_rules! signing_sets {
    ($($set:ty),*) => {$(
        signing_form!($set, $set);
        signing_form!(Seeded<$set>, $set);
        signing_form!(Uncompressed<$set>, $set);

        impl TryFrom<&[u8]> for SigningKey<$set> {
            type Error = DecodeError;

            fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
                <$set>::decode_signing_key(bytes)
            }
        }
    )*};
}

signing_sets!(P7, P4, P248);
