//! The signers behind the public traits.

use isosign_traits::{OfflineSigningScheme, SignError};

use crate::hd::{Digest, ListedScheme};

/// A scheme whose signer needs only the [`Digest`] of a message.
pub trait SignDigest: OfflineSigningScheme {
    /// The online phase. The result is an ordinary signature on the message.
    ///
    /// # Errors
    /// As [`OfflineSigningScheme::sign_with_token`].
    fn sign_digest(
        key: &Self::SigningKey,
        token: Self::Token,
        digest: &Digest,
    ) -> Result<Self::Signature<'static>, SignError>;
}

/// The signer's side of a [`ListedScheme`].
///
/// A signature whose token was not published, or that had no token, has index 0. Its entry can still
/// be read from it, and passed on.
pub trait ListedSigningScheme: ListedScheme + OfflineSigningScheme {
    /// Assigns a token its position in the list, and returns the entry to publish there. The rest of
    /// the token stays secret.
    fn publish(token: &mut Self::Token, index: u32) -> &[u8];
}

macro_rules! signing_set {
    ($set:ty, $table:ident, limbs = $limbs:literal, stack_kib = $stack:literal) => {
        impl $crate::hd::sign::SigningSet for $set {
            type Integers = isosign_quaternion::Fixed<$limbs>;
            type SecretBytes = [u8; Self::SECRET_KEY_BYTES];

            const E0_POINTS: [&'static [u8]; 2] = $crate::hd::sign::tables::$table;
        }

        impl $crate::signing::StackBound for $set {
            fn wipe() {
                zeroize::zeroize_stack::<{ $stack << 10 }>();
            }
        }

        impl TryFrom<&[u8]> for $crate::hd::SigningKey<$set> {
            type Error = isosign_traits::DecodeError;

            fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
                <$set as isosign_traits::SigningScheme>::decode_signing_key(bytes)
            }
        }
    };
}

/// As for the verifier, the methods are not generic and stay out of line.
macro_rules! hd_signing_scheme {
    ($scheme:ty, $set:ty) => {
        const _: () = {
            use isosign_traits::{
                Context, DecodeError, Entropy, MessageSigner, OfflineSigningScheme, SignError,
                SigningScheme, TokenSeal,
            };
            use $crate::hd::sign::{TokenSize, token_bytes};
            use $crate::hd::{
                Digest, SignDigest, Signature, Signer, SigningKey, Token, VerifyingKey,
            };

            type Key = SigningKey<$set>;
            const BODY_BYTES: usize = token_bytes::<$set>(<$scheme>::LISTED);

            fn wiped<T>(work: impl FnOnce() -> T) -> T {
                $crate::signing::then_wipe_stack::<$set, T>(work)
            }

            impl TokenSize for $scheme {
                type TokenBytes = [u8; BODY_BYTES];
            }

            impl SigningScheme for $scheme {
                type SigningKey = Key;
                type Signer<'a> = Signer<'a, Self>;

                const STREAMING_IS_HEDGED: bool = true;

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

                fn verifying_key(key: &Key) -> VerifyingKey<$set> {
                    key.public
                }

                #[inline(never)]
                fn sign(
                    key: &Key,
                    message: &[u8],
                    context: Context<'_>,
                    rng: &mut dyn Entropy,
                ) -> Result<Signature<Self>, SignError> {
                    wiped(|| {
                        let mut signer = Signer::new(key, context, rng)?;
                        signer.update(message);
                        signer.respond()
                    })
                }

                #[inline(never)]
                fn begin_sign<'a>(
                    key: &'a Key,
                    context: Context<'_>,
                    rng: &mut dyn Entropy,
                ) -> Result<Signer<'a, Self>, SignError> {
                    wiped(|| Signer::new(key, context, rng))
                }
            }

            impl OfflineSigningScheme for $scheme {
                const TOKEN_BYTES: usize = BODY_BYTES + TokenSeal::TAG_BYTES;

                #[inline(never)]
                fn presign(key: &Key, rng: &mut dyn Entropy) -> Result<Token<Self>, SignError> {
                    let rng = &mut isosign_traits::Counted(rng);
                    wiped(|| Ok(Token::new(key, &Signer::<Self>::fresh_seed(key, rng)?)?))
                }

                token_methods!();
            }

            impl SignDigest for $scheme {
                #[inline(never)]
                fn sign_digest(
                    key: &Key,
                    mut token: Token<Self>,
                    digest: &Digest,
                ) -> Result<Signature<Self>, SignError> {
                    wiped(|| token.take().spend(key, digest))
                }
            }

            impl MessageSigner for Signer<'_, $scheme> {
                type Signature = Signature<$scheme>;

                fn update(&mut self, piece: &[u8]) {
                    self.hasher.update(piece);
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
