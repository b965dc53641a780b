//! Many signatures at once.

use alloc::vec::Vec;

use crate::{Context, SignatureScheme, VerifyError};

/// A signature with all that it is verified against. Several may share one key.
#[derive(Debug)]
pub struct Signed<'a, 'key, 'signature, S: SignatureScheme> {
    /// The signer's key.
    pub key: &'a S::PreparedKey<'key>,
    /// The message.
    pub message: &'a [u8],
    /// The signature.
    pub signature: &'a S::Signature<'signature>,
    /// The context.
    pub context: Context<'a>,
}

/// A verdict for each signature, in their order. Under the feature `parallel`, they are verified on
/// all the threads of the current rayon pool.
///
/// ```
/// # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
/// use isosign::round3::Level1;
/// use isosign::{Context, SignatureScheme, Signed, SigningScheme, SysRng, VerifyError, verify_many};
///
/// let (secret, context) = (Level1::generate(&mut SysRng)?, Context::EMPTY);
/// let signature = &Level1::sign(&secret, b"yes", context, &mut SysRng)?;
/// let key = &Level1::prepare(&Level1::verifying_key(&secret))?;
///
/// let batch = [&b"no"[..], b"yes", b"yes", b""].map(|message| Signed::<Level1> { key, message, signature, context });
/// let refused = Err(VerifyError::Mismatch);
/// assert_eq!(verify_many(&batch), [refused, Ok(()), Ok(()), refused]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_many<S: SignatureScheme>(
    batch: &[Signed<'_, '_, '_, S>],
) -> Vec<Result<(), VerifyError>> {
    verdicts(batch.len(), &|index| {
        let one = &batch[index];
        S::verify_prepared(one.key, one.message, one.signature, one.context)
    })
}

/// This is not generic, so that rayon's machinery is compiled once.
pub(crate) fn verdicts(
    count: usize,
    verify: &(dyn Fn(usize) -> Result<(), VerifyError> + Sync),
) -> Vec<Result<(), VerifyError>> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    let indices = cfg_select! {
        feature = "parallel" => { (0..count).into_par_iter().with_max_len(1) }
        _ => { 0..count }
    };
    indices.map(verify).collect()
}
