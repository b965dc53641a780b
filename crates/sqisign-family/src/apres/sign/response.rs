//! The response to a challenge.

use isosign_curves::XPoint;
use isosign_quaternion::klpt::{Heap, LeftIdeal, response_path};
use isosign_quaternion::{Algebra, Gaussian};
use isosign_traits::Observer;

use super::commitment::Commitment;
use super::walk::{Plan, Station};
use super::{Halt, Origin, Route, Secret, with_retries};
use crate::apres::params::CHALLENGE_BITS;
use crate::apres::response::Response;
use crate::signing::{Domain, Stream};

/// Answers the challenge with this kernel. Only one walk ever leaves, so drawing another is safe.
pub(super) fn respond<A: Route>(
    key: &Secret<A>,
    commitment: &[u8],
    challenge: &XPoint<A::Prime>,
    observer: Observer<'_>,
) -> Result<Response, Halt> {
    let origin = A::origin()?;
    let commitment = Commitment::read(&origin, commitment)?;
    let algebra = Algebra::new(origin.algebra.p().convert())?;
    let (secret, target) =
        (key.ideal.convert()?, ideal_to_challenge(&origin, &commitment, challenge)?);
    let (length, stream) =
        (A::BLOCKS * A::BLOCK_BITS, &mut Stream::new(&commitment.seed, Domain::Response));

    with_retries(|| {
        let g = response_path(&algebra, &secret, &target, length as u32, stream)?;
        let plan = Plan::new(&origin, &algebra, Some(&secret), (&g, A::BLOCKS), stream)?;
        let (mut position, mut response) = (key.start.clone(), Response::default());
        let directions = plan.follow(&origin, &mut position, observer)?;
        response.blocks[..A::BLOCKS].copy_from_slice(&directions);
        response.close(&position.station.rooted, &commitment.curve, challenge)?;
        Ok(response)
    })
}

/// The ideal of the commitment followed by the challenge, which leads to E2.
fn ideal_to_challenge<A: Route>(
    origin: &Origin<A>,
    commitment: &Commitment<A>,
    challenge: &XPoint<A::Prime>,
) -> Result<LeftIdeal<Heap>, Halt> {
    let column = Station::<A>::on(&commitment.curve, CHALLENGE_BITS)?.column(challenge)?;
    let pulled_back = commitment.frame.inverse()?.apply(&column);
    let (ideal, split) =
        origin.action.kernel_to_ideal(&origin.algebra, &pulled_back, CHALLENGE_BITS as u32)?;
    let inert = ideal.meet(&split, &commitment.ideal)?.convert()?;
    Ok(LeftIdeal { inert, split: Gaussian::new(split.re.convert(), split.im.convert()) })
}
