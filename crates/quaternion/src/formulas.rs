//! The products of Z\[i\], of the quaternions and of 2×2 matrices, over either kind of integer.
//!
//! A pair is a Gaussian integer (re, im), or a row or column of a matrix. A quaternion
//! \[a, b\] = (a + b·j)/2 is two pairs.

use core::ops::{Add, Sub};

/// [`Integer`](crate::Integer), or the constant-time [`Int`](crate::secret::Int).
pub trait Ring: Add<Output = Self> + Sub<Output = Self> + Sized {
    fn times(&self, other: &Self) -> Self;
}

pub type Pair<'a, R> = [&'a R; 2];

/// Returns Re(x̄·y), which is also a row times a column.
pub fn dot<R: Ring>([a, b]: Pair<'_, R>, [c, d]: Pair<'_, R>) -> R {
    a.times(c) + b.times(d)
}

/// Returns Im(x̄·y), which is also the determinant of two rows.
pub fn cross<R: Ring>([a, b]: Pair<'_, R>, [c, d]: Pair<'_, R>) -> R {
    a.times(d) - b.times(c)
}

/// Returns x·y.
pub fn product<R: Ring>([a, b]: Pair<'_, R>, [c, d]: Pair<'_, R>) -> [R; 2] {
    [cross([a, b], [d, c]), dot([a, b], [d, c])]
}

/// Returns Re⟨x, y⟩, where ⟨\[a, b\], \[c, d\]⟩ = ā·c + p·b̄·d. For y = x that is 4·nrd x.
pub fn inner<R: Ring>([a, b]: [Pair<'_, R>; 2], [c, d]: [Pair<'_, R>; 2], p: &R) -> R {
    dot(a, c) + dot(b, d).times(p)
}

/// Returns 2·\[a, b\]·\[c, d\] = \[a·c − p·b·d̄, a·d + b·c̄\]. That follows from j·c = c̄·j and j² = −p.
pub fn twice_product<R: Ring>(
    [a, b]: [Pair<'_, R>; 2],
    [c, d]: [Pair<'_, R>; 2],
    p: &R,
) -> [[R; 2]; 2] {
    let ([ac_re, ac_im], [ad_re, ad_im]) = (product(a, c), product(a, d));
    [
        [ac_re - dot(d, b).times(p), ac_im - cross(d, b).times(p)],
        [ad_re + dot(c, b), ad_im + cross(c, b)],
    ]
}
