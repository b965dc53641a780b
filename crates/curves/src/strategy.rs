//! Cost-optimal strategies for chains (De Feo, Jao and Plût).
//!
//! A chain of n steps needs, at each step, the multiple of its generator that has the least order.
//! Multiples are kept on a stack and pushed through the steps, which trades multiplications for
//! evaluations. A point with n steps to go is multiplied d times. The multiple serves n − d steps,
//! at one evaluation each of the point, which then serves the other d.
//!
//! So a strategy is a binary tree whose n leaves each pay for a multiplication at every turn to one
//! side, and for an evaluation at every turn to the other. The cheapest such tree (Varn's) expands
//! nodes in the order of their cost, and its shape follows from the leaf counts
//! F(t) = F(t − multiplication) + F(t − evaluation). No table per length is needed.

/// The relative costs of a chain's operations, as small positive integers.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    pub multiplication: usize,
    pub evaluation: usize,
}

/// What to do next with the stack, whose slot 0 starts with the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Copy slot `to` − 1 into slot `to`, and multiply it `times` times.
    Descend { to: usize, times: usize },
    /// Slot `at` is the next kernel. Push the slots below it through that step.
    Leaf { at: usize },
}

/// Copies slot `to` − 1 into slot `to`, with no temporary and no `memmove`.
pub fn copy_up<T: Copy>(stack: &mut [T], to: usize) {
    let (below, above) = stack.split_at_mut(to);
    above[..1].copy_from_slice(&below[to - 1..]);
}

/// Leaf counts are tabulated up to this cost, which at 4 : 3 reaches chains of 2¹⁶ steps.
const THRESHOLDS: usize = 56;

/// The steps of a strategy on a stack of `SLOTS`. It is optimal if the stack allows.
#[derive(Clone, Debug)]
pub struct Walk<const SLOTS: usize> {
    costs: Costs,
    /// At t, the leaves of the tree whose inner nodes are those that cost less than t.
    leaves: [u16; THRESHOLDS],
    /// The steps that each slot has yet to serve.
    heights: [usize; SLOTS],
    used: usize,
}

impl<const SLOTS: usize> Walk<SLOTS> {
    pub fn new(length: usize, costs: Costs) -> Self {
        const { assert!(SLOTS >= 2) };
        let mut leaves = [1u16; THRESHOLDS];
        for t in 1..THRESHOLDS {
            let below = |cost: usize| leaves[t.saturating_sub(cost)];
            leaves[t] = below(costs.multiplication).saturating_add(below(costs.evaluation));
        }
        Self { costs, leaves, heights: [length; SLOTS], used: usize::from(length > 0) }
    }

    /// How often to multiply a point of this height: of the optimal choices, the largest, which
    /// keeps the stack shortest.
    fn descent(&self, height: usize) -> usize {
        let leaves = |t: usize, less: usize| usize::from(self.leaves[t.saturating_sub(less)]);
        match (1..THRESHOLDS).find(|&t| leaves(t, 0) >= height) {
            Some(t) => leaves(t, self.costs.multiplication)
                .min(height - leaves(t - 1, self.costs.evaluation)),
            None => height / 2,
        }
    }
}

impl<const SLOTS: usize> Iterator for Walk<SLOTS> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let top = self.used.checked_sub(1)?;
        let height = self.heights[top];
        if height == 1 {
            self.used = top;
            self.heights[..top].iter_mut().for_each(|height| *height -= 1);
            return Some(Step::Leaf { at: top });
        }
        let to = top + 1;
        let times = if to + 1 == SLOTS { height - 1 } else { self.descent(height) };
        self.heights[to] = height - times;
        self.used += 1;
        Some(Step::Descend { to, times })
    }
}
