//! The verifiers behind the public traits.

use core::fmt;

use isosign_traits::{MessageVerifier, SignatureScheme, VerifyError};

use super::digest::{Digest, Hasher};
use super::keys::PreparedKey;
use super::params::Variant;
use super::signature::Signature;

/// A scheme that needs only the [`Digest`] of a message.
pub trait VerifyDigest: SignatureScheme {
    /// Verifies.
    ///
    /// # Errors
    /// Unless the signature is valid for the message and context with this digest.
    fn verify_digest(
        key: &Self::PreparedKey<'_>,
        digest: &Digest,
        signature: &Self::Signature<'_>,
    ) -> Result<(), VerifyError>;
}

/// A verification that awaits its message. All the isogenies come at the end.
#[derive(Clone)]
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier<'a, S: Variant> {
    pub(super) key: &'a PreparedKey<S::Set>,
    pub(super) signature: &'a Signature<S>,
    pub(super) hasher: Hasher,
}

impl<'a, S> MessageVerifier for Verifier<'a, S>
where
    S: Variant + VerifyDigest<PreparedKey<'a> = PreparedKey<S::Set>, Signature<'a> = Signature<S>>,
{
    fn update(&mut self, piece: &[u8]) {
        self.hasher.update(piece);
    }

    fn finish(self) -> Result<(), VerifyError> {
        S::verify_digest(self.key, &self.hasher.finish(), self.signature)
    }
}

impl<S: Variant> fmt::Debug for Verifier<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}

/// Implements the public traits for a scheme. The methods are not generic and stay out of line, so
/// that the arithmetic is compiled with this crate, once for each set.
macro_rules! hd_scheme {
    ($scheme:ty, $name:expr, on $set:ty = $set_name:literal, $mode:expr, $listed:literal, $security:expr) => {
        const _: () = {
            use isosign_traits::{Context, DecodeError, SchemeInfo, SignatureScheme, VerifyError};
            use $crate::hd::signature::signature_bytes;
            use $crate::hd::{
                Digest, Hasher, PreparedKey, Signature, Verifier, VerifyDigest, VerifyingKey,
            };

            const SIGNATURE_BYTES: usize = signature_bytes::<$set>($listed);
            const KEY_BYTES: usize = <$set>::CURVE_BYTES;

            impl Variant for $scheme {
                type Set = $set;
                type SignatureBytes = [u8; SIGNATURE_BYTES];

                const MODE: Mode = $mode;
                const LISTED: bool = $listed;
            }

            impl SignatureScheme for $scheme {
                const INFO: SchemeInfo = SchemeInfo::new(
                    [$name, concat!("sqisign-", $set_name)],
                    [KEY_BYTES, <$set>::SECRET_KEY_BYTES, SIGNATURE_BYTES],
                    $security,
                )
                .with_list(if $listed { KEY_BYTES } else { 0 });

                type VerifyingKey<'a> = VerifyingKey<$set>;
                type PreparedKey<'a> = PreparedKey<$set>;
                type Signature<'a> = Signature<Self>;
                type Verifier<'a> = Verifier<'a, Self>;

                #[inline(never)]
                fn decode_verifying_key(bytes: &[u8]) -> Result<VerifyingKey<$set>, DecodeError> {
                    bytes.try_into()
                }

                #[inline(never)]
                fn decode_signature(bytes: &[u8]) -> Result<Signature<Self>, DecodeError> {
                    bytes.try_into()
                }

                #[inline(never)]
                fn prepare<'a>(
                    key: &Self::VerifyingKey<'a>,
                ) -> Result<Self::PreparedKey<'a>, VerifyError> {
                    key.prepare()
                }

                fn begin_verify<'a>(
                    key: &'a PreparedKey<$set>,
                    signature: &'a Signature<Self>,
                    context: Context<'_>,
                ) -> Result<Self::Verifier<'a>, VerifyError> {
                    Ok(Verifier { key, signature, hasher: Hasher::new(&key.key, context) })
                }
            }

            impl VerifyDigest for $scheme {
                #[inline(never)]
                fn verify_digest(
                    key: &PreparedKey<$set>,
                    digest: &Digest,
                    signature: &Signature<Self>,
                ) -> Result<(), VerifyError> {
                    let fields = signature.fields().map_err(VerifyError::MalformedSignature)?;
                    $crate::hd::verify::verify(
                        key,
                        $mode,
                        &fields,
                        signature.entry.as_ref(),
                        digest,
                    )
                }
            }

            impl From<Signature<$scheme>> for [u8; SIGNATURE_BYTES] {
                fn from(signature: Signature<$scheme>) -> Self {
                    signature.bytes
                }
            }

            impl signature::SignatureEncoding for Signature<$scheme> {
                type Repr = [u8; SIGNATURE_BYTES];
            }

            isosign_traits::rustcrypto_verifier!([] $scheme: VerifyingKey<$set>, Signature<$scheme>);
        };

        #[cfg(feature = "sign")]
        hd_signing_scheme!($scheme, $set);
    };
}

/// Both forms of a Π-signHD scheme.
macro_rules! pi_schemes {
    ($scheme:ty, $prefix:literal, on $set:ty = $set_name:literal, $mode:expr, $security:expr) => {
        hd_scheme!($scheme, concat!($prefix, $set_name), on $set = $set_name, $mode, false, $security);
        hd_scheme!(Compressed<$scheme>, concat!($prefix, $set_name, "-compressed"), on $set = $set_name, $mode, true, $security);

        const _: () = {
            use isosign_traits::{ConvertFrom, VerifyError};
            use $crate::hd::signature::Commitment;
            use $crate::hd::verify::Target;
            use $crate::hd::{ListedScheme, PreparedKey, Signature};

            impl ListedScheme for Compressed<$scheme> {
                fn list_index(signature: &Signature<Self>) -> u32 {
                    u32::from_le_bytes(core::array::from_fn(|k| signature.bytes[k]))
                }

                fn list_entry<'a>(signature: &'a Self::Signature<'_>) -> Option<&'a [u8]> {
                    signature.entry.as_ref().map(AsRef::as_ref)
                }

                fn attach_entry(signature: &mut Signature<Self>, entry: &[u8]) -> Result<(), VerifyError> {
                    signature.entry = Some(Bytes::exact(entry).map_err(|_| VerifyError::ListEntry)?);
                    Ok(())
                }
            }

            /// The signature must hold its entry of the list. The result needs none.
            impl ConvertFrom<Compressed<$scheme>> for $scheme {
                #[inline(never)]
                fn convert(
                    key: &PreparedKey<$set>,
                    signature: &Signature<Compressed<$scheme>>,
                ) -> Result<Signature<Self>, VerifyError> {
                    let (listed, response) = signature.fields().map_err(VerifyError::MalformedSignature)?;
                    let target = Target::new(&key.key, $mode, &listed, signature.entry.as_ref())?;
                    Ok(Signature::new(&Commitment::Curve(target.commitment), &response))
                }
            }

            #[cfg(feature = "sign")]
            impl $crate::hd::ListedSigningScheme for Compressed<$scheme> {
                fn publish(token: &mut Self::Token, index: u32) -> &[u8] {
                    token.publish(index)
                }
            }
        };
    };
}
