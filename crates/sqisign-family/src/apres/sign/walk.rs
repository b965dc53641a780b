//! From a quaternion to the blocks of its walk.
//!
//! A primitive g leads from the curve of an ideal J₀ through those of Jₜ = J₀ ∩ (O₀·g + O₀·2ᵗ).
//! Take δ in Jₜ such that L = Jₜ·δ̄/nrd(Jₜ) has odd norm. The *frame* of L is the matrix F with
//! φ_L(B₀) = B·F up to an odd scalar, where B is the verifier's basis of that curve. The next block
//! then has kernel B·F·ker(g·δ̄/2ᵗ), and the way back B·F·ker(δ̄).

use alloc::vec::Vec;

use isosign_curves::{Basis, Curve, XPoint};
use isosign_deuring::change_of_basis;
use isosign_fp::array::Map;
use isosign_quaternion::klpt::{Heap, LeftIdeal};
use isosign_quaternion::{self as quaternion, Algebra, Integer};
use isosign_traits::Observer;

use super::{Halt, Ideal, Image, Int, Matrix, Origin, Quaternion, Route, report};
use crate::apres::block::{Direction, RootedCurve, Scalar};
use crate::apres::convert::coordinates;
use crate::apres::model::transport;
use crate::apres::params::Params;
use crate::apres::seeds::Seeds;
use crate::signing::{Failure, Stream};

pub type Column = [Int; 2];

/// A curve with the verifier's basis B of E\[2^`bits`\].
#[derive(Clone, Copy)]
pub struct Station<A: Params> {
    pub(super) rooted: RootedCurve<A>,
    pub basis: Basis<A::Prime>,
    seeds: Seeds,
    bits: usize,
}

impl<A: Params> Station<A> {
    pub(super) fn new(rooted: RootedCurve<A>, bits: usize) -> Result<Self, Halt> {
        let seeds = rooted.least_seeds()?;
        Ok(Self { rooted, basis: rooted.basis(seeds, bits)?, seeds, bits })
    }

    /// With the root that a public key has.
    pub fn on(curve: &Curve<A::Prime>, bits: usize) -> Result<Self, Halt> {
        Self::new(RootedCurve::from_curve(curve)?, bits)
    }

    pub fn curve(&self) -> &Curve<A::Prime> {
        &self.rooted.curve
    }

    /// The coordinates of a point in B, up to sign.
    pub fn column(&self, point: &XPoint<A::Prime>) -> Result<Column, Halt> {
        let found = coordinates(self.curve(), &self.basis, point, self.bits);
        Ok(found.ok_or(Failure("taking a logarithm"))?.mapped(|entry| Int::from_le_bytes(&entry)))
    }

    /// The frame of an isogeny to any model of this curve.
    pub fn frame(&self, image: &Image<A>) -> Result<Matrix, Halt> {
        let excess = image.matrix.bits() as usize - self.bits;
        let points = transport(&image.curve, self.curve(), &image.basis.points())?;
        let lowered = points.mapped(|point| self.curve().double_repeatedly(&point, excess)).into();
        let change: Matrix = change_of_basis(self.curve(), &self.basis, &lowered, self.bits)?;
        Ok(change * &image.matrix)
    }
}

impl<A: Params> Origin<A> {
    /// ker(x): the column that generates the kernel of a primitive x on E0\[2ʷ\], for 2ʷ | nrd x.
    pub fn kernel(&self, x: &Quaternion) -> Column {
        let adjugate = self.action.matrix(&x.conjugate());
        let [upper, lower] = adjugate.rows();
        let index = usize::from(!upper[0].is_odd() && !lower[0].is_odd());
        [upper[index].clone(), lower[index].clone()]
    }
}

/// The quaternion side of a curve between two blocks.
pub struct Stage<A: Route> {
    /// L.
    pub ideal: Ideal,
    /// δ.
    pub delta: Quaternion,
    pub aid: A::Aid,
}

