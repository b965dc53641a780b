//! Montgomery multiplication. Its kernels are compiled once per limb count, so that their loops
//! unroll. They stand behind `dyn`, so that nothing else is.

use isosign_fp::array::from_fn;
use zeroize::{Zeroize, Zeroizing};

use super::residues::Residues;
use crate::{Backend, Integer, integer::limbs};

const MAX_LIMBS: usize = 32;
type Limbs = [u64; MAX_LIMBS];

/// Every size up to 6 limbs, then those that the SQIsign parameter sets meet.
const KERNELS: [&dyn Kernel; 12] = [
    &Size::<2>,
    &Size::<3>,
    &Size::<4>,
    &Size::<5>,
    &Size::<6>,
    &Size::<8>,
    &Size::<9>,
    &Size::<10>,
    &Size::<11>,
    &Size::<14>,
    &Size::<19>,
    &Size::<MAX_LIMBS>,
];

/// Arithmetic modulo an odd m < R = 2^(64·N), where N is the size of the kernel. The class of x is
/// held as x·R mod m, in [0, m).
pub struct Montgomery {
    modulus: Residue,
    /// −1/m mod 2⁶⁴.
    minus_inverse: Zeroizing<u64>,
    kernel: &'static dyn Kernel,
}

/// An element, wiped on drop.
#[derive(Clone, PartialEq)]
pub struct Residue {
    /// They are zero from `size` on.
    limbs: Limbs,
    size: usize,
}

impl Residue {
    fn of<B: Backend>(integer: &Integer<B>, size: usize) -> Self {
        let mut residue = Self { limbs: [0; MAX_LIMBS], size };
        for index in 0..size {
            residue.limbs[index] = integer.limb(index);
        }
        residue
    }
}

impl Drop for Residue {
    #[inline(never)]
    fn drop(&mut self) {
        self.limbs[..self.size].iter_mut().for_each(Zeroize::zeroize);
    }
}

impl Montgomery {
    /// There is none for a modulus that is even, or longer than every kernel.
    pub fn new<B: Backend>(modulus: &Integer<B>) -> Option<Self> {
        let kernel = smallest_kernel(modulus.bits()).filter(|_| modulus.is_odd())?;
        Some(Self {
            modulus: Residue::of(modulus, kernel.size()),
            minus_inverse: Zeroizing::new(limbs::invert_limb(modulus.limb(0)).wrapping_neg()),
            kernel,
        })
    }

    /// Replaces x by x·R mod m.
    fn enter(&self, x: &mut Residue) {
        let size = x.size;
        let mut wide = [[0; MAX_LIMBS]; 2];
        let (wide, modulus) = (wide.as_flattened_mut(), &self.modulus.limbs[..size]);
        let used = size - modulus.iter().rev().take_while(|&&limb| limb == 0).count();
        wide[size..2 * size].copy_from_slice(&x.limbs[..size]);
        limbs::divide(&mut wide[..size + used], &modulus[..used], &mut []);
        x.limbs[..size].copy_from_slice(&wide[..size]);
        wide[..2 * size].iter_mut().for_each(Zeroize::zeroize);
    }

    /// x/R mod m.
    fn leave(&self, x: &Residue) -> Residue {
        let mut plain = Residue { limbs: [0; MAX_LIMBS], size: x.size };
        plain.limbs[0] = 1;
        self.kernel.mul(self, &mut plain.limbs, &x.limbs);
        plain
    }
}

fn smallest_kernel(bits: u32) -> Option<&'static dyn Kernel> {
    KERNELS.into_iter().find(|kernel| bits as usize <= 64 * kernel.size())
}

/// The operations on the first limbs of elements. Each leaves its result in `a`.
trait Kernel {
    fn size(&self) -> usize;
    fn double(&self, ring: &Montgomery, a: &mut Limbs);
    fn sub(&self, ring: &Montgomery, a: &mut Limbs, b: &Limbs);
    fn mul(&self, ring: &Montgomery, a: &mut Limbs, b: &Limbs);
    fn square(&self, ring: &Montgomery, a: &mut Limbs);
}

/// The kernel for `N` limbs.
struct Size<const N: usize>;

#[inline(always)]
fn low<const N: usize>(limbs: &Limbs) -> &[u64; N] {
    limbs.first_chunk().expect("no kernel is longer than an element")
}

