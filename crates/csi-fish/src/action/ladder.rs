//! Montgomery's ladder, whose step is three products in four lanes.
//!
//! The lanes force this copy of the doubling and the addition: each product in four lanes does a
//! part of both, so that neither formula can be called on its own.

use isosign_fp::fused;
use isosign_fp::lanes::{BaseLanes, BaseRaw, Engine};

use super::montgomery::{Model, Point};
use super::{Csidh512, DEGREES, Element};

/// A divisor of p + 1, in little-endian words.
pub struct Multiplier([u32; 16]);

impl Multiplier {
    /// `first` times the degrees with these indices.
    pub fn new(first: u32, indices: impl Iterator<Item = usize>) -> Self {
        let mut words = [0; 16];
        words[0] = first;
        for i in indices {
            let mut carry = 0;
            for word in &mut words {
                (*word, carry) = word.carrying_mul(DEGREES[i].into(), carry);
            }
        }
        Self(words)
    }

    /// The bits after the leading one, most significant first.
    fn lower_bits(&self) -> impl Iterator<Item = bool> {
        let last = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        let count = 32 * last + self.0[last].ilog2() as usize;
        (0..count).rev().map(|i| self.0[i / 32] >> (i % 32) & 1 == 1)
    }
}

/// The multiple of a point whose X and Z are not zero.
pub fn multiply<E: Engine<Prime = Csidh512>>(
    engine: E,
    model: &Model,
    point: &Point,
    multiplier: &Multiplier,
) -> Point {
    let constants =
        E::Base::load(engine, [&model.alpha, &(model.alpha - model.delta), &point.z, &point.x]);
    let ((s, d), (twice_s, twice_d)) = (point.edwards(), model.double(point).edwards());
    // With s = X + Z and d = X − Z, the lanes are (s, d) of one point and (d, s) of the other.
    let mut state = E::Base::load(engine, [&s, &d, &twice_d, &twice_s]);
    let mut larger_first = false;
    fused!(engine, {
        for bit in multiplier.lower_bits() {
            if core::mem::replace(&mut larger_first, bit) != bit {
                state = state.mix(&state, [3, 2, 1, 0]);
            }
            state = double_and_add::<E>(&state, &constants);
        }
    });
    let [s, d, other_d, other_s]: [Element; 4] = state.store();
    let (s, d) = if larger_first { (other_s, other_d) } else { (s, d) };
    Point { x: s + d, z: s - d }
}

/// From (P, Q) to (2P, P + Q), by the formulas of [`Model::double`] and [`Point::add`]. The
/// constants are α, α − δ, and Z and X of P − Q.
#[inline(always)]
fn double_and_add<E: Engine>(state: &E::Base, constants: &E::Base) -> E::Base {
    // (s², d², u, v), and then (s² − d², d², u + v, v − u).
    let products = state.mul(&state.mix(state, [0, 1, 0, 1]));
    let sums = products.add_neighbours([-1, 0, 1, -1]);
    let left = sums.mul(&sums.mix(constants, [4, 5, 2, 3])).add_neighbours([1, 0, 0, 0]);
    let right = sums.mix(&products.carry(), [0, 4, 2, 3]).mix(constants, [0, 1, 6, 7]);
    // (Z, X) of 2P and (X, Z) of P + Q.
    left.mul(&right).add_neighbours([1, -1, -1, 1])
}
