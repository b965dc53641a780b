//! Doubling and (2,2,2,2)-isogenies, in lanes.
//!
//! The formulas are those of a Kummer surface, on 16 coordinates. Coordinate j + 4k is lane k of
//! quad j. As there, kernel points are kept as H(X²).

use core::array::from_fn;

use isosign_fp::fused;
use isosign_fp::lanes::{Engine, Lanes, Raw};

use super::InterpolationError::{self, Degenerate};
use super::vector::Vector;

#[derive(Clone, Copy)]
pub struct Theta<E: Engine>([E::Quad; 4]);

fn product<V: Lanes<4>>(left: &V, right: &V) -> V {
    fused!(left.engine(), left.mul(right).carry())
}

/// (bcd, acd, abd, abc) for (a, b, c, d). Cost: 8M.
fn inverse_across_lanes<V: Lanes<4>>(quad: &V) -> V {
    let neighbours = fused!(quad.engine(), quad.shuffle([1, 0, 3, 2]));
    let pairs = product(quad, &neighbours);
    product(&neighbours, &fused!(quad.engine(), pairs.shuffle([2, 3, 0, 1])))
}

impl<E: Engine> Theta<E> {
    pub fn load(engine: E, vector: &Vector<E::Prime, 16>) -> Self {
        Self(from_fn(|j| E::Quad::load(engine, &from_fn(|k| vector[j + 4 * k]))))
    }

    pub fn store(&self) -> Vector<E::Prime, 16> {
        let quads = self.0.each_ref().map(Lanes::store);
        from_fn(|index| quads[index % 4][index / 4])
    }

    fn engine(&self) -> E {
        self.0[0].engine()
    }

    /// Completes a Hadamard transform that each quad has had on its own.
    fn mix_quads(&mut self) {
        fused!(self.engine(), {
            for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3)] {
                let (x, y) = (self.0[low].raw(), self.0[high].raw());
                (self.0[low], self.0[high]) = (x.add(&y), x.sub(&y));
            }
        });
    }

    /// X ↦ X². Cost: 16S.
    pub fn square(&mut self) {
        fused!(self.engine(), {
            for quad in &mut self.0 {
                *quad = quad.square().carry();
            }
        });
    }

    /// X ↦ H(X²). Cost: 16S.
    pub fn square_and_transform(&mut self) {
        fused!(self.engine(), {
            for quad in &mut self.0 {
                *quad = quad.square().hadamard();
            }
        });
        self.mix_quads();
    }

    /// X ↦ H(X·`factors`). Cost: 16M.
    pub fn scale_and_transform(&mut self, factors: &Self) {
        fused!(self.engine(), {
            for (quad, factor) in self.0.iter_mut().zip(&factors.0) {
                *quad = quad.mul(factor).hadamard();
            }
        });
        self.mix_quads();
    }

    fn without_zeros(self) -> Result<Self, InterpolationError> {
        let has_zero = |quad: &E::Quad| fused!(self.engine(), quad.zeros().0 != 0);
        if self.0.iter().any(has_zero) { Err(Degenerate) } else { Ok(self) }
    }

    /// The projective inverse. Cost: 44M.
    pub fn inverse(&self) -> Result<Self, InterpolationError> {
        let [a, b, c, d] = &self.0;
        let (ab, cd) = (product(a, b), product(c, d));
        let other_lanes = inverse_across_lanes(&product(&ab, &cd));
        let (without_ab, without_cd) = (product(&cd, &other_lanes), product(&ab, &other_lanes));
        let [a, b] = [b, a].map(|quad| product(quad, &without_ab));
        let [c, d] = [d, c].map(|quad| product(quad, &without_cd));
        Self([a, b, c, d]).without_zeros()
    }

    /// 1/H(O′), for the codomain O′ of the step with kernel ⟨4K₁, 4K₂, 4ιK₁, 4ιK₂⟩, from H(K₁²) and
    /// H(K₂²).
    ///
    /// Within each lane, the formula of a surface gives the result up to a factor. It is a
    /// symmetric matrix, so its first lane is its first quad, which fixes the factors.
    ///
    /// Cost: 56M.
    pub fn multipliers([Self(u), Self(v)]: &[Self; 2]) -> Result<Self, InterpolationError> {
        let v_2_3 = product(&v[2], &v[3]);
        let [a, b] = [&u[1], &u[0]].map(|u| product(u, &v_2_3));
        let c = product(&u[1], &product(&v[0], &v[3]));
        let d = product(&u[0], &product(&v[1], &v[2]));
        let first_lane =
            fused!(a.engine(), a.mix(&b, [0, 4, 0, 4]).mix(&c.mix(&d, [0, 4, 0, 4]), [0, 1, 6, 7]));
        let factors = product(&first_lane, &inverse_across_lanes(&a));
        Self([&a, &b, &c, &d].map(|quad| product(quad, &factors))).without_zeros()
    }
}
