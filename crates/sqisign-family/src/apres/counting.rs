//! The verifiers on a field that counts its operations. They are compiled only where they are used.

use isosign_fp::counting::{Counted, Tally};
use isosign_traits::{Context, VerifyError};

use super::params::{Params, Profile};
use super::scheme::{Form, Layout, Signature, VerifyingKey};

impl<A: Params, T: Tally> Params for Counted<A, T> {
    type Prime = Counted<A::Prime, T>;
    const PROFILE: Profile = A::PROFILE;
    const BLOCKS: usize = A::BLOCKS;
}

impl<S: Form, T: Tally> Form for Counted<S, T> {
    type Set = Counted<S::Set, T>;
    type Keys = Counted<S::Keys, T>;
    type Bytes = S::Bytes;
    const LAYOUT: Layout = S::LAYOUT;
}

/// Decodes and verifies under the empty context, and reports the operations in Fp to `T`.
pub fn verify_counted<S: Form, T: Tally>(
    key: &[u8],
    message: &[u8],
    signature: &[u8],
) -> Result<(), VerifyError> {
    verify_generic::<Counted<S, T>>(key, message, signature)
}

/// `verify_bytes`, for a form without entry points of its own.
pub(super) fn verify_generic<S: Form>(
    key: &[u8],
    message: &[u8],
    signature: &[u8],
) -> Result<(), VerifyError> {
    let key = VerifyingKey::decode(key).map_err(VerifyError::MalformedKey)?;
    let signature = Signature::<S>::decode(signature).map_err(VerifyError::MalformedSignature)?;
    let mut verifier = signature.begin_verify(&key, Context::EMPTY)?;
    verifier.challenge.update(message);
    verifier.verdict()
}
