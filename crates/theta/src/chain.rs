//! A whole chain (SQIsign 3.0, Algorithm 4.132): gluing, generic steps, splitting.

use core::iter::Peekable;

use isosign_curves::batch::Points;
use isosign_curves::strategy::{Costs, Step, Walk, copy_up};
use isosign_curves::{Curve, XPoint};
use isosign_fp::array::{Map, from_fn};
use isosign_fp::lanes::{Engine, Lanes};
use isosign_fp::secrecy::public;
use isosign_fp::{Fp2, Prime, SMALL_STACK, with_engine};
use subtle::ConditionallySelectable;

use crate::gluing::{Components, Gluing, Ladder, Neighbours, ProductCoordinates};
use crate::line::KummerLine;
use crate::roots::last_two_steps;
use crate::surface::{Defects, Doubling, Isogeny, Point};

/// A doubling costs 8M + 8S, an evaluation 4M + 4S. The doublings before the gluing cost more, but
/// every strategy has the same number of them.
const COSTS: Costs = Costs { multiplication: 2, evaluation: 1 };
/// Within a thousandth of the optimal strategy, up to 660 steps. Fewer cost little at level I.
const SLOTS: usize = if SMALL_STACK { 8 } else { 12 };
/// The multiples that the first descent leaves on the curves, for the gluing to lift. Without any,
/// that descent is repeated on the surface: an eighth more work, in a quarter of the memory.
const CHECKPOINTS: usize = if SMALL_STACK { 0 } else { SLOTS - 2 };

/// A theta point in scalars.
pub(crate) type Theta<P> = [Fp2<P>; 4];

/// The kernel ⟨4T₁, 4T₂⟩ of a (2ⁿ, 2ⁿ)-isogeny from E₁ × E₂.
///
/// Only x-coordinates are given: the theta structure picks the isotropic combination of signs.
///
/// ```
/// # use isosign_curves::{Curve, XPoint};
/// # use isosign_fp::Fp2;
/// # use isosign_theta::Kernel;
/// # isosign_fp::prime!(Toy = "27 * 2^4 - 1");
/// # let curve = Curve::<Toy>::new(Fp2::new(423.into(), 329.into())).unwrap();
/// # let multiple = |k: u32, c: u8| curve.multiply(&XPoint::from_x(Fp2::from(k) + Fp2::I), &[c]);
/// # let [p, q] = [multiple(1, 27), multiple(5, 27)];
/// # let (other, [psi_p, psi_q]) = curve.three_isogenies(&multiple(2, 144), 1, &[p, q]).unwrap();
/// // As in the crate's example, ψ has the degree 3 and (P, Q) is a basis of the 16-torsion.
/// let kernel = Kernel { curves: [curve, other], generators: [[p, psi_p], [q, psi_q]], length: 2 };
/// assert!(kernel.split(&[]).is_ok());
/// ```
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
///
/// ```
/// # use isosign_curves::{Curve, XPoint};
/// # use isosign_fp::Fp2;
/// # use isosign_theta::Kernel;
/// # isosign_fp::prime!(Toy = "27 * 2^4 - 1");
/// # let curve = Curve::<Toy>::new(Fp2::new(423.into(), 329.into())).unwrap();
/// # let multiple = |k: u32, c: u8| curve.multiply(&XPoint::from_x(Fp2::from(k) + Fp2::I), &[c]);
/// # let [p, q] = [multiple(1, 27), multiple(5, 27)];
/// # let (other, [psi_p, psi_q]) = curve.three_isogenies(&multiple(2, 144), 1, &[p, q]).unwrap();
/// # let kernel = Kernel { curves: [curve, other], generators: [[p, psi_p], [q, psi_q]], length: 2 };
/// // The kernel of the crate's example embeds the identity, so the first factor is `curve`.
/// let [first, _] = kernel.split(&[p]).unwrap();
/// let model = first.line.canonical_model();
/// let image = model.point(&first.images[0]);
/// let [moved] = model.curve().transport(&curve, &[image]).unwrap();
/// assert_eq!(XPoint::abscissae(&[moved]), XPoint::abscissae(&[p]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Factor<P: Prime, const N: usize> {
    /// The curve.
    pub line: KummerLine<P>,
    /// The theta coordinates on it of the points that were carried along.
    pub images: [[Fp2<P>; 2]; N],
}

