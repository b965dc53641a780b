//! Fresh randomness, and hedging against its failure.

use core::sync::atomic::{AtomicU32, Ordering};

use rand_core::TryCryptoRng;
use shake::digest::{ExtendableOutput, Update, XofReader};
use shake::{Shake256, Shake256Reader};
use zeroize::Zeroizing;

use crate::{Context, SignError};

/// A cryptographic random generator, behind `dyn`. Every [`TryCryptoRng`] of `rand_core` 0.10 is
/// one, so pass `&mut rng` wherever this is asked for. The generators of `rand` 0.10 and `getrandom`
/// 0.4 are such. For one of an older `rand_core`, implement this trait on a wrapper.
#[diagnostic::on_unimplemented(
    note = "a generator must implement `TryCryptoRng` of `rand_core` 0.10"
)]
pub trait Entropy {
    /// Fills `bytes`.
    ///
    /// # Errors
    /// [`SignError::Randomness`] if the generator fails.
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError>;
}

impl<R: TryCryptoRng> Entropy for R {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.try_fill_bytes(bytes).map_err(|_| SignError::Randomness)
    }
}

/// The generator of `presign`, whose output is hashed with a count of all its draws in this
/// process. No message tells two tokens apart, so without the count a stuck generator would give
/// the same token twice.
pub struct Counted<'a>(pub &'a mut dyn Entropy);

impl Entropy for Counted<'_> {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.0.fill_or_fail(bytes)?;
        framed_hash([b"isosign presign", &*bytes, &next_count().to_le_bytes()])
            .finalize_xof_into(bytes);
        Ok(())
    }
}

fn next_count() -> u32 {
    static DRAWS: AtomicU32 = AtomicU32::new(0);
    cfg_select! {
        target_has_atomic = "32" => { DRAWS.fetch_add(1, Ordering::Relaxed) }
        // A Cortex-M0 can only load and store atomically, so two calls that overlap may share a count.
        _ => {
            let count = DRAWS.load(Ordering::Relaxed);
            DRAWS.store(count.wrapping_add(1), Ordering::Relaxed);
            count
        }
    }
}

/// Seeds for signing. Two challenges on one commitment give away the key, so the seeds depend on
/// all that the challenge does, and stay secret and distinct if the generator repeats itself.
pub struct Hedge(Shake256Reader);

impl Hedge {
    /// `message` is `None` for a signer that must commit before it sees the message.
    pub fn new(
        scheme: &str,
        secret_key: &[u8],
        context: Context<'_>,
        message: Option<&[u8]>,
        rng: &mut dyn Entropy,
    ) -> Result<Self, SignError> {
        let mut fresh = Zeroizing::new([0; 48]);
        rng.fill_or_fail(&mut *fresh)?;
        let fields = [b"isosign hedge", scheme.as_bytes(), secret_key, &*fresh, context.as_bytes()];
        let prehash = context.prehash();
        let mark = prehash.as_ref().map(core::slice::from_ref);
        Ok(Self(framed_hash(mark.into_iter().chain(fields).chain(message)).finalize_xof()))
    }

    /// The next seed.
    #[inline(never)]
    pub fn next_seed<const N: usize>(&mut self) -> [u8; N] {
        let mut seed = [0; N];
        self.0.read(&mut seed);
        seed
    }
}

/// SHAKE256 over some fields, each after its length in 8 little-endian bytes.
pub fn framed_hash<'a>(fields: impl IntoIterator<Item = &'a [u8]>) -> Shake256 {
    fields.into_iter().fold(Shake256::default(), |hash, field| {
        hash.chain((field.len() as u64).to_le_bytes()).chain(field)
    })
}
