//! Products in Fp²\[X\]/(Xᵏ + X + t + i) for primes of four words, in a residue number system.
//!
//! An integer is held modulo 24 primes mⱼ < 2²³, whose product M exceeds any sum of products here.
//! A product in Fp then takes six FMAs, and the conversions are paid once for each coefficient. The
//! way back is the explicit Chinese remainder theorem: with yⱼ = x·(M/mⱼ)⁻¹ mod mⱼ and |x| < M/4,
//!
//! ```text
//! x = Σ yⱼ·M/mⱼ − M·round(Σ yⱼ/mⱼ),
//! ```
//!
//! in which M/mⱼ and M can be taken modulo p. Both factors are scaled by an sⱼ with
//! sⱼ² = ±(M/mⱼ)⁻¹, so that their product is ±yⱼ already.
//!
//! No integer is rounded. A reduced residue is below 2²², and so in size
//! - the ten digits of a factor sum to less than 10·2⁴⁸,
//! - a coefficient of the product is below 65·2⁴⁵, and stands for an x below 2⁵³⁴,
//! - a digit of the result is below 49·2⁴⁷: 24 rows, M, and a multiple of p as large as the rows.

use core::mem::MaybeUninit;

use crate::array::from_fn;
use super::moduli::{COUNT, DIGITS, Restoring, Row, SYSTEM, WIDTH};
use super::FmaEngine;
use super::register::Register as _;
use super::vector::ROUNDER;
use super::ymm::{Avx2, Ymm as Register};
use crate::lanes::VectorEngine;
use crate::word::{self, Words};
use crate::{Fp, Fp2, Prime, fused};

/// Below this degree, the conversions cost more than they save.
const DEGREES: core::ops::RangeInclusive<usize> = 4..=64;

type Residues = [Register; COUNT / 4];
/// The real and the imaginary part.
type Complex = [Residues; 2];
/// The registers of a [`Row`].
type Digits = [Register; 3];

/// Writes a·b, or a² without `b`, unless this back end does not serve. All have k coefficients.
pub fn ring_product<P: Prime>(out: &mut [Fp2<P>], a: &[Fp2<P>], b: Option<&[Fp2<P>]>, t: u16) -> bool {
    let serves = P::Words::LEN == 4 && DEGREES.contains(&out.len());
    let engine = FmaEngine::<P>::active().filter(|_| serves);
    engine.map(|engine| engine.enter(|| product(engine, out, a, b, t))).is_some()
}

#[inline(always)]
fn product<P: Prime>(engine: FmaEngine<P>, out: &mut [Fp2<P>], a: &[Fp2<P>], b: Option<&[Fp2<P>]>, t: u16) {
    let k = out.len();
    let (cpu, mut space) = (engine.0, [const { MaybeUninit::uninit() }; 2 * *DEGREES.end()]);
    let (a, b) = (&a[..k], b.map_or(&[][..], |b| &b[..k]));
    let space = &mut space[..k + b.len()];
    fused!(engine, for (slot, value) in space.iter_mut().zip(a.iter().chain(b)) {
        slot.write([convert(cpu, &value.re), convert(cpu, &value.im)]);
    });
    // SAFETY: there were as many values as slots.
    let (a, b) = unsafe { space.assume_init_ref() }.split_at(k);
    fused!(engine, {
        let (t, mut previous) = (splat(cpu, t.into()), [[splat(cpu, 0.0); COUNT / 4]; 2]);
        for (j, out) in out.iter_mut().enumerate() {
            // Xᵏ⁺ʲ = −Xʲ⁺¹ − (t + i)·Xʲ.
            let [x, y] = convolution(cpu, a, b, k + j);
            let [x, y] = [reduce(cpu, x), reduce(cpu, y)];
            let [mut re, mut im] = convolution(cpu, a, b, j);
            for n in 0..COUNT / 4 {
                re[n] = t.mul_sub(x[n], re[n]).add(y[n]).sub(previous[0][n]);
                im[n] = t.mul_sub(y[n], im[n]).sub(x[n]).sub(previous[1][n]);
            }
            previous = [x, y];
            *out = restore(cpu, &[reduce(cpu, re), reduce(cpu, im)]);
        }
    });
}

#[inline(always)]
fn splat(cpu: Avx2, value: f64) -> Register {
    Register::new(cpu, [value; 4])
}

#[inline(always)]
fn load(cpu: Avx2, values: &[f64], register: usize) -> Register {
    Register::new(cpu, values.as_chunks().0[register])
}

/// Takes off the nearest multiple of each modulus.
#[inline(always)]
fn reduce(cpu: Avx2, mut residues: Residues) -> Residues {
    let rounder = splat(cpu, ROUNDER);
    for (n, x) in residues.iter_mut().enumerate() {
        let quotient = x.mul_add(load(cpu, &SYSTEM.reciprocals, n), rounder).sub(rounder);
        *x = quotient.mul_sub(load(cpu, &SYSTEM.moduli, n), *x);
    }
    residues
}

