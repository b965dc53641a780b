//! What the verifiers share. Their inputs are public, and they take variable time.
//!
//! A signature states a challenge, and a response from which the commitment can be recovered. It
//! is valid if that commitment and the message hash to the challenge.

use isosign_curves::Curve;
use isosign_theta::{ChainError, KummerLine};
use isosign_traits::{Context, DecodeError, MessageVerifier, VerifyError};
use shake::Shake256;

use crate::challenge::{ChallengeRule, Transcripts};
use crate::encoding::{Bytes, Scalar};
use crate::keys::{Keys, Marker, PreparedKey, VerifyingKey};

/// `AsRef`, `Hash` and `Debug` for a type with a field `bytes`.
macro_rules! shown_as_bytes {
    ($type:ident, $bound:ident) => {
        impl<T: $bound> AsRef<[u8]> for $type<T> {
            fn as_ref(&self) -> &[u8] {
                self.bytes.as_ref()
            }
        }

        impl<T: $bound> core::hash::Hash for $type<T> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                core::hash::Hash::hash(&self.bytes, state);
            }
        }

        impl<T: $bound> core::fmt::Debug for $type<T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}(", stringify!($type))?;
                self.as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }
    };
}

pub type PrimeOf<S> = <<S as Verification>::Keys as Keys>::Prime;

/// What is particular to a scheme's verifier. Users cannot name this trait.
pub trait Verification: Marker {
    type Keys: Keys;
    /// The fields of a signature.
    type Response;

    const SIGNATURE_BYTES: usize;
    const RULE: ChallengeRule;

    /// Reads and range-checks bytes of the right length.
    fn parse(bytes: &[u8]) -> Result<Self::Response, DecodeError>;

    /// Runs the isogenies, with all their checks.
    fn recover(
        key: &PreparedKey<Self::Keys>,
        response: &Self::Response,
    ) -> Result<Claim<PrimeOf<Self>>, VerifyError>;

    /// Hashes what comes between the context and the message.
    fn absorb(
        hash: &mut Shake256,
        key: &VerifyingKey<Self::Keys>,
        commitment: &Curve<PrimeOf<Self>>,
    );

    fn transcript(
        key: &VerifyingKey<Self::Keys>,
        commitment: &Curve<PrimeOf<Self>>,
        context: Context<'_>,
    ) -> Shake256 {
        let mut hash = Shake256::default();
        context.write_tag(&mut hash);
        Self::absorb(&mut hash, key, commitment);
        hash
    }
}

/// A parameter set whose sizes are types. `scheme!` implements it.
pub trait Scheme: Verification {
    type SignatureBytes: Bytes;
}

/// The challenge of a signature, and the one or two curves that may be its commitment.
pub struct Claim<P: isosign_fp::Prime> {
    pub challenge: Scalar,
    pub commitments: [Option<Curve<P>>; 2],
}

impl<P: isosign_fp::Prime> Claim<P> {
    /// With one commitment.
    #[inline(never)]
    pub fn new(challenge: &Scalar, commitment: &KummerLine<P>) -> Self {
        Self {
            challenge: *challenge,
            commitments: [Some(commitment.canonical_model().curve()), None],
        }
    }
}

/// For `?` on a large value, of which it would otherwise keep a second copy on the stack.
pub fn in_place<T, E: Copy>(result: &Result<T, E>) -> Result<&T, E> {
    result.as_ref().map_err(|error| *error)
}

pub fn chain_refusal(error: ChainError) -> VerifyError {
    match error {
        ChainError::Order | ChainError::Dependent => VerifyError::ResponsePoints,
        ChainError::NotSplit => VerifyError::ResponseCodomain,
        _ => VerifyError::ResponseKernel,
    }
}

/// A signature in the scheme `S`. A message has many valid ones, and anyone can derive one from
/// another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature<S: Scheme> {
    pub(crate) bytes: S::SignatureBytes,
}

shown_as_bytes!(Signature, Scheme);

impl<S: Scheme> Signature<S> {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let signature = Self { bytes: Bytes::exact(bytes)? };
        S::parse(bytes).map(|_| signature)
    }

    #[inline(never)]
    pub(crate) fn response(&self) -> Result<S::Response, VerifyError> {
        S::parse(self.as_ref()).map_err(VerifyError::MalformedSignature)
    }

    #[allow(dead_code, reason = "some verifiers write nothing")]
    pub(crate) fn written(write: impl FnOnce(&mut crate::encoding::Writer<'_>)) -> Self {
        let mut bytes = S::SignatureBytes::ZERO;
        write(&mut crate::encoding::Writer::new(bytes.as_mut()));
        Self { bytes }
    }
}

