//! A whole chain: gluing, generic steps, splitting.

use core::array::from_fn;

use isosign_curves::strategy::{Costs, Step, Walk};
use isosign_curves::{Curve, XPoint};
use isosign_fp::lanes::{Engine, Lanes};
use isosign_fp::{Fp2, Prime, with_engine};
use subtle::ConditionallySelectable;

use crate::gluing::{Gluing, Ladder};
use crate::line::KummerLine;
use crate::roots::last_two_steps;
use crate::surface::{Defects, Doubling, Isogeny, Point};

/// A doubling costs 8M + 8S, an evaluation 4M + 4S. The doublings before the gluing cost more, but
/// every strategy has the same number of them.
const COSTS: Costs = Costs { multiplication: 2, evaluation: 1 };
/// Enough for the optimal strategy of 900 steps.
const SLOTS: usize = 14;

/// Multiples of both generators.
type Stack<E> = [[Point<E>; 2]; SLOTS];
/// A theta point in scalars.
pub(crate) type Theta<P> = [Fp2<P>; 4];

/// The kernel ⟨4T₁, 4T₂⟩ of a (2ⁿ, 2ⁿ)-isogeny from E₁ × E₂.
///
/// Only x-coordinates are given: the theta structure picks the isotropic combination of signs.
#[derive(Clone, Copy, Debug)]
pub struct Kernel<P: Prime> {
    /// E₁ and E₂.
    pub curves: [Curve<P>; 2],
    /// T₁ and T₂, each by its components on E₁ and E₂, of order 2ⁿ⁺².
    pub generators: [[XPoint<P>; 2]; 2],
    /// n, which is at least 2.
    pub length: usize,
}

/// A factor of the codomain of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Factor<P: Prime, const N: usize> {
    /// The curve.
    pub line: KummerLine<P>,
    /// The theta coordinates on it of the points that were carried along.
    pub images: [[Fp2<P>; 2]; N],
}

/// Why a chain does not lead to a product of curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChainError {
    /// A chain needs a step to glue and another to split.
    #[error("the chain has fewer than two steps")]
    TooShort,
    /// A component of a generator does not have order 2ⁿ⁺².
    #[error("a kernel generator has the wrong order")]
    Order,
    /// The components on one curve are no basis.
    #[error("the kernel generators are dependent")]
    Dependent,
    /// The first step is no gluing with an isotropic kernel.
    #[error("the kernel does not glue the curves")]
    Gluing,
    /// A theta constant vanishes on the way.
    #[error("the chain meets a degenerate surface")]
    Degenerate,
    /// The Weil pairing does not vanish on the kernel.
    #[error("the kernel is not isotropic")]
    NotIsotropic,
    /// The codomain is no product, or not in the expected theta structure.
    #[error("the chain does not end on a product of curves")]
    NotSplit,
}

/// Where n steps lead.
struct End<P: Prime, const N: usize> {
    null: Theta<P>,
    images: [Theta<P>; N],
    /// H(X²) for the image X of T₁.
    generator: Theta<P>,
    /// A chain that ends here is not isotropic: T₁ and T₂ pair to a fourth root of unity, not to 1.
    last_step: Defects,
}

impl<P: Prime> Kernel<P> {
    /// Computes the codomain as an ordered pair of curves, and the images of (X, O) for the given
    /// points X of E₁.
    ///
    /// This is Kani's lemma. Let σ: E₁ → E and ψ: E → E₂ have odd degrees a and 2ⁿ − a, let (P, Q)
    /// be a basis of E₁\[2ⁿ⁺²\], and T₁ = (P, ψσ(P)/a), T₂ = (Q, ψσ(Q)/a). Then the first factor is
    /// E, and the images on it are the ±σ(X). The two spare bits decide which factor is first.
    ///
    /// # Errors
    /// Unless the chain ends on a product in the theta structure of such a kernel. One that meets
    /// a product on the way may fail too. No input takes more work than a valid one.
    pub fn split<const N: usize>(
        &self,
        points: &[XPoint<P>; N],
    ) -> Result<[Factor<P, N>; 2], ChainError> {
        let end = self.walk(None, points)?;
        factors(&end.null, &end.images)
    }

    /// As [`Self::split`], where the signs are given too, by T₁ − T₂. They must be the isotropic
    /// ones, and the last step must not be degenerate. These are the rules of round-2 SQIsign.
    ///
    /// # Errors
    /// As [`Self::split`], and for other signs.
    pub fn split_signed(
        &self,
        difference: &[XPoint<P>; 2],
    ) -> Result<[KummerLine<P>; 2], ChainError> {
        let end = self.walk(Some(difference), &[])?;
        end.last_step.ignoring_isotropy().verdict()?;
        Ok(factors(&end.null, &[])?.map(|factor| factor.line))
    }

    /// As [`Self::split_signed`], but for the whole of ⟨T₁, T₂⟩, an isogeny two steps longer. The
    /// factors come in no particular order. This takes variable time.
    ///
    /// # Errors
    /// Unless the first step is a gluing and the last is the dual of one.
    pub fn split_whole_vartime(
        &self,
        difference: &[XPoint<P>; 2],
    ) -> Result<[KummerLine<P>; 2], ChainError> {
        let end = self.walk(Some(difference), &[])?;
        end.last_step.verdict()?;
        Ok(factors(&last_two_steps(end.null, end.generator)?, &[])?.map(|factor| factor.line))
    }

