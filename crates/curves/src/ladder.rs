//! Scalar multiplication in one and two dimensions. Scalars are little-endian, and count as
//! padded with zeros.

use isosign_fp::array::Map;
use isosign_fp::lanes::{Array, Engine, Lanes, Mask, ScalarEngine};
use isosign_fp::secrecy::public;
use isosign_fp::{Fp, Fp2, Prime, fused, with_engine};
use subtle::{Choice, ConditionallySelectable};

use crate::batch::{Points, add_both};
use crate::spread::{Point, ProjectiveCurve};
use crate::{Basis, Curve, XPoint};

fn bit(scalar: &[u8], index: usize) -> u8 {
    scalar.get(index / 8).map_or(0, |byte| byte >> (index % 8) & 1)
}

impl<P: Prime> Curve<P> {
    /// x(kP).
    pub fn multiply(&self, point: &XPoint<P>, k: &[u8]) -> XPoint<P> {
        let mut single = Points::<Array<P, 1>, 1>::load(ScalarEngine::default(), &[*point]);
        single.multiply(&[self.a24()], &mut (0..8 * k.len()).rev().map(|i| bit(k, i)));
        // The ladder fails on the identity and on (0, 0), which have order at most 2.
        let of_degenerate =
            XPoint::conditional_select(&XPoint::IDENTITY, point, Choice::from(bit(k, 0)));
        XPoint::conditional_select(&single.store()[0], &of_degenerate, point.is_degenerate())
    }

    /// x(cP), where c is the odd part of p + 1. The point must not be degenerate.
    #[doc(hidden)]
    pub fn clear_cofactor(&self, point: &XPoint<P>) -> XPoint<P> {
        let mut single = Points::<Array<P, 1>, 1>::load(ScalarEngine::default(), &[*point]);
        single.multiply(&[self.a24()], &mut Fp::<P>::cofactor_bits().map(u8::from));
        single.store()[0]
    }

    /// x(2^`times`·P).
    #[doc(hidden)]
    pub fn double_repeatedly(&self, point: &XPoint<P>, times: usize) -> XPoint<P> {
        with_engine!(P, |engine| self.double_with(engine, point, times))
    }

    fn double_with<E: Engine<Prime = P>>(
        &self,
        engine: E,
        point: &XPoint<P>,
        times: usize,
    ) -> XPoint<P> {
        let curve = ProjectiveCurve::<E::Pair>::load(engine, self);
        let mut point = Point::load(engine, point);
        (0..times).for_each(|_| point.double(&curve));
        point.store()
    }

    /// x(P + kQ), where no point P + jQ may be degenerate. That holds for a basis of E\[n\], n > 2.
    pub fn add_multiple(&self, basis: &Basis<P>, k: &[u8]) -> XPoint<P> {
        self.shear(basis, k, 8 * k.len()).p
    }

    /// The basis (P + kQ, 2^`bits`·Q), for k reduced modulo 2^`bits`. See [`Self::add_multiple`].
    #[doc(hidden)]
    pub fn shear(&self, basis: &Basis<P>, k: &[u8], bits: usize) -> Basis<P> {
        with_engine!(P, |engine| self.shear_with(engine, basis, k, bits))
    }

    #[inline(never)]
    fn shear_with<E: Engine<Prime = P>>(
        &self,
        engine: E,
        basis: &Basis<P>,
        k: &[u8],
        bits: usize,
    ) -> Basis<P> {
        let curve = ProjectiveCurve::<E::Pair>::load(engine, self);
        let [mut sum, mut power, mut behind] =
            basis.points().mapped(|point| Point::load(engine, &point));
        // After i bits: power = 2ⁱQ, sum = P + (k mod 2ⁱ)Q and behind = sum − power. A one adds
        // the power to the sum, and a zero takes it from the other.
        let mut swapped = 0;
        for i in 0..bits {
            let is_zero = bit(k, i) ^ 1;
            sum.swap(&mut behind, swapped ^ is_zero);
            swapped = is_zero;
            sum.add(&power, &behind);
            power.double(&curve);
        }
        sum.swap(&mut behind, swapped);
        Basis { p: sum.store(), q: power.store(), difference: behind.store() }
    }

