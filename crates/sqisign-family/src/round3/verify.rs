//! Verification. All inputs are public, and it takes variable time.
//!
//! The verifier walks the challenge isogeny from the key's curve to E_chl. The signature gives the
//! kernel of an isogeny from E_chl × E_aux, and if that splits, its first factor is the commitment.
//! The signature is valid if the commitment and the message hash to the challenge.

use isosign_curves::{Basis, Curve};
use isosign_theta::{ChainError, Kernel, KummerLine};
use isosign_traits::{Context, MessageVerifier, VerifyError};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update, XofReader};

use super::basis::torsion_bases;
use super::params::{Bytes, MAX_CHALLENGE_BYTES, Params};
use super::{Signature, VerifyingKey};

/// A public key with its torsion basis.
#[derive(Clone, Copy, Debug)]
pub struct PreparedKey<L: Params> {
    key: VerifyingKey<L>,
    pub(super) basis: Basis<L::Prime>,
}

/// A verification that awaits its message. The isogenies are done, and only hashing remains.
#[derive(Clone, Debug)]
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier<'a> {
    hash: Shake256,
    challenge: &'a [u8],
}

/// SHAKE256 over "SQI", the whole key and the commitment's canonical coefficient. The message
/// follows, and the first λ bits are the challenge.
pub(super) fn challenge_hash<L: Params>(
    key: &VerifyingKey<L>,
    commitment: &Curve<L::Prime>,
    context: Context<'_>,
) -> Shake256 {
    let mut buffer = L::KeyBytes::ZERO;
    let coefficient = &mut buffer.as_mut()[..L::CURVE_BYTES];
    commitment.coefficient().write_bytes(coefficient);
    let mut hash = Shake256::default();
    context.write_tag(&mut hash);
    hash.chain(b"SQI").chain(key).chain(coefficient)
}

impl<L: Params> PreparedKey<L> {
    pub(super) fn new(key: &VerifyingKey<L>) -> Result<Self, VerifyError> {
        let [basis] = torsion_bases::<L, 1>([(key.curve, key.hint())], L::KEY_BASIS_BITS)
            .ok_or(VerifyError::KeyBasis)?;
        Ok(Self { key: *key, basis })
    }

    /// The canonical codomain of the isogeny with kernel ⟨4(P + challenge·Q)⟩.
    fn challenge_curve(&self, challenge: &[u8]) -> Option<Curve<L::Prime>> {
        let curve = &self.key.curve;
        let generator = curve.add_multiple(&self.basis, challenge);
        let four_torsion = curve.four_isogenies(&generator, L::CHALLENGE_BITS / 2).ok()?;
        Some(KummerLine::new(four_torsion.x, four_torsion.z)?.canonical_model().curve())
    }

    fn commitment(&self, signature: &Signature<L>) -> Result<Curve<L::Prime>, VerifyError> {
        let challenge_curve =
            self.challenge_curve(signature.challenge()).ok_or(VerifyError::ChallengeKernel)?;
        let [auxiliary_hint, challenge_hint] = signature.hints();
        let hinted =
            [(challenge_curve, challenge_hint), (signature.auxiliary_curve, auxiliary_hint)];
        let [challenge_basis, auxiliary] =
            torsion_bases::<L, 2>(hinted, L::MATRIX_BITS).ok_or(VerifyError::SignatureBasis)?;
        let [p, q] = challenge_curve
            .apply_matrix(&challenge_basis, signature.matrix(), L::MATRIX_BITS)
            .ok_or(VerifyError::SignatureBasis)?;
        let kernel = Kernel {
            curves: [challenge_curve, signature.auxiliary_curve],
            generators: [[p, auxiliary.p], [q, auxiliary.q]],
            length: L::RESPONSE_BITS,
        };
        let [commitment, _] = kernel.split(&[]).map_err(|error| match error {
            ChainError::Order | ChainError::Dependent => VerifyError::ResponsePoints,
            ChainError::NotSplit => VerifyError::ResponseCodomain,
            _ => VerifyError::ResponseKernel,
        })?;
        Ok(commitment.line.canonical_model().curve())
    }
}

impl<'a> Verifier<'a> {
    pub(super) fn new<L: Params>(
        key: &PreparedKey<L>,
        signature: &'a Signature<L>,
        context: Context<'_>,
    ) -> Result<Self, VerifyError> {
        let hash = challenge_hash(&key.key, &key.commitment(signature)?, context);
        Ok(Self { hash, challenge: signature.challenge() })
    }
}

impl MessageVerifier for Verifier<'_> {
    fn update(&mut self, piece: &[u8]) {
        self.hash.update(piece);
    }

    fn finish(self) -> Result<(), VerifyError> {
        let expected = &mut [0; MAX_CHALLENGE_BYTES][..self.challenge.len()];
        self.hash.finalize_xof().read(expected);
        if expected == self.challenge { Ok(()) } else { Err(VerifyError::Mismatch) }
    }
}
