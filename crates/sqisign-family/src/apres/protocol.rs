//! Keys and signatures as types, and the public traits of each prime and form.

use isosign_curves::{Curve, XPoint};
use isosign_traits::{
    Context, ConvertFrom, DecodeError, MessageVerifier, SchemeInfo, Security, SignatureScheme,
    VerifyError,
};

use super::block::RootedCurve;
use super::convert::Compressor;
use super::model::{decode_curve, decode_element, encode_element};
use super::params::{ELEMENT_BYTES, P4, P7, P248, Params, SECRET_KEY_BYTES, Seeded, Uncompressed};
use super::response::Response;
use super::verify::{Claim, Kernels, Verifier};
use crate::encoding::Bytes;
use crate::keys::{Marker, key_curve};
use crate::scheme::in_place;

/// How a signature is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Unseeded,
    Seeded,
    Uncompressed,
}

impl Layout {
    pub const fn length<A: Params>(self) -> usize {
        match self {
            Self::Unseeded => Response::length::<A>(false),
            Self::Seeded => Response::length::<A>(true),
            Self::Uncompressed => (A::BLOCKS + 1) * ELEMENT_BYTES,
        }
    }
}

/// A prime in one of its forms. Users cannot name this trait.
pub trait Form: Marker {
    type Set: Params;
    /// The form that names this one's keys. Those of a compressed form are a root α, and those of
    /// an uncompressed one the coefficient A.
    type Keys: Form<Set = Self::Set>;
    type Bytes: Bytes;

    const LAYOUT: Layout;
}

/// A public key of the scheme `K`, and of those that share its keys. It needs no preparation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerifyingKey<K: Form> {
    pub(super) bytes: [u8; ELEMENT_BYTES],
    pub(super) curve: Curve<<K::Set as Params>::Prime>,
}

shown_as_bytes!(VerifyingKey, Form);
isosign_traits::serde_as_bytes!([K: Form] VerifyingKey<K>, |key| key.as_ref(), ELEMENT_BYTES);

impl<K: Form> VerifyingKey<K> {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let array = Bytes::exact(bytes)?;
        let curve = if K::LAYOUT == Layout::Uncompressed {
            decode_curve(bytes)?
        } else {
            let root = XPoint::from_x(decode_element(bytes)?);
            RootedCurve::<K::Set>::new(&root).ok_or(DecodeError::SingularCurve)?.curve
        };
        Ok(Self { bytes: array, curve: key_curve(curve)? })
    }

    /// The curve with its root, for the keys of a compressed form.
    pub(super) fn rooted(&self) -> Result<RootedCurve<K::Set>, VerifyError> {
        let alpha = decode_element(&self.bytes).map_err(VerifyError::MalformedKey)?;
        Ok(RootedCurve { curve: self.curve, alpha })
    }
}

/// The uncompressed form on p248 takes the coefficient A, which does not tell α from 1/α.
impl From<VerifyingKey<P248>> for VerifyingKey<Uncompressed<P248>> {
    fn from(VerifyingKey { curve, .. }: VerifyingKey<P248>) -> Self {
        Self { bytes: encode_element(&curve.coefficient()), curve }
    }
}

/// A signature in the scheme `S`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature<S: Form> {
    pub(super) bytes: S::Bytes,
}

shown_as_bytes!(Signature, Form);
isosign_traits::serde_as_bytes!([S: Form] Signature<S>, |signature| signature.as_ref(), size_of::<S::Bytes>());

impl<S: Form> Signature<S> {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let signature = Self { bytes: Bytes::exact(bytes)? };
        match S::LAYOUT {
            Layout::Uncompressed => Kernels(bytes).check::<<S::Set as Params>::Prime>()?,
            _ => _ = Response::read::<S::Set>(bytes)?,
        }
        Ok(signature)
    }

    /// Writes a response, seeded or not, in this form.
    pub(super) fn encode(
        key: &RootedCurve<S::Set>,
        response: &Response,
    ) -> Result<Self, VerifyError> {
        let mut bytes = S::Bytes::ZERO;
        match S::LAYOUT {
            Layout::Unseeded => response.unseeded(key)?.write::<S::Set>(bytes.as_mut()),
            Layout::Seeded => response.seeded(key)?.write::<S::Set>(bytes.as_mut()),
            Layout::Uncompressed => response.expand(key, bytes.as_mut())?,
        }
        Ok(Self { bytes })
    }

    /// From the bytes of a compressed form.
    fn reencode<K>(key: &VerifyingKey<K>, bytes: &[u8]) -> Result<Self, VerifyError>
    where
        K: Form<Set = S::Set>,
    {
        let response = Response::read::<S::Set>(bytes).map_err(VerifyError::MalformedSignature)?;
        Self::encode(&key.rooted()?, &response)
    }

    fn claim(&self, key: &VerifyingKey<S::Keys>) -> Result<Claim<S::Set>, VerifyError> {
        if S::LAYOUT == Layout::Uncompressed {
            Claim::uncompressed(&key.curve, Kernels(self.as_ref()))
        } else {
            Claim::compressed(&key.rooted()?, self.as_ref())
        }
    }

    pub(super) fn begin_verify(
        &self,
        key: &VerifyingKey<S::Keys>,
        context: Context<'_>,
    ) -> Result<Verifier<S::Set>, VerifyError> {
        Ok(Verifier::new(&key.bytes, self.claim(key)?, context))
    }
}