/// Why a chain does not lead to a product of curves.
///
/// ```
/// use isosign_curves::{Curve, XPoint};
/// use isosign_theta::{ChainError, Kernel};
///
/// isosign_fp::prime!(Toy = "27 * 2^4 - 1");
///
/// let generators = [[XPoint::<Toy>::IDENTITY; 2]; 2];
/// let kernel = Kernel { curves: [Curve::E0; 2], generators, length: 2 };
/// assert_eq!(kernel.split(&[]).unwrap_err(), ChainError::Order);
/// ```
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

/// A point that a chain carries along. One of its components is the identity.
pub(crate) trait Carried<P: Prime> {
    /// The index of the other component, and its abscissa.
    fn component(&self) -> (usize, &XPoint<P>);
}

/// The point (X, O).
impl<P: Prime> Carried<P> for XPoint<P> {
    fn component(&self) -> (usize, &XPoint<P>) {
        (0, self)
    }
}

/// Where n steps lead.
pub(crate) struct End<P: Prime, const N: usize> {
    pub null: Theta<P>,
    pub images: [Theta<P>; N],
    /// H(X²) for the image X of T₁.
    generator: Theta<P>,
    /// A chain that ends here is not isotropic: T₁ and T₂ pair to a fourth root of unity, not to 1.
    pub last_step: Defects,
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
        self.walk(None, points, |end| factors(&end.null, &end.images))
    }

    /// As [`Self::split`], where the signs are given too, by T₁ − T₂. They must be the isotropic
    /// ones, and the last step must not be degenerate. These are the rules of round-2 SQIsign.
    ///
    /// # Errors
    /// As [`Self::split`], and for other signs.
    #[doc(hidden)]
    pub fn split_signed(
        &self,
        difference: &[XPoint<P>; 2],
    ) -> Result<[KummerLine<P>; 2], ChainError> {
        self.walk(Some(difference), &[XPoint::IDENTITY; 0], |end| {
            end.last_step.ignoring_isotropy().verdict()?;
            Ok(factors(&end.null, &[])?.mapped(|factor| factor.line))
        })
    }

    /// The codomain for the whole of ⟨T₁, T₂⟩, an isogeny two steps longer than that of
    /// [`Self::split`]. T₁ − T₂ must be given, with the isotropic signs. The factors come in no
    /// particular order. This takes variable time.
    ///
    /// # Errors
    /// Unless the first step is a gluing and the last is the dual of one.
    pub fn split_whole_vartime(
        &self,
        difference: &[XPoint<P>; 2],
    ) -> Result<[KummerLine<P>; 2], ChainError> {
        self.walk(Some(difference), &[XPoint::IDENTITY; 0], |end| {
            end.last_step.verdict()?;
            Ok(factors(&last_two_steps(end.null, end.generator)?, &[])?
                .mapped(|factor| factor.line))
        })
    }

    /// Its phases have their own frames, and `conclude` is a continuation: see "Saving stack" in the
    /// architecture.
    pub(crate) fn walk<const N: usize, T>(
        &self,
        difference: Option<&[XPoint<P>; 2]>,
        points: &[impl Carried<P>; N],
        conclude: fn(&End<P, N>) -> Result<T, ChainError>,
    ) -> Result<T, ChainError> {
        if self.length < 2 {
            return Err(ChainError::TooShort);
        }
        with_engine!(P, |engine| {
            let Glued { null, multiples, carried, walk } = &mut Glued::unset(engine, self.length);
            self.glue(walk, difference, points, (null, multiples, carried))?;
            generic_steps(null, walk, multiples, carried).verdict()?;
            last_step(&mut multiples[0], carried, conclude)
        })
    }

    /// The first step. The strategy's first descent runs on the curves, and the gluing lifts what
    /// that stacked.
    #[inline(never)]
    fn glue<E: Engine<Prime = P>>(
        &self,
        walk: &mut Walk<SLOTS>,
        difference: Option<&[XPoint<P>; 2]>,
        points: &[impl Carried<P>],
        out: Images<'_, E>,
    ) -> Result<(), ChainError> {
        let mut kernel = Points::identity(out.0.engine());
        let mut neighbours = Neighbours::unset(&kernel);
        let stacked = self.descend(walk, &mut kernel, &mut neighbours)?;
        match &ProductCoordinates::new(&self.curves, &kernel) {
            Ok(theta) => {
                self.lift(theta, (&kernel, &neighbours[..=stacked]), difference, points, out)
            }
            Err(error) => Err(*error),
        }
    }

    #[inline(never)]
    fn lift<E: Engine<Prime = P>>(
        &self,
        theta: &ProductCoordinates<E>,
        (kernel, neighbours): (&Components<E>, &[Neighbours<E>]),
        difference: Option<&[XPoint<P>; 2]>,
        points: &[impl Carried<P>],
        (null, multiples, carried): Images<'_, E>,
    ) -> Result<(), ChainError> {
        let (stacked, last) = neighbours.split_at(neighbours.len() - 1);
        let squares = theta.squared(kernel);
        let gluing = Gluing::new(theta, squares.as_ref().map_err(|error| *error)?, &last[0]);
        if difference.is_some_and(|difference| !gluing.has_signs_of(self, difference)) {
            return Err(ChainError::NotIsotropic);
        }
        *null = gluing.codomain();
        multiples[0].iter_mut().enumerate().for_each(|(m, image)| *image = gluing.generator(m));
        if CHECKPOINTS != 0 {
            gluing.write_multiples(stacked, &mut multiples[1..]);
        }
        for (image, point) in carried.iter_mut().zip(points) {
            *image = gluing.on_one_curve(point.component());
        }
        Ok(())
    }

    /// Doubles the generators down to `kernel`, of order 8. Returns the number of checkpoints, whose
    /// neighbours are followed by those of `kernel`.
    #[inline(never)]
    fn descend<E: Engine<Prime = P>>(
        &self,
        walk: &mut Walk<SLOTS>,
        kernel: &mut Components<E>,
        neighbours: &mut [Neighbours<E>; CHECKPOINTS + 1],
    ) -> Result<usize, ChainError> {
        let mut stacked = 0;
        let abscissae = self.generators.as_flattened().first_chunk().and_then(XPoint::abscissae);
        let abscissae = abscissae.as_ref().ok_or(ChainError::Order)?;
        let ladder = &mut Ladder::new(kernel.sum.engine(), &self.curves, abscissae);
        if CHECKPOINTS == 0 {
            ladder.advance(self.length - 1);
            *walk = Walk::new(self.length - 1, COSTS);
        } else {
            while let Some(Step::Descend { to, times }) = walk.next() {
                // Slot 0 holds the generators, which need no neighbours.
                if to > 1 {
                    ladder.write_neighbours(&mut neighbours[stacked]);
                    stacked += 1;
                }
                ladder.advance(times);
            }
        }
        ladder.write_neighbours(&mut neighbours[stacked]);
        *kernel = *ladder.power();
        Ok(stacked)
    }
}

