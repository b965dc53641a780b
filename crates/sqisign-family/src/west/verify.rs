//! Signatures and their verification.
//!
//! ```text
//! signature = A_aux ‖ backtracking ‖ r ‖ m00 ‖ m01 ‖ m10 ‖ m11 ‖ challenge ‖ hint_aux ‖ hint_chl
//! ```
//!
//! The verifier walks the challenge isogeny, less the steps that the response would undo, and then
//! back along the response's even part, of degree 2ʳ. From that curve times E_aux, a chain of the
//! remaining length leads to a product whose first factor is the commitment.

use isosign_curves::batch::Multiplier;
use isosign_curves::{Basis, Curve};
use isosign_fp::Prime;
use isosign_theta::Kernel;
use isosign_traits::{DecodeError, VerifyError};
use shake::Shake256;

use super::basis::torsion_basis;
use super::params::{P248, P376, P500, Params};
use super::{PreparedKey, VerifyingKey};
use crate::challenge::{ChallengeRule, absorb_element};
use crate::encoding::{Reader, Scalar, entries};
use crate::hint::Hint;
use crate::keys::Keys;
use crate::primes::FamilyPrime;
use crate::scheme::{Claim, PrimeOf, Verification, chain_refusal};

/// The fields of a signature.
pub struct Response<W: Params> {
    pub auxiliary_curve: Curve<W::Prime>,
    pub backtracking: u8,
    /// r.
    pub even_length: u8,
    pub matrix: [Scalar; 4],
    pub challenge: Scalar,
    /// Those of the auxiliary curve and of the challenge curve.
    pub hints: [Hint; 2],
}

/// n, the length of the chain, if it is at least 2.
pub(super) fn chain_length<W: Params>(backtracking: u8, even_length: u8) -> Option<usize> {
    W::RESPONSE_BITS
        .checked_sub(usize::from(backtracking) + usize::from(even_length))
        .filter(|&length| length >= 2)
}

impl<W: Params> Response<W> {
    const ENTRY_BITS: usize = (W::RESPONSE_BITS + 2).next_multiple_of(8);
    const BYTES: usize = W::Prime::CURVE_BYTES + (4 * Self::ENTRY_BITS + W::SECURITY_BITS) / 8 + 4;

    fn read(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
        let response = Self {
            auxiliary_curve: reader.curve()?,
            backtracking: reader.byte(),
            even_length: reader.byte(),
            matrix: reader.scalars(Self::ENTRY_BITS),
            challenge: reader.scalar(W::SECURITY_BITS),
            hints: [Hint(reader.byte()), Hint(reader.byte())],
        };
        if chain_length::<W>(response.backtracking, response.even_length).is_none()
            || !response.challenge.fits(W::CHALLENGE_BITS)
        {
            return Err(DecodeError::FieldOutOfRange);
        }
        if !response.matrix.iter().all(|entry| entry.fits(response.matrix_bits())) {
            return Err(DecodeError::MatrixOutOfRange);
        }
        Ok(response)
    }

    #[cfg(feature = "sign")]
    pub fn write(&self, out: &mut crate::encoding::Writer<'_>) {
        out.curve(&self.auxiliary_curve);
        out.bytes(&[self.backtracking, self.even_length]);
        out.scalars(&self.matrix, Self::ENTRY_BITS);
        out.scalars(&[self.challenge], W::SECURITY_BITS);
        out.bytes(&self.hints.map(|hint| hint.0));
    }

    /// n + r + 2.
    fn matrix_bits(&self) -> usize {
        W::RESPONSE_BITS - usize::from(self.backtracking) + 2
    }