impl<const N: usize> Size<N> {
    /// Brings `value` + `carry`·R from [0, 2m) into [0, m).
    #[inline(always)]
    fn reduce_once(ring: &Montgomery, value: [u64; N], carry: bool) -> [u64; N] {
        let (difference, borrow) = chain(&value, low(&ring.modulus.limbs), u64::borrowing_sub);
        if borrow && !carry { value } else { difference }
    }

    /// Returns t/R mod m, for t < m·R given as two halves.
    #[inline(always)]
    fn reduce(ring: &Montgomery, [mut lower, upper]: [[u64; N]; 2]) -> [u64; N] {
        // Each round clears one limb and drops it; the lower half stays below R throughout.
        for _ in 0..N {
            let factor = lower[0].wrapping_mul(*ring.minus_inverse);
            let top = limbs::add_mul(&mut lower, low::<N>(&ring.modulus.limbs), factor);
            lower = from_fn(|index| if index + 1 < N { lower[index + 1] } else { top });
        }
        let (sum, carry) = chain(&lower, &upper, u64::carrying_add);
        Self::reduce_once(ring, sum, carry)
    }
}

impl<const N: usize> Kernel for Size<N> {
    fn size(&self) -> usize {
        N
    }

    fn double(&self, ring: &Montgomery, a: &mut Limbs) {
        let (sum, carry) = chain(low(a), low(a), u64::carrying_add);
        a[..N].copy_from_slice(&Self::reduce_once(ring, sum, carry));
    }

    fn sub(&self, ring: &Montgomery, a: &mut Limbs, b: &Limbs) {
        let (mut difference, borrow) = chain::<N>(low(a), low(b), u64::borrowing_sub);
        if borrow {
            difference = chain(&difference, low(&ring.modulus.limbs), u64::carrying_add).0;
        }
        a[..N].copy_from_slice(&difference);
    }

    fn mul(&self, ring: &Montgomery, a: &mut Limbs, b: &Limbs) {
        let mut halves = [[0; N]; 2];
        let wide = halves.as_flattened_mut();
        for (i, &limb) in low::<N>(b).iter().enumerate() {
            wide[i + N] = limbs::add_mul(&mut wide[i..i + N], low::<N>(a), limb);
        }
        a[..N].copy_from_slice(&Self::reduce(ring, halves));
    }

    fn square(&self, ring: &Montgomery, out: &mut Limbs) {
        let (a, mut halves) = (low::<N>(out), [[0; N]; 2]);
        let wide = halves.as_flattened_mut();
        for i in 0..N {
            wide[i + N] = limbs::add_mul(&mut wide[2 * i + 1..i + N], &a[i + 1..], a[i]);
        }
        // Double the products off the diagonal, and add the diagonal.
        let (mut shifted_out, mut carry) = (0, false);
        for ([low, high], &limb) in wide.as_chunks_mut().0.iter_mut().zip(a) {
            let doubled = (*low << 1 | shifted_out, *high << 1 | *low >> 63);
            shifted_out = *high >> 63;
            let square = limb.carrying_mul(limb, 0);
            (*low, carry) = doubled.0.carrying_add(square.0, carry);
            (*high, carry) = doubled.1.carrying_add(square.1, carry);
        }
        out[..N].copy_from_slice(&Self::reduce(ring, halves));
    }
}

/// Adds or subtracts limb by limb, and returns the last carry too.
#[inline(always)]
fn chain<const N: usize>(
    a: &[u64; N],
    b: &[u64; N],
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> ([u64; N], bool) {
    let (mut result, mut carry) = ([0; N], false);
    for index in 0..N {
        (result[index], carry) = step(a[index], b[index], carry);
    }
    (result, carry)
}

impl<B: Backend> Residues<B> for Montgomery {
    type Element = Residue;

    #[inline(never)]
    fn element(&self, reduced: &Integer<B>) -> Residue {
        let mut element = Residue::of(reduced, self.modulus.size);
        self.enter(&mut element);
        element
    }

    #[inline(never)]
    fn integer(&self, a: &Residue) -> Integer<B> {
        Integer::from_limbs(self.leave(a).limbs[..a.size].iter().copied())
    }

    fn double(&self, a: &mut Residue) {
        self.kernel.double(self, &mut a.limbs);
    }

    fn sub(&self, a: &mut Residue, b: &Residue) {
        self.kernel.sub(self, &mut a.limbs, &b.limbs);
    }

    fn mul(&self, a: &mut Residue, b: &Residue) {
        self.kernel.mul(self, &mut a.limbs, &b.limbs);
    }

    fn square(&self, a: &mut Residue) {
        self.kernel.square(self, &mut a.limbs);
    }
}
