//! Conversion from bytes and text, and the traits of other crates.

use isosign_traits::{
    DecodeError, SignatureScheme, public_key_as_text, rustcrypto_verifier, serde_as_bytes,
};

use crate::{CsiFish, Signature, Typed, VerifyingKey};

impl<'a, const MERKLE: bool, const D: u8> TryFrom<&'a [u8]>
    for Typed<CsiFish<MERKLE, D>, VerifyingKey<'a>>
{
    type Error = DecodeError;

    fn try_from(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        CsiFish::decode_verifying_key(bytes)
    }
}

impl<const MERKLE: bool, const D: u8> TryFrom<&[u8]> for Typed<CsiFish<MERKLE, D>, Signature> {
    type Error = DecodeError;

    fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
        CsiFish::decode_signature(bytes)
    }
}

/// The length of a Merkle signature varies, so no array can stand for it.
impl<const MERKLE: bool, const D: u8> signature::SignatureEncoding
    for Typed<CsiFish<MERKLE, D>, Signature>
{
    type Repr = Self;
}

rustcrypto_verifier!([const MERKLE: bool, const D: u8] CsiFish<MERKLE, D>: Typed<CsiFish<MERKLE, D>, VerifyingKey<'_>>, Typed<CsiFish<MERKLE, D>, Signature>);
public_key_as_text!([] VerifyingKey<'_>, |key| key.set().info().name);
serde_as_bytes!([S] Typed<S, VerifyingKey<'_>>, |key| key.as_ref());
serde_as_bytes!([const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, Signature>, |signature| signature.as_ref(), CsiFish::<MERKLE, D>::INFO.signature_bytes);

#[cfg(feature = "alloc")]
mod owned {
    use isosign_traits::{
        DecodeError, SignatureScheme, if_text, public_key_as_text, serde_as_bytes,
    };

    use crate::{CsiFish, OwnedVerifyingKey, Signature, Typed, VerifyingKey};

    impl<S> Typed<S, OwnedVerifyingKey> {
        /// The key, for the traits.
        pub fn as_key(&self) -> Typed<S, VerifyingKey<'_>> {
            Typed::new(OwnedVerifyingKey::as_key(self))
        }
    }

    impl<S> From<Typed<S, VerifyingKey<'_>>> for Typed<S, OwnedVerifyingKey> {
        fn from(key: Typed<S, VerifyingKey<'_>>) -> Self {
            Typed::new(key.into_inner().into())
        }
    }

    impl<const MERKLE: bool, const D: u8> TryFrom<&[u8]>
        for Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>
    {
        type Error = DecodeError;

        fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
            CsiFish::decode_verifying_key(bytes).map(Self::from)
        }
    }

    impl<const MERKLE: bool, const D: u8> signature::Verifier<Typed<CsiFish<MERKLE, D>, Signature>>
        for Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>
    {
        fn verify(
            &self,
            message: &[u8],
            signature: &Typed<CsiFish<MERKLE, D>, Signature>,
        ) -> signature::Result<()> {
            signature::Verifier::verify(&self.as_key(), message, signature)
        }
    }

    serde_as_bytes!([const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>, |key| key.as_ref(), CsiFish::<MERKLE, D>::INFO.verifying_key_bytes);
    public_key_as_text!([] OwnedVerifyingKey, |key| key.as_key().set().info().name);

    if_text! {
        /// From the line that `Display` writes, with all the checks of decoding.
        impl<const MERKLE: bool, const D: u8> core::str::FromStr
            for Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>
        {
            type Err = isosign_traits::KeyLineError;

            fn from_str(line: &str) -> Result<Self, Self::Err> {
                let info = CsiFish::<MERKLE, D>::INFO;
                let mut bytes = alloc::vec![0; info.verifying_key_bytes];
                isosign_traits::key_line::KeyLine::split(line)?.decode(info.name, &mut bytes)?;
                Ok(Self::try_from(&bytes[..])?)
            }
        }
    }
}

#[cfg(feature = "sign")]
mod signing {
    use isosign_traits::{DecodeError, SigningScheme, rustcrypto_signer, serde_as_bytes};

    use crate::{CsiFish, OwnedVerifyingKey, Signature, SigningKey, Typed};

    impl<const MERKLE: bool, const D: u8> TryFrom<&[u8]> for Typed<CsiFish<MERKLE, D>, SigningKey> {
        type Error = DecodeError;

        fn try_from(bytes: &[u8]) -> Result<Self, DecodeError> {
            CsiFish::decode_signing_key(bytes)
        }
    }

    impl<const MERKLE: bool, const D: u8> signature::Keypair for Typed<CsiFish<MERKLE, D>, SigningKey> {
        type VerifyingKey = Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>;

        fn verifying_key(&self) -> Self::VerifyingKey {
            CsiFish::verifying_key(self).into()
        }
    }

    rustcrypto_signer!([const MERKLE: bool, const D: u8] CsiFish<MERKLE, D>: Typed<CsiFish<MERKLE, D>, SigningKey>, Typed<CsiFish<MERKLE, D>, Signature>);
    serde_as_bytes!([const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, SigningKey>, |key| key.expose_secret(), CsiFish::<MERKLE, D>::SET.signing_key_bytes());
}
