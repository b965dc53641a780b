//! Z/m in Montgomery's form, for an [`Integer`] m.

use zeroize::Zeroize;

use super::kernel::{Kernel, Limbs, MAX_LIMBS, Modulus, smallest_kernel};
use super::residues::Residues;
use crate::{Backend, Integer, integer::limbs};

/// Arithmetic modulo an odd number, which is wiped on drop.
pub struct Montgomery {
    modulus: Modulus,
    kernel: &'static dyn Kernel,
}

impl Drop for Montgomery {
    fn drop(&mut self) {
        self.modulus.limbs[..self.kernel.size()].iter_mut().for_each(Zeroize::zeroize);
        self.modulus.minus_inverse.zeroize();
    }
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
            modulus: Modulus::new(Residue::of(modulus, kernel.size()).limbs, modulus.bits()),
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
        self.kernel.mul(&self.modulus, &mut plain.limbs, &x.limbs);
        plain
    }
}

impl<B: Backend> Residues<B> for Montgomery {
    type Element = Residue;

    #[inline(never)]
    fn element(&self, reduced: &Integer<B>) -> Residue {
        let mut element = Residue::of(reduced, self.kernel.size());
        self.enter(&mut element);
        element
    }

    #[inline(never)]
    fn integer(&self, a: &Residue) -> Integer<B> {
        Integer::from_limbs(self.leave(a).limbs[..a.size].iter().copied())
    }

    fn double(&self, a: &mut Residue) {
        self.kernel.double_if(&self.modulus, &mut a.limbs, u64::MAX);
    }

    fn sub(&self, a: &mut Residue, b: &Residue) {
        self.kernel.sub(&self.modulus, &mut a.limbs, &b.limbs);
    }

    fn mul(&self, a: &mut Residue, b: &Residue) {
        self.kernel.mul(&self.modulus, &mut a.limbs, &b.limbs);
    }

    fn square(&self, a: &mut Residue) {
        self.kernel.square(&self.modulus, &mut a.limbs);
    }
}
