//! The generic steps in dimension 4: to the middle, and back along the dual of the second half.

use core::array::from_fn;

use isosign_curves::strategy::{Costs, Step, Walk, copy_up};
use isosign_fp::lanes::Engine;
use isosign_fp::{FRUGAL, Fp2, Prime, with_engine};

use super::fourfold::Theta;
use super::vector::{Vector, hadamard, same};
use super::{InterpolationError, Scratch};

/// A doubling costs 32M + 32S, an evaluation 16M + 16S.
const COSTS: Costs = Costs { multiplication: 2, evaluation: 1 };
/// Enough for the optimal strategy of 144 steps. Fewer cost little at the smallest prime.
const SLOTS: usize = if FRUGAL { 6 } else { 10 };

/// The theta coordinates of what the gluing step leads to. The chain then moves the null point and
/// the test point on.
pub struct Glued<P: Prime> {
    pub null: Vector<P, 16>,
    pub kernel: [Vector<P, 16>; 2],
    pub test_point: Vector<P, 16>,
}

/// The ten entries of a symmetric matrix are stored row by row, up to the diagonal.
fn triangle(index: usize) -> usize {
    let (row, column) = ((index / 4).max(index % 4), (index / 4).min(index % 4));
    row * (row + 1) / 2 + column
}

pub fn remember<P: Prime>(slot: &mut Scratch<P>, symmetric: &Vector<P, 16>) {
    symmetric.iter().enumerate().for_each(|(index, entry)| slot[triangle(index)] = *entry);
}

/// In the middle, this takes the first half's theta coordinates to the second half's dual ones. It
/// exchanges bit 0 with bit 1, and bit 2 with bit 3.
fn crossed<P: Prime>(v: &Vector<P, 16>) -> Vector<P, 16> {
    from_fn(|k| v[(k & 0b0101) << 1 | (k & 0b1010) >> 1])
}

impl<P: Prime> Glued<P> {
    pub const UNSET: Self =
        Self { null: [Fp2::ZERO; _], kernel: [[Fp2::ZERO; _]; _], test_point: [Fp2::ZERO; _] };

    /// Takes `steps` more steps, and checks that they meet the second half. That has as many steps
    /// in dimension 4 as `scratch` has slots: with the gluing, whose slot is filled already,
    /// `steps` + 1 or `steps`. The test point ends after both halves, in dual coordinates on the
    /// product before the gluing.
    pub fn there_and_back(
        &mut self,
        steps: usize,
        scratch: &mut [Scratch<P>],
    ) -> Result<(), InterpolationError> {
        with_engine!(P, |engine| {
            self.there(engine, steps, &mut scratch[1..])?;
            self.check_middle(scratch.len() == steps)?;
            back(engine, &mut self.test_point, scratch);
            Ok(())
        })
    }

    /// Leaves the inverse null points in `scratch`. If that is a step short, the null point before
    /// the last step takes the place of the spent kernel.
    #[inline(never)]
    fn there<E: Engine<Prime = P>>(
        &mut self,
        engine: E,
        steps: usize,
        scratch: &mut [Scratch<P>],
    ) -> Result<(), InterpolationError> {
        let null = &mut Theta::load(engine, &self.null);
        let test_point = &mut Theta::load(engine, &self.test_point);
        let stack = &mut [*null; 2 * SLOTS];
        for (point, coordinates) in stack.iter_mut().zip(&self.kernel) {
            point.reload(coordinates);
            point.square_and_transform();
        }
        let (stack, walk) = (stack.as_chunks_mut().0, &mut Walk::new(steps, COSTS));
        for k in 0..steps {
            if k == scratch.len() {
                self.kernel[0] = null.store();
            }
            let leaf = descend(walk, stack, null, scratch.get_mut(k))?;
            step(&mut stack[..=leaf], null, test_point)?;
        }
        self.null = null.store();
        self.test_point = test_point.store();
        Ok(())
    }

    #[inline(never)]
    fn check_middle(&self, is_uneven: bool) -> Result<(), InterpolationError> {
        let second_half = if is_uneven { &self.kernel[0] } else { &self.null };
        same(&crossed(&self.null), &hadamard(*second_half))
            .then_some(())
            .ok_or(InterpolationError::Middle)
    }
}

/// Remembers 1/O, turns the null point O into H(O²), and doubles down to the next kernel. Returns the
/// place of that on the stack.
#[inline(never)]
fn descend<E: Engine>(
    walk: &mut Walk<SLOTS>,
    stack: &mut [[Theta<E>; 2]],
    null: &mut Theta<E>,
    slot: Option<&mut Scratch<E::Prime>>,
) -> Result<usize, InterpolationError> {
    let constants = &mut [*null; 2];
    constants[1].invert()?;
    if let Some(slot) = slot {
        remember(slot, &constants[1].store());
    }
    null.square_and_transform();
    // Many varieties see no doubling, so its constants 1/H(O²) and 1/O² are made on demand.
    let mut are_made = false;
    loop {
        let (to, times) = match walk.next().expect("a strategy has a leaf for each step") {
            Step::Descend { to, times } => (to, times),
            Step::Leaf { at } => return Ok(at),
        };
        if !core::mem::replace(&mut are_made, true) {
            constants[0] = *null;
            constants[0].invert()?;
            constants[1].square();
        }
        copy_up(stack, to);
        for point in &mut stack[to] {
            for constant in constants.iter().cycle().take(2 * times) {
                point.square();
                point.scale_and_transform(constant);
            }
        }
    }
}

/// The step whose kernel is on top of the stack. It takes the null point as H(O²).
#[inline(never)]
fn step<E: Engine>(
    stack: &mut [[Theta<E>; 2]],
    null: &mut Theta<E>,
    test_point: &mut Theta<E>,
) -> Result<(), InterpolationError> {
    let (below, top) = stack.split_at_mut(stack.len() - 1);
    let [multipliers, second] = &mut top[0];
    multipliers.turn_into_multipliers(second)?;
    for point in below.as_flattened_mut() {
        point.scale_and_transform(multipliers);
        point.square_and_transform();
    }
    null.scale_and_transform(multipliers);
    test_point.square_and_transform();
    test_point.scale_and_transform(multipliers);
    Ok(())
}

/// The dual of a step takes dual coordinates u to the theta coordinates H(u²)/O.
#[inline(never)]
fn back<E: Engine>(
    engine: E,
    test_point: &mut Vector<E::Prime, 16>,
    inverse_nulls: &[Scratch<E::Prime>],
) {
    let mut point = Theta::load(engine, &crossed(test_point));
    for slot in inverse_nulls.iter().rev() {
        point.square_and_transform();
        point.scale_and_transform(&Theta::load(engine, &from_fn(|index| slot[triangle(index)])));
    }
    *test_point = point.store();
}
