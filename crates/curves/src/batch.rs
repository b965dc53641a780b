//! x-only arithmetic on several points at once, one to a lane.
//!
//! The formulas are Montgomery's. They do not rescale, so they also serve as the cubical
//! arithmetic of the pairings.

use core::array::from_fn;

use isosign_fp::lanes::{Engine, Lanes, Mask, Raw};
use isosign_fp::{Fp, Fp2, Prime, fused, with_engine};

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
    pub fn load(engine: V::Engine, points: &[XPoint<V::Prime>; N]) -> Self {
        Self {
            sum: V::load(engine, &points.map(|point| point.x + point.z)),
            difference: V::load(engine, &points.map(|point| point.x - point.z)),
        }
    }

    /// The points, as (2X : 2Z).
    pub fn store(&self) -> [XPoint<V::Prime>; N] {
        let (sums, differences) = (self.sum.store(), self.difference.store());
        from_fn(|k| XPoint { x: sums[k] + differences[k], z: sums[k] - differences[k] })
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
            let (s, d) = (self.sum.square(), self.difference.square());
            let four_xz = s.sub(&d);
            let (left, right) = (s.carry(), d.carry());
            let scaled = a24.mul(&four_xz);
            let x = left.mul(&right);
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
            let (u, v) = (self.difference.mul(&other.sum), self.sum.mul(&other.difference));
            let (plus, minus) = (u.add(&v), u.sub(&v));
            let (x, z) = (plus.square(), minus.square());
            match known {
                Known::Affine(abscissae) => self.set(&x, &z.carry().mul(abscissae)),
                Known::Inverted(inverses) => self.set(&x.carry().mul(inverses), &z),
                Known::Projective([known_x, known_z]) => {
                    self.set(&x.carry().mul(known_z), &z.carry().mul(known_x));
                }
            }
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
        *self = Self::load(engine, &[XPoint::IDENTITY; N]);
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
        groups: [(Curve<P>, [XPoint<P>; K]); N],
    ) -> [[XPoint<P>; K]; N] {
        let mut points = groups.map(|(_, points)| points);
        if self.cofactor || self.doublings > 0 {
            let a24 = groups.map(|(curve, _)| [curve.a24(); K]);
            with_engine!(P, |engine| self.apply_with(
                engine,
                a24.as_flattened(),
                points.as_flattened_mut()
            ));
        }
        points
    }

    #[inline(never)]
    fn apply_with<E: Engine>(
        self,
        engine: E,
        a24: &[Fp2<E::Prime>],
        points: &mut [XPoint<E::Prime>],
    ) {
        for (a24, points) in a24.chunks(4).zip(points.chunks_mut(4)) {
            match points.len() {
                ..=2 => self.apply_in::<E::Pair, 2>(engine, a24, points),
                _ => self.apply_in::<E::Quad, 4>(engine, a24, points),
            }
        }
    }

    /// Spare lanes repeat the points.
    fn apply_in<V: Lanes<N>, const N: usize>(
        self,
        engine: V::Engine,
        a24: &[Fp2<V::Prime>],
        points: &mut [XPoint<V::Prime>],
    ) {
        let a24 = V::load(engine, &from_fn(|k| a24[k % a24.len()]));
        let mut lanes = Points::<V, N>::load(engine, &from_fn(|k| points[k % points.len()]));
        if self.cofactor {
            lanes.multiply(&a24, &mut Fp::<V::Prime>::cofactor_bits().map(u8::from));
        }
        for _ in 0..self.doublings {
            lanes.double(&a24);
        }
        points.copy_from_slice(&lanes.store()[..points.len()]);
    }
}
