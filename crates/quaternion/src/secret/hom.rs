//! The lattice of isogenies between the curves of two ideals, by reduction in rank 4 on a fixed
//! schedule.
//!
//! The reduction is the greedy one of Nguyen and Stehlé ("Low-dimensional lattice basis reduction
//! revisited"), on the exact Gram matrix of the dual lattice. Up to rank 4, a sorted basis is
//! Minkowski-reduced when no {−1, 0, 1}-combination of earlier vectors shortens a later one.

use isosign_fp::array::{Map, from_fn};

use super::ideal::Crt;
use super::int::Reciprocal;
use super::{Cause, Gaussian, Ideal, Int, Mask, Order, Quaternion, Reduction};

/// The lattice conj(I₁)·I₂ with the form q(α) = nrd(α)/N, as [`crate::HomLattice`] describes it.
pub struct HomLattice {
    /// N = N₁·N₂.
    pub norm: Int,
    /// It is dual to a Minkowski-reduced basis of the dual lattice.
    pub basis: [Quaternion; 4],
    /// The successive minima of the dual lattice, for p times the inverse Gram matrix.
    pub dual_minima: [Int; 4],
}

/// The exchanges that sort four values.
const SORTING_NETWORK: [(usize, usize); 5] = [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)];

/// A basis u of the dual lattice by its Gram matrix, and the basis of the lattice that is dual to u.
struct Bases {
    /// The lower triangle, by rows.
    gram: [Int; 10],
    primal: [Quaternion; 4],
}

/// Where the product of uⱼ and uₖ lies in the triangle.
fn at(j: usize, k: usize) -> usize {
    j.max(k) * (j.max(k) + 1) / 2 + j.min(k)
}

fn two<T>(items: &mut [T], first: usize, second: usize) -> [&mut T; 2] {
    items.get_disjoint_mut([first, second]).expect("the indices differ")
}

impl Order<'_> {
    /// The lattice for I₁ = `target` and I₂ = `source`, whose norm must be odd and prime to N₁.
    pub fn hom_lattice(&self, target: &Ideal, source: &Ideal) -> HomLattice {
        let norm = &target.norm * &source.norm;
        let mut bases = self.hermite_bases(target, source, &norm);
        let mut needed = 0;
        for sweep in 1..=self.level.sweeps {
            needed = bases.sweep().select(sweep.into(), needed);
        }
        // A sweep that moves nothing has made every exact comparison on the final basis.
        self.flag.require(!bases.sweep(), Cause::Unreduced);
        self.record(Reduction::Responses, needed);

        // The submission makes the products with u₀ positive.
        for k in 1..4 {
            bases.primal[k].negate_if(bases.gram[at(0, k)].is_negative());
        }
        let dual_minima = from_fn(|k| bases.gram[at(k, k)].clone());
        HomLattice { norm, basis: bases.primal, dual_minima }
    }

    /// The basis \[2N, 0\], \[2N·i, 0\], \[z₃, 1\], \[z₄, i\]. With Z the matrix whose columns are z₃ and z₄,
    /// the Gram matrix of its dual has the blocks (p + Z·Zᵀ)/2N, −Z, −Zᵀ and 2N.
    #[inline(never)]
    fn hermite_bases(&self, target: &Ideal, source: &Ideal, norm: &Int) -> Bases {
        let (crt, conjugate) = (Crt::new(self, &target.norm, &source.norm), target.z.conjugate());
        let z3 = crt.combine(&conjugate.map(|part| -part), &source.z);
        let z4 = crt.combine(&conjugate.times_i(), &source.z.times_i());
        let twice_norm = &norm.shl(1);

        let rows: [Gaussian; 2] = from_fn(|k| [z3.pair()[k].clone(), z4.pair()[k].clone()].into());
        // An entry is below 8N. The change that a combination makes to a norm sums 15 of them.
        let width = norm.width().max(self.p.width()) + 7;
        let entry = |k: usize, j: usize| match (k, j) {
            (0, 0) | (1, 1) => (rows[k].norm() + &self.p).div_exact(twice_norm, &self.flag),
            (1, 0) => rows[0].dot(&rows[1]).div_exact(twice_norm, &self.flag),
            (2 | 3, 0 | 1) => -rows[j].pair()[k - 2],
            (3, 2) => Int::zero(0),
            _ => twice_norm.clone(),
        };
        let mut gram = from_fn(|_| Int::zero(width));
        for (k, j) in (0..4).flat_map(|k| (0..=k).map(move |j| (k, j))) {
            gram[at(j, k)] = entry(k, j).wrapped(width);
        }

        let (real, bits) =
            (Gaussian::real(twice_norm.clone()), norm.width() + self.level.degree_bits());
        let primal = [(&real, [0, 0]), (&real.times_i(), [0, 0]), (&z3, [1, 0]), (&z4, [0, 1])]
            .mapped(|(a, b)| self.element(a, &Gaussian::words(b, 1), bits));
        Bases { gram, primal }
    }
}

