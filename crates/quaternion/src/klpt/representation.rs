//! Elements of given norm, in Z\[i\] and in O₀.

use alloc::vec::Vec;

use super::{draw_bit, draw_signed};
use crate::{
    Algebra, Backend, ByteStream, Error, Gaussian, Integer, Quaternion, number::small_odd_factors,
};

/// At 256-bit primes about one draw in 200 succeeds, so all fail with probability below 2⁻¹⁰⁰.
const DRAWS: u32 = 20_000;

/// Returns a random Gaussian integer of norm `n`, if `n` is a product of twos, of small primes
/// ≡ 1 mod 4, and of at most one large one. It costs at most one exponentiation.
///
/// Even `n` matter: without them, no quaternion built on this would be a multiple of 1 + i.
fn gaussian_of_norm<B: Backend>(
    n: &Integer<B>,
    stream: &mut dyn ByteStream,
) -> Result<Option<Gaussian<B>>, Error> {
    n.check()?;
    let twos = n.trailing_zeros();
    if *n <= 0 || n.bit(twos + 1) {
        return Ok(None);
    }
    let splits = |prime| (prime % 4 == 1).then_some(prime);
    let Some(primes) = small_odd_factors(n).map(splits).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let mut factors = alloc::vec![2; twos as usize];
    let mut rest = n >> twos;
    for prime in primes {
        while rest.magnitude_mod(prime as u64) == 0 {
            rest = rest / prime;
            factors.push(prime);
        }
    }
    let large = if rest == 1 { Some((rest, Integer::zero())) } else { rest.two_squares()? };
    let Some((x, y)) = large else { return Ok(None) };

    let mut product = Gaussian::new(1, 0);
    for factor in factors.into_iter().map(split_small).chain([Gaussian::new(x, y)]) {
        product = product * if draw_bit(stream) { factor.conjugate() } else { factor };
    }
    let product = if draw_bit(stream) { product.times_i() } else { product };
    Ok(Some(if draw_bit(stream) { -product } else { product }))
}

/// Returns a Gaussian integer whose norm is this small prime, 2 or 1 modulo 4.
fn split_small<B: Backend>(prime: i64) -> Gaussian<B> {
    let other = |x: i64| (prime - x * x).isqrt();
    let x = (1..prime.isqrt()).find(|&x| x * x + other(x).pow(2) == prime).unwrap_or(1);
    Gaussian::new(x, other(x))
}

/// Returns a random \[`scale`·t, `b`\] in O₀ with |t|² = `n`, if such a t is easy to find. The scale
/// must be odd, and `n` ≡ |`b`|² modulo 4.
pub(super) fn complete<B: Backend>(
    b: Gaussian<B>,
    n: &Integer<B>,
    scale: &Integer<B>,
    stream: &mut dyn ByteStream,
) -> Result<Option<Quaternion<B>>, Error> {
    Ok(gaussian_of_norm(n, stream)?.map(|t| {
        let t = if t.re.is_odd() == b.im.is_odd() { t } else { Gaussian::new(t.im, t.re) };
        Quaternion { a: t * scale, b }
    }))
}

/// RepresentInteger: returns a random primitive element of O₀ of this norm. Its coefficients of j
/// and k are drawn from their whole range.
///
/// # Errors
/// If the search fails, which is likely only for a norm below about 2¹¹·p.
pub fn represent_integer<B: Backend>(
    algebra: &Algebra<B>,
    norm: &Integer<B>,
    stream: &mut dyn ByteStream,
) -> Result<Quaternion<B>, Error> {
    let (target, one) = (norm * 4, Integer::from(1));
    let bound = (&target / algebra.p()).isqrt();
    for _ in 0..DRAWS {
        let b = Gaussian::new(draw_signed(&bound, stream)?, draw_signed(&bound, stream)?);
        let rest = &target - b.norm() * algebra.p();
        match complete(b, &rest, &one, stream)? {
            Some(element) if element.content() == 1 => return Ok(element),
            _ => {}
        }
    }
    Err(Error::ElementSearchExhausted)
}