/// The scaled residues of the Montgomery form.
#[inline(always)]
fn convert<P: Prime>(cpu: Avx2, value: &Fp<P>) -> Residues {
    let mut sums = [splat(cpu, 0.0); COUNT / 4];
    for (digit, weights) in SYSTEM.weights.iter().enumerate() {
        let bits = word::window(&value.0, digit * WIDTH) & ((1 << WIDTH) - 1);
        let factor = splat(cpu, (bits as i32).into());
        for (n, sum) in sums.iter_mut().enumerate() {
            *sum = factor.mul_add(load(cpu, weights, n), *sum);
        }
    }
    reduce(cpu, sums)
}

/// A coefficient of a·b, or of a² if `b` is empty.
#[inline(always)]
fn convolution(cpu: Avx2, a: &[Complex], b: &[Complex], degree: usize) -> Complex {
    let (first, end) = ((degree + 1).saturating_sub(a.len()), a.len().min(degree + 1));
    let (a, mut sum) = (&a[first..end], [[splat(cpu, 0.0); COUNT / 4]; 2]);
    let (left, right) = if b.is_empty() { (&a[..a.len() / 2], a) } else { (a, &b[first..end]) };
    for (x, y) in left.iter().zip(right.iter().rev()) {
        add_product(&mut sum, x, y);
    }
    if b.is_empty() {
        for x in sum.as_flattened_mut() {
            *x = x.add(*x);
        }
        if a.len() % 2 == 1 {
            add_product(&mut sum, &a[a.len() / 2], &a[a.len() / 2]);
        }
    }
    sum
}

#[inline(always)]
fn add_product([re, im]: &mut Complex, [a, b]: &Complex, [c, d]: &Complex) {
    for n in 0..COUNT / 4 {
        re[n] = b[n].mul_sub(d[n], a[n].mul_add(c[n], re[n]));
        im[n] = b[n].mul_add(c[n], a[n].mul_add(d[n], im[n]));
    }
}

#[inline(always)]
fn restore<P: Prime>(cpu: Avx2, residues: &Complex) -> Fp2<P> {
    let tables = const { &Restoring::derive(&P::NUMBER) };
    // From memory, a lane is broadcast by its load.
    let residues = core::hint::black_box(residues);
    let mut sums = [[splat(cpu, 0.0); 3]; 2];
    for (n, rows) in tables.rows.as_chunks::<4>().0.iter().enumerate() {
        for (lane, row) in rows.iter().enumerate() {
            for (sum, part) in sums.iter_mut().zip(residues) {
                add_row(cpu, sum, splat(cpu, part[n].lanes()[lane]), row);
            }
        }
    }
    Fp2::new(from_digits(cpu, sums[0], tables), from_digits(cpu, sums[1], tables))
}

#[inline(always)]
fn add_row(cpu: Avx2, sum: &mut Digits, factor: Register, row: &Row) {
    for (n, sum) in sum.iter_mut().enumerate() {
        *sum = factor.mul_add(load(cpu, &row.0, n), *sum);
    }
}

#[inline(always)]
fn from_digits<P: Prime>(cpu: Avx2, mut digits: Digits, tables: &Restoring) -> Fp<P> {
    let rounder = splat(cpu, ROUNDER);
    // The last two lanes say how many times to take off M, and then p.
    for (lane, row) in [(2, &tables.product), (3, &tables.prime)] {
        let multiple = rounder.sub(digits[2].shuffle([lane; 4]).add(rounder));
        add_row(cpu, &mut digits, multiple, row);
    }
    let digits = [integers(cpu, digits[0]), integers(cpu, digits[1]), integers(cpu, digits[2])];
    let (mut words, mut pending) = (P::Words::ZERO, 0i128);
    unroll!(i < P::Words::LEN, {
        for k in (64 * i).div_ceil(WIDTH)..(64 * i + 64).div_ceil(WIDTH).min(DIGITS) {
            pending = pending.wrapping_add(i128::from(digits[k / 4][k % 4]) << (k * WIDTH - 64 * i));
        }
        words.as_mut()[i] = pending as u64;
        pending >>= 64;
    });
    // The remainder lies in (−p, p).
    Fp(word::add_if(&words, &P::MONTGOMERY.p, pending < 0))
}

/// Lanes of up to 2⁵³. The upper bits and the lower 32 each go through the low bits of a double.
#[inline(always)]
fn integers(cpu: Avx2, x: Register) -> [i64; 4] {
    let coarse = splat(cpu, ROUNDER * (1u64 << 32) as f64);
    let high = x.add(coarse);
    let (high, low) = (high.lanes(), x.sub(high.sub(coarse)).add(splat(cpu, ROUNDER)).lanes());
    from_fn(|k| {
        let low = low[k].to_bits().wrapping_sub(ROUNDER.to_bits());
        (high[k].to_bits() << 32).wrapping_add(low).cast_signed()
    })
}