/// The quaternion side of a walk. It is done before any curve, so that starting again is cheap.
pub struct Plan<A: Route> {
    /// For each block, its kernel in the frame before it.
    kernels: Vec<Column>,
    /// The stages that follow the blocks. The last block needs none.
    pub stages: Vec<Stage<A>>,
}

/// One block of a walk.
pub struct Block<'a, A: Params> {
    pub from: &'a Station<A>,
    pub to: &'a Station<A>,
    /// It has order 2ʷ.
    pub kernel: XPoint<A::Prime>,
    /// A point of B that makes a basis with the kernel, so that its image generates the way back.
    pub unused: XPoint<A::Prime>,
}

/// Where a walk is, between two blocks.
#[derive(Clone)]
pub struct Position<A: Route> {
    pub station: Station<A>,
    pub frame: Matrix,
    pub cargo: A::Cargo,
}

impl<A: Route> Plan<A> {
    /// For the walk `g` from the curve of `start`, or else from E0.
    pub fn new(
        origin: &Origin<A>,
        algebra: &Algebra<Heap>,
        start: Option<&quaternion::InertIdeal<Heap>>,
        (g, blocks): (&quaternion::Quaternion<Heap>, usize),
        stream: &mut Stream,
    ) -> Result<Self, Halt> {
        let kernel = |x: &quaternion::Quaternion<Heap>| {
            Ok::<_, Halt>(origin.kernel(&x.convert().checked()?))
        };
        let mut plan =
            Self { kernels: Vec::with_capacity(blocks), stages: Vec::with_capacity(blocks) };
        plan.kernels.push(kernel(g)?);
        for done in 1..blocks {
            let degree = Integer::power_of_two((done * A::BLOCK_BITS) as u32);
            let mut ideal = LeftIdeal::new(algebra, g, &degree)?;
            if let Some(start) = start {
                ideal = ideal.meet(start)?;
            }
            let (equivalent, aid) = A::equivalent(algebra, &ideal, stream)?;
            let delta = &equivalent.delta;
            plan.kernels.push(kernel(&algebra.mul(g, &delta.conjugate()).div_exact(&degree))?);
            let (ideal, delta) = (equivalent.ideal.convert()?, delta.convert().checked()?);
            plan.stages.push(Stage { ideal, delta, aid });
        }
        Ok(plan)
    }

    /// Walks, and returns the direction of each block. Without a stage after the last block, the
    /// frame and the cargo are left where they were before it.
    pub(super) fn follow(
        &self,
        origin: &Origin<A>,
        position: &mut Position<A>,
        observer: Observer<'_>,
    ) -> Result<Vec<Direction>, Halt> {
        let mut directions = Vec::with_capacity(self.kernels.len());
        for (k, kernel) in self.kernels.iter().enumerate() {
            report(k, self.kernels.len(), observer)?;
            let Position { station: from, frame, cargo } = position;
            let direction = direction(&frame.apply(kernel), A::BLOCK_BITS)?;
            let generator = from.rooted.generator(from.seeds, &direction)?;
            let to = Station::new(from.rooted.block(&generator, k == 0)?, A::BLOCK_BITS)?;
            if let Some(stage) = self.stages.get(k) {
                let unused = if direction.swapped { from.basis.p } else { from.basis.q };
                let block =
                    Block { from, to: &to, kernel: from.curve().double(&generator), unused };
                *frame = A::frame(origin, cargo, &block, stage)?;
            }
            *from = to;
            directions.push(direction);
        }
        Ok(directions)
    }
}

fn direction(column: &Column, bits: usize) -> Result<Direction, Halt> {
    let mut scalars = [Scalar::default(); 2];
    for (entry, scalar) in column.iter().zip(&mut scalars) {
        entry.write_le_bytes(scalar)?;
    }
    Ok(Direction::from_coordinates(scalars, bits).ok_or(Failure("finding a block's kernel"))?)
}
