//! The paper's route, through isogenies of odd degree T whose kernels lie over extension fields.
//!
//! A walk carries a basis of the T-torsion along. On each curve that lets it evaluate an
//! endomorphism β of degree T² or so, as two isogenies that meet. The way back and its image under β
//! form a basis that is known both on the curve and on E0, and that gives the frame.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use isosign_curves::odd::{Cyclic, OddTorsion, PrimePower};
use isosign_curves::{Basis, Curve};
use isosign_deuring::change_of_basis;
use isosign_fp::array::Map;
use isosign_fp::{Fp, Prime};
use isosign_quaternion::klpt::{Eichler, Equivalent, Heap, LeftIdeal, OddDegree, key_path};
use isosign_quaternion::{Algebra, Gaussian, Integer, TorsionAction};
use isosign_traits::Observer;

use super::odd_action::{OddAction, residue};
use super::walk::{Block, Column, Plan, Position, Stage, Station};
use super::{
    Halt, Ideal, Image, Int, Matrix, Origin, Quaternion, Route, Secret, report, with_retries,
};
use crate::apres::model::{chain, normal, transport};
use crate::apres::protocol::Form;
use crate::apres::torsion::Torsion;
use crate::apres::{P4, P7};
use crate::signing::{Failure, SigningVariant, Stream};

const PUSH_FAILURE: Failure = Failure("moving the odd torsion");

/// The walk of 2-isogenies that takes the torsion to a key's curve.
pub trait KeyWalk:
    Torsion
    + Form<Set = Self>
    + SigningVariant<KeyOwner = Self, SecretKeyOwner = Self, Precomputed = Secret<Self>>
{
    const KEY_BLOCKS: usize;
    /// After this many steps the walk is close to E0, where no β exists, except at the closest
    /// point itself. So that is either a block's end or as far from one as can be.
    const FIRST_STEPS: u32;
}

impl KeyWalk for P7 {
    const KEY_BLOCKS: usize = 5;
    const FIRST_STEPS: u32 = 216;
}

impl KeyWalk for P4 {
    const KEY_BLOCKS: usize = 3;
    const FIRST_STEPS: u32 = 245;
}

/// A basis B of the T-torsion on the curve of an ideal J. Up to a unit, the isogeny of J takes the
/// basis of E0 to B·M(`shift`).
#[derive(Clone)]
pub struct Carried<P: Prime> {
    torsion: OddTorsion<P>,
    shift: Quaternion,
}

impl<A: KeyWalk> Route for A {
    type Cargo = Carried<A::Prime>;
    /// β.
    type Aid = Quaternion;

    fn origin() -> Result<Origin<A>, Halt> {
        let [a, b] = A::TABLES.two_power_action.mapped(Int::from_le_bytes);
        let matrix = |rows| Matrix::new(rows, A::BLOCK_BITS as u32);
        let i = matrix([[0, -1], [1, 0]].mapped(|row| row.mapped(Int::from)));
        let half_i_plus_j = matrix([[&a / 2, (&b - 1) / 2], [(b + 1) / 2, -a / 2]]);
        let mut minus_one = [0; 32];
        (-Fp::<A::Prime>::ONE).write_bytes(&mut minus_one);
        Ok(Origin {
            algebra: Algebra::new(Int::from_le_bytes(&minus_one) + 1)?,
            action: TorsionAction::new(i, half_i_plus_j),
            basis: A::two_power_basis().points().mapped(|point| Curve::E0.double(&point)).into(),
        })
    }

    fn secret_isogeny(
        origin: &Origin<A>,
        ideal: &Ideal,
        stream: &mut Stream,
        observer: Observer<'_>,
    ) -> Result<(Image<A>, Self::Cargo), Halt> {
        let (algebra, secret) = (Algebra::new(origin.algebra.p().convert())?, ideal.convert()?);
        let length = (A::KEY_BLOCKS * A::BLOCK_BITS) as u32;
        let (plan, delta) = with_retries(|| {
            let g = key_path(&algebra, &secret, A::FIRST_STEPS, length, stream)?;
            let mut plan = Plan::<A>::new(origin, &algebra, None, (&g, A::KEY_BLOCKS), stream)?;
            // At the end of the walk, δ = g gives the secret ideal itself.
            let beta = with_odd_degree::<A, _>(|t| t.endomorphism(&algebra, &secret, stream))?;
            let aid = beta.ok_or(Failure("searching for an endomorphism"))?.convert().checked()?;
            let delta = g.convert().checked()?;
            plan.stages.push(Stage { ideal: ideal.clone(), delta: delta.clone(), aid });
            Ok((plan, delta))
        })?;

        let station = Station::<A>::on(&Curve::E0, A::BLOCK_BITS)?;
        let frame = change_of_basis(&Curve::E0, &station.basis, &origin.basis, A::BLOCK_BITS)?;
        let cargo = Carried { torsion: A::odd_torsion(), shift: Gaussian::new(1, 0).into() };
        let mut position = Position { station, frame, cargo };
        plan.follow(origin, &mut position, observer)?;
        report(A::KEY_BLOCKS, A::KEY_BLOCKS, observer)?;

        let Position { station, frame, cargo } = position;
        let torsion = cargo.torsion.transport(&normal(station.curve())?).ok_or(PUSH_FAILURE)?;
        let image = Image { curve: *station.curve(), basis: station.basis, matrix: frame };
        Ok((image, Carried { torsion, shift: delta.conjugate() }))
    }

