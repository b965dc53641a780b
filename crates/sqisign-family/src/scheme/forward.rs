//! The public traits of a verifier, which only forward to its protocol.

/// Implements `Variant`, `SignatureScheme` and RustCrypto's traits for a scheme.
///
/// A generic `impl` would be compiled in each user's crate, with the user's optimisation level and
/// again after each edit. These methods are not generic, so the arithmetic is compiled once, here.
macro_rules! verifying_scheme {
    (
        $scheme:ty, name: $name:expr, security: $security:expr, protocol: $protocol:ty, prime: $prime:ty,
        keys: $keys:ty, prepared: $prepared:ty, verifier: $verifier:ty $(,)?
    ) => {
        const _: () = {
            use isosign_traits::{Context, DecodeError, SchemeInfo, SignatureScheme, VerifyError};
            use $crate::scheme::{Signature, Variant, Verification, VerifyingKey};

            type Protocol = $protocol;

            impl Variant for $scheme {
                type KeyOwner = $keys;
                type Characteristic = $prime;
                type KeyBytes = [u8; Protocol::KEY_BYTES];
                type SignatureBytes = [u8; Protocol::SIGNATURE_BYTES];
                type EntryBytes = [u8; Protocol::ENTRY_BYTES];

                const SCHEME_NAME: &'static str = $name;
            }

            impl SignatureScheme for $scheme {
                const INFO: SchemeInfo = SchemeInfo::new(
                    [$name, <$keys>::SCHEME_NAME],
                    [Protocol::KEY_BYTES, Protocol::SECRET_KEY_BYTES, Protocol::SIGNATURE_BYTES],
                    $security,
                )
                .with_list(Protocol::ENTRY_BYTES)
                .with_timing(Protocol::TIMING);

                type VerifyingKey<'a> = VerifyingKey<$keys>;
                type PreparedKey<'a> = $prepared;
                type Signature<'a> = Signature<Self>;
                type Verifier<'a> = $verifier;

                #[inline(never)]
                fn decode_verifying_key(bytes: &[u8]) -> Result<VerifyingKey<$keys>, DecodeError> {
                    VerifyingKey::decode::<Protocol>(bytes)
                }

                #[inline(never)]
                fn decode_signature(bytes: &[u8]) -> Result<Signature<Self>, DecodeError> {
                    Signature::decode::<Protocol>(bytes)
                }

                #[inline(never)]
                fn prepare<'a>(key: &Self::VerifyingKey<'a>) -> Result<Self::PreparedKey<'a>, VerifyError> {
                    Protocol::prepare(key)
                }

                #[inline(never)]
                fn begin_verify<'a>(
                    key: &'a $prepared,
                    signature: &'a Signature<Self>,
                    context: Context<'_>,
                ) -> Result<Self::Verifier<'a>, VerifyError> {
                    Protocol::begin(key, signature.encoded(), context)
                }

                #[inline(never)]
                fn verify_prepared(
                    key: &$prepared,
                    message: &[u8],
                    signature: &Signature<Self>,
                    context: Context<'_>,
                ) -> Result<(), VerifyError> {
                    Protocol::verify(key, message, signature.encoded(), context)
                }
            }

            impl From<Signature<$scheme>> for [u8; Protocol::SIGNATURE_BYTES] {
                fn from(signature: Signature<$scheme>) -> Self {
                    signature.bytes
                }
            }

            impl signature::SignatureEncoding for Signature<$scheme> {
                type Repr = [u8; Protocol::SIGNATURE_BYTES];
            }

            isosign_traits::rustcrypto_verifier!([] $scheme: VerifyingKey<$keys>, Signature<$scheme>);
        };
    };
}

pub(crate) use verifying_scheme;
