//! Steps of a signer that can fail by bad luck, and trying them again.

use isosign_quaternion as quaternion;
use isosign_theta::ChainError;
use isosign_traits::SignError;

/// The likeliest failure is that of a walk in AprèsSQI, far below one in 2⁸. So all of these fail with
/// probability below 2⁻¹²⁸.
const ATTEMPTS: usize = 16;

/// Repeats randomised work until it no longer gives up.
pub fn with_retries<T>(mut attempt: impl FnMut() -> Result<T, SignError>) -> Result<T, SignError> {
    let mut left = ATTEMPTS;
    loop {
        left -= 1;
        match attempt() {
            Err(SignError::GaveUp(_)) if left > 0 => {}
            outcome => return outcome,
        }
    }
}

/// A step that failed, which is rare on honest input.
#[derive(Clone, Copy, Debug)]
pub struct Failure(pub &'static str);

impl From<quaternion::Error> for Failure {
    fn from(error: quaternion::Error) -> Self {
        use quaternion::Error as E;
        Self(match error {
            E::InvalidInteger | E::OutOfRange(_) => "keeping an integer within its size",
            E::ReductionFailed => "reducing a lattice",
            E::ResidueSearchExhausted | E::NoSquareRoot => "drawing a random ideal",
            E::EquivalentSearchExhausted => "searching for an equivalent ideal",
            E::NormEquationExhausted => "solving a norm equation",
            E::ResponseSearchExhausted => "sampling a response",
            E::SmoothSearchExhausted => "searching for an isogeny of smooth degree",
            E::ElementSearchExhausted | E::UnitSearchExhausted => {
                "drawing an element of given norm"
            }
            _ => "combining ideals that are not coprime",
        })
    }
}

impl From<ChainError> for Failure {
    fn from(_: ChainError) -> Self {
        Self("computing a chain of (2,2)-isogenies")
    }
}

impl From<isosign_deuring::Error> for Failure {
    fn from(error: isosign_deuring::Error) -> Self {
        match error {
            isosign_deuring::Error::Quaternion(error) => error.into(),
            isosign_deuring::Error::Chain(error) => error.into(),
            _ => Self("changing a basis of the torsion"),
        }
    }
}

impl From<isosign_traits::DecodeError> for Failure {
    fn from(_: isosign_traits::DecodeError) -> Self {
        Self("reading a commitment back")
    }
}

impl From<Failure> for SignError {
    fn from(Failure(step): Failure) -> Self {
        Self::GaveUp(step)
    }
}