    /// The two points of (P, Q)·M, for M = \[m₀₀, m₀₁, m₁₀, m₁₁\] reduced modulo 2^`bits`.
    ///
    /// There are none if P, Q, P − Q or P + Q is degenerate, which no basis of E\[n\], n > 2, allows.
    ///
    /// # Panics
    /// If `bits` exceeds 2047.
    pub fn apply_matrix(
        &self,
        basis: &Basis<P>,
        matrix: [&[u8]; 4],
        bits: usize,
    ) -> Option<[XPoint<P>; 2]> {
        Some(self.columns_and_neighbours(basis, matrix, bits)?[0])
    }

    /// As [`Self::apply_matrix`], with the difference of the two points R and S. There is none
    /// either if R, S or R ± S is degenerate, or one of R and S is −Q.
    #[doc(hidden)]
    pub fn transform_basis(
        &self,
        basis: &Basis<P>,
        matrix: [&[u8]; 4],
        bits: usize,
    ) -> Option<Basis<P>> {
        self.with_difference(self.columns_and_neighbours(basis, matrix, bits).as_ref()?, &basis.q)
    }

    #[inline(never)]
    fn with_difference(
        &self,
        [columns, sums]: &[[XPoint<P>; 2]; 2],
        q: &XPoint<P>,
    ) -> Option<Basis<P>> {
        let [r, s, r_plus_q, s_plus_q, q] =
            XPoint::abscissae(&[columns[0], columns[1], sums[0], sums[1], *q])?;
        // x(R + Q) tells 2·y(R)·y(Q) (Okeya and Sakurai), and two such products give 2·y(R)·y(S).
        let twice_yy = |point, sum| {
            let [_, beta, gamma] = self.biquadratic(&XPoint::from_x(point), &XPoint::from_x(q));
            beta - gamma * sum
        };
        let (numerator, denominator) =
            (twice_yy(r, r_plus_q) * twice_yy(s, s_plus_q), self.y_squared(&q).double());
        let [p, q] = [r, s].mapped(XPoint::from_x);
        let [_, beta, gamma] = self.biquadratic(&p, &q);
        let basis = Basis {
            p,
            q,
            difference: XPoint { x: beta * denominator + numerator, z: gamma * denominator },
        };
        (!bool::from(public(basis.is_degenerate()))).then_some(basis)
    }

    /// The points of (P, Q)·M, and their sums with Q.
    #[inline(never)]
    fn columns_and_neighbours(
        &self,
        basis: &Basis<P>,
        matrix: [&[u8]; 4],
        bits: usize,
    ) -> Option<[[XPoint<P>; 2]; 2]> {
        let corners = self.corners(basis);
        let corners = corners.as_ref()?;
        Some(with_engine!(P, |engine| self.triangle_ladder(engine, corners, matrix, bits)))
    }

    /// The abscissae of P, Q, P + Q and P − Q, unless one is degenerate.
    #[inline(never)]
    fn corners(&self, basis: &Basis<P>) -> Option<[Fp2<P>; 4]> {
        let sum = self.differential_add(basis);
        if public(basis.is_degenerate() | sum.is_degenerate()).into() {
            return None;
        }
        XPoint::abscissae(&[basis.p, basis.q, sum, basis.difference])
    }

    /// Bernstein's two-dimensional ladder, for both columns (k, l) of the matrix at once.
    ///
    /// At level i, let (a, b) = (k >> i, l >> i). Of the corners aP + bQ, …, (a+1)P + (b+1)Q of
    /// that cell the ladder holds three: the one with even coefficients, the one with odd ones,
    /// and the mixed one on the side of the diagonal where (k, l)/2ⁱ lies. One doubling and two
    /// additions halve the triangle, and each difference is P, Q or P ± Q.
    #[inline(never)]
    fn triangle_ladder<E: Engine<Prime = P>>(
        &self,
        engine: E,
        corners: &[Fp2<P>; 4],
        matrix: [&[u8]; 4],
        bits: usize,
    ) -> [[XPoint<P>; 2]; 2] {
        let a24 = E::Pair::load(engine, &[self.a24(); 2]);
        let differences = corners.mapped_ref(|x| E::Pair::load(engine, &[*x; 2]));
        let digits = Digits::new(matrix, bits);
        let mut triangle = Triangle::new(engine, corners, digits.side(bits));
        for level in (1..=bits).rev() {
            triangle.halve(engine, &a24, &differences, &digits, level);
        }
        let [k, l] = digits.at(0);
        [triangle.corner(k, l).store(), triangle.corner(k, !l).store()]
    }
}

