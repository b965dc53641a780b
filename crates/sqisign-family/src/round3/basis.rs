//! The deterministic basis of E\[2ᵗ\] that a curve and a hint name. All inputs are public.

use isosign_curves::batch::Multiplier;
use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::{Fp, Fp2, Prime};

use super::params::Params;

/// The byte 2h + g, which names an abscissa x₀: h·A if g = 0, and −A/(1 + h·i) if g = 1.
///
/// A working hint makes x₀ a non-square on the curve, so that its point has the full power of two
/// in its order. The verifier does not test that here: a useless hint fails the order checks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint(pub u8);

/// An index that does not fit the byte is sent as 0, and searched for again from here. That
/// follows the reference code; the submission's text searches from 1.
const FIRST_LARGE_INDEX: u32 = 128;

impl Hint {
    /// The least working hint.
    #[cfg(feature = "sign")]
    pub fn of<P: Prime>(curve: &Curve<P>) -> Option<Self> {
        if *curve == Curve::E0 {
            return Some(Self(0));
        }
        let fractional = curve.coefficient().is_square().into();
        let index = search(curve, fractional, 1)?;
        let sent = if index < FIRST_LARGE_INDEX { index as u8 } else { 0 };
        Some(Self(2 * sent + u8::from(fractional)))
    }

    /// The points with abscissae x₀ and −x₀ − A.
    fn points<P: Prime>(self, curve: &Curve<P>) -> Option<[XPoint<P>; 2]> {
        let fractional = self.0 & 1 == 1;
        let index = match self.0 >> 1 {
            0 => search(curve, fractional, FIRST_LARGE_INDEX)?,
            index => index.into(),
        };
        let (a, h) = (curve.coefficient(), Fp::from(index));
        let first = if fractional {
            XPoint { x: -a, z: Fp2::new(Fp::ONE, h) }
        } else {
            XPoint::from_x(a.scale(&h))
        };
        Some([first, XPoint { x: -first.x - a * first.z, z: first.z }])
    }
}

/// The least working index from `start` on. On an honest curve an index works with probability
/// 1/2, or 1/4 if `fractional`, so the search fails with probability below 2⁻²⁵⁵. But where A² has
/// real part 2 no fractional index works, and anyone can send such a curve.
fn search<P: Prime>(curve: &Curve<P>, fractional: bool, start: u32) -> Option<u32> {
    let a = curve.coefficient();
    if !fractional {
        return (start..start + 256)
            .find(|&h| curve.y_squared(&a.scale(&h.into())).is_square().into());
    }
    let i_a_squared = a.square().times_i();
    (start..start + 1024).find(|&h| {
        let denominator = Fp2::new(Fp::ONE, h.into());
        let non_square = |value: Fp2<P>| !bool::from(value.is_square());
        non_square(denominator) && non_square(i_a_squared.scale(&h.into()) - denominator.square())
    })
}

/// The fixed basis of E0\[2ᶠ\].
pub(super) fn e0_basis<L: Params>() -> Basis<L::Prime> {
    L::E0_BASIS.map(|x| XPoint::from_x(Fp2::from_bytes(x).expect("the tables are reduced"))).into()
}

/// The bases of E\[2^`bits`\] on some curves, side by side. For a working hint, Q is above (0, 0).
pub(super) fn torsion_bases<L: Params, const N: usize>(
    hinted: [(Curve<L::Prime>, Hint); N],
    bits: usize,
) -> Option<[Basis<L::Prime>; N]> {
    let mut couples = [(Curve::E0, [XPoint::IDENTITY; 2]); N];
    for (couple, (curve, hint)) in couples.iter_mut().zip(hinted) {
        if curve != Curve::E0 {
            *couple = (curve, hint.points(&curve)?);
        }
    }
    Multiplier { cofactor: true, doublings: 0 }.apply(&mut couples);
    // E0 has a fixed basis, and its hint is ignored.
    for (_, points) in couples.iter_mut().filter(|(curve, _)| *curve == Curve::E0) {
        let basis = e0_basis::<L>();
        *points = [basis.p, basis.q];
    }
    Multiplier { cofactor: false, doublings: L::Prime::TWO_ADICITY - bits }.apply(&mut couples);

    let mut bases = [Basis::from([XPoint::IDENTITY; 3]); N];
    for (basis, (curve, [u, v])) in bases.iter_mut().zip(couples) {
        // The sign is chosen after the doublings, so bases of different orders are not multiples.
        let third = curve.sum_or_difference(&u, &v)?;
        *basis = if curve == Curve::E0 { [u, v, third] } else { [u, third, v] }.into();
        if basis.is_degenerate().into() {
            return None;
        }
    }
    Some(bases)
}
