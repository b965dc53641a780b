//! Parameter sets as types. They only forward to the one implementation.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use isosign_traits::{Context, DecodeError, SchemeInfo, SignatureScheme, VerifyError};

use crate::{ParameterSet, PreparedKey, Signature, Verifier, VerifyingKey};

/// A parameter set, named at compile time as [`Simple`] or [`Merkle`]. One that the paper does not
/// have is a compile error.
///
/// **The quantum security of CSIDH-512 is disputed, and signing takes variable time.**
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CsiFish<const MERKLE: bool, const D: u8>;

/// `csi-fish-simple-D`, whose public key lists 2ᴰ curves: D is 1, 2, 3, 4, 6, 8, 10, 12 or 15.
pub type Simple<const D: u8> = CsiFish<false, D>;

/// `csi-fish-merkle-D`, whose public key is a root over 2ᴰ curves: D is 8, 10, 12, 15 or 18.
pub type Merkle<const D: u8> = CsiFish<true, D>;

impl<const MERKLE: bool, const D: u8> CsiFish<MERKLE, D> {
    /// The set, as data.
    pub const SET: ParameterSet = ParameterSet::find(MERKLE, D).expect("no such parameter set");
}

/// A key, signature, signer or token `T` that is known to be of the set `S`. It dereferences to `T`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Typed<S, T>(T, PhantomData<S>);

impl<S, T> Typed<S, T> {
    pub(crate) fn new(value: T) -> Self {
        Self(value, PhantomData)
    }

    /// The value, for the run-time API.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<S, T> Deref for Typed<S, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<S, T: AsRef<[u8]>> AsRef<[u8]> for Typed<S, T> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<S, T: fmt::Debug> fmt::Debug for Typed<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<S, T: fmt::Display> fmt::Display for Typed<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const MERKLE: bool, const D: u8> SignatureScheme for CsiFish<MERKLE, D> {
    const INFO: SchemeInfo = Self::SET.info();

    type VerifyingKey<'a> = Typed<Self, VerifyingKey<'a>>;
    type PreparedKey<'a> = Typed<Self, PreparedKey<'a>>;
    type Signature<'a> = Typed<Self, Signature>;
    type Verifier<'a> = Verifier<'a>;

    fn decode_verifying_key(bytes: &[u8]) -> Result<Self::VerifyingKey<'_>, DecodeError> {
        VerifyingKey::from_bytes(Self::SET, bytes).map(Typed::new)
    }

    fn decode_signature(bytes: &[u8]) -> Result<Self::Signature<'_>, DecodeError> {
        Signature::from_bytes(Self::SET, bytes).map(Typed::new)
    }

    fn prepare<'a>(key: &Self::VerifyingKey<'a>) -> Result<Self::PreparedKey<'a>, VerifyError> {
        Ok(Typed::new(key.prepare()))
    }

    fn begin_verify<'a>(
        key: &'a Self::PreparedKey<'_>,
        signature: &'a Self::Signature<'_>,
        context: Context<'_>,
    ) -> Result<Verifier<'a>, VerifyError> {
        Ok(key.begin_verify(signature, context))
    }
}

#[cfg(feature = "sign")]
mod signing {
    use isosign_traits::{
        Context, DecodeError, Entropy, FromSeed, MessageSigner, Observer, OfflineSigningScheme,
        SignError, SigningScheme,
    };

    use super::{CsiFish, Typed};
    use crate::{KeyGeneration, Signature, Signer, SigningKey, Token};

    impl<const MERKLE: bool, const D: u8> SigningScheme for CsiFish<MERKLE, D> {
        type SigningKey = Typed<Self, SigningKey>;
        type Signer<'a> = Typed<Self, Signer<'a>>;

        const STREAMING_IS_HEDGED: bool = true;

        fn generate(rng: &mut dyn Entropy) -> Result<Self::SigningKey, SignError> {
            SigningKey::generate(Self::SET, rng).map(Typed::new)
        }

        fn generate_observed(
            rng: &mut dyn Entropy,
            observer: Observer<'_>,
        ) -> Result<Self::SigningKey, SignError> {
            KeyGeneration::new(Self::SET, rng)?.run(observer).map(Typed::new)
        }

        fn decode_signing_key(bytes: &[u8]) -> Result<Self::SigningKey, DecodeError> {
            SigningKey::from_bytes(Self::SET, bytes).map(Typed::new)
        }

        fn expose_secret(key: &Self::SigningKey) -> &[u8] {
            key.expose_secret()
        }

        fn verifying_key(key: &Self::SigningKey) -> Self::VerifyingKey<'_> {
            Typed::new(key.verifying_key())
        }

        fn sign(
            key: &Self::SigningKey,
            message: &[u8],
            context: Context<'_>,
            rng: &mut dyn Entropy,
        ) -> Result<Self::Signature<'static>, SignError> {
            key.sign(message, context, rng).map(Typed::new)
        }

        fn begin_sign<'a>(
            key: &'a Self::SigningKey,
            context: Context<'_>,
            rng: &mut dyn Entropy,
        ) -> Result<Self::Signer<'a>, SignError> {
            key.begin_sign(context, rng).map(Typed::new)
        }
    }

    impl<const MERKLE: bool, const D: u8> FromSeed for CsiFish<MERKLE, D> {
        type Seed = [u8; 32];
    }

    impl<const MERKLE: bool, const D: u8> OfflineSigningScheme for CsiFish<MERKLE, D> {
        type Token = Typed<Self, Token>;
        const TOKEN_BYTES: usize = Self::SET.token_bytes();

        fn presign(
            key: &Self::SigningKey,
            rng: &mut dyn Entropy,
        ) -> Result<Self::Token, SignError> {
            key.presign(rng).map(Typed::new)
        }

        fn begin_sign_with_token<'a>(
            key: &'a Self::SigningKey,
            token: Self::Token,
            context: Context<'_>,
        ) -> Result<Self::Signer<'a>, SignError> {
            key.begin_sign_with_token(token.0, context).map(Typed::new)
        }

        fn store_token(
            key: &Self::SigningKey,
            token: Self::Token,
            out: &mut [u8],
        ) -> Result<(), SignError> {
            key.store_token(token.0, out)
        }

        fn load_token(
            key: &Self::SigningKey,
            stored: &mut [u8],
        ) -> Result<Self::Token, DecodeError> {
            key.load_token(stored).map(Typed::new)
        }
    }

    impl<S> MessageSigner for Typed<S, Signer<'_>> {
        type Signature = Typed<S, Signature>;

        fn update(&mut self, piece: &[u8]) {
            self.0.update(piece);
        }

        fn finish(self) -> Result<Self::Signature, SignError> {
            self.0.finish().map(Typed::new)
        }
    }
}