impl Bases {
    /// Sorts the vectors, and shortens each by the earlier ones. Returns whether anything moved.
    #[inline(never)]
    fn sweep(&mut self) -> Mask {
        let mut moves = 0;
        for (j, k) in SORTING_NETWORK {
            let is_unsorted = self.gram[at(k, k)].is_below(&self.gram[at(j, j)]);
            self.swap_if(j, k, is_unsorted);
            moves |= is_unsorted.bit();
        }
        for k in 1..4 {
            for j in (0..k).rev() {
                let quotient =
                    Reciprocal::of(&self.gram[at(j, j)]).nearest(&self.gram[at(j, k)], 0);
                self.add(k, j, quotient.wrapping_neg());
                moves |= quotient;
            }
            for (j, sign) in self.best_combination(k).into_iter().enumerate().take(k) {
                self.add(k, j, sign);
                moves |= sign;
            }
        }
        Mask::nonzero(moves as u64)
    }

    fn swap_if(&mut self, j: usize, k: usize, condition: Mask) {
        for i in (0..4).filter(|&i| i != k) {
            let [first, second] = two(&mut self.gram, at(j, i), at(k, if i == j { k } else { i }));
            first.swap_if(second, condition);
        }
        let [first, second] = two(&mut self.primal, j, k);
        first.swap_if(second, condition);
    }

    /// Adds `factor`·uⱼ to uₖ.
    fn add(&mut self, k: usize, j: usize, factor: i64) {
        let mut add = |sum: usize, term: usize| {
            let [sum, term] = two(&mut self.gram, sum, term);
            sum.add_scaled(term, factor);
        };
        // The norm gains the product with uⱼ once before that changes, and once after.
        add(at(k, k), at(k, j));
        (0..4).filter(|&i| i != k).for_each(|i| add(at(k, i), at(j, i)));
        add(at(k, k), at(k, j));
        let [sum, term] = two(&mut self.primal, j, k);
        sum.add_scaled(term, factor.wrapping_neg());
    }

    /// The coefficients in {−1, 0, 1} of the earlier vectors that shorten uₖ the most.
    fn best_combination(&self, k: usize) -> [i64; 3] {
        /// One of each pair ±c. Those for uₖ are the first (3ᵏ − 1)/2.
        #[rustfmt::skip]
        const COMBINATIONS: [[i64; 3]; 13] = [
            [1, 0, 0],
            [0, 1, 0], [1, 1, 0], [-1, 1, 0],
            [0, 0, 1], [1, 0, 1], [-1, 0, 1], [0, 1, 1], [0, -1, 1],
            [1, 1, 1], [-1, 1, 1], [1, -1, 1], [-1, -1, 1],
        ];
        let width = self.gram[0].width();
        let (mut best, mut least) = ([0; 3], Int::zero(width));
        for signs in &COMBINATIONS[..[0, 1, 4, 13][k]] {
            // Adding ±c changes the norm by |c|² ± 2·⟨c, uₖ⟩.
            let used = || (0..k).filter(|&j| signs[j] != 0);
            let mut change = Int::zero(width);
            used().for_each(|j| change.add_scaled(&self.gram[at(j, k)], 2 * signs[j]));
            let negates = !change.is_negative();
            change.negate_if(negates);
            for (j, i) in used().flat_map(|j| used().filter(move |&i| i <= j).map(move |i| (j, i)))
            {
                change.add_scaled(
                    &self.gram[at(i, j)],
                    if i == j { 1 } else { 2 * signs[i] * signs[j] },
                );
            }
            let is_better = change.is_below(&least);
            least.assign_if(&change, is_better);
            best = from_fn(|j| is_better.select_signed(negates.negate(signs[j]), best[j]));
        }
        best
    }
}
