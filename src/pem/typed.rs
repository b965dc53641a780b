//! From keys and signatures to PEM and back, with the checks of their schemes.
#![cfg_attr(
    not(all(feature = "sqisign-r3", feature = "sign")),
    allow(dead_code, reason = "the schemes that need these items may be disabled")
)]

use alloc::string::String;
use core::mem;

use zeroize::Zeroizing;

use super::public_keys::decode_public_key;
use super::{Document, Error, Kind, decode, encode};
use crate::dynamic::{self, PreparedKey, Scheme, key_schemes};
use crate::{DecodeError, VerifyError};

/// A key or signature that can be written as the program's PEM file. Only isosign implements this.
pub trait ToPem {
    /// `String`, or for a secret key a `Zeroizing<String>`, which is wiped on drop.
    type Text: AsRef<str> + AsRef<[u8]>;

    /// The file. That of a secret key is **not encrypted**.
    fn to_pem(&self) -> Self::Text;
}

/// A key or signature that can be read from the program's PEM file. Only isosign implements this.
///
/// A type of one scheme takes a signature of exactly that scheme, and a key of any form that has the
/// same keys. A type of `dynamic` takes every scheme, **which is then the sender's choice**.
pub trait FromPem: Sized {
    /// Reads the one block of its kind in a file, as [`decode`] does, and decodes its payload. A public
    /// key is read as [`decode_public_keys`](super::decode_public_keys) does, and must be the only one.
    ///
    /// # Errors
    /// As [`decode`], or if the file is for another scheme, or its payload is not valid.
    fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error>;
}

fn secret_text(kind: Kind, scheme: &'static str, payload: &[u8]) -> Zeroizing<String> {
    // `expect` would link the `Debug` of errors, and its tables of Unicode, into a small verifier.
    encode(kind, scheme, payload)
        .unwrap_or_else(|_| unreachable!("the names and lengths of all schemes fit the format"))
}

fn public_text(kind: Kind, scheme: &'static str, payload: &[u8]) -> String {
    mem::take(&mut secret_text(kind, scheme, payload))
}

/// Reads a type whose keys or signatures are named for the scheme `expected`.
fn read<T>(kind: Kind, expected: &'static str, file: &[u8]) -> Result<T, Error>
where
    T: for<'a> TryFrom<&'a [u8], Error = DecodeError>,
{
    let document =
        if kind == Kind::PublicKey { decode_public_key(file) } else { decode(kind, file) }?;
    let found = document.scheme();
    let owner = match (kind, key_schemes(found)) {
        (Kind::PublicKey, Some([owner, _])) | (Kind::SecretKey, Some([_, owner])) => owner,
        _ => found,
    };
    if owner != expected {
        return Err(Error::WrongScheme { expected, found: found.into() });
    }
    T::try_from(document.payload()).map_err(|cause| Error::Malformed(kind, cause))
}

/// Implements both traits for a type of the scheme `$scheme`, with `$text` as its writer.
#[allow(unused_macros, reason = "all schemes may be disabled")]
macro_rules! pem {
    ([$($generics:tt)*] $type:ty: $kind:ident of $scheme:ty, $text:ident -> $output:ty, |$value:ident| $bytes:expr) => {
        impl<$($generics)*> super::ToPem for $type {
            type Text = $output;

            fn to_pem(&self) -> $output {
                let $value = self;
                super::$text(super::Kind::$kind, <$scheme as crate::SignatureScheme>::INFO.name, $bytes)
            }
        }

        impl<$($generics)*> super::FromPem for $type {
            fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, super::Error> {
                super::read(super::Kind::$kind, <$scheme as crate::SignatureScheme>::INFO.name, file.as_ref())
            }
        }
    };
}

#[cfg(any(
    feature = "sqisign-r3",
    feature = "sqisign2d-west",
    feature = "sqisign-hd",
    feature = "sqisign-rigorous",
    feature = "apres-sqi"
))]
mod family {
    use alloc::string::String;