    fn walk<const N: usize>(
        &self,
        difference: Option<&[XPoint<P>; 2]>,
        points: &[XPoint<P>; N],
    ) -> Result<End<P, N>, ChainError> {
        if self.length < 2 {
            return Err(ChainError::TooShort);
        }
        with_engine!(P, |engine| self.walk_with(engine, difference, points))
    }

    #[inline(never)]
    fn walk_with<E: Engine<Prime = P>, const N: usize>(
        &self,
        engine: E,
        difference: Option<&[XPoint<P>; 2]>,
        points: &[XPoint<P>; N],
    ) -> Result<End<P, N>, ChainError> {
        let unset = Point(E::Quad::load(engine, &[Fp2::ZERO; 4]));
        let (mut stack, mut carried) = ([[unset; 2]; SLOTS], [unset; N]);
        let mut walk = Walk::new(self.length, COSTS);
        let null = self.glue(engine, difference, &mut walk, &mut stack, points, &mut carried)?;
        generic_steps(&null, walk, &mut stack, &mut carried).verdict()?;
        let last = Isogeny::new(&stack[0]);
        last.evaluate(&mut stack[0][0]);
        Ok(End {
            null: last.codomain().store(),
            images: carried.each_ref().map(|point| last.image(point).store()),
            generator: stack[0][0].0.store(),
            last_step: Defects::default().with(&last),
        })
    }

    /// The first step. The strategy's first descent runs on the curves, and the gluing lifts what
    /// that stacked. Returns the null point of the codomain.
    #[inline(never)]
    fn glue<E: Engine<Prime = P>>(
        &self,
        engine: E,
        difference: Option<&[XPoint<P>; 2]>,
        walk: &mut Walk<SLOTS>,
        stack: &mut Stack<E>,
        points: &[XPoint<P>],
        carried: &mut [Point<E>],
    ) -> Result<E::Quad, ChainError> {
        let mut ladder = Ladder::new(engine, self)?;
        // Slot 0 needs no neighbours, and the last slot is used up by this step.
        let mut stacked = [None; SLOTS - 2];
        while let Some(Step::Descend { to, times }) = walk.next() {
            if to > 1 {
                stacked[to - 2] = Some(ladder.neighbours());
            }
            ladder.advance(times);
        }
        let gluing = &Gluing::new(&self.curves, &ladder)?;
        if difference.is_some_and(|difference| !gluing.has_signs_of(self, difference)) {
            return Err(ChainError::NotIsotropic);
        }
        stack[0] = gluing.generators();
        for (slot, neighbours) in stack[1..].iter_mut().zip(stacked.iter().flatten()) {
            *slot = gluing.multiples(neighbours);
        }
        for (image, point) in carried.iter_mut().zip(points) {
            *image = gluing.on_first_curve(point);
        }
        Ok(gluing.codomain())
    }
}

/// The steps between the first and the last, from the surface with this null point.
#[inline(never)]
fn generic_steps<E: Engine>(
    null: &E::Quad,
    walk: Walk<SLOTS>,
    stack: &mut Stack<E>,
    carried: &mut [Point<E>],
) -> Defects {
    let mut previous: Option<Isogeny<E>> = None;
    // Many surfaces see no doubling, so their constants are made on demand.
    let mut doubling: Option<Doubling<E>> = None;
    let mut defects = Defects::default();
    for step in walk {
        match step {
            Step::Descend { to, times } => {
                let doubling = doubling.get_or_insert_with(|| match &previous {
                    Some(isogeny) => Doubling::new(&isogeny.codomain()),
                    None => Doubling::new(null),
                });
                defects = defects.with_doubling(doubling);
                stack.copy_within(to - 1..to, to);
                for _ in 0..times {
                    stack[to].iter_mut().for_each(|point| doubling.double(point));
                }
            }
            Step::Leaf { at: 0 } => break,
            Step::Leaf { at } => {
                let isogeny = previous.insert(Isogeny::new(&stack[at]));
                defects = defects.with(isogeny);
                let points = stack[..at].as_flattened_mut().iter_mut().chain(&mut *carried);
                points.for_each(|point| isogeny.evaluate(point));
                doubling = None;
            }
        }
    }
    defects
}

/// Reads the factors from a null point that has the product structure of Kani's lemma. Soundness needs
/// every other to be refused: a chain of products also ends on one, but embeds an isogeny of even
/// degree, such as the dual of a challenge. It ends in another structure, or on the zero vector.
fn factors<P: Prime, const N: usize>(
    null: &Theta<P>,
    images: &[Theta<P>; N],
) -> Result<[Factor<P, N>; 2], ChainError> {
    // In these coordinates a point is the tensor (u₁u₂, u₁v₂, v₁u₂, v₁v₂).
    let tensor = |&[x, y, z, t]: &Theta<P>| [x + y, x - y, z - t, z + t];
    let w = tensor(null);
    if w[0] * w[3] != w[1] * w[2] {
        return Err(ChainError::NotSplit);
    }
    let factor = |stride: usize| {
        let images = images.each_ref().map(|image| {
            let w = tensor(image);
            // The other factor's u may be zero, and then its v is not.
            let vanishes = w[0].is_zero() & w[stride].is_zero();
            from_fn(|k| {
                Fp2::conditional_select(&w[k * stride], &w[3 - stride + k * stride], vanishes)
            })
        });
        Ok(Factor { line: KummerLine::new(w[0], w[stride]).ok_or(ChainError::NotSplit)?, images })
    };
    Ok([factor(2)?, factor(1)?])
}