    /// The isogeny has a uniform cyclic kernel of order T.
    fn commit(origin: &Origin<A>, stream: &mut Stream) -> Result<(Ideal, Image<A>), Halt> {
        let action = OddAction::of::<A>();
        let point = action.draw_point(stream)?;
        let kernel = |power: PrimePower| Cyclic {
            column: [&point.re, &point.im].mapped(|entry| residue(entry, power)),
            exponent: power.exponent,
        };
        let (curve, basis) = odd_isogeny(&A::odd_torsion(), &kernel, &origin.basis)?;
        let whole = LeftIdeal::new(&origin.algebra, &action.annihilator(&point), &action.order)?;
        let Equivalent { ideal, delta } = whole.odd_equivalent(&origin.algebra)?;
        Ok((ideal, Image { curve, basis, matrix: origin.action.matrix(&delta.conjugate()) }))
    }

    fn equivalent(
        algebra: &Algebra<Heap>,
        ideal: &LeftIdeal<Heap>,
        stream: &mut Stream,
    ) -> Result<(Equivalent<Heap>, Quaternion), Halt> {
        let Eichler { equivalent, beta } =
            with_odd_degree::<A, _>(|t| t.special_eichler_norm(algebra, ideal, stream))?;
        Ok((equivalent, beta.convert().checked()?))
    }

    fn frame(
        origin: &Origin<A>,
        cargo: &mut Self::Cargo,
        block: &Block<'_, A>,
        stage: &Stage<A>,
    ) -> Result<Matrix, Halt> {
        let Block { from, to, kernel, unused } = block;
        cargo.torsion = cargo.torsion.push(kernel, A::BLOCK_BITS).or(Err(PUSH_FAILURE))?;
        let (_, [way_back]) = chain(from.curve(), kernel, A::BLOCK_BITS, true, &[*unused])?;
        let on_curve = with_image(to.column(&way_back)?, &endomorphism(origin, cargo, to, stage)?);
        let on_e0 =
            with_image(origin.kernel(&stage.delta.conjugate()), &origin.action.matrix(&stage.aid));
        Ok(on_curve * on_e0.inverse()?)
    }
}

/// The matrix of β on the basis of a station. It is φ̂₂∘φ₁, where φ₁ has degree T and φ₂ the rest D.
fn endomorphism<A: KeyWalk>(
    origin: &Origin<A>,
    Carried { torsion, shift }: &Carried<A::Prime>,
    station: &Station<A>,
    Stage { delta, aid: beta, .. }: &Stage<A>,
) -> Result<Matrix, Halt> {
    let (algebra, action) = (&origin.algebra, OddAction::of::<A>());
    let norm = algebra.norm(beta);
    let (degree, to_curve) =
        (&norm / &action.order, action.mul(algebra, shift, &delta.conjugate()));
    // The kernel of an endomorphism on E[T] is the image of its dual.
    let half = |dual: &Quaternion, degree: &Int| {
        let matrix = action.matrix(&action.mul(algebra, &to_curve, dual));
        let kernel = |power: PrimePower| {
            let exponent = power.exponent - u32::from(residue(degree, power) != 0);
            Cyclic::image(matrix.mapped_ref(|entry| residue(entry, power)), power, exponent)
        };
        odd_isogeny(torsion, &kernel, &station.basis)
    };
    let (first, second) = join(|| half(&beta.conjugate(), &action.order), || half(beta, &degree));
    let ((end, first), (meeting, second)) = (first?, second?);
    let first = transport(&end, &meeting, &first.points())?.into();
    let found = change_of_basis(&meeting, &second, &first, A::BLOCK_BITS)?.scaled(&degree);

    // Abscissae leave a sign open. The trace is odd, and so settles it.
    let agree = |x: Int, y: &Int| (x - y).low_bits(A::BLOCK_BITS as u32).is_zero();
    let is_beta = |matrix: &Matrix| {
        let [[a, _], [_, d]] = matrix.rows();
        agree(a + d, &beta.a.re) && agree(matrix.determinant(), &norm)
    };
    let signed = [found.scaled(&Int::from(-1)), found].into_iter().find(is_beta);
    Ok(signed.ok_or(Failure("evaluating an endomorphism"))?)
}

/// The matrix whose columns are v and M·v.
fn with_image(v: Column, matrix: &Matrix) -> Matrix {
    let ([c, d], [a, b]) = (matrix.apply(&v), v);
    Matrix::new([[a, c], [b, d]], matrix.bits())
}

fn odd_isogeny<P: Prime>(
    torsion: &OddTorsion<P>,
    mut kernel: &dyn Fn(PrimePower) -> Cyclic,
    basis: &Basis<P>,
) -> Result<(Curve<P>, Basis<P>), Halt> {
    let (codomain, images) = torsion
        .isogeny(&mut kernel, &basis.points(), &mut |_, _| ControlFlow::Continue(()))
        .or(Err(Failure("computing an isogeny of odd degree")))?;
    Ok((codomain, images.into()))
}

/// Both results, from two cores under `parallel`.
fn join<T: Send>(first: impl FnOnce() -> T + Send, second: impl FnOnce() -> T + Send) -> (T, T) {
    cfg_select! {
        feature = "parallel" => { rayon::join(first, second) }
        _ => { (first(), second()) }
    }
}

fn with_odd_degree<A: Torsion, T>(work: impl FnOnce(&OddDegree<'_, Heap>) -> T) -> T {
    let torsion = A::odd_torsion();
    let powers = torsion.components().iter().flat_map(|component| component.factors());
    let mut primes: Vec<_> = powers.map(|power| power.prime).collect();
    primes.sort_unstable();
    work(&OddDegree { value: Integer::from_le_bytes(A::TABLES.odd_order), primes: &primes })
}
