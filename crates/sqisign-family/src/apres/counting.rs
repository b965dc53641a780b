//! The verifiers on a field that counts its operations. They are compiled only where they are used.

use isosign_fp::counting::{Counted, Tally};
use isosign_traits::{Context, VerifyError};

use super::params::{ELEMENT_BYTES, Params, Profile};
use super::protocol::{Form, Layout};
use super::verify::Verifier;
use crate::encoding::Bytes;
use crate::scheme::key_curve;

impl<A: Params, T: Tally> Params for Counted<A, T> {
    type Prime = Counted<A::Prime, T>;
    const PROFILE: Profile = A::PROFILE;
    const BLOCKS: usize = A::BLOCKS;
}

/// Decodes and verifies under the empty context, and reports the operations in Fp to `T`.
pub fn verify_counted<S: Form<KeyOwner: Form>, T: Tally>(
    key: &[u8],
    message: &[u8],
    signature: &[u8],
) -> Result<(), VerifyError> {
    verify_generic::<Counted<S::Set, T>>([S::KeyOwner::LAYOUT, S::LAYOUT], key, message, signature)
}

/// `verify_bytes`, at a prime without entry points of its own. The layouts are those of the form that
/// the key belongs to, and of the signature.
pub(super) fn verify_generic<A: Params>(
    [key_layout, layout]: [Layout; 2],
    key: &[u8],
    message: &[u8],
    signature: &[u8],
) -> Result<(), VerifyError> {
    let curve = <[u8; ELEMENT_BYTES]>::exact(key)
        .and_then(|key| key_curve(key_layout.read_key::<A>(&key)?));
    let curve = curve.map_err(VerifyError::MalformedKey)?;
    layout.check::<A>(signature).map_err(VerifyError::MalformedSignature)?;
    let mut verifier =
        Verifier::new(key, layout.claim::<A>(key, &curve, signature)?, Context::EMPTY);
    verifier.challenge.update(message);
    verifier.verdict()
}
