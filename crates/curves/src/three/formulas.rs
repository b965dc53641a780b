//! Tripling and 3-isogenies on a single point, held as (σ, δ) = (X + Z, X − Z) in a pair.

use isosign_fp::lanes::{Lanes, Raw};
use isosign_fp::{Fp2, fused};

use crate::Curve;
use crate::spread::{Point, PointMap, SWAP};

/// A curve as (a : d) = (A + 2 : A − 2), the coefficients of its Edwards form.
pub(super) struct EdwardsCurve<V>(V);

/// A 3-isogeny, as the (δ, σ) of a kernel point.
pub(super) struct ThreeIsogeny<V>(V);

impl<V: Lanes<2>> EdwardsCurve<V> {
    pub fn load(engine: V::Engine, curve: &Curve<V::Prime>) -> Self {
        Self(V::load(engine, &[curve.a24(), curve.a24() - Fp2::ONE]))
    }

    pub fn store(&self) -> Option<Curve<V::Prime>> {
        let [a, d] = self.0.store();
        Curve::new((a + d).double() * (a - d).invert())
    }
}

impl<V: Lanes<2>> Point<V> {
    /// With u = aσ⁴ − dδ⁴ and v = aσ³δ − dδ³σ, the triple is (X(u − 2v)² : Z(u + 2v)²). The
    /// products (aσ³ ∓ dδ³)(σ ± δ) give u ± v. No point is an exception.
    ///
    /// Cost: 8M + 4S.
    pub(super) fn triple(&mut self, curve: &EdwardsCurve<V>) {
        fused!(self.0.engine(), {
            let coordinates = self.0.raw().hadamard();
            let cubes = self.0.square().carry().mul(&self.0).carry().mul(&curve.0);
            let u_v = cubes.hadamard().shuffle(SWAP).mul(&coordinates).hadamard();
            let factors = u_v.mix(&u_v.raw().add(&u_v.raw()), [0, 3]).raw().hadamard();
            self.0 = factors.shuffle(SWAP).square().carry().mul(&coordinates).hadamard();
        });
    }
}

impl<V: Lanes<2>> ThreeIsogeny<V> {
    /// The isogeny, and its codomain (δ(δ + 2σ)³ : σ(σ + 2δ)³). Cost: 4M + 2S.
    pub fn new(Point(kernel): &Point<V>) -> (Self, EdwardsCurve<V>) {
        fused!(kernel.engine(), {
            let swapped = kernel.shuffle(SWAP);
            let bases = kernel.raw().hadamard().shuffle([0, 0]).raw().add(&kernel.raw());
            let cubes = bases.square().carry().mul(&bases).carry();
            (Self(swapped), EdwardsCurve(cubes.mul(&swapped).carry()))
        })
    }
}

impl<Pair: Lanes<2>> PointMap<1> for ThreeIsogeny<Pair> {
    type Pair = Pair;

    fn constants(&self) -> &[Pair; 1] {
        core::array::from_ref(&self.0)
    }

    /// The image is (X(X·X₃ − Z·Z₃)² : Z(X·Z₃ − Z·X₃)²). Cost: 4M + 2S.
    fn evaluate<V: Lanes<2>>([kernel]: &[V; 1], point: &mut V) {
        fused!(point.engine(), {
            let squares = point.mul(kernel).hadamard().square().carry();
            *point = squares.mul(&point.raw().hadamard()).hadamard();
        });
    }
}
