//! A chain of squarings whose values never leave the doubles.
//!
//! X² − Z² waits in residues, while X² + Z² goes back to digits and in again to meet its ratio.
//! Folding the ratio into the rows of the way back would save that way in, but take a table of 50
//! rows for each ratio.

use core::mem::MaybeUninit;

use super::kernels::{Complex, Digits, GROUP, Kernels};
use super::moduli::Restoring;
use super::{Space, join, split, with_kernels};
use crate::extension::wiped::Wiped;
use crate::{Fp2, Prime};

/// For each ratio r, replaces X and Z by r(X² + Z²) ± (X² − Z²), unless this back end does not
/// serve. Both have k coefficients.
pub fn squaring_chain<P: Prime>([x, z]: [&mut [Fp2<P>]; 2], ratios: &[Fp2<P>], t: u16) -> bool {
    let (k, z) = (x.len(), &mut z[..x.len()]);
    with_kernels::<P>(k, |kernels, tables| {
        let (digits, products) =
            (&mut Wiped::zeros((2 * k).div_ceil(GROUP)), &mut Wiped::zeros(2 * k));
        let (mut values, ratio_digits) = (x.iter().chain(&*z), &mut Digits::default());
        digits.iter_mut().for_each(|group| split(group, values.by_ref()));
        for ratio in ratios {
            split(ratio_digits, core::iter::once(ratio));
            step(kernels, tables, t, ratio_digits, digits, products);
        }
        let mut values = x.iter_mut().chain(z);
        digits.iter().for_each(|group| join(group, values.by_ref()));
    })
}

/// One link of the chain, on the digits of X and then Z. `products` is room for as many coefficients.
fn step(
    kernels: &dyn Kernels,
    tables: &Restoring,
    t: u16,
    ratio: &Digits,
    digits: &mut [Digits],
    products: &mut [Complex],
) {
    let (k, mut space): (_, Space) = (products.len() / 2, [const { MaybeUninit::uninit() }; _]);
    let restore = |products: &[Complex], digits: &mut [Digits]| {
        for (group, digits) in products.chunks(GROUP).zip(digits) {
            kernels.restore(group, tables, digits);
        }
    };
    let (sum, difference) = products.split_at_mut(k);
    let (x, z) = convert(kernels, digits, &mut space[..2 * k]).split_at(k);
    kernels.multiply([x, &[]], t, 0, &mut Complex::default(), sum);
    kernels.multiply([z, &[]], t, 0, &mut Complex::default(), difference);
    kernels.hadamard(sum, difference);

    restore(sum, digits);
    let (slot, space) = space.split_at_mut(1);
    let ratio = &convert(kernels, core::slice::from_ref(ratio), slot)[0];
    kernels.scale(convert(kernels, digits, &mut space[..k]), ratio, sum);
    kernels.hadamard(sum, difference);
    restore(products, digits);
}

/// Fills `space` with the residues of the first coefficients.
fn convert<'a>(
    kernels: &dyn Kernels,
    digits: &[Digits],
    space: &'a mut [MaybeUninit<Complex>],
) -> &'a [Complex] {
    for (index, slots) in space.chunks_mut(GROUP).enumerate() {
        kernels.convert(&digits[index], slots);
    }
    // SAFETY: `convert` has written every slot.
    unsafe { space.assume_init_ref() }
}
