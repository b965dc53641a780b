//! Products in Fp and Fp² on eight lanes: what each hands to a kernel, and the choice of kernel.

use super::super::vector::{Vector, limbwise};
use super::super::zmm::EightLanes;
use super::fma::Fma;
use super::ifma::Ifma;
use super::kernel::Kernel;
use super::{SWAP_HALVES, SWAP_PARTS, halves};
use crate::Prime;

const REAL_PARTS: [usize; 8] = [0, 0, 2, 2, 4, 4, 6, 6];
const IMAGINARY_PARTS: [usize; 8] = [1, 1, 3, 3, 5, 5, 7, 7];

/// A product, written once for both kernels.
pub trait Product<P: Prime, R: EightLanes>: Sized {
    /// The products in Fp that it stands for.
    const COUNT: usize = 8;

    /// The proof that an operand holds.
    fn cpu(&self) -> R::Cpu;

    /// The uncarried result, from this kernel.
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R>;

    /// The result from the kernel of the active back end. Both take and give the same limbs, so a
    /// change of back end between two products does no harm.
    #[inline(never)]
    fn compute(self) -> Vector<P, R> {
        let cpu = self.cpu();
        crate::counting::charge(Self::COUNT);
        match R::active_ifma(cpu).and_then(|ifma| Ifma::new(cpu, ifma)) {
            Some(kernel) => self.run(kernel),
            None => self.run(Fma::new(cpu)),
        }
    }

    /// As [`Self::by`], in a function with the kernel's features.
    #[inline(always)]
    fn run(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        kernel.run(
            #[inline(always)]
            move || self.by(kernel),
        )
    }
}

/// Four products in Fp, of elements that are in both halves of their vectors.
pub struct InFp<'a, V>(pub &'a V, pub &'a V);

impl<P: Prime, R: EightLanes> Product<P, R> for InFp<'_, Vector<P, R>> {
    const COUNT: usize = 4;

    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.0.cpu
    }

    #[inline(always)]
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        halves::product(kernel, &biased(kernel, self.0), &biased(kernel, self.1))
    }
}

/// Eight products in Fp, or with `TERMS` = 2 sums of two.
pub struct OfOctets<'a, V, const TERMS: usize>(pub [[&'a V; 2]; TERMS]);

impl<P: Prime, R: EightLanes, const TERMS: usize> Product<P, R> for OfOctets<'_, Vector<P, R>, TERMS> {
    const COUNT: usize = 8 * TERMS;

    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.0[0][0].cpu
    }

    #[inline(always)]
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        let ([a, b], [c, d]) = (self.0[0], self.0[TERMS - 1]);
        let (a, b) = (&biased(kernel, a), &biased(kernel, b));
        if TERMS == 1 { kernel.product(a, b) } else { kernel.sum_of_products([a, b], [&biased(kernel, c), &biased(kernel, d)]) }
    }
}

/// Four squares in Fp²: (a + b, 2a) times (a − b, b).
pub struct Squares<'a, V>(pub &'a V);

impl<P: Prime, R: EightLanes> Product<P, R> for Squares<'_, Vector<P, R>> {
    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.0.cpu
    }

    #[inline(always)]
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        let (factor, swapped) = (biased(kernel, self.0), self.0.shuffle(SWAP_PARTS));
        let left = factor.shuffle(REAL_PARTS).add(&swapped);
        let right = swapped.signed_add([-1.0, 0.0, -1.0, 0.0, -1.0, 0.0, -1.0, 0.0], &factor);
        kernel.product(&left, &right)
    }
}

/// Four products in Fp²: (a, a)·(c, d) + (b, b)·(−d, c), reduced once.
pub struct OfQuads<'a, V>(pub &'a V, pub &'a V);

impl<P: Prime, R: EightLanes> Product<P, R> for OfQuads<'_, Vector<P, R>> {
    const COUNT: usize = 12;

    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.0.cpu
    }

    #[inline(always)]
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        let (x, y) = (biased(kernel, self.0), biased(kernel, self.1));
        let times_i = signed(kernel, &self.1.shuffle(SWAP_PARTS), [-1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0]);
        kernel.sum_of_products([&x.shuffle(REAL_PARTS), &y], [&x.shuffle(IMAGINARY_PARTS), &times_i])
    }
}

/// Two products in Fp², of pairs that are in both halves of their vectors. Each half takes one of
/// the two terms of [`OfQuads`].
pub struct OfPairs<'a, V>(pub &'a V, pub &'a V);

impl<P: Prime, R: EightLanes> Product<P, R> for OfPairs<'_, Vector<P, R>> {
    #[inline(always)]
    fn cpu(&self) -> R::Cpu {
        self.0.cpu
    }

    #[inline(always)]
    fn by(self, kernel: impl Kernel<P, R>) -> Vector<P, R> {
        let left = biased(kernel, self.0).shuffle([0, 0, 2, 2, 5, 5, 7, 7]);
        let right = signed(kernel, &self.1.shuffle([0, 1, 2, 3, 5, 4, 7, 6]), [1.0, 1.0, 1.0, 1.0, -1.0, 1.0, -1.0, 1.0]);
        let terms = kernel.product(&left, &right);
        terms.add(&terms.shuffle(SWAP_HALVES))
    }
}

/// The factor that stands for x.
#[inline(always)]
fn biased<P: Prime, R: EightLanes>(kernel: impl Kernel<P, R>, x: &Vector<P, R>) -> Vector<P, R> {
    limbwise!(x, |k| x.limb(k).add(kernel.bias(k)))
}

/// The factor that stands for x with these signs.
#[inline(always)]
fn signed<P: Prime, R: EightLanes>(kernel: impl Kernel<P, R>, x: &Vector<P, R>, signs: [f64; 8]) -> Vector<P, R> {
    limbwise!(x, |k| x.limb(k).mul_add(R::new(x.cpu, signs), kernel.bias(k)))
}
