//! Verification, on public data.
//!
//! ```text
//! uncompressed = x(K_1) … x(K_n) ‖ A1
//! ```

use isosign_curves::{Curve, XPoint};
use isosign_fp::Prime;
use isosign_traits::{Context, DecodeError, VerifyError};

use super::block::RootedCurve;
use super::challenge::Challenge;
use super::model::{chain, check_meeting, decode_curve, decode_element, same_abscissa};
use super::params::{CHALLENGE_BITS, ELEMENT_BYTES, Params};
use super::response::Response;

/// The fields of an uncompressed signature, which are decoded as they are needed.
#[derive(Clone, Copy)]
pub(super) struct Kernels<'a>(pub &'a [u8]);

impl Kernels<'_> {
    pub fn generators<P: Prime>(self) -> impl Iterator<Item = Result<XPoint<P>, DecodeError>> {
        let abscissae = &self.0[..self.0.len().saturating_sub(ELEMENT_BYTES)];
        abscissae.chunks(ELEMENT_BYTES).map(|x| decode_element(x).map(XPoint::from_x))
    }

    pub fn commitment<P: Prime>(self) -> Result<Curve<P>, DecodeError> {
        decode_curve(&self.0[self.0.len().saturating_sub(ELEMENT_BYTES)..])
    }

    pub fn check<P: Prime>(self) -> Result<(), DecodeError> {
        self.generators::<P>().try_for_each(|generator| generator.map(drop))?;
        self.commitment::<P>().map(drop)
    }
}

/// What the challenge must agree with.
#[derive(Clone)]
enum Claim<P: Prime> {
    /// Its kernel generator.
    Kernel(XPoint<P>),
    /// Its codomain E2, as the response reached it.
    Codomain(Curve<P>),
}

/// A verification that awaits its message. The response has been checked.
#[derive(Clone)]
#[must_use = "only `finish` gives a verdict"]
pub struct Verifier<A: Params> {
    pub(super) challenge: Challenge<A>,
    claim: Claim<A::Prime>,
}

impl<A: Params> Verifier<A> {
    pub(super) fn compressed(
        key: &[u8; ELEMENT_BYTES],
        start: &RootedCurve<A>,
        signature: &[u8],
        context: Context<'_>,
    ) -> Result<Self, VerifyError> {
        let response = Response::read::<A>(signature).map_err(VerifyError::MalformedSignature)?;
        let walk = response.walk(start)?;
        let challenge = Challenge::new(key, &walk.commitment, context);
        Ok(Self { challenge, claim: Claim::Kernel(walk.challenge) })
    }

    /// Without the check of direction between blocks, anyone could forge: walk to any E1 and along
    /// its challenge, then leave E2 in one block and come back in the next.
    pub(super) fn uncompressed(
        key: &[u8; ELEMENT_BYTES],
        start: &Curve<A::Prime>,
        kernels: Kernels<'_>,
        context: Context<'_>,
    ) -> Result<Self, VerifyError> {
        let mut curve = *start;
        for (k, generator) in kernels.generators().enumerate() {
            let generator = generator.map_err(VerifyError::MalformedSignature)?;
            (curve, []) = chain(&curve, &generator, A::BLOCK_BITS, k == 0, &[])?;
        }
        let commitment = kernels.commitment().map_err(VerifyError::MalformedSignature)?;
        let challenge = Challenge::new(key, &commitment, context);
        Ok(Self { challenge, claim: Claim::Codomain(curve) })
    }

    /// A response that ends along the challenge is refused: anyone can make one, by walking to any
    /// E1 first. In a compressed signature, the dual's check of direction does the same.
    pub(super) fn verdict(&self) -> Result<(), VerifyError> {
        let (commitment, kernel) = (&self.challenge.commitment, self.challenge.kernel()?);
        match &self.claim {
            Claim::Kernel(claimed) if same_abscissa(claimed, &kernel) => Ok(()),
            Claim::Kernel(_) => Err(VerifyError::Mismatch),
            Claim::Codomain(claimed) => {
                let (codomain, []) = chain(commitment, &kernel, CHALLENGE_BITS, false, &[])?;
                check_meeting([claimed, &codomain])
            }
        }
    }
}

impl<A: Params> core::fmt::Debug for Verifier<A> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