/// The three corners that the ladder holds, in a lane for each column.
struct Triangle<V> {
    even: Points<V, 2>,
    odd: Points<V, 2>,
    mixed: Points<V, 2>,
}

impl<V: Lanes<2>> Triangle<V> {
    #[inline(never)]
    fn new(engine: V::Engine, corners: &[Fp2<V::Prime>; 4], side: u8) -> Self {
        let both = |k: usize| Points::<V, 2>::load_affine(engine, &[corners[k]; 2]);
        let (at_p, at_q) = (&both(0), &both(1));
        Self {
            even: Points::identity(engine),
            odd: both(2),
            mixed: fused!(engine, at_q.select(at_p, Mask(side))),
        }
    }

    /// The corner whose coefficients have these parities.
    fn corner(&self, k: u8, l: u8) -> Points<V, 2> {
        let Self { even, odd, mixed } = self;
        fused!(even.sum.engine(), even.select(mixed, Mask(k | l)).select(odd, Mask(k & l)))
    }

    #[inline(never)]
    fn halve<E: Engine<Pair = V>>(
        &mut self,
        engine: E,
        a24: &V,
        [p, q, p_plus_q, p_minus_q]: &[V; 4],
        digits: &Digits<'_>,
        level: usize,
    ) {
        let ([k, l], [k_turns, l_turns]) = (digits.at(level), digits.turns(level));
        let (side, next_side) = (digits.side(level), digits.side(level - 1));
        let doubled = self.corner(k_turns, l_turns);
        let partner = fused!(engine, self.even.select(&self.odd, Mask(side ^ next_side)));
        let edge = fused!(engine, q.select(p, Mask(next_side)));
        let diagonal = fused!(engine, p_plus_q.select(p_minus_q, Mask(k ^ l)));
        add_both(
            engine,
            [&mut self.mixed, &mut self.odd],
            [&partner, &self.even],
            [&edge, &diagonal],
        );
        self.even = doubled;
        self.even.double(a24);
    }
}

/// The bits that steer the triangle ladder. Each value has a bit for each column.
struct Digits<'a> {
    matrix: [&'a [u8]; 4],
    bits: usize,
    /// Two bits a level. They are found from the bottom and used from the top.
    sides: [u8; 512],
}

impl<'a> Digits<'a> {
    fn new(matrix: [&'a [u8]; 4], bits: usize) -> Self {
        let mut digits = Self { matrix, bits, sides: [0; 512] };
        // The mixed corner is odd in the coordinate that lies further from the even corner. At the
        // bottom it must be whichever of (k, l) and (k, l + 1) is mixed.
        let mut side = digits.at(0)[0];
        digits.sides[0] = side;
        for level in 1..=bits {
            // A lone turn decides. Two turns mirror the cell, and none leaves it as it is.
            let [k_turns, l_turns] = digits.turns(level);
            side = (side & !(k_turns ^ l_turns)) ^ k_turns;
            digits.sides[level / 4] |= side << (2 * (level % 4));
        }
        digits
    }

    /// The bits of k and of l at a level.
    fn at(&self, level: usize) -> [u8; 2] {
        let [m00, m01, m10, m11] =
            self.matrix.mapped(|entry| if level < self.bits { bit(entry, level) } else { 0 });
        [m00 | m01 << 1, m10 | m11 << 1]
    }

    /// Whether k and l lie in the half of their cell that is away from the even corner.
    fn turns(&self, level: usize) -> [u8; 2] {
        let ([k, l], [k_below, l_below]) = (self.at(level), self.at(level - 1));
        [k ^ k_below, l ^ l_below]
    }

    /// Whether the mixed corner is the one with an odd multiple of P.
    fn side(&self, level: usize) -> u8 {
        self.sides[level / 4] >> (2 * (level % 4)) & 3
    }
}