    fn claim(&self, key: &PreparedKey<W>) -> Result<Claim<W::Prime>, VerifyError> {
        let (bits, even_length) = (self.matrix_bits(), usize::from(self.even_length));
        let mut curve = challenge_curve(key, &self.challenge, self.backtracking)
            .ok_or(VerifyError::ChallengeKernel)?;
        let [auxiliary_hint, challenge_hint] = self.hints;
        let [basis, auxiliary] =
            torsion_bases([(curve, challenge_hint), (self.auxiliary_curve, auxiliary_hint)], bits)
                .ok_or(VerifyError::SignatureBasis)?;
        let mut points = curve
            .transform_basis(&basis, entries(&self.matrix), bits)
            .ok_or(VerifyError::ResponsePoints)?
            .points();
        let mut auxiliary = auxiliary.points();

        if even_length > 0 {
            let first_column_is_odd = self.matrix[0].is_odd() || self.matrix[2].is_odd();
            let generator = points[usize::from(!first_column_is_odd)];
            let [[kernel]] =
                Multiplier::doublings(bits - even_length).apply([(curve, [generator])]);
            (curve, points) =
                curve.isogeny(&kernel, even_length, &points).map_err(|_| VerifyError::EvenPart)?;
            [auxiliary] =
                Multiplier::doublings(even_length).apply([(self.auxiliary_curve, auxiliary)]);
        }

        let [first, second, difference] = [0, 1, 2].map(|k| [points[k], auxiliary[k]]);
        let kernel = Kernel {
            curves: [curve, self.auxiliary_curve],
            generators: [first, second],
            length: bits - even_length - 2,
        };
        let [commitment, _] = kernel.split_signed(&difference).map_err(chain_refusal)?;
        Ok(Claim {
            challenge: self.challenge,
            commitments: [Some(commitment.canonical_model().curve()), None],
        })
    }
}

/// The codomain of the isogeny with kernel ⟨2^`backtracking`·(P + challenge·Q)⟩.
pub(super) fn challenge_curve<W: Params>(
    key: &PreparedKey<W>,
    challenge: &Scalar,
    backtracking: u8,
) -> Option<Curve<W::Prime>> {
    let curve = &key.key.curve;
    let whole = curve.shear(&key.basis, &challenge.0, W::CHALLENGE_BITS).p;
    let generator = (0..backtracking).fold(whole, |point, _| curve.double(&point));
    Some(curve.isogeny(&generator, W::Prime::TWO_ADICITY - usize::from(backtracking), &[]).ok()?.0)
}

/// The deterministic bases of two curves, multiplied into E\[2^`bits`\].
pub(super) fn torsion_bases<P: FamilyPrime>(
    [first, second]: [(Curve<P>, Hint); 2],
    bits: usize,
) -> Option<[Basis<P>; 2]> {
    let whole = |(curve, hint)| Some((curve, torsion_basis(&curve, hint)?.points()));
    Some(
        Multiplier::doublings(P::TWO_ADICITY - bits)
            .apply([whole(first)?, whole(second)?])
            .map(Basis::from),
    )
}

/// Only j-invariants are hashed: neither the models nor the hints.
pub(super) fn absorb_invariants<K: Keys>(
    hash: &mut Shake256,
    key: &VerifyingKey<K>,
    commitment: &Curve<K::Prime>,
) {
    absorb_element(hash, &key.curve.j_invariant());
    absorb_element(hash, &commitment.j_invariant());
}

macro_rules! verification {
    ($($set:ident),*) => {$(
        impl Verification for $set {
            type Keys = Self;
            type Response = Response<Self>;

            const SIGNATURE_BYTES: usize = Response::<Self>::BYTES;
            const RULE: ChallengeRule = Self::CHALLENGE_RULE;

            fn parse(bytes: &[u8]) -> Result<Response<Self>, DecodeError> {
                Response::read(&mut Reader::new(bytes))
            }

            fn recover(key: &PreparedKey<Self>, response: &Response<Self>) -> Result<Claim<PrimeOf<Self>>, VerifyError> {
                response.claim(key)
            }

            fn absorb(hash: &mut Shake256, key: &VerifyingKey<Self>, commitment: &Curve<PrimeOf<Self>>) {
                absorb_invariants(hash, key, commitment);
            }
        }
    )*};
}

verification!(P248, P376, P500);
