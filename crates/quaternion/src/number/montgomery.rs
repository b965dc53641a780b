//! Montgomery multiplication, compiled once per limb count so that its loops unroll.

use core::array;

use zeroize::{Zeroize, Zeroizing};

use super::residues::Residues;
use crate::{Backend, Integer, integer::limbs};

/// Arithmetic modulo an odd m < R = 2^(64·N). The class of x is held as x·R mod m, in [0, m).
pub struct Montgomery<const N: usize> {
    modulus: Zeroizing<[u64; N]>,
    /// −1/m mod 2⁶⁴.
    minus_inverse: Zeroizing<u64>,
}

/// An element, wiped on drop.
#[derive(Clone, PartialEq)]
pub struct Residue<const N: usize>([u64; N]);

impl<const N: usize> Drop for Residue<N> {
    #[inline(never)]
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl<const N: usize> Montgomery<N> {
    pub fn new<B: Backend>(modulus: &Integer<B>) -> Self {
        Self {
            modulus: Zeroizing::new(array::from_fn(|index| modulus.limb(index))),
            minus_inverse: Zeroizing::new(limbs::invert_limb(modulus.limb(0)).wrapping_neg()),
        }
    }

    /// Brings `value` + `carry`·R from [0, 2m) into [0, m).
    #[inline(always)]
    fn reduce_once(&self, value: [u64; N], carry: bool) -> [u64; N] {
        let (difference, borrow) = chain(&value, &self.modulus, u64::borrowing_sub);
        if borrow && !carry { value } else { difference }
    }

    /// Returns t/R mod m, for t < m·R given as two halves.
    #[inline(always)]
    fn reduce(&self, [mut low, high]: [[u64; N]; 2]) -> [u64; N] {
        // Each round clears one limb and drops it; the low half stays below R throughout.
        for _ in 0..N {
            let factor = low[0].wrapping_mul(*self.minus_inverse);
            let top = limbs::add_mul(&mut low, &*self.modulus, factor);
            low = array::from_fn(|index| if index + 1 < N { low[index + 1] } else { top });
        }
        let (sum, carry) = chain(&low, &high, u64::carrying_add);
        self.reduce_once(sum, carry)
    }

    #[inline(never)]
    fn add_to(&self, a: &mut [u64; N], b: &[u64; N]) {
        let (sum, carry) = chain(a, b, u64::carrying_add);
        *a = self.reduce_once(sum, carry);
    }

    #[inline(never)]
    fn sub_from(&self, a: &mut [u64; N], b: &[u64; N]) {
        let (difference, borrow) = chain(a, b, u64::borrowing_sub);
        *a = if borrow {
            chain(&difference, &self.modulus, u64::carrying_add).0
        } else {
            difference
        };
    }

    #[inline(never)]
    fn product(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut halves = [[0; N]; 2];
        let wide = halves.as_flattened_mut();
        for (i, &limb) in b.iter().enumerate() {
            wide[i + N] = limbs::add_mul(&mut wide[i..i + N], a, limb);
        }
        self.reduce(halves)
    }

    #[inline(never)]
    fn squared(&self, a: &[u64; N]) -> [u64; N] {
        let mut halves = [[0; N]; 2];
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
        self.reduce(halves)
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

impl<B: Backend, const N: usize> Residues<B> for Montgomery<N> {
    type Element = Residue<N>;

    #[inline(never)]
    fn element(&self, reduced: &Integer<B>) -> Self::Element {
        let mut halves = Zeroizing::new([[0; N], array::from_fn(|index| reduced.limb(index))]);
        let used = N - self.modulus.iter().rev().take_while(|&&limb| limb == 0).count();
        limbs::divide(&mut halves.as_flattened_mut()[..N + used], &self.modulus[..used], &mut []);
        Residue(halves[0])
    }

    fn integer(&self, a: &Self::Element) -> Integer<B> {
        Integer::from_limbs(self.product(&a.0, &array::from_fn(|index| u64::from(index == 0))))
    }

    fn add(&self, a: &mut Self::Element, b: &Self::Element) {
        self.add_to(&mut a.0, &b.0);
    }

    fn sub(&self, a: &mut Self::Element, b: &Self::Element) {
        self.sub_from(&mut a.0, &b.0);
    }

    fn mul(&self, a: &mut Self::Element, b: &Self::Element) {
        a.0 = self.product(&a.0, &b.0);
    }

    fn square(&self, a: &mut Self::Element) {
        a.0 = self.squared(&a.0);
    }
}
