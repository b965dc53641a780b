//! The first step of a chain, from a product of curves to a Jacobian.
//!
//! Write Φ(X) for the image of X in dual coordinates, and θ(X) for its coordinates on the product.
//! The last coordinate of Δ = Φ(O) is zero, so H(θ(X)²) = Φ(X)·Δ loses that of Φ(X). It is zero too
//! where one component of X is. Otherwise a second point gives all of it:
//!
//! ```text
//! Φ(X)·Φ(Y) = H( θ(X + Y)·θ(X − Y) )
//! ```
//!
//! For X = 2ˢT and Y = T, a ladder on each component supplies (2ˢ ± 1)T with matching signs. So
//! the gluing needs no y-coordinate and no square root.

use core::array::from_fn;

use isosign_curves::batch::{Known, Points};
use isosign_curves::{Curve, XPoint};
use isosign_fp::lanes::{Engine, Lanes, Raw};
use isosign_fp::{Fp2, Prime, fused};
use subtle::ConstantTimeEq;

use crate::chain::{ChainError, Kernel};
use crate::product::theta_forms;
use crate::surface::{Point, inverses};

/// The components of two points of the product: lane 2m + k has that of point m on curve k.
type Components<E> = Points<<E as Engine>::Quad, 4>;

/// 2ˢT and (2ˢ − 1)T, for both generators T.
pub(crate) struct Ladder<E: Engine> {
    a24: E::Quad,
    generators: Components<E>,
    abscissae: E::Quad,
    power: Components<E>,
    predecessor: Components<E>,
}

/// (2ˢ + 1)T and (2ˢ − 1)T.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<E: Engine>([Components<E>; 2]);

impl<E: Engine> Ladder<E> {
    /// Starts at s = 0.
    pub fn new(engine: E, kernel: &Kernel<E::Prime>) -> Result<Self, ChainError> {
        let [[t11, t12], [t21, t22]] = kernel.generators;
        let abscissae = XPoint::abscissae(&[t11, t12, t21, t22]).ok_or(ChainError::Order)?;
        let generators = Points::load(engine, &abscissae.map(XPoint::from_x));
        Ok(Self {
            a24: Lanes::load(engine, &from_fn(|lane| kernel.curves[lane % 2].a24())),
            generators,
            abscissae: Lanes::load(engine, &abscissae),
            power: generators,
            predecessor: Points::load(engine, &[XPoint::IDENTITY; 4]),
        })
    }

    pub fn advance(&mut self, times: usize) {
        for _ in 0..times {
            self.predecessor.add(&self.power, Known::Affine(&self.abscissae));
            self.power.double(&self.a24);
        }
    }

    pub fn neighbours(&self) -> Neighbours<E> {
        let mut successor = self.power;
        successor.add(&self.generators, Known::Projective(&self.predecessor.coordinates()));
        Neighbours([successor, self.predecessor])
    }
}

/// θ, by the columns of its matrix.
struct ProductCoordinates<E: Engine>([E::Quad; 4]);

impl<E: Engine> ProductCoordinates<E> {
    /// θ of both points. Cost: 40M.
    fn of(&self, components: &Components<E>) -> [E::Quad; 2] {
        let [x, z] = components.coordinates();
        let factors = fused!(x.engine(), {
            [
                [x.mix(&z, [0, 0, 4, 4]), x.mix(&z, [1, 5, 1, 5])],
                [x.mix(&z, [2, 2, 6, 6]), x.mix(&z, [3, 7, 3, 7])],
            ]
        });
        factors.each_ref().map(|[first, second]| {
            fused!(x.engine(), {
                let monomials = first.mul(second).carry();
                let [c0, c1, c2, c3] = &self.0;
                let low =
                    c0.mul(&monomials.shuffle([0; 4])).add(&c1.mul(&monomials.shuffle([1; 4])));
                let high =
                    c2.mul(&monomials.shuffle([2; 4])).add(&c3.mul(&monomials.shuffle([3; 4])));
                low.raw().add(&high.raw())
            })
        })
    }

    /// Φ(2ˢT)·Φ(T) for both generators, times `factors`.
    fn image_products(&self, neighbours: &Neighbours<E>, factors: &[E::Quad; 2]) -> [E::Quad; 2] {
        let [above, below] = neighbours.0.each_ref().map(|components| self.of(components));
        from_fn(|m| {
            fused!(factors[m].engine(), above[m].mul(&below[m]).hadamard().mul(&factors[m]).carry())
        })
    }
}

/// The gluing isogeny.
pub(crate) struct Gluing<E: Engine> {
    theta: ProductCoordinates<E>,
    /// Δ.
    dual_null: E::Quad,
    /// 1/Δ in the first three coordinates, and zero.
    inverse_dual_null: E::Quad,
    /// Φ(T) of both generators.
    images: [E::Quad; 2],
    inverse_images: [E::Quad; 2],
}

