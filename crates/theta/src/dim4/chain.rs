//! The generic steps in dimension 4: to the middle, and back along the dual of the second half.

use core::array::from_fn;

use isosign_curves::strategy::{Costs, Step, Walk};
use isosign_fp::lanes::Engine;
use isosign_fp::{Prime, with_engine};

use super::fourfold::Theta;
use super::vector::{Vector, hadamard, inverse, same};
use super::{InterpolationError, Scratch};

/// A doubling costs 32M + 32S, an evaluation 16M + 16S.
const COSTS: Costs = Costs { multiplication: 2, evaluation: 1 };
/// Enough for the optimal strategy of 144 steps.
const SLOTS: usize = 10;

/// The theta coordinates of what the gluing step leads to.
pub struct Glued<P: Prime> {
    /// The null point before the gluing.
    pub domain: Vector<P, 16>,
    pub null: Vector<P, 16>,
    pub kernel: [Vector<P, 16>; 2],
    pub test_point: Vector<P, 16>,
}

/// The ten entries of a symmetric matrix are stored row by row, up to the diagonal.
fn triangle(index: usize) -> usize {
    let (row, column) = ((index / 4).max(index % 4), (index / 4).min(index % 4));
    row * (row + 1) / 2 + column
}

fn remember<P: Prime>(slot: &mut Scratch<P>, symmetric: &Vector<P, 16>) {
    symmetric.iter().enumerate().for_each(|(index, entry)| slot[triangle(index)] = *entry);
}

/// In the middle, this takes the first half's theta coordinates to the second half's dual ones. It
/// exchanges bit 0 with bit 1, and bit 2 with bit 3.
fn crossed<P: Prime>(v: &Vector<P, 16>) -> Vector<P, 16> {
    from_fn(|k| v[(k & 0b0101) << 1 | (k & 0b1010) >> 1])
}

impl<P: Prime> Glued<P> {
    /// Takes `steps` more steps, and checks that they meet the second half. That has as many steps
    /// in dimension 4 as `scratch` has slots: with the gluing, `steps` + 1 or `steps`. Returns the
    /// dual coordinates of the test point after both halves, on the product before the gluing.
    pub fn there_and_back(
        &self,
        steps: usize,
        scratch: &mut [Scratch<P>],
    ) -> Result<Vector<P, 16>, InterpolationError> {
        remember(&mut scratch[0], &inverse(&self.domain)?);
        with_engine!(P, |engine| {
            let middle = self.there(engine, steps, &mut scratch[1..])?;
            Ok(back(engine, &crossed(&middle), scratch))
        })
    }

    /// Returns the image of the test point, and leaves the inverse null points in `scratch`.
    #[inline(never)]
    fn there<E: Engine<Prime = P>>(
        &self,
        engine: E,
        steps: usize,
        scratch: &mut [Scratch<P>],
    ) -> Result<Vector<P, 16>, InterpolationError> {
        let mut null = Theta::load(engine, &self.null);
        let mut test_point = Theta::load(engine, &self.test_point);
        let mut stack = [self.kernel.each_ref().map(|point| Theta::load(engine, point)); SLOTS];
        stack[0].iter_mut().for_each(Theta::square_and_transform);
        let mut walk = Walk::<SLOTS>::new(steps, COSTS);
        let mut end_of_second_half = None;
        for k in 0..steps {
            let inverse_null = null.inverse()?;
            match scratch.get_mut(k) {
                Some(slot) => remember(slot, &inverse_null.store()),
                None => end_of_second_half = Some(null.store()),
            }
            null.square_and_transform();
            let leaf = descend(&mut walk, &mut stack, &null, inverse_null)?;
            let multipliers = Theta::multipliers(&stack[leaf])?;
            for point in stack[..leaf].as_flattened_mut() {
                point.scale_and_transform(&multipliers);
                point.square_and_transform();
            }
            null.scale_and_transform(&multipliers);
            test_point.square_and_transform();
            test_point.scale_and_transform(&multipliers);
        }
        let middle = null.store();
        if !same(&crossed(&middle), &hadamard(end_of_second_half.unwrap_or(middle))) {
            return Err(InterpolationError::Middle);
        }
        Ok(test_point.store())
    }
}

/// Doubles down to the next kernel, and returns its slot. The variety is given by H(O²) and 1/O.
fn descend<E: Engine>(
    walk: &mut Walk<SLOTS>,
    stack: &mut [[Theta<E>; 2]; SLOTS],
    transformed_null: &Theta<E>,
    mut inverse_null: Theta<E>,
) -> Result<usize, InterpolationError> {
    // Many varieties see no doubling, so its constants are made on demand.
    let mut constants = None;
    loop {
        let (to, times) = match walk.next().expect("a strategy has a leaf for each step") {
            Step::Descend { to, times } => (to, times),
            Step::Leaf { at } => return Ok(at),
        };
        if constants.is_none() {
            inverse_null.square();
            constants = Some([transformed_null.inverse()?, inverse_null]);
        }
        stack.copy_within(to - 1..to, to);
        for point in &mut stack[to] {
            for constant in constants.iter().flatten().cycle().take(2 * times) {
                point.square();
                point.scale_and_transform(constant);
            }
        }
    }
}

/// The dual of a step takes dual coordinates u to the theta coordinates H(u²)/O.
#[inline(never)]
fn back<E: Engine>(
    engine: E,
    dual: &Vector<E::Prime, 16>,
    inverse_nulls: &[Scratch<E::Prime>],
) -> Vector<E::Prime, 16> {
    let mut point = Theta::load(engine, dual);
    for slot in inverse_nulls.iter().rev() {
        point.square_and_transform();
        point.scale_and_transform(&Theta::load(engine, &from_fn(|index| slot[triangle(index)])));
    }
    point.store()
}
