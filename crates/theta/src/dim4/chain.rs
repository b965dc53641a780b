//! The generic steps in dimension 4: to the middle, and back along the dual of the second half.

use isosign_curves::strategy::{Costs, Step, Walk, copy_up};
use isosign_fp::array::from_fn;
use isosign_fp::lanes::Engine;
use isosign_fp::{Fp2, Prime, SMALL_STACK, with_engine};

use super::InterpolationError;
use crate::higher::block::Block;
use crate::higher::vector::{Vector, hadamard, inverse, product, same, squared};

/// A doubling costs 32M + 32S, an evaluation 16M + 16S.
const COSTS: Costs = Costs { multiplication: 2, evaluation: 1 };
/// The kernels that the strategy may stack. Seven are within 3 % of the optimal strategy, up to 136
/// steps. Six cost 5 % at the smallest prime.
const SLOTS: usize = if SMALL_STACK { 6 } else { 7 };

/// A symmetric 4×4 matrix, row by row up to the diagonal.
pub type Symmetric<P> = [Fp2<P>; 10];

/// The theta coordinates of the null point, the kernel and the test point after the gluing step.
/// The chain then updates the test point in place.
pub struct Glued<P: Prime> {
    /// The inverse null point before the gluing.
    pub domain: Symmetric<P>,
    pub null: Vector<P, 16>,
    pub kernel: [Vector<P, 16>; 2],
    pub test_point: Vector<P, 16>,
}

fn triangle(index: usize) -> usize {
    let (row, column) = ((index / 4).max(index % 4), (index / 4).min(index % 4));
    row * (row + 1) / 2 + column
}

/// Stores the ten distinct entries of a vector that ι fixes, such as an inverse null point.
pub fn remember<P: Prime>(slot: &mut Symmetric<P>, symmetric: &Vector<P, 16>) {
    symmetric.iter().enumerate().for_each(|(index, entry)| slot[triangle(index)] = *entry);
}

/// In the middle, this takes the first half's theta coordinates to the second half's dual ones. It
/// exchanges bit 0 with bit 1, and bit 2 with bit 3.
fn to_second_half<P: Prime>(v: &Vector<P, 16>) -> Vector<P, 16> {
    from_fn(|k| v[(k & 0b0101) << 1 | (k & 0b1010) >> 1])
}

impl<P: Prime> Glued<P> {
    pub const UNSET: Self = Self {
        domain: [Fp2::ZERO; _],
        null: [Fp2::ZERO; _],
        kernel: [[Fp2::ZERO; _]; _],
        test_point: [Fp2::ZERO; _],
    };

    /// Takes the remaining `steps` of the first half, and checks that they meet the second half.
    /// That half has `returning` steps after its gluing, which is `steps` or one fewer. The test
    /// point goes through both halves, and ends in dual coordinates on the product before the
    /// gluing.
    ///
    /// The way back needs the null points in reverse order. Only `WINDOW` of them are kept at a
    /// time, and the chain is walked again for those before.
    #[inline(never)]
    pub fn run_both_halves<const WINDOW: usize>(
        &mut self,
        steps: usize,
        returning: usize,
    ) -> Result<(), InterpolationError> {
        let window = &mut [const { [Fp2::ZERO; 10] }; WINDOW];
        with_engine!(P, |engine| {
            let mut height = steps;
            for end in (1..=returning).rev().step_by(WINDOW) {
                let (window, is_first) = (&mut window[..end.min(WINDOW)], end == returning);
                if !is_first {
                    self.double_kernel(core::mem::replace(&mut height, end) - end)?;
                }
                self.run_forward(engine, height, (window, end), is_first)?;
                back(engine, &mut self.test_point, window);
            }
            back(engine, &mut self.test_point, core::slice::from_ref(&self.domain));
            Ok(())
        })
    }

