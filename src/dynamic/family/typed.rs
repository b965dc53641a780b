//! The bounds on a scheme of the family, and its use of a public list.

#[cfg(all(feature = "sign", feature = "alloc"))]
use alloc::vec::Vec;
use core::marker::PhantomData;

#[cfg(all(feature = "sign", feature = "alloc"))]
use crate::family::SigningVariant;
use crate::family::{Signature, Variant};
#[cfg(all(feature = "sign", feature = "alloc"))]
use crate::{SignError, SigningScheme};
use crate::{SignatureScheme, VerifyError};

/// The scheme `S`, whose list is `L`, as a value.
pub struct Typed<S, L>(pub PhantomData<fn() -> (S, L)>);

/// A scheme whose verifier can move between threads. Copying its key takes far less code than cloning it.
pub trait Verifies:
    Variant + for<'a> SignatureScheme<Verifier<'a>: Send + Sync, PreparedKey<'a>: Copy>
{
}

impl<S: Variant + for<'a> SignatureScheme<Verifier<'a>: Send + Sync, PreparedKey<'a>: Copy>>
    Verifies for S
{
}

cfg_select! {
    all(feature = "sign", feature = "alloc") => {
        /// A scheme with all that the enabled features offer.
        pub trait Offered: Verifies + SigningVariant + for<'a> SigningScheme<Signer<'a>: Send + Sync> {}

        impl<S: Verifies + SigningVariant + for<'a> SigningScheme<Signer<'a>: Send + Sync>> Offered for S {}
    }
    _ => {
        pub use Verifies as Offered;
    }
}

/// How the signatures of `S` refer to a public list. By default, they do not.
pub trait List<S: Offered>: Send + Sync + 'static {
    fn attach_from_list(_: &mut Signature<S>, _list: &[u8]) -> Result<(), VerifyError> {
        Ok(())
    }

    #[cfg(feature = "alloc")]
    fn attach_entry(_: &mut Signature<S>, _entry: &[u8]) -> Result<(), VerifyError> {
        Err(VerifyError::ListEntry)
    }

    #[cfg(feature = "alloc")]
    fn index(_: &Signature<S>) -> Option<u32> {
        None
    }

    #[cfg(feature = "alloc")]
    fn entry(_: &Signature<S>) -> Option<&[u8]> {
        None
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn publish(_: &S::SigningKey, _stored: &mut [u8], _index: u32) -> Result<Vec<u8>, SignError> {
        Ok(Vec::new())
    }
}

impl<S: Offered> List<S> for () {}

pub struct Listed;

#[cfg(all(feature = "sqisign-hd", not(all(feature = "sign", feature = "alloc"))))]
use crate::hd::ListedScheme as OfferedList;
#[cfg(all(feature = "sqisign-hd", feature = "sign", feature = "alloc"))]
use crate::hd::ListedSigningScheme as OfferedList;

#[cfg(feature = "sqisign-hd")]
impl<S: Offered + OfferedList> List<S> for Listed {
    fn attach_from_list(signature: &mut Signature<S>, list: &[u8]) -> Result<(), VerifyError> {
        S::attach_from_list(signature, list)
    }

    #[cfg(feature = "alloc")]
    fn attach_entry(signature: &mut Signature<S>, entry: &[u8]) -> Result<(), VerifyError> {
        S::attach_entry(signature, entry)
    }

    #[cfg(feature = "alloc")]
    fn index(signature: &Signature<S>) -> Option<u32> {
        Some(S::list_index(signature))
    }

    #[cfg(feature = "alloc")]
    fn entry(signature: &Signature<S>) -> Option<&[u8]> {
        S::list_entry(signature)
    }

    #[cfg(all(feature = "sign", feature = "alloc"))]
    fn publish(key: &S::SigningKey, stored: &mut [u8], index: u32) -> Result<Vec<u8>, SignError> {
        let mut token = S::load_token(key, stored).map_err(|_| SignError::ForeignToken)?;
        let entry = S::publish(&mut token, index).to_vec();
        S::store_token(key, token, stored).map(|()| entry)
    }
}
