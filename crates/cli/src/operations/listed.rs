//! The operations that differ where signatures refer to a public list.

use isosign::hd::{ListedScheme, ListedSigningScheme};
use isosign::{Context, ConvertFrom, SysRng, VerifyError};

use super::{
    Conversion, Scheme, SecretBytes, convert, decoded_signature, scheme_trouble, signing_key,
    time_key, verify,
};
use crate::failure::Failure;
use crate::format::Stored;
use crate::input::Input;
use crate::list::GrowingList;
use crate::token_store;

impl Scheme {
    pub const fn listed<S: ListedSigningScheme>() -> Self {
        Self {
            sign: |_, _, _| {
                let cause = "signs only from --tokens, whose commitments `isosign presign --list` published";
                Err(Failure::trouble(S::INFO.name, cause))
            },
            presign: presign::<S>,
            verify: |key, signature, list, message, context| {
                verify::<S>(key, signature, || with_entry::<S>(signature, list), message, context)
            },
            time_key: |record| time_key::<S>(record, verify_with_entry::<S>),
            ..Self::of::<S>()
        }
    }
}

impl Conversion {
    pub const fn listed<S: ListedScheme, T: ConvertFrom<S>>() -> Self {
        Self {
            convert: |key, signature, aids| {
                convert::<S, T>(key, signature, || with_entry::<S>(signature, aids.list.take()))
            },
            ..Self::of::<S, T>()
        }
    }
}

fn needs_list<S: ListedScheme>() -> Failure {
    Failure::trouble(S::INFO.name, "needs --list, the public list of its commitments")
}

fn presign<S: ListedSigningScheme>(
    stored: &Stored,
    count: u16,
    list: Option<&mut GrowingList<'_>>,
) -> Result<SecretBytes, Failure> {
    let key = signing_key::<S>(stored)?;
    let public = S::verifying_key(&key);
    // An entry is a curve, as a key is.
    let is_entry =
        |entry: &[u8]| entry != public.as_ref() && S::decode_verifying_key(entry).is_ok();
    let list = list.ok_or_else(needs_list::<S>)?;
    let mut index = list.next_index(S::INFO.list_entry_bytes, count, is_entry)?;
    token_store::contents(stored.scheme, public.as_ref(), count, |record| {
        let mut token = S::presign(&key, &mut SysRng).map_err(scheme_trouble::<S>)?;
        list.new_entries.extend_from_slice(S::publish(&mut token, index));
        index += 1;
        S::store_token(&key, token, record).map_err(scheme_trouble::<S>)
    })
}

fn with_entry<S: ListedScheme>(
    stored: &Stored,
    list: Option<Input>,
) -> Result<S::Signature<'_>, Failure> {
    let mut list = list.ok_or_else(needs_list::<S>)?;
    let mut signature = decoded_signature::<S>(stored)?;
    let (index, length) = (S::list_index(&signature), S::INFO.list_entry_bytes);
    list.skip(u64::from(index) * length as u64)?;
    S::attach_entry(&mut signature, &list.read_up_to(length)?).map_err(|_| {
        Failure::refused(
            &stored.name,
            format_args!("refers to entry {index}, which {} does not have", list.name),
        )
    })?;
    Ok(signature)
}

fn verify_with_entry<S: ListedScheme>(
    key: &[u8],
    message: &[u8],
    fresh: &S::Signature<'static>,
) -> Result<(), VerifyError> {
    let key = S::decode_verifying_key(key).map_err(VerifyError::MalformedKey)?;
    let mut signature =
        S::decode_signature(fresh.as_ref()).map_err(VerifyError::MalformedSignature)?;
    S::attach_entry(&mut signature, S::list_entry(fresh).unwrap_or_default())?;
    S::verify(&key, message, &signature, Context::EMPTY)
}