    /// Shortens the chain, by 2X = H(H(X²)²/H(O²))/O.
    #[inline(never)]
    fn double_kernel(&mut self, times: usize) -> Result<(), InterpolationError> {
        let (inner, outer) = (&inverse(&squared(&self.null))?, &inverse(&self.null)?);
        for _ in 0..times {
            for point in &mut self.kernel {
                *point = squared(point);
                point.iter_mut().zip(inner).for_each(|(x, factor)| *x = x.square() * *factor);
                *point = product(&hadamard(*point), outer);
            }
        }
        Ok(())
    }

    /// Takes all `steps`, and fills `window` with the inverse null points of the last steps before
    /// step `end`. With `to_middle`, it also maps the test point, checks that the halves meet, and
    /// leaves the test point in the second half's dual coordinates.
    #[inline(never)]
    fn run_forward<E: Engine<Prime = P>>(
        &mut self,
        engine: E,
        steps: usize,
        (window, end): (&mut [Symmetric<P>], usize),
        to_middle: bool,
    ) -> Result<(), InterpolationError> {
        let null = &mut Block::load(engine, &self.null);
        let test_point = &mut Block::load(engine, &self.test_point);
        let stack = &mut [*null; 2 * SLOTS];
        for (point, coordinates) in stack.iter_mut().zip(&self.kernel) {
            point.reload(coordinates);
            point.square_and_transform();
        }
        let (stack, walk) = (stack.as_chunks_mut().0, &mut Walk::new(steps, COSTS));
        for k in 0..steps {
            let slot = (k + window.len()).checked_sub(end).and_then(|slot| window.get_mut(slot));
            let leaf = descend(walk, stack, null, slot)?;
            step(&mut stack[..=leaf], null, to_middle.then_some(&mut *test_point))?;
            if to_middle && k + 1 == end {
                null.store_in(&mut self.test_point);
            }
        }
        if to_middle {
            // To save stack, the loop stored the second half's last null point in
            // `self.test_point`.
            meet(null, &mut self.test_point, test_point)?;
        }
        Ok(())
    }
}

/// Checks that the null points of both halves agree, and replaces the second by the test point.
#[inline(never)]
fn meet<E: Engine>(
    first_half: &Block<E>,
    second_half: &mut Vector<E::Prime, 16>,
    test_point: &Block<E>,
) -> Result<(), InterpolationError> {
    if !same(&to_second_half(&first_half.store()), &hadamard(*second_half)) {
        return Err(InterpolationError::Middle);
    }
    *second_half = to_second_half(&test_point.store());
    Ok(())
}

/// Remembers 1/O, turns the null point O into H(O²), and doubles down to the next kernel. Returns the
/// place of that on the stack.
#[inline(never)]
fn descend<E: Engine>(
    walk: &mut Walk<SLOTS>,
    stack: &mut [[Block<E>; 2]],
    null: &mut Block<E>,
    slot: Option<&mut Symmetric<E::Prime>>,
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
    stack: &mut [[Block<E>; 2]],
    null: &mut Block<E>,
    test_point: Option<&mut Block<E>>,
) -> Result<(), InterpolationError> {
    let (below, top) = stack.split_at_mut(stack.len() - 1);
    let [multipliers, second] = &mut top[0];
    multipliers.turn_into_multipliers(second)?;
    for point in below.as_flattened_mut() {
        point.scale_and_transform(multipliers);
        point.square_and_transform();
    }
    null.scale_and_transform(multipliers);
    if let Some(test_point) = test_point {
        test_point.square_and_transform();
        test_point.scale_and_transform(multipliers);
    }
    Ok(())
}

/// The dual of a step takes dual coordinates u to the theta coordinates H(u²)/O.
#[inline(never)]
fn back<E: Engine>(
    engine: E,
    test_point: &mut Vector<E::Prime, 16>,
    inverse_nulls: &[Symmetric<E::Prime>],
) {
    let mut point = Block::load(engine, test_point);
    for slot in inverse_nulls.iter().rev() {
        point.square_and_transform();
        point.scale_and_transform(&Block::load(engine, &from_fn(|index| slot[triangle(index)])));
    }
    point.store_in(test_point);
}