/// A verification that awaits its message. The isogenies are done, and only hashing remains.
#[derive(Clone)]
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier {
    transcripts: Transcripts<2>,
    rule: ChallengeRule,
    challenge: Scalar,
}

/// The isogenies of a verification. The hashes come later, and so share their stack.
#[inline(never)]
pub fn recover<S: Scheme>(
    key: &PreparedKey<S::Keys>,
    signature: &Signature<S>,
) -> Result<Claim<PrimeOf<S>>, VerifyError> {
    S::recover(key, in_place(&signature.response())?)
}

impl Verifier {
    #[inline(never)]
    pub(crate) fn verify<S: Scheme>(
        key: &VerifyingKey<S::Keys>,
        claim: &Claim<PrimeOf<S>>,
        context: Context<'_>,
        message: &[u8],
    ) -> Result<(), VerifyError> {
        let mut verifier = Self::new::<S>(key, claim, context);
        verifier.update(message);
        verifier.finish()
    }

    #[inline(never)]
    pub(crate) fn new<S: Scheme>(
        key: &VerifyingKey<S::Keys>,
        claim: &Claim<PrimeOf<S>>,
        context: Context<'_>,
    ) -> Self {
        let hashes = (claim.commitments.each_ref())
            .map(|commitment| Some(S::transcript(key, commitment.as_ref()?, context)));
        Self { transcripts: Transcripts(hashes), rule: S::RULE, challenge: claim.challenge }
    }
}

impl MessageVerifier for Verifier {
    fn update(&mut self, piece: &[u8]) {
        self.transcripts.update(piece);
    }

    #[inline(never)]
    fn finish(mut self) -> Result<(), VerifyError> {
        let matches =
            self.transcripts.challenges(self.rule).any(|challenge| challenge == self.challenge);
        if matches { Ok(()) } else { Err(VerifyError::Mismatch) }
    }
}

impl core::fmt::Debug for Verifier {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}

/// Implements the public traits for a [`Verification`] that uses the keys of `$keys`.
///
/// The methods are not generic and stay out of line, so that the arithmetic is compiled with this
/// crate and not again with each user's.
macro_rules! scheme {
    ($scheme:ty, $name:literal, keys $keys:ty, $key_name:literal, $security:expr) => {
        const _: () = {
            use isosign_traits::{Context, DecodeError, SchemeInfo, SignatureScheme, VerifyError};
            use $crate::keys::{Keys, PreparedKey, VerifyingKey};
            use $crate::scheme::{Scheme, Signature, Verification, Verifier, in_place, recover};

            const SIGNATURE_BYTES: usize = <$scheme>::SIGNATURE_BYTES;

            impl Scheme for $scheme {
                type SignatureBytes = [u8; SIGNATURE_BYTES];
            }

            impl SignatureScheme for $scheme {
                const INFO: SchemeInfo = SchemeInfo::new(
                    [$name, $key_name],
                    [<$keys>::KEY_BYTES, <$keys>::SECRET_KEY_BYTES, SIGNATURE_BYTES],
                    $security,
                );

                type VerifyingKey<'a> = VerifyingKey<$keys>;
                type PreparedKey<'a> = PreparedKey<$keys>;
                type Signature<'a> = Signature<Self>;
                type Verifier<'a> = Verifier;

                #[inline(never)]
                fn decode_verifying_key(bytes: &[u8]) -> Result<VerifyingKey<$keys>, DecodeError> {
                    VerifyingKey::decode(bytes)
                }

                #[inline(never)]
                fn decode_signature(bytes: &[u8]) -> Result<Signature<Self>, DecodeError> {
                    Signature::decode(bytes)
                }

                #[inline(never)]
                fn prepare<'a>(
                    key: &Self::VerifyingKey<'a>,
                ) -> Result<Self::PreparedKey<'a>, VerifyError> {
                    key.prepare()
                }

                #[inline(never)]
                fn begin_verify<'a>(
                    key: &'a PreparedKey<$keys>,
                    signature: &'a Signature<Self>,
                    context: Context<'_>,
                ) -> Result<Self::Verifier<'a>, VerifyError> {
                    Ok(Verifier::new::<Self>(&key.key, &recover(key, signature)?, context))
                }

                #[inline(never)]
                fn verify_prepared(
                    key: &PreparedKey<$keys>,
                    message: &[u8],
                    signature: &Signature<Self>,
                    context: Context<'_>,
                ) -> Result<(), VerifyError> {
                    Verifier::verify::<Self>(
                        &key.key,
                        in_place(&recover(key, signature))?,
                        context,
                        message,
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

            isosign_traits::rustcrypto_verifier!([] $scheme: VerifyingKey<$keys>, Signature<$scheme>);
        };

        #[cfg(feature = "sign")]
        signing_scheme!($scheme, $keys);
    };
}