/// The public traits of one form. The methods are not generic and stay out of line, so that the
/// arithmetic is compiled with this crate and not again with each user's.
macro_rules! form {
    ($form:ty, $set:ty, $layout:ident, $name:expr, keys $keys:ty, $key_name:expr) => {
        impl Form for $form {
            type Set = $set;
            type Keys = $keys;
            type Bytes = [u8; Layout::$layout.length::<$set>()];
            const LAYOUT: Layout = Layout::$layout;
        }

        impl SignatureScheme for $form {
            const INFO: SchemeInfo = SchemeInfo::new(
                [$name, $key_name],
                [ELEMENT_BYTES, SECRET_KEY_BYTES, Layout::$layout.length::<$set>()],
                Security::Paper,
            );

            type VerifyingKey<'a> = VerifyingKey<$keys>;
            type PreparedKey<'a> = VerifyingKey<$keys>;
            type Signature<'a> = Signature<Self>;
            type Verifier<'a> = Verifier<$set>;

            #[inline(never)]
            fn decode_verifying_key(bytes: &[u8]) -> Result<VerifyingKey<$keys>, DecodeError> {
                VerifyingKey::decode(bytes)
            }

            #[inline(never)]
            fn decode_signature(bytes: &[u8]) -> Result<Signature<Self>, DecodeError> {
                Signature::decode(bytes)
            }

            fn prepare<'a>(
                key: &Self::VerifyingKey<'a>,
            ) -> Result<Self::PreparedKey<'a>, VerifyError> {
                Ok(*key)
            }

            #[inline(never)]
            fn begin_verify<'a>(
                key: &'a VerifyingKey<$keys>,
                signature: &'a Signature<Self>,
                context: Context<'_>,
            ) -> Result<Self::Verifier<'a>, VerifyError> {
                signature.begin_verify(key, context)
            }

            #[inline(never)]
            fn verify(
                key: &VerifyingKey<$keys>,
                message: &[u8],
                signature: &Signature<Self>,
                context: Context<'_>,
            ) -> Result<(), VerifyError> {
                let claim = signature.claim(key);
                let claim = in_place(&claim)?;
                claim.verdict(in_place(&claim.challenge(&key.bytes, context, message))?)
            }
        }

        impl From<Signature<$form>> for [u8; Layout::$layout.length::<$set>()] {
            fn from(signature: Signature<$form>) -> Self {
                signature.bytes
            }
        }

        impl signature::SignatureEncoding for Signature<$form> {
            type Repr = <$form as Form>::Bytes;
        }

        isosign_traits::rustcrypto_verifier!([] $form: VerifyingKey<$keys>, Signature<$form>);
    };
}

macro_rules! conversions {
    ($($from:ty => $to:ty),*) => {$(
        impl ConvertFrom<$from> for $to {
            #[inline(never)]
            fn convert(
                key: &Self::PreparedKey<'_>,
                signature: &Signature<$from>,
            ) -> Result<Signature<Self>, VerifyError> {
                Signature::reencode(key, signature.as_ref())
            }
        }
    )*};
}

macro_rules! parameter_set {
    ($set:ty, $name:literal, uncompressed keys $keys:ty, $key_name:literal) => {
        form!($set, $set, Unseeded, $name, keys $set, $name);
        form!(Seeded<$set>, $set, Seeded, concat!($name, "-seeded"), keys $set, $name);
        form!(Uncompressed<$set>, $set, Uncompressed, concat!($name, "-uncompressed"), keys $keys, $key_name);
        conversions!($set => Seeded<$set>, Seeded<$set> => $set);

        impl MessageVerifier for Verifier<$set> {
            fn update(&mut self, piece: &[u8]) {
                self.challenge.update(piece);
            }

            #[inline(never)]
            fn finish(self) -> Result<(), VerifyError> {
                self.verdict()
            }
        }

        impl Uncompressed<$set> {
            /// Expands an unseeded signature. The result is valid wherever the original is. It
            /// drops the scalar r, so it can be valid where that alone was wrong.
            ///
            /// # Errors
            /// If this shows that the signature is valid for no message.
            #[inline(never)]
            pub fn expand(
                key: &VerifyingKey<$set>,
                signature: &Signature<$set>,
            ) -> Result<Signature<Self>, VerifyError> {
                Signature::reencode(key, signature.as_ref())
            }

            /// Starts to compress a signature to the unseeded form, which takes its message.
            ///
            /// # Errors
            /// If this shows that the signature is valid for no message.
            #[inline(never)]
            pub fn begin_compress(
                key: &VerifyingKey<$set>,
                signature: &Signature<Self>,
                context: Context<'_>,
            ) -> Result<Compressor<$set>, VerifyError> {
                Compressor::new(&key.bytes, &key.rooted()?, Kernels(signature.as_ref()), context)
            }
        }

        impl Compressor<$set> {
            /// The unseeded signature.
            ///
            /// # Errors
            /// Unless the signature is valid for the pieces given, and its commitment is in the
            /// normal model, as a signer leaves it.
            #[inline(never)]
            pub fn finish(self) -> Result<Signature<$set>, VerifyError> {
                let mut bytes = <$set as Form>::Bytes::ZERO;
                self.response()?.write::<$set>(&mut bytes);
                Ok(Signature { bytes })
            }
        }
    };
}

parameter_set!(P7, "apres-p7", uncompressed keys P7, "apres-p7");
parameter_set!(P4, "apres-p4", uncompressed keys P4, "apres-p4");
parameter_set!(P248, "apres-p248", uncompressed keys Uncompressed<P248>, "apres-p248-uncompressed");
conversions!(
    P7 => Uncompressed<P7>, Seeded<P7> => Uncompressed<P7>,
    P4 => Uncompressed<P4>, Seeded<P4> => Uncompressed<P4>
);

impl<K: Form> TryFrom<&[u8]> for VerifyingKey<K> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode(bytes)
    }
}

impl<S: Form> TryFrom<&[u8]> for Signature<S> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode(bytes)
    }
}
