//! The entry points of the signers.

use crate::primes::FamilyPrime;

/// A parameter set that knows how much stack its signer may use.
pub trait StackBound: Default {
    /// Overwrites that much.
    fn wipe();
}

impl<P: FamilyPrime> StackBound for P {
    fn wipe() {
        P::wipe_stack();
    }
}

/// Runs `work`, then overwrites the stack where it left secrets.
pub fn then_wipe_stack<P: StackBound, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_a_deeper_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Wiping on drop lets the result go straight to the caller, with no copy in this frame.
    struct Wipe<P: StackBound>(P);

    impl<P: StackBound> Drop for Wipe<P> {
        fn drop(&mut self) {
            P::wipe();
        }
    }

    let _wipe = Wipe(P::default());
    in_a_deeper_frame(work)
}

/// Implements the public traits for a `Signing`. As for the verifier, the methods are not generic
/// and stay out of line.
macro_rules! signing_scheme {
    ($scheme:ty, $keys:ty) => {
        const _: () = {
            use isosign_traits::{
                Context, DecodeError, Entropy, MessageSigner, OfflineSigningScheme, SignError,
                SigningScheme, TokenSeal,
            };
            use $crate::keys::VerifyingKey;
            use $crate::scheme::{PrimeOf, Signature};
            use $crate::signing::{
                Signer, Signing, SigningKey, SigningSizes, Token, then_wipe_stack,
            };

            type Key = SigningKey<$keys>;
            const COMMITMENTS: usize = <$scheme>::COMMITMENTS;

            fn wiped<T>(work: impl FnOnce() -> T) -> T {
                then_wipe_stack::<PrimeOf<$scheme>, T>(work)
            }

            impl SigningSizes for $scheme {
                type TokenBytes = [u8; COMMITMENTS * <$scheme>::COMMITMENT_BYTES];
            }

            impl SigningScheme for $scheme {
                type SigningKey = Key;
                type Signer<'a> = Signer<'a, Self>;

                #[inline(never)]
                fn generate(rng: &mut dyn Entropy) -> Result<Key, SignError> {
                    wiped(|| {
                        let mut seed = [0; 48];
                        rng.fill_or_fail(&mut seed)?;
                        Ok(Key::generate(&seed)?)
                    })
                }

                #[inline(never)]
                fn decode_signing_key(bytes: &[u8]) -> Result<Key, DecodeError> {
                    wiped(|| Key::decode(bytes))
                }

                fn expose_secret(key: &Key) -> &[u8] {
                    key.bytes()
                }

                fn verifying_key(key: &Key) -> VerifyingKey<$keys> {
                    key.public
                }

                #[inline(never)]
                fn sign(
                    key: &Key,
                    message: &[u8],
                    context: Context<'_>,
                    rng: &mut dyn Entropy,
                ) -> Result<Signature<Self>, SignError> {
                    wiped(|| Signer::sign(key, message, context, rng))
                }

                #[inline(never)]
                fn begin_sign<'a>(
                    key: &'a Key,
                    context: Context<'_>,
                    rng: &mut dyn Entropy,
                ) -> Result<Signer<'a, Self>, SignError> {
                    wiped(|| Signer::with_token(key, Signer::presign(key, context, rng)?, context))
                }
            }

            impl OfflineSigningScheme for $scheme {
                const TOKEN_BYTES: usize =
                    COMMITMENTS * Self::COMMITMENT_BYTES + TokenSeal::TAG_BYTES;

                #[inline(never)]
                fn presign(key: &Key, rng: &mut dyn Entropy) -> Result<Token<Self>, SignError> {
                    wiped(|| {
                        Signer::presign(key, Context::EMPTY, &mut isosign_traits::Counted(rng))
                    })
                }

                token_methods!();
            }

            impl MessageSigner for Signer<'_, $scheme> {
                type Signature = Signature<$scheme>;

                fn update(&mut self, piece: &[u8]) {
                    self.transcripts.update(piece);
                }

                #[inline(never)]
                fn finish(mut self) -> Result<Self::Signature, SignError> {
                    wiped(|| self.respond())
                }
            }

    isosign_traits::rustcrypto_signer!([] $scheme: Key, Signature<$scheme>);
        };
    };
}
