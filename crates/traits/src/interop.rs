//! What gives every scheme's types the traits of RustCrypto's `signature` and of serde. The features
//! of this crate decide which.

#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;
#[cfg(feature = "serde")]
pub use with_serde::*;

/// `signature::Verifier`, under the empty context. Its errors hide the cause.
#[doc(hidden)]
#[macro_export]
macro_rules! rustcrypto_verifier {
    ([$($generics:tt)*] $scheme:ty: $key:ty, $signature:ty) => {
        impl<$($generics)*> ::signature::Verifier<$signature> for $key {
            fn verify(&self, message: &[u8], signature: &$signature) -> ::signature::Result<()> {
                <$scheme as $crate::SignatureScheme>::verify(self, message, signature, $crate::Context::EMPTY)
                    .map_err(|_| ::signature::Error::new())
            }
        }
    };
}

/// `signature::RandomizedSigner`, and under `getrandom` `signature::Signer`, likewise.
#[doc(hidden)]
#[macro_export]
macro_rules! rustcrypto_signer {
    ([$($generics:tt)*] $scheme:ty: $key:ty, $signature:ty) => {
        impl<$($generics)*> ::signature::RandomizedSigner<$signature> for $key {
            fn try_sign_with_rng<R: ::signature::rand_core::TryCryptoRng + ?Sized>(
                &self,
                mut rng: &mut R,
                message: &[u8],
            ) -> ::signature::Result<$signature> {
                <$scheme as $crate::SigningScheme>::sign(self, message, $crate::Context::EMPTY, &mut rng)
                    .map_err(|_| ::signature::Error::new())
            }
        }

        $crate::if_getrandom! {
            impl<$($generics)*> ::signature::Signer<$signature> for $key {
                fn try_sign(&self, message: &[u8]) -> ::signature::Result<$signature> {
                    ::signature::RandomizedSigner::try_sign_with_rng(self, &mut $crate::interop::SysRng, message)
                }
            }
        }
    };
}

/// serde's traits for a type whose `$bytes` are at most `$limit`, and which `TryFrom<&[u8]>` decodes.
/// Without a limit, it is only written.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_bytes {
    ([$($generics:tt)*] $type:ty, |$value:ident| $bytes:expr) => {
        $crate::if_serde! {
            /// As its encoding: in lower-case hex if the format is for people to read.
            impl<$($generics)*> $crate::interop::serde::Serialize for $type {
                fn serialize<Out: $crate::interop::serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
                    let $value = self;
                    $crate::interop::serialize($bytes, out)
                }
            }
        }
    };
    ([$($generics:tt)*] $type:ty, |$value:ident| $bytes:expr, $limit:expr) => {
        $crate::serde_as_bytes!([$($generics)*] $type, |$value| $bytes);

        $crate::if_serde! {
            /// With all the checks of decoding.
            impl<'de, $($generics)*> $crate::interop::serde::Deserialize<'de> for $type
            where
                Self: for<'a> TryFrom<&'a [u8], Error = $crate::DecodeError>,
            {
                fn deserialize<In: $crate::interop::serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
                    $crate::interop::deserialize($limit, input)
                }
            }
        }
    };
}

/// `fingerprint` and `Display` for a public key whose encoding is `as_ref`, and whose scheme has this `$name`.
#[doc(hidden)]
#[macro_export]
macro_rules! public_key_as_text {
    ([$($generics:tt)*] $type:ty, |$key:pat_param| $name:expr) => {
        $crate::if_text! {
            impl<$($generics)*> $type {
                /// SHA3-256 of its encoding.
                pub fn fingerprint(&self) -> $crate::Fingerprint {
                    $crate::Fingerprint::of(self.as_ref())
                }
            }

            /// As one line, `isosign:SCHEME:BASE64`, which `parse` reads.
            impl<$($generics)*> ::core::fmt::Display for $type {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    let $key = self;
                    $crate::key_line::write(f, $name, self.as_ref())
                }
            }
        }
    };
}

/// `Eq` for a secret key, by its `$bytes` and in constant time.
#[doc(hidden)]
#[macro_export]
macro_rules! secret_equality {
    ([$($generics:tt)*] $type:ty, |$value:ident| $bytes:expr) => {
        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                let [first, second]: [&[u8]; 2] = [self, other].map(|$value| $bytes);
                ::subtle::ConstantTimeEq::ct_eq(first, second).into()
            }
        }

        impl<$($generics)*> Eq for $type {}
    };
}

#[cfg(feature = "getrandom")]
#[doc(hidden)]
#[macro_export]
macro_rules! if_getrandom { ($($item:tt)*) => { $($item)* }; }

#[cfg(not(feature = "getrandom"))]
#[doc(hidden)]
#[macro_export]
macro_rules! if_getrandom {
    ($($item:tt)*) => {};
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! if_serde { ($($item:tt)*) => { $($item)* }; }

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! if_serde {
    ($($item:tt)*) => {};
}

#[cfg(feature = "text")]
#[doc(hidden)]
#[macro_export]
macro_rules! if_text { ($($item:tt)*) => { $($item)* }; }

#[cfg(not(feature = "text"))]
#[doc(hidden)]
#[macro_export]
macro_rules! if_text {
    ($($item:tt)*) => {};
}

#[cfg(feature = "serde")]
mod with_serde {
    extern crate alloc;

    pub use serdect::serde;
    use serdect::slice::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};
    use zeroize::Zeroizing;

    use crate::DecodeError;

    pub fn serialize<Out: serde::Serializer>(
        bytes: &[u8],
        out: Out,
    ) -> Result<Out::Ok, Out::Error> {
        serialize_hex_lower_or_bin(&bytes, out)
    }

    pub fn deserialize<'de, T, In>(limit: usize, input: In) -> Result<T, In::Error>
    where
        T: for<'a> TryFrom<&'a [u8], Error = DecodeError>,
        In: serde::Deserializer<'de>,
    {
        let mut buffer = Zeroizing::new(alloc::vec![0; limit]);
        T::try_from(deserialize_hex_or_bin(&mut buffer, input)?).map_err(serde::de::Error::custom)
    }
}