/// Where the first step leads.
struct Glued<E: Engine, const N: usize> {
    null: E::Quad,
    /// The bottom of the strategy's stack.
    multiples: [[Point<E>; 2]; CHECKPOINTS + 1],
    carried: [Point<E>; N],
    walk: Walk<SLOTS>,
}

impl<E: Engine, const N: usize> Glued<E, N> {
    #[inline(never)]
    fn unset(engine: E, length: usize) -> Self {
        let zero = Point(E::Quad::load(engine, &[Fp2::ZERO; 4]));
        Self {
            null: zero.0,
            multiples: [[zero; 2]; _],
            carried: [zero; N],
            walk: Walk::new(length, COSTS),
        }
    }
}

/// The null point, the multiples and the carried points of a [`Glued`].
type Images<'a, E> = (&'a mut <E as Engine>::Quad, &'a mut [[Point<E>; 2]], &'a mut [Point<E>]);

#[inline(never)]
fn last_step<E: Engine, const N: usize, T>(
    generators: &mut [Point<E>; 2],
    carried: &[Point<E>; N],
    conclude: fn(&End<E::Prime, N>) -> T,
) -> T {
    let last = Isogeny::new(generators);
    last.evaluate(&mut generators[0]);
    conclude(&End {
        null: last.codomain().store(),
        images: carried.mapped_ref(|point| last.image(point).store()),
        generator: generators[0].0.store(),
        last_step: Defects::default().with(&last),
    })
}

