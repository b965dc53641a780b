//! x-only arithmetic on a single point, spread over the two lanes of a pair.
//!
//! The layout forces this copy of the formulas of [`crate::batch`]: each product here does two
//! different products of a formula at once, and shuffles bring their factors together.

use isosign_fp::array::Map;
use isosign_fp::lanes::{Engine, Lanes, Mask, Raw};
use isosign_fp::{Fp2, fused};

use crate::{Curve, XPoint};

pub(crate) const SWAP: [usize; 2] = [1, 0];

/// A point as (X + Z, X − Z). The Hadamard transform of (X, Z) gives it, and takes it back.
#[derive(Clone, Copy)]
pub(crate) struct Point<V>(pub V);

/// A curve as (C, a) with (A + 2)/4 = a/C.
pub(crate) struct ProjectiveCurve<V>(pub V);

/// A 4-isogeny with kernel generator (X₄ : Z₄), whose double is not (0, 0). It holds
/// (X₄ − Z₄, X₄ + Z₄) and (X₄² − Z₄², X₄² + Z₄²).
pub(crate) struct FourIsogeny<V>([V; 2]);

/// A map of points that is given by `K` pairs of constants.
pub(crate) trait PointMap<const K: usize> {
    /// The lanes of its constants.
    type Pair: Lanes<2>;

    fn constants(&self) -> &[Self::Pair; K];

    /// Replaces a point by its image, in lanes that may hold two points.
    fn evaluate<V: Lanes<2>>(constants: &[V; K], point: &mut V);

    /// Replaces the points by their images, two at a time where the engine has the lanes for that.
    #[inline(always)]
    fn push<E: Engine<Pair = Self::Pair>>(
        &self,
        engine: E,
        [first, second]: [&mut [Point<Self::Pair>]; 2],
    ) {
        let mut points = first.iter_mut().chain(second);
        while let Some(Point(point)) = points.next() {
            if const { E::HAS_EIGHT_LANES }
                && let Some(Point(other)) = points.next()
            {
                fused!(engine, {
                    let mut both = E::join(point, other);
                    Self::evaluate(&self.constants().mapped_ref(Lanes::repeat), &mut both);
                    E::split(&both, [point, other]);
                });
            } else {
                Self::evaluate(self.constants(), point);
            }
        }
    }
}

impl<V: Lanes<2>> ProjectiveCurve<V> {
    pub fn load(engine: V::Engine, curve: &Curve<V::Prime>) -> Self {
        Self(V::load(engine, &[Fp2::ONE, curve.a24()]))
    }
}

impl<V: Lanes<2>> Point<V> {
    pub fn load(engine: V::Engine, point: &XPoint<V::Prime>) -> Self {
        Self(V::load(engine, &[point.x + point.z, point.x - point.z]))
    }

    pub fn store(&self) -> XPoint<V::Prime> {
        let [sum, difference] = self.0.store();
        XPoint { x: sum + difference, z: sum - difference }
    }

    /// With s = (X + Z)² and d = (X − Z)², the double is (s·Cd : (s − d)(Cd + a(s − d))).
    ///
    /// Cost: 4M + 2S.
    pub fn double(&mut self, curve: &ProjectiveCurve<V>) {
        fused!(self.0.engine(), {
            let squares = self.0.square();
            let (s_d, combined) = (squares.carry(), squares.hadamard());
            let scaled = s_d.mix(&combined, [1, 3]).mul(&curve.0);
            let right = scaled.carry().mix(&scaled.hadamard(), [0, 2]);
            self.0 = s_d.mix(&combined, [0, 3]).mul(&right).hadamard();
        });
    }

    /// Adds `other`, given the difference, which must not have X = 0 or Z = 0.
    ///
    /// Cost: 4M + 2S.
    pub fn add(&mut self, other: &Self, difference: &Self) {
        fused!(self.0.engine(), {
            let squares = self.0.mul(&other.0.shuffle(SWAP)).hadamard().square().carry();
            self.0 = squares.mul(&difference.0.raw().hadamard().shuffle(SWAP)).hadamard();
        });
    }

    /// Exchanges the points if `bit` is 1.
    pub fn swap(&mut self, other: &mut Self, bit: u8) {
        let mask = Mask::splat(bit);
        fused!(self.0.engine(), {
            (self.0, other.0) = (self.0.select(&other.0, mask), other.0.select(&self.0, mask));
        });
    }
}

impl<V: Lanes<2>> FourIsogeny<V> {
    /// The isogeny and its codomain, where (A + 2)/4 = X₄⁴/Z₄⁴. Cost: 4S.
    pub fn new(kernel: &Point<V>) -> (Self, ProjectiveCurve<V>) {
        fused!(kernel.0.engine(), {
            let squares = kernel.0.raw().hadamard().square();
            let isogeny = Self([kernel.0.shuffle(SWAP), squares.hadamard().shuffle(SWAP)]);
            (isogeny, ProjectiveCurve(squares.carry().square().carry().shuffle(SWAP)))
        })
    }
}

impl<Pair: Lanes<2>> PointMap<2> for FourIsogeny<Pair> {
    type Pair = Pair;

    fn constants(&self) -> &[Pair; 2] {
        &self.0
    }

    /// With s = (X·X₄ − Z·Z₄)² and d = (Z·X₄ − X·Z₄)², the image is
    /// (s·(X₄²s − Z₄²d) : d·(X₄²d − Z₄²s)). The brackets have the sum (X₄² − Z₄²)(s + d) and the
    /// difference (X₄² + Z₄²)(s − d).
    ///
    /// Cost: 6M + 2S.
    fn evaluate<V: Lanes<2>>([linear, quadratic]: &[V; 2], point: &mut V) {
        fused!(point.engine(), {
            let squares = point.mul(linear).hadamard().square();
            let brackets = squares.hadamard().mul(quadratic).hadamard();
            *point = squares.carry().mul(&brackets).hadamard();
        });
    }
}
