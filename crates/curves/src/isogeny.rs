//! Chains of 4-isogenies.

use isosign_fp::lanes::Engine;
use isosign_fp::{Prime, with_engine};

use crate::spread::{FourIsogeny, Point, ProjectiveCurve};
use crate::strategy::{Costs, Step, Walk};
use crate::{Curve, XPoint};

/// Two doublings cost 8M + 4S, an evaluation 6M + 2S.
const COSTS: Costs = Costs { multiplication: 3, evaluation: 2 };
/// Enough for the optimal strategy of 300 steps.
const SLOTS: usize = 12;

/// Why a point does not generate the kernel of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KernelError {
    /// The point does not have the stated order.
    #[error("the kernel generator has the wrong order")]
    Order,
    /// The kernel contains (0, 0), where the formulas do not apply.
    #[error("the kernel contains (0, 0)")]
    AboveOrigin,
}

impl<P: Prime> Curve<P> {
    /// Takes K of order 4^(`steps` + 1) through the isogeny of degree 4^`steps` with kernel ⟨4K⟩.
    /// The image has order 4 and is not above (0, 0), so it determines the codomain.
    ///
    /// # Errors
    /// If K has another order, or (0, 0) among its multiples.
    #[doc(hidden)]
    pub fn four_isogenies(
        &self,
        generator: &XPoint<P>,
        steps: usize,
    ) -> Result<XPoint<P>, KernelError> {
        with_engine!(P, |engine| self.four_isogenies_with(engine, generator, steps))
    }

    fn four_isogenies_with<E: Engine<Prime = P>>(
        &self,
        engine: E,
        generator: &XPoint<P>,
        steps: usize,
    ) -> Result<XPoint<P>, KernelError> {
        let mut curve = ProjectiveCurve::<E::Pair>::load(engine, self);
        let mut stack = [Point::load(engine, generator); SLOTS];
        let mut checked = false;
        // The image of K is the last leaf of a chain that is one step longer.
        for step in Walk::<SLOTS>::new(steps + 1, COSTS) {
            match step {
                Step::Descend { to, times } => {
                    stack[to] = stack[to - 1];
                    (0..2 * times).for_each(|_| stack[to].double(&curve));
                }
                Step::Leaf { at } => {
                    // If the first kernel is sound, so are the later ones.
                    if !core::mem::replace(&mut checked, true) {
                        self.check_four_torsion(&stack[at].store())?;
                    }
                    let isogeny;
                    (isogeny, curve) = FourIsogeny::new(&stack[at]);
                    stack[..at].iter_mut().for_each(|point| isogeny.evaluate(point));
                }
            }
        }
        Ok(stack[0].store())
    }

    fn check_four_torsion(&self, point: &XPoint<P>) -> Result<(), KernelError> {
        let double = self.double(point);
        if !bool::from(self.has_order_two(&double)) {
            return Err(KernelError::Order);
        }
        if double.x.is_zero().into() {
            return Err(KernelError::AboveOrigin);
        }
        Ok(())
    }
}
