//! What the tests need and the public types cannot reach. Tests in this crate itself would compile
//! all the arithmetic a second time.

use isosign_curves::Curve;
use isosign_traits::{DecodeError, VerifyError};

use crate::dim2::{Dimension2, Form, PreparedKey};
use crate::encoding::Bytes;
use crate::scheme::{Signature, Variant, VerifyingKey};
use crate::signing::SigningVariant;

/// **Forgeable.** The key with these bytes and the curve E0, which decoding refuses.
pub fn insecure_base_curve_key<K: Variant>(bytes: &[u8]) -> Result<VerifyingKey<K>, DecodeError> {
    Ok(VerifyingKey { bytes: Bytes::exact(bytes)?, curve: Curve::E0 })
}

/// The one or two curves that may be the commitment of a signature in dimension 2.
pub fn commitments<S: SigningVariant<Protocol = Dimension2<F>>, F: Form>(
    key: &PreparedKey<F::KeyOwner>,
    signature: &Signature<S>,
) -> Result<impl Iterator<Item = Curve<F::Prime>> + use<S, F>, VerifyError> {
    Ok(Dimension2::<F>::claim(key, signature.as_ref())?.commitments.into_iter().flatten())
}
