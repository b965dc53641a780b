//! The last two steps of a chain whose generators have no spare bits. Square roots stand in for
//! the points of order 8, and either sign of each will do.

use core::array::from_fn;

use isosign_fp::lanes::{Lanes, Raw};
use isosign_fp::{Fp2, Prime};

use crate::chain::{ChainError, Theta};

/// H(O²), which is Δ² for the next step.
fn dual_squares<P: Prime>(null: Theta<P>) -> Theta<P> {
    null.square().hadamard()
}

fn root<P: Prime>(square: Fp2<P>) -> Result<Fp2<P>, ChainError> {
    square.sqrt().into_option().ok_or(ChainError::NotSplit)
}

fn codomain<P: Prime>(dual_null: Theta<P>) -> Result<Theta<P>, ChainError> {
    if dual_null.contains(&Fp2::ZERO) {
        return Err(ChainError::Degenerate);
    }
    Ok(dual_null.hadamard())
}

/// The last null point, from the one two steps earlier and H(T²) for a generator T of order 4.
pub(crate) fn last_two_steps<P: Prime>(
    null: Theta<P>,
    generator: Theta<P>,
) -> Result<Theta<P>, ChainError> {
    let (s, [a0, _, a2, _]) = (dual_squares(null), generator);
    let (r1, r2) = (root(s[0] * s[1])?, root(s[0] * s[2])?);
    let null = codomain([a0 * s[0] * r2, a0 * r1 * r2, a0 * s[0] * s[2], a2 * s[0] * r1])?;

    // Exactly one zero shows that the last step is the dual of a gluing. With the first step a
    // gluing too, the embedded isogeny has odd degree. Soundness rests on it: the dual of a
    // challenge would otherwise pass as its own response.
    let mut zeros = (0..4).filter(|&k| null[k] == Fp2::ZERO);
    let (Some(zero), None) = (zeros.next(), zeros.next()) else { return Err(ChainError::NotSplit) };
    let s = dual_squares(from_fn(|k| null[k ^ zero ^ 3]));
    codomain([s[0], root(s[0] * s[1])?, root(s[0] * s[2])?, root(s[0] * s[3])?])
}
