//! Products of polynomials over Fp², unreduced: three products over Fp, or two for a square.

use alloc::boxed::Box;
use alloc::vec;

use zeroize::{DefaultIsZeroes, Zeroizing};

use super::wide::{RUN, Wide};
use crate::{Fp, Fp2, Prime};

/// A linear form from Fp² to Fp.
type Part<P> = fn(&Fp2<P>) -> Fp<P>;

pub(super) fn zeros<T: DefaultIsZeroes>(length: usize) -> Zeroizing<Box<[T]>> {
    Zeroizing::new(vec![T::default(); length].into())
}

/// Gives `finish` the real and the imaginary parts of a·b, or of a² without `b`. The shorter factor
/// is padded. Neither may be empty.
pub(super) fn product<P: Prime, T>(
    a: &[Fp2<P>],
    b: Option<&[Fp2<P>]>,
    finish: impl FnOnce(&mut [Wide<P>], &mut [Wide<P>]) -> T,
) -> T {
    let n = a.len().max(b.map_or(0, <[_]>::len));
    // Each level of the recursion takes about half as much scratch space as the one above.
    let spare = if n > RUN { 2 * n + 2 * n.ilog2() as usize } else { 0 };
    let (mut factors, mut sums) = (zeros(2 * n + spare), zeros(3 * (2 * n - 1) + spare));
    let (left, rest) = factors.split_at_mut(n);
    let (right, spare_factors) = rest.split_at_mut(n);
    let (re, rest) = sums.split_at_mut(2 * n - 1);
    let (im, rest) = rest.split_at_mut(2 * n - 1);
    let (third, spare_sums) = rest.split_at_mut(2 * n - 1);
    let mut multiply = |out: &mut [Wide<P>], [first, second]: [Part<P>; 2]| {
        left.iter_mut().zip(a).for_each(|(part, value)| *part = first(value));
        right.iter_mut().zip(b.unwrap_or(a)).for_each(|(part, value)| *part = second(value));
        convolve(out, [left, right], spare_factors, spare_sums);
    };
    if b.is_some() {
        multiply(re, [|x| x.re; 2]);
        multiply(third, [|x| x.im; 2]);
        multiply(im, [|x| x.re + x.im; 2]);
        for ((re, im), third) in re.iter_mut().zip(&mut *im).zip(third) {
            (*re, *im) = (re.sub(third), im.sub(re).sub(third));
        }
    } else {
        multiply(re, [|x| x.re + x.im, |x| x.re - x.im]);
        multiply(im, [|x| x.re.double(), |x| x.im]);
    }
    finish(re, im)
}

/// The 2n − 1 coefficients of a·b, for factors of n each.
fn convolve<P: Prime>(
    out: &mut [Wide<P>],
    [a, b]: [&[Fp<P>]; 2],
    spare_factors: &mut [Fp<P>],
    spare_sums: &mut [Wide<P>],
) {
    let n = a.len();
    if n <= RUN {
        let mut reversed = [Fp::ZERO; RUN];
        reversed.iter_mut().zip(b.iter().rev()).for_each(|(slot, value)| *slot = *value);
        for (degree, sum) in out.iter_mut().enumerate() {
            let (first, last) = ((degree + 1).saturating_sub(n), degree.min(n - 1));
            *sum = Wide::dot(&a[first..=last], &reversed[n - 1 - last..n - first]);
        }
        return;
    }
    let half = n.div_ceil(2);
    let (low, high) = out.split_at_mut(2 * half);
    let (low, gap) = low.split_at_mut(2 * half - 1);
    gap.fill(Wide::default());
    convolve(low, [&a[..half], &b[..half]], spare_factors, spare_sums);
    convolve(high, [&a[half..], &b[half..]], spare_factors, spare_sums);

    let (folded, spare_factors) = spare_factors.split_at_mut(2 * half);
    for (folded, factor) in folded.chunks_mut(half).zip([a, b]) {
        folded.copy_from_slice(&factor[..half]);
        folded.iter_mut().zip(&factor[half..]).for_each(|(sum, value)| *sum += *value);
    }
    let (middle, spare_sums) = spare_sums.split_at_mut(2 * half - 1);
    convolve(middle, folded.split_at(half).into(), spare_factors, spare_sums);
    for outer in [low, high] {
        middle.iter_mut().zip(outer).for_each(|(sum, outer)| *sum = sum.sub(outer));
    }
    out[half..].iter_mut().zip(middle).for_each(|(sum, middle)| *sum = sum.add(middle));
}
