//! x-only arithmetic on several points at once, one to a lane.
//!
//! The formulas are Montgomery's. They do not rescale, so they also serve as the cubical
//! arithmetic of the pairings.
//!
//! The lanes force this copy of the formulas of [`crate::scalar`]. A lane product is a `Raw` value,
//! so that each formula has to say where it carries, and points stay in the form X ± Z between steps.

use core::ops::Range;

use isosign_fp::array::{Map, from_fn};
use isosign_fp::lanes::{Engine, Lanes, Mask, Raw};
use isosign_fp::{Fp, Fp2, Prime, SMALL_STACK, fused, with_engine};

use crate::{Curve, XPoint};

/// `N` points as X + Z and X − Z, which is how every formula begins.
#[derive(Clone, Copy)]
pub struct Points<V, const N: usize> {
    pub sum: V,
    pub difference: V,
}

/// The differences P − Q that additions P + Q are given.
pub enum Known<'a, V> {
    /// Their abscissae.
    Affine(&'a V),
    /// The inverses of their abscissae, as cubical arithmetic needs.
    Inverted(&'a V),
    /// Their X and Z, for one more product.
    Projective(&'a [V; 2]),
}

impl<V: Lanes<N>, const N: usize> Points<V, N> {
    #[inline(never)]
    pub fn load(engine: V::Engine, points: &[XPoint<V::Prime>; N]) -> Self {
        Self::from_scalars(engine, &|k| points[k])
    }

    #[inline(never)]
    pub fn load_affine(engine: V::Engine, abscissae: &[Fp2<V::Prime>; N]) -> Self {
        Self::from_scalars(engine, &|k| XPoint::from_x(abscissae[k]))
    }

    pub fn identity(engine: V::Engine) -> Self {
        Self::from_scalars(engine, &|_| XPoint::IDENTITY)
    }

    #[inline(never)]
    fn from_scalars(engine: V::Engine, point: &dyn Fn(usize) -> XPoint<V::Prime>) -> Self {
        let [mut sums, mut differences] = [[Fp2::ZERO; N]; 2];
        for k in 0..N {
            let XPoint { x, z } = &point(k);
            (sums[k], differences[k]) = (*x + *z, *x - *z);
        }
        Self { sum: V::load(engine, &sums), difference: V::load(engine, &differences) }
    }

    /// The points, as (2X : 2Z).
    #[inline(never)]
    pub fn store(&self) -> [XPoint<V::Prime>; N] {
        let (sums, differences) = (self.sum.store(), self.difference.store());
        let mut points = [XPoint::IDENTITY; N];
        for k in 0..N {
            points[k] = XPoint { x: sums[k] + differences[k], z: sums[k] - differences[k] };
        }
        points
    }

    /// 2X and 2Z.
    pub fn coordinates(&self) -> [V; 2] {
        fused!(self.sum.engine(), {
            let (sum, difference) = (self.sum.raw(), self.difference.raw());
            [sum.add(&difference), sum.sub(&difference)]
        })
    }

    #[inline(always)]
    fn set(&mut self, x: &V::Raw, z: &V::Raw) {
        self.sum = x.add(z);
        self.difference = x.sub(z);
    }

    /// Doubles, given each lane's (A + 2)/4.
    ///
    /// x(2P) = (x² − 1)² / 4x(x² + Ax + 1). With s = (X + Z)² and d = (X − Z)², the numerator is
    /// s·d, and s − d = 4XZ turns the denominator into (s − d)(d + (s − d)(A + 2)/4).
    ///
    /// Cost: 3M + 2S.
    pub fn double(&mut self, a24: &V) {
        fused!(a24.engine(), {
            let s = self.sum.square();
            let d = self.difference.square();
            let four_xz = s.sub(&d);
            let scaled = a24.mul(&four_xz);
            let x = s.carry().mul(&d.carry());
            let z = four_xz.mul(&scaled.add(&d));
            self.set(&x, &z);
        });
    }

    /// Adds `other`, given the differences, none of which may have X = 0 or Z = 0.
    ///
    /// With u = (X₁ − Z₁)(X₂ + Z₂) and v = (X₁ + Z₁)(X₂ − Z₂), x(P + Q)·x(P − Q) is
    /// (u + v)²/(u − v)².
    ///
    /// Cost: 3M + 2S, or 4M + 2S with projective differences.
    pub fn add(&mut self, other: &Self, known: Known<'_, V>) {
        fused!(self.sum.engine(), {
            let u = self.difference.mul(&other.sum);
            let v = self.sum.mul(&other.difference);
            self.set(&u, &v);
            let mut x = self.sum.square();
            let mut z = self.difference.square();
            if let Known::Inverted(factor) | Known::Projective([_, factor]) = known {
                x = x.carry().mul(factor);
            }
            if let Known::Affine(factor) | Known::Projective([factor, _]) = known {
                z = z.carry().mul(factor);
            }
            self.set(&x, &z);
        });
    }

    /// `other` in the lanes of `mask`, `self` in the rest.
    #[inline(always)]
    pub fn select(&self, other: &Self, mask: Mask) -> Self {
        Self {
            sum: self.sum.select(&other.sum, mask),
            difference: self.difference.select(&other.difference, mask),
        }
    }

    /// Montgomery's ladder, on scalar bits from the top. The points must not be degenerate.
    pub fn multiply(&mut self, a24: &V, bits: &mut dyn Iterator<Item = u8>) {
        self.ladder(a24, &mut bits.map(Mask::splat));
    }

    /// As [`Self::multiply`], with a scalar k for each lane. Returns (k + 1)P.
    pub fn ladder(&mut self, a24: &V, bits: &mut dyn Iterator<Item = Mask>) -> Self {
        let engine = a24.engine();
        let base = self.coordinates();
        let mut other = *self;
        *self = Self::identity(engine);
        let mut swapped = 0;
        // (self, other) is (kP, (k+1)P), or the reverse when swapped.
        for Mask(bit) in bits {
            self.swap(&mut other, Mask(swapped ^ bit));
            swapped = bit;
            other.add(self, Known::Projective(&base));
            self.double(a24);
        }
        self.swap(&mut other, Mask(swapped));
        other
    }

    fn swap(&mut self, other: &mut Self, mask: Mask) {
        fused!(self.sum.engine(), {
            (*self, *other) = (self.select(other, mask), other.select(self, mask));
        });
    }
}

/// Two additions of [`Points::add`] with affine differences, at once where the engine has the lanes.
#[inline(always)]
pub(crate) fn add_both<E: Engine>(
    engine: E,
    [first, second]: [&mut Points<E::Pair, 2>; 2],
    others: [&Points<E::Pair, 2>; 2],
    differences: [&E::Pair; 2],
) {
    if const { E::HAS_EIGHT_LANES } {
        fused!(engine, {
            let [mut both, others] = [[&*first, second], others].mapped(
                #[inline(always)]
                |[x, y]| Points {
                    sum: E::join(&x.sum, &y.sum),
                    difference: E::join(&x.difference, &y.difference),
                },
            );
            both.add(&others, Known::Affine(&E::join(differences[0], differences[1])));
            E::split(&both.sum, [&mut first.sum, &mut second.sum]);
            E::split(&both.difference, [&mut first.difference, &mut second.difference]);
        });
    } else {
        first.add(others[0], Known::Affine(differences[0]));
        second.add(others[1], Known::Affine(differences[1]));
    }
}

/// A public multiplier that takes points to a lower torsion subgroup.
#[derive(Clone, Copy)]
pub struct Multiplier {
    cofactor: bool,
    doublings: usize,
}

impl Multiplier {
    /// The odd part of p + 1. Points must not be degenerate.
    pub const COFACTOR: Self = Self { cofactor: true, doublings: 0 };

    /// A power of two.
    pub const fn doublings(doublings: usize) -> Self {
        Self { cofactor: false, doublings }
    }

    /// Multiplies `K` points on each of `N` curves, filling the lanes as far as they go.
    pub fn apply<P: Prime, const K: usize, const N: usize>(
        self,
        mut groups: [(Curve<P>, [XPoint<P>; K]); N],
    ) -> [[XPoint<P>; K]; N] {
        self.apply_in_place(&mut groups);
        groups.mapped(|(_, points)| points)
    }

    /// As [`Self::apply`].
    pub fn apply_in_place<P: Prime, const K: usize>(
        self,
        groups: &mut [(Curve<P>, [XPoint<P>; K])],
    ) {
        if self.cofactor || self.doublings > 0 {
            self.apply_to(K * groups.len(), &mut { groups });
        }
    }

    fn apply_to<P: Prime>(self, count: usize, points: &mut dyn Indexed<P>) {
        with_engine!(P, |engine| self.apply_with(engine, count, points));
    }

    fn apply_with<E: Engine>(self, engine: E, count: usize, points: &mut dyn Indexed<E::Prime>) {
        let mut done = 0;
        while done < count {
            done += if SMALL_STACK || count - done <= 2 {
                self.apply_in::<E::Pair, 2>(engine, points, done..count)
            } else {
                self.apply_in::<E::Quad, 4>(engine, points, done..count)
            };
        }
    }

    /// Multiplies the first points of those `left`, and tells how many. Spare lanes hold the identity.
    #[inline(never)]
    fn apply_in<V: Lanes<N>, const N: usize>(
        self,
        engine: V::Engine,
        points: &mut dyn Indexed<V::Prime>,
        left: Range<usize>,
    ) -> usize {
        let (first, count) = (left.start, left.len().min(N));
        let a24 = V::load(
            engine,
            &from_fn(|k| if k < count { points.get(first + k).0.a24() } else { Fp2::ZERO }),
        );
        let mut lanes = Points::<V, N>::from_scalars(engine, &|k| {
            if k < count { *points.get(first + k).1 } else { XPoint::IDENTITY }
        });
        if self.cofactor {
            lanes.multiply(&a24, &mut Fp::<V::Prime>::cofactor_bits().map(u8::from));
        }
        for _ in 0..self.doublings {
            lanes.double(&a24);
        }
        let multiples = &lanes.store();
        for (k, multiple) in multiples[..count].iter().enumerate() {
            points.set(first + k, multiple);
        }
        count
    }
}

/// Points with their curves, numbered through all the groups.
trait Indexed<P: Prime> {
    fn get(&self, index: usize) -> (&Curve<P>, &XPoint<P>);
    fn set(&mut self, index: usize, point: &XPoint<P>);
}

impl<P: Prime, const K: usize> Indexed<P> for &mut [(Curve<P>, [XPoint<P>; K])] {
    fn get(&self, index: usize) -> (&Curve<P>, &XPoint<P>) {
        let (curve, points) = &self[index / K];
        (curve, &points[index % K])
    }

    fn set(&mut self, index: usize, point: &XPoint<P>) {
        self[index / K].1[index % K] = *point;
    }
}