    use crate::family::{Signature, Variant, VerifyingKey};

    pem!([K: Variant<KeyOwner = K>] VerifyingKey<K>: PublicKey of K, public_text -> String, |key| key.as_ref());
    pem!([S: Variant] Signature<S>: Signature of S, public_text -> String, |signature| signature.as_ref());
    #[cfg(feature = "sign")]
    pem!(
        [K: crate::family::SigningVariant<SecretKeyOwner = K>] crate::family::SigningKey<K>: SecretKey of K,
        secret_text -> super::Zeroizing<String>, |key| K::expose_secret(key)
    );
}

#[cfg(feature = "csi-fish")]
mod csi_fish {
    use alloc::string::String;

    use super::{Kind, ToPem, public_text};
    use crate::csi_fish::{CsiFish, OwnedVerifyingKey, Signature, Typed, VerifyingKey};

    pem!(
        [const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, OwnedVerifyingKey>: PublicKey of CsiFish<MERKLE, D>,
        public_text -> String, |key| key.as_ref()
    );
    pem!(
        [const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, Signature>: Signature of CsiFish<MERKLE, D>,
        public_text -> String, |signature| signature.as_ref()
    );
    #[cfg(feature = "sign")]
    pem!(
        [const MERKLE: bool, const D: u8] Typed<CsiFish<MERKLE, D>, crate::csi_fish::SigningKey>: SecretKey of CsiFish<MERKLE, D>,
        secret_text -> super::Zeroizing<String>, |key| key.expose_secret()
    );

    /// This key borrows its bytes, so it is read as an [`OwnedVerifyingKey`].
    impl<S> ToPem for Typed<S, VerifyingKey<'_>> {
        type Text = String;

        fn to_pem(&self) -> String {
            public_text(Kind::PublicKey, self.set().info().name, self.as_ref())
        }
    }
}

impl Document {
    /// Decodes the payload as a public key, and prepares it in the scheme that the file names.
    ///
    /// # Errors
    /// If that scheme is unknown, or the payload is not one of its public keys.
    pub fn prepare(&self) -> Result<PreparedKey, Error> {
        self.known_scheme()?.prepare(self.payload()).map_err(|error| match error {
            VerifyError::MalformedKey(cause) => Error::Malformed(Kind::PublicKey, cause),
            _ => Error::UnusableKey(error),
        })
    }

    fn known_scheme(&self) -> Result<&'static Scheme, Error> {
        Scheme::from_name(self.scheme()).ok_or_else(|| Error::UnknownScheme(self.scheme().into()))
    }
}

impl ToPem for PreparedKey {
    type Text = String;

    fn to_pem(&self) -> String {
        public_text(Kind::PublicKey, self.scheme().info().name, self.as_ref())
    }
}

impl FromPem for PreparedKey {
    fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode_public_key(file.as_ref())?.prepare()
    }
}

impl ToPem for dynamic::Signature {
    type Text = String;

    fn to_pem(&self) -> String {
        public_text(Kind::Signature, self.scheme().info().name, self.as_ref())
    }
}

impl FromPem for dynamic::Signature {
    fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let document = decode(Kind::Signature, file.as_ref())?;
        let signature = document.known_scheme()?.decode_signature(document.payload());
        signature.map_err(|cause| Error::Malformed(Kind::Signature, cause))
    }
}

#[cfg(feature = "sign")]
impl ToPem for dynamic::SigningKey {
    type Text = Zeroizing<String>;

    fn to_pem(&self) -> Zeroizing<String> {
        secret_text(Kind::SecretKey, self.info().name, self.expose_secret())
    }
}

#[cfg(feature = "sign")]
impl FromPem for dynamic::SigningKey {
    fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let document = decode(Kind::SecretKey, file.as_ref())?;
        let key = document.known_scheme()?.decode_signing_key(document.payload());
        key.map_err(|cause| Error::Malformed(Kind::SecretKey, cause))
    }
}