/// The steps between the first and the last, from the surface with this null point. They leave the
/// generators in the first of the `multiples`.
#[inline(never)]
fn generic_steps<E: Engine>(
    null: &mut E::Quad,
    walk: &mut Walk<SLOTS>,
    multiples: &mut [[Point<E>; 2]; CHECKPOINTS + 1],
    carried: &mut [Point<E>],
) -> Defects {
    let mut stack = [multiples[0]; SLOTS];
    stack[..=CHECKPOINTS].copy_from_slice(multiples);
    let (mut walk, mut defects) = (walk.peekable(), Defects::default());
    loop {
        // Many surfaces see no doubling, so their constants are made on demand.
        if let Some(Step::Descend { .. }) = walk.peek() {
            defects = double_down(null, &mut walk, &mut stack, defects);
        }
        let Some(Step::Leaf { at: at @ 1.. }) = walk.next() else { break };
        let doubles_next = matches!(walk.peek(), Some(Step::Descend { .. }));
        defects = step(&mut stack[..=at], carried, doubles_next.then_some(null), defects);
    }
    multiples[0] = stack[0];
    defects
}

/// Stacks multiples until the top has order 8.
#[inline(never)]
fn double_down<E: Engine>(
    null: &E::Quad,
    walk: &mut Peekable<&mut Walk<SLOTS>>,
    stack: &mut [[Point<E>; 2]],
    defects: Defects,
) -> Defects {
    let doubling = Doubling::new(null);
    while let Some(&Step::Descend { to, times }) = walk.peek() {
        walk.next();
        copy_up(stack, to);
        for _ in 0..times {
            stack[to].iter_mut().for_each(|point| doubling.double(point));
        }
    }
    defects.with_doubling(&doubling)
}

/// The step whose kernel is on top of the stack. Writes the next null point, if that is wanted.
#[inline(never)]
fn step<E: Engine>(
    stack: &mut [[Point<E>; 2]],
    carried: &mut [Point<E>],
    null: Option<&mut E::Quad>,
    defects: Defects,
) -> Defects {
    let [below @ .., kernel] = stack else { return defects };
    let isogeny = Isogeny::new(kernel);
    below.as_flattened_mut().iter_mut().chain(carried).for_each(|point| isogeny.evaluate(point));
    if let Some(null) = null {
        *null = isogeny.codomain();
    }
    defects.with(&isogeny)
}

/// Reads the factors from a null point that has the product structure of Kani's lemma. Soundness needs
/// every other to be refused: a chain of products also ends on one, but embeds an isogeny of even
/// degree, such as the dual of a challenge. It ends in another structure, or on the zero vector.
#[inline(never)]
pub(crate) fn factors<P: Prime, const N: usize>(
    null: &Theta<P>,
    images: &[Theta<P>; N],
) -> Result<[Factor<P, N>; 2], ChainError> {
    // In these coordinates a point is the tensor (u₁u₂, u₁v₂, v₁u₂, v₁v₂).
    let tensor = |&[x, y, z, t]: &Theta<P>| [x + y, x - y, z - t, z + t];
    let w = tensor(null);
    if public(w[0] * w[3] != w[1] * w[2]) {
        return Err(ChainError::NotSplit);
    }
    let factor = |stride: usize| {
        let images = images.mapped_ref(|image| {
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
