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
                SigningScheme,
            };
            use $crate::keys::VerifyingKey;
            use $crate::scheme::{PrimeOf, Signature};
            use $crate::signing::{
                Signer, Signing, SigningKey, SigningSizes, TAG_BYTES, Token, then_wipe_stack,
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
                    wiped(|| {
                        Signer::new(key, Signer::presign(key, context, rng)?, COMMITMENTS, context)
                    })
                }
            }

            impl OfflineSigningScheme for $scheme {
                type Token = Token<Self>;
                const TOKEN_BYTES: usize = COMMITMENTS * Self::COMMITMENT_BYTES + TAG_BYTES;

                #[inline(never)]
                fn presign(key: &Key, rng: &mut dyn Entropy) -> Result<Token<Self>, SignError> {
                    wiped(|| {
                        Signer::presign(key, Context::EMPTY, &mut isosign_traits::Counted(rng))
                    })
                }

                #[inline(never)]
                fn begin_sign_with_token<'a>(
                    key: &'a Key,
                    mut token: Token<Self>,
                    context: Context<'_>,
                ) -> Result<Signer<'a, Self>, SignError> {
                    wiped(|| Signer::new(key, token.take(), COMMITMENTS, context))
                }

                #[inline(never)]
                fn sign_with_token(
                    key: &Key,
                    mut token: Token<Self>,
                    message: &[u8],
                    context: Context<'_>,
                ) -> Result<Signature<Self>, SignError> {
                    wiped(|| {
                        let mut signer = Signer::new(key, token.take(), COMMITMENTS, context)?;
                        signer.update(message);
                        signer.respond()
                    })
                }

                #[inline(never)]
                fn store_token(
                    key: &Key,
                    token: Token<Self>,
                    out: &mut [u8],
                ) -> Result<(), SignError> {
                    wiped(|| token.store(key, out))
                }

                #[inline(never)]
                fn load_token(key: &Key, stored: &mut [u8]) -> Result<Token<Self>, DecodeError> {
                    wiped(|| Token::load(key, stored))
                }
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
