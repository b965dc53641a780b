//! Changes of basis in E\[2ᵗ\], by the Weil pairing.
//!
//! Pairings come from the cubical ladder (Pope, Reijnders, Robert, Sferlazza and Smith, "Simpler
//! and faster pairings from the Montgomery ladder"). Run without rescaling, x-only formulas take
//! R and R + S to λ₁·O and λ₂·S after n = 2ᵗ times R. With τ(R, S) = λ₂/λ₁, the Weil pairing is
//! τ(R, S)/τ(S, R). The last doubling is a translation by the 2-torsion point (n/2)R, since a
//! true one would give the square.

use core::array::from_fn;

use isosign_fp::lanes::{Engine, Lanes};
use isosign_fp::{Fp2, Prime, fused, with_engine};
use subtle::ConditionallySelectable;

use crate::batch::{Known, Points};
use crate::logarithm::logarithms;
use crate::{Basis, Curve, XPoint};

/// An affine point with its sign.
#[derive(Clone, Copy)]
struct Affine<P: Prime> {
    x: Fp2<P>,
    y: Fp2<P>,
}

/// The points are numbered P, Q, R, S. The ladder of point k carries, in each of three batches,
/// its sum with the k-th partner. The last batch has two lanes.
const PARTNERS: [[usize; 4]; 3] = [[2, 3, 0, 1], [3, 2, 1, 0], [1, 0, 1, 0]];

impl<P: Prime> Curve<P> {
    /// The matrix \[m₀₀, m₀₁, m₁₀, m₁₁\] with `other` = `basis`·M, up to sign, for two bases of
    /// E\[2^`bits`\]. Its entries are little-endian.
    ///
    /// The curve must be supersingular with (p + 1)² points, and `bits` at least 2. `None` means
    /// that an argument is no such basis; not every wrong one is noticed.
    ///
    /// # Panics
    /// If `BYTES` cannot hold `bits` bits.
    pub fn change_of_basis<const BYTES: usize>(
        &self,
        basis: &Basis<P>,
        other: &Basis<P>,
        bits: usize,
    ) -> Option<[[u8; BYTES]; 4]> {
        let ([p, q], [r, s]) = (self.lift(basis)?, self.lift(other)?);
        let mut matrix = [[0; BYTES]; 4];
        let entries = matrix.each_mut().map(|entry| &mut entry[..]);
        let found = with_engine!(P, |engine| {
            // For R = aP + bQ, e(R, Q) = gᵃ and e(P, R) = gᵇ.
            let [base, targets @ ..] = self.weil_pairings(engine, &[p, q, r, s], bits)?;
            logarithms(engine, &base, &targets, bits, entries)
        });
        found.then_some(matrix)
    }

    fn lift(&self, basis: &Basis<P>) -> Option<[Affine<P>; 2]> {
        let [p, q, difference] = XPoint::abscissae(&basis.points())?;
        let y = self.y_squared(&p).sqrt().into_option()?;
        let [_, beta, gamma] = self.biquadratic(&XPoint::from_x(p), &XPoint::from_x(q));
        Some([
            Affine { x: p, y },
            Affine { x: q, y: (gamma * difference - beta) * y.double().invert() },
        ])
    }

    /// x(P + Q), also where P = ±Q.
    fn sum(&self, p: &Affine<P>, q: &Affine<P>) -> XPoint<P> {
        let [alpha, beta, gamma] = self.biquadratic(&XPoint::from_x(p.x), &XPoint::from_x(q.x));
        let twice_yy = (p.y * q.y).double();
        let (chord, tangent) =
            (XPoint { x: beta - twice_yy, z: gamma }, XPoint { x: alpha, z: beta + twice_yy });
        XPoint::conditional_select(&chord, &tangent, chord.x.is_zero() & chord.z.is_zero())
    }

    /// e(P, Q), e(R, Q), e(S, Q), e(P, R) and e(P, S), for points of order 2^`bits`.
    fn weil_pairings<E: Engine<Prime = P>>(
        &self,
        engine: E,
        points: &[Affine<P>; 4],
        bits: usize,
    ) -> Option<[Fp2<P>; 5]> {
        let inverses = Fp2::invert_all(&points.map(|point| point.x)).into_option()?;
        let a24 = E::Quad::load(engine, &[self.a24(); 4]);
        let mut multiples =
            Points::<E::Quad, 4>::load(engine, &points.map(|point| XPoint::from_x(point.x)));
        let [mut first, mut second, third] = PARTNERS.map(|partners| {
            let sums = from_fn(|k| self.sum(&points[k], &points[partners[k]]));
            (
                Points::<E::Quad, 4>::load(engine, &sums),
                E::Quad::load(engine, &partners.map(|k| inverses[k])),
            )
        });
        let halve = |Points { sum, difference }: &Points<E::Quad, 4>| {
            fused!(
                engine,
                Points { sum: E::extract(sum, [0, 1]), difference: E::extract(difference, [0, 1]) }
            )
        };
        let mut third = (halve(&third.0), fused!(engine, E::extract(&third.1, [0, 1])));
        for _ in 1..bits {
            first.0.add(&multiples, Known::Inverted(&first.1));
            second.0.add(&multiples, Known::Inverted(&second.1));
            third.0.add(&halve(&multiples), Known::Inverted(&third.1));
            multiples.double(&a24);
        }

        // Translation by (r : s) takes (X, Z) to (rX − sZ, sX − rZ), and by (0 : s) to (sZ, sX).
        let halves = multiples.store();
        let lambda_1 = halves.map(|XPoint { x: r, z: s }| {
            Fp2::conditional_select(&(r.square() - s.square()), &s.square(), r.is_zero())
        });
        let (first, second, third) = (first.0.store(), second.0.store(), third.0.store());
        let lambda_2 =
            |sums: &[XPoint<P>], k: usize| halves[k].z * sums[k].x - halves[k].x * sums[k].z;
        let couples =
            [(&third[..], 0, 1), (&second, 2, 1), (&first, 3, 1), (&first, 0, 2), (&second, 0, 3)];
        let denominators =
            couples.map(|(sums, left, right)| lambda_2(sums, right) * lambda_1[left]);
        let inverses = Fp2::invert_all(&denominators).into_option()?;
        Some(from_fn(|k| {
            let (sums, left, right) = couples[k];
            lambda_2(sums, left) * lambda_1[right] * inverses[k]
        }))
    }
}
