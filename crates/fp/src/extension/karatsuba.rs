//! Products of polynomials over Fp², unreduced: three products over Fp, or two for a square.

use super::wide::{RUN, Wide};
use super::wiped::Wiped;
use crate::array::from_fn;
use crate::{Fp, Fp2, Prime};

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
    let (mut factors, mut sums) =
        (Wiped::zeros(2 * n + spare), Wiped::zeros(3 * (2 * n - 1) + spare));
    let (left, rest) = factors.split_at_mut(n);
    let (right, spare_factors) = rest.split_at_mut(n);
    let (re, rest) = sums.split_at_mut(2 * n - 1);
    let (im, rest) = rest.split_at_mut(2 * n - 1);
    let (third, spare_sums) = rest.split_at_mut(2 * n - 1);
    let mut multiply = |out: &mut [Wide<P>], factors: [&[Fp<P>]; 2]| {
        convolve(out, factors, spare_factors, spare_sums);
    };
    if let Some(b) = b {
        multiply(re, [parts(left, a, |x| x.re), parts(right, b, |x| x.re)]);
        multiply(third, [parts(left, a, |x| x.im), parts(right, b, |x| x.im)]);
        multiply(im, [parts(left, a, |x| x.re + x.im), parts(right, b, |x| x.re + x.im)]);
        re.iter_mut()
            .zip(&mut *im)
            .zip(third)
            .for_each(|((re, im), third)| recombine(re, im, third));
    } else {
        multiply(re, [parts(left, a, |x| x.re + x.im), parts(right, a, |x| x.re - x.im)]);
        multiply(im, [parts(left, a, |x| x.re.double()), parts(right, a, |x| x.im)]);
    }
    finish(re, im)
}

fn parts<'a, P: Prime>(
    out: &'a mut [Fp<P>],
    values: &[Fp2<P>],
    part: impl Fn(&Fp2<P>) -> Fp<P>,
) -> &'a [Fp<P>] {
    out.iter_mut().zip(values).for_each(|(slot, value)| *slot = part(value));
    out
}

/// From ac, (a + b)(c + d) and bd to the parts of (a + b·i)(c + d·i).
pub(super) fn recombine<P: Prime>(re: &mut Wide<P>, im: &mut Wide<P>, imaginaries: &Wide<P>) {
    im.sub(re);
    im.sub(imaginaries);
    re.sub(imaginaries);
}

/// The product of factors with `N` coefficients. Its length is a constant, so that no branch is left.
#[inline(never)]
fn schoolbook<P: Prime, const N: usize>(out: &mut [Wide<P>], [a, b]: [&[Fp<P>]; 2]) {
    let (out, a, b) = (&mut out[..2 * N - 1], &a[..N], &b[..N]);
    let reversed: [_; N] = from_fn(|k| b[N - 1 - k]);
    unroll!(degree < N, {
        out[degree].set_short_dot(&a[..=degree], &reversed[N - 1 - degree..]);
        if degree > 0 {
            out[N - 1 + degree].set_short_dot(&a[degree..], &reversed[..N - degree]);
        }
    });
}

/// The 2n − 1 coefficients of a·b, for factors of n each.
fn convolve<P: Prime>(
    out: &mut [Wide<P>],
    factors @ [a, b]: [&[Fp<P>]; 2],
    spare_factors: &mut [Fp<P>],
    spare_sums: &mut [Wide<P>],
) {
    let half = match a.len() {
        1 => return schoolbook::<P, 1>(out, factors),
        2 => return schoolbook::<P, 2>(out, factors),
        3 => return schoolbook::<P, 3>(out, factors),
        4 => return schoolbook::<P, 4>(out, factors),
        5 => return schoolbook::<P, 5>(out, factors),
        RUN => return schoolbook::<P, RUN>(out, factors),
        length => length.div_ceil(2),
    };
    let (low, high) = out.split_at_mut(2 * half);
    let (low, gap) = low.split_at_mut(2 * half - 1);
    gap.fill(Wide::default());
    convolve(low, [&a[..half], &b[..half]], spare_factors, spare_sums);
    convolve(high, [&a[half..], &b[half..]], spare_factors, spare_sums);

    let (folded, spare_factors) = spare_factors.split_at_mut(2 * half);
    for (folded, factor) in folded.chunks_mut(half).zip(factors) {
        let (low, high) = factor.split_at(half);
        for (k, sum) in folded.iter_mut().enumerate() {
            *sum = high.get(k).map_or(low[k], |high| low[k].sum(high));
        }
    }
    let (middle, spare_sums) = spare_sums.split_at_mut(2 * half - 1);
    convolve(middle, folded.split_at(half).into(), spare_factors, spare_sums);
    for outer in [low, high] {
        middle.iter_mut().zip(outer).for_each(|(sum, outer)| sum.sub(outer));
    }
    out[half..].iter_mut().zip(middle).for_each(|(sum, middle)| sum.add(middle));
}
