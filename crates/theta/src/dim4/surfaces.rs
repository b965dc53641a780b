//! The first m steps, where 2ᵐ is the power of two in a₂. They are two copies of one chain of
//! (2,2)-isogenies from Y = E₁ × E₂.
//!
//! Every step f rests on H(θ(x + y)·θ(x − y)) = H(θ(fx))·H(θ(fy)). A generic step takes y = O. A
//! gluing cannot, since some dual constants of its codomain vanish. It takes the first of its
//! kernel points of order 8, whose image has no zero, and adds on the curves.

use core::array::from_fn;

use isosign_curves::signed::Point;
use isosign_curves::{Curve, XPoint};
use isosign_fp::{Fp2, Prime};

use super::InterpolationError::{self, Degenerate};
use super::Scratch;
use super::vector::{Vector, balance, hadamard, inverse, join, product, squared, unjoin};

/// A point of Y.
pub type Couple<P> = [Point<P>; 2];

/// The dual theta coordinates that a basis (s, t) of E\[4\] puts on a curve.
pub struct Line<P: Prime> {
    /// x(s + 2t) and x(s).
    zeros: [Fp2<P>; 2],
    scales: [Fp2<P>; 2],
}

impl<P: Prime> Line<P> {
    fn new(curve: &Curve<P>, s: &Point<P>, t: &Point<P>) -> Result<Self, InterpolationError> {
        let u = curve.add_vartime(s, &curve.add_vartime(t, t));
        let [s, t, u] =
            XPoint::abscissae(&[s, t, &u].map(Point::unsigned_vartime)).ok_or(Degenerate)?;
        Ok(Self { zeros: [u, s], scales: [t - s, t - u] })
    }

    pub fn dual(&self, point: &XPoint<P>) -> Vector<P, 2> {
        from_fn(|k| self.scales[k] * (point.x - self.zeros[k] * point.z))
    }
}

/// Y.
#[derive(Clone, Copy)]
pub struct Product<P: Prime>(pub [Curve<P>; 2]);

impl<P: Prime> Product<P> {
    pub fn add(&self, x: &Couple<P>, y: &Couple<P>) -> Couple<P> {
        from_fn(|k| self.0[k].add_vartime(&x[k], &y[k]))
    }

    /// x + y and x − y.
    fn around(&self, x: &Couple<P>, y: &Couple<P>) -> [Couple<P>; 2] {
        [self.add(x, y), self.add(x, &y.map(|point| -point))]
    }

    pub fn doubled(&self, x: &Couple<P>, times: usize) -> Couple<P> {
        (0..times).fold(*x, |x, _| self.add(&x, &x))
    }
}

/// The chain. The slot of a step holds its multipliers, then the inverse null point of its domain.
pub struct Surfaces<'a, P: Prime> {
    product: Product<P>,
    pub lines: [Line<P>; 2],
    /// The first kernel point of order 8.
    offset: Couple<P>,
    steps: &'a mut [Scratch<P>],
}

fn pack<P: Prime>(vectors: [Vector<P, 4>; 2]) -> Scratch<P> {
    from_fn(|k| vectors.as_flattened().get(k).copied().unwrap_or(Fp2::ZERO))
}

fn unpack<P: Prime>(slot: &Scratch<P>) -> [Vector<P, 4>; 2] {
    from_fn(|half| from_fn(|k| slot[4 * half + k]))
}

/// Takes dual coordinates through generic steps.
fn forward<P: Prime>(dual: Vector<P, 4>, steps: &[Scratch<P>]) -> Vector<P, 4> {
    steps.iter().fold(dual, |dual, step| product(&squared(&hadamard(dual)), &unpack(step)[0]))
}

impl<'a, P: Prime> Surfaces<'a, P> {
    /// The m = `steps.len()` steps with kernel ⟨8k₁, 8k₂⟩, for k₁ = (Q, −W) and k₂ = (P, R) of order
    /// 2^(m + 3). The bases (P, Q) and (W, R) fix the coordinates on the curves.
    #[inline(never)]
    pub fn new(
        product: Product<P>,
        kernel: [&Couple<P>; 2],
        steps: &'a mut [Scratch<P>],
    ) -> Result<Self, InterpolationError> {
        let m = steps.len();
        let [offset, second] = kernel.map(|point| product.doubled(point, m));
        let [[q, w], [p, r]] = [offset, second].map(|point| product.doubled(&point, 1));
        let lines = [Line::new(&product.0[0], &p, &q)?, Line::new(&product.0[1], &w, &r)?];
        let chain = Self { product, lines, offset, steps };

        let origin = [Point::IDENTITY; 2];
        let multipliers = balance(&[chain.blurred(&second)])?;
        chain.steps[0] = pack([multipliers, inverse(&chain.theta(&origin))?]);
        // Each later slot first holds the points that will have order 8 at its step.
        let mut multiples = kernel.map(|point| *point);
        for k in (1..m).rev() {
            multiples = multiples.each_ref().map(|point| product.doubled(point, 1));
            chain.steps[k] = pack(multiples.each_ref().map(|point| chain.glue(point)));
        }
        let mut dual_null = chain.glue(&origin);
        for k in 1..m {
            let kernel = unpack(&chain.steps[k]).map(|dual| forward(dual, &chain.steps[1..k]));
            let multipliers = balance(&kernel.map(|dual| squared(&hadamard(dual))))?;
            chain.steps[k] = pack([multipliers, inverse(&hadamard(dual_null))?]);
            dual_null = forward(dual_null, &chain.steps[k..=k]);
        }
        Ok(chain)
    }

    fn theta(&self, y: &Couple<P>) -> Vector<P, 4> {
        join(&from_fn(|k| self.lines[k].dual(&y[k].unsigned_vartime())))
    }

    /// The dual coordinates of the image under the gluing, times those of the offset's.
    fn blurred(&self, y: &Couple<P>) -> Vector<P, 4> {
        let [sum, difference] = self.product.around(y, &self.offset).map(|y| self.theta(&y));
        hadamard(product(&sum, &difference))
    }

    fn glue(&self, y: &Couple<P>) -> Vector<P, 4> {
        product(&self.blurred(y), &unpack(&self.steps[0])[0])
    }

    /// The dual coordinates of the image under all the steps.
    pub fn image(&self, y: &Couple<P>) -> Vector<P, 4> {
        forward(self.glue(y), &self.steps[1..])
    }

    /// The images of x + y and x − y.
    #[inline(never)]
    pub fn around(&self, x: &Couple<P>, y: &Couple<P>) -> [Vector<P, 4>; 2] {
        self.product.around(x, y).each_ref().map(|point| self.image(point))
    }

    /// Takes dual coordinates through the dual chain, to those on the two curves.
    pub fn back(&self, dual: Vector<P, 4>) -> Option<[Vector<P, 2>; 2]> {
        let step = |dual, slot| hadamard(product(&squared(&dual), &unpack(slot)[1]));
        unjoin(&self.steps.iter().rfold(dual, step))
    }
}