impl<E: Engine> Gluing<E> {
    /// The gluing with kernel ⟨4K₁, 4K₂⟩, where the ladder has reached the points K of order 8.
    pub fn new(curves: &[Curve<E::Prime>; 2], ladder: &Ladder<E>) -> Result<Self, ChainError> {
        let engine = ladder.a24.engine();
        let double =
            |points: [XPoint<E::Prime>; 4]| from_fn(|lane| curves[lane % 2].double(&points[lane]));
        let four_torsion = double(ladder.power.store());
        check_two_torsion(curves, &double(four_torsion))?;
        let forms = theta_forms(&four_torsion);
        let theta =
            ProductCoordinates::<E>(from_fn(|k| E::Quad::load(engine, &forms.map(|form| form[k]))));

        let [u, v] =
            theta.of(&ladder.power).map(|point| fused!(engine, point.square().hadamard()).store());
        let required = u[0] * u[1] * u[2] * v[0] * v[2];
        if !bool::from(u[3].is_zero() & v[3].is_zero() & !required.is_zero()) {
            return Err(ChainError::Gluing);
        }
        let delta = [u[0] * v[0], u[1] * v[0], u[0] * v[2], Fp2::ZERO];
        let inverse = [delta[1] * delta[2], delta[0] * delta[2], delta[0] * delta[1], Fp2::ZERO];

        // The images of the K have order 4, and the shapes (a, a, b, b) and (c, d, c, d).
        let [a, b, c, d] =
            [u[0] * inverse[0], u[2] * inverse[2], v[0] * inverse[0], v[1] * inverse[1]];
        let inverse_kernel_images =
            [[b, b, a, a], [d, c, d, c]].map(|values| E::Quad::load(engine, &values));
        let images = theta.image_products(&ladder.neighbours(), &inverse_kernel_images);
        Ok(Self {
            theta,
            dual_null: Lanes::load(engine, &delta),
            inverse_dual_null: Lanes::load(engine, &inverse),
            inverse_images: inverses(&images[0], &images[1]),
            images,
        })
    }

    /// The null point of the codomain.
    pub fn codomain(&self) -> E::Quad {
        fused!(self.dual_null.engine(), self.dual_null.raw().hadamard())
    }

    /// The images of the generators.
    pub fn generators(&self) -> [Point<E>; 2] {
        self.images.each_ref().map(Self::from_dual)
    }

    /// The images of the multiples of the generators that lie between these neighbours.
    pub fn multiples(&self, neighbours: &Neighbours<E>) -> [Point<E>; 2] {
        self.theta.image_products(neighbours, &self.inverse_images).each_ref().map(Self::from_dual)
    }

    /// Whether T₁ − T₂ is `difference` with the signs that the gluing chose: the rule above, for
    /// X = T₁ and Y = T₂, then holds up to a scalar.
    pub fn has_signs_of(
        &self,
        kernel: &Kernel<E::Prime>,
        difference: &[XPoint<E::Prime>; 2],
    ) -> bool {
        let (engine, [first, second]) = (self.dual_null.engine(), &kernel.generators);
        let sum = |k: usize| {
            kernel.curves[k].differential_add(&[first[k], second[k], difference[k]].into())
        };
        let [above, below] =
            self.theta.of(&Points::load(engine, &[sum(0), sum(1), difference[0], difference[1]]));
        let [left, right] = fused!(
            engine,
            [self.images[0].mul(&self.images[1]).carry(), above.mul(&below).hadamard()]
        )
        .map(|side| side.store());
        let is_nonzero = !left[0].is_zero() & !right[0].is_zero();
        let proportional = (1..4)
            .fold(is_nonzero, |all, k| all & (left[0] * right[k]).ct_eq(&(left[k] * right[0])));
        proportional.into()
    }

    /// The image of (X, O).
    pub fn on_first_curve(&self, point: &XPoint<E::Prime>) -> Point<E> {
        let engine = self.dual_null.engine();
        let (x, z) = (E::Quad::load(engine, &[point.x; 4]), E::Quad::load(engine, &[point.z; 4]));
        fused!(engine, {
            let theta = self.theta.0[0].mul(&x).add(&self.theta.0[2].mul(&z));
            Point::from_dual(&theta.square().hadamard().mul(&self.inverse_dual_null))
        })
    }

    fn from_dual(dual: &E::Quad) -> Point<E> {
        fused!(dual.engine(), Point::from_dual(&dual.raw()))
    }
}

/// On each curve, the two components must be different points of order 2.
fn check_two_torsion<P: Prime>(
    curves: &[Curve<P>; 2],
    points: &[XPoint<P>; 4],
) -> Result<(), ChainError> {
    for (k, curve) in curves.iter().enumerate() {
        let (first, second) = (&points[k], &points[2 + k]);
        if !bool::from(curve.has_order_two(first) & curve.has_order_two(second)) {
            return Err(ChainError::Order);
        }
        if first.ct_eq(second).into() {
            return Err(ChainError::Dependent);
        }
    }
    Ok(())
}
