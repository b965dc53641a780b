//! The steps of a product in residues, in one text for four and for eight lanes.
//!
//! On the way in and in products, a lane is a modulus. On the way back a lane is a coefficient, so
//! that the roundings and carries of a whole group run side by side.

use core::hint::black_box;
use core::mem::MaybeUninit;

use super::super::register::{Cpu, Register};
use super::super::vector::ROUNDER;
use super::moduli::{COUNT, DIGITS, QUOTIENT, Residues, Restoring, Row, SHARE, SYSTEM, WIDTH};

/// The coefficients that are converted at once. Their parts fill eight lanes.
pub const GROUP: usize = 4;

/// The real and the imaginary part.
pub type Complex = [Residues; 2];

/// For each digit, that of every part in a group. [`ROUNDER`] is added to each, so that integer
/// instructions can read and write it.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Digits(pub [[f64; 2 * GROUP]; DIGITS]);

/// The steps, whatever the registers. They need rounding to nearest.
pub trait Kernels {
    /// Writes every slot of `out` with the scaled and reduced residues of a coefficient.
    fn convert(&self, digits: &Digits, out: &mut [MaybeUninit<Complex>]);

    /// Writes the coefficients of a·b from that of X^`first` on, or of a² if b is empty. They are not
    /// reduced. `high` starts as zero, and passes a coefficient of the upper half to the next call.
    fn multiply(
        &self,
        factors: [&[Complex]; 2],
        t: u16,
        first: usize,
        high: &mut Complex,
        out: &mut [Complex],
    );

    /// Writes the product of each of `values` with `factor`. The products are not reduced.
    fn scale(&self, values: &[Complex], factor: &Complex, out: &mut [Complex]);

    /// Replaces products x and y by x + y and x − y.
    fn hadamard(&self, x: &mut [Complex], y: &mut [Complex]);

    /// Writes the digits of an integer in (−p, p) for each part of a group of products.
    fn restore(&self, group: &[Complex], tables: &Restoring, out: &mut Digits);
}

/// The kernels on the registers `R`.
pub struct On<R: Register>(pub R::Cpu);

/// [`Residues`] in the first [`On::USED`] registers.
type Registers<R> = [R; COUNT / 4];

impl<R: Register> Kernels for On<R> {
    fn convert(&self, digits: &Digits, out: &mut [MaybeUninit<Complex>]) {
        self.0.run(
            #[inline(always)]
            || {
                let mut plain = Digits::default();
                for (plain, digit) in plain.0.iter_mut().zip(&digits.0) {
                    for n in 0..2 * GROUP / R::LANES {
                        Self::write(self.load(digit, n).sub(self.splat(ROUNDER)), plain, n);
                    }
                }
                // From memory, a lane is broadcast by its load. The unknown length keeps the loop
                // over the digits rolled, and so the sums in registers.
                let digits = black_box(&plain.0[..]);
                for (index, slot) in out.iter_mut().enumerate() {
                    let [mut re, mut im] = [self.zeros(); 2];
                    for (digit, weights) in digits.iter().zip(&SYSTEM.weights) {
                        let [x, y] = digit.as_chunks().0[index];
                        for n in 0..Self::USED {
                            let weight = self.load(&weights.0, n);
                            re[n] = self.splat(x).mul_add(weight, re[n]);
                            im[n] = self.splat(y).mul_add(weight, im[n]);
                        }
                    }
                    slot.write(Self::store(self.reduce_parts([re, im])));
                }
            },
        );
    }

    fn multiply(
        &self,
        [a, b]: [&[Complex]; 2],
        t: u16,
        first: usize,
        high: &mut Complex,
        out: &mut [Complex],
    ) {
        self.0.run(
            #[inline(always)]
            || {
                let t = self.splat(t.into());
                for (j, out) in (first..).zip(out) {
                    // Xᵏ⁺ʲ = −Xʲ⁺¹ − (t + i)·Xʲ.
                    let [x, y] = self.reduce_parts(self.convolution(a, b, a.len() + j));
                    let [mut re, mut im] = self.convolution(a, b, j);
                    for n in 0..Self::USED {
                        re[n] = t.mul_sub(x[n], re[n]).add(y[n]).sub(self.load(&high[0].0, n));
                        im[n] = t.mul_sub(y[n], im[n]).sub(x[n]).sub(self.load(&high[1].0, n));
                    }
                    (*high, *out) = (Self::store([x, y]), Self::store([re, im]));
                }
            },
        );
    }

    fn scale(&self, values: &[Complex], factor: &Complex, out: &mut [Complex]) {
        self.0.run(
            #[inline(always)]
            || {
                for (value, out) in values.iter().zip(out) {
                    let mut product = [self.zeros(); 2];
                    self.add_product(&mut product, value, factor);
                    *out = Self::store(product);
                }
            },
        );
    }

    fn hadamard(&self, x: &mut [Complex], y: &mut [Complex]) {
        self.0.run(
            #[inline(always)]
            || {
                for (x, y) in x.as_flattened_mut().iter_mut().zip(y.as_flattened_mut()) {
                    for n in 0..Self::USED {
                        let (a, b) = (self.load(&x.0, n), self.load(&y.0, n));
                        Self::write(a.add(b), &mut x.0, n);
                        Self::write(a.sub(b), &mut y.0, n);
                    }
                }
            },
        );
    }

    fn restore(&self, group: &[Complex], tables: &Restoring, out: &mut Digits) {
        self.0.run(
            #[inline(always)]
            || {
                for (index, parts) in group.as_flattened().chunks(R::LANES).enumerate() {
                    let sums = self.reduce_modulo_p(self.sum_of_rows(parts, tables), tables);
                    for (out, digit) in out.0.iter_mut().zip(self.carry(sums)) {
                        Self::write(digit, out, index);
                    }
                }
            },
        );
    }
}

impl<R: Register> On<R> {
    /// The registers that one integer takes.
    const USED: usize = {
        assert!(COUNT.is_multiple_of(R::LANES) && (2 * GROUP).is_multiple_of(R::LANES));
        COUNT / R::LANES
    };

    #[inline(always)]
    fn splat(&self, value: f64) -> R {
        R::splat(self.0, value)
    }

    #[inline(always)]
    fn zeros(&self) -> Registers<R> {
        [self.splat(0.0); _]
    }

    #[inline(always)]
    fn load(&self, values: &[f64], register: usize) -> R {
        let values = &values[register * R::LANES..][..R::LANES];
        R::new(
            self.0,
            R::each(
                #[inline(always)]
                |lane| values[lane],
            ),
        )
    }

    #[inline(always)]
    fn write(x: R, values: &mut [f64], register: usize) {
        let (values, lanes) = (&mut values[register * R::LANES..][..R::LANES], x.lanes());
        for lane in 0..R::LANES {
            values[lane] = lanes[lane];
        }
    }

    #[inline(always)]
    fn store([re, im]: [Registers<R>; 2]) -> Complex {
        let mut out = Complex::default();
        for n in 0..Self::USED {
            Self::write(re[n], &mut out[0].0, n);
            Self::write(im[n], &mut out[1].0, n);
        }
        out
    }

    /// Takes off the nearest multiple of each modulus of register `n`.
    #[inline(always)]
    fn reduce(&self, x: R, n: usize) -> R {
        let rounder = self.splat(ROUNDER);
        let quotient = x.mul_add(self.load(&SYSTEM.reciprocals.0, n), rounder).sub(rounder);
        quotient.mul_sub(self.load(&SYSTEM.moduli.0, n), x)
    }

    #[inline(always)]
    fn reduce_parts(&self, [mut re, mut im]: [Registers<R>; 2]) -> [Registers<R>; 2] {
        for n in 0..Self::USED {
            (re[n], im[n]) = (self.reduce(re[n], n), self.reduce(im[n], n));
        }
        [re, im]
    }

    /// A coefficient of a·b, or of a² if `b` is empty.
    #[inline(always)]
    fn convolution(&self, a: &[Complex], b: &[Complex], degree: usize) -> [Registers<R>; 2] {
        let (first, end) = ((degree + 1).saturating_sub(a.len()), a.len().min(degree + 1));
        let (a, mut sum) = (&a[first..end], [self.zeros(); 2]);
        let (left, right) = if b.is_empty() { (&a[..a.len() / 2], a) } else { (a, &b[first..end]) };
        for (x, y) in left.iter().zip(right.iter().rev()) {
            self.add_product(&mut sum, x, y);
        }
        if b.is_empty() {
            for x in sum.as_flattened_mut() {
                *x = x.add(*x);
            }
            if a.len() % 2 == 1 {
                self.add_product(&mut sum, &a[a.len() / 2], &a[a.len() / 2]);
            }
        }
        sum
    }

    #[inline(always)]
    fn add_product(&self, [re, im]: &mut [Registers<R>; 2], x: &Complex, y: &Complex) {
        for n in 0..Self::USED {
            let (a, b) = (self.load(&x[0].0, n), self.load(&x[1].0, n));
            let (c, d) = (self.load(&y[0].0, n), self.load(&y[1].0, n));
            re[n] = b.mul_sub(d, a.mul_add(c, re[n]));
            im[n] = b.mul_add(c, a.mul_add(d, im[n]));
        }
    }

    /// Σ yⱼ·rowⱼ, with one of `parts` in each lane. Spare lanes repeat the last.
    #[inline(always)]
    fn sum_of_rows(&self, parts: &[Residues], tables: &Restoring) -> [R; DIGITS + 2] {
        let mut factors = [MaybeUninit::uninit(); COUNT];
        for n in 0..Self::USED {
            let mut block = [self.splat(0.0); 2 * GROUP];
            for lane in 0..R::LANES {
                block[lane] = self.reduce(self.load(&parts[lane.min(parts.len() - 1)].0, n), n);
            }
            Self::transpose(&mut block);
            factors[n * R::LANES..][..R::LANES].write_copy_of_slice(&block[..R::LANES]);
        }
        // SAFETY: the blocks cover all the moduli, since the number of lanes divides theirs.
        let factors = unsafe { factors.assume_init_ref() };
        // A rolled loop over memory leaves AVX2 the registers for all twelve sums.
        let mut sums = [self.splat(0.0); _];
        for (&factor, row) in black_box(factors).iter().zip(&tables.rows) {
            self.add_row(&mut sums, factor, row);
        }
        sums
    }

    /// Transposes the first `R::LANES` registers. Each round exchanges one bit of the number of a
    /// register with that bit of the number of a lane.
    #[inline(always)]
    fn transpose(block: &mut [R; 2 * GROUP]) {
        for round in 0..R::LANES.ilog2() as usize {
            let bit = 1 << round;
            let lower = R::each(
                #[inline(always)]
                |k| if k & bit == 0 { k } else { R::LANES + k - bit },
            );
            let upper = R::each(
                #[inline(always)]
                |k| lower[k] + bit,
            );
            for k in 0..R::LANES {
                if k & bit == 0 {
                    let (x, y) = (block[k], block[k + bit]);
                    (block[k], block[k + bit]) = (x.mix(y, lower), x.mix(y, upper));
                }
            }
        }
    }

    #[inline(always)]
    fn add_row(&self, sums: &mut [R; DIGITS + 2], factor: R, row: &Row) {
        for (sum, &entry) in sums.iter_mut().zip(&row.0) {
            *sum = factor.mul_add(self.splat(entry), *sum);
        }
    }

    /// The last two columns say how many times to take off M, and then p.
    #[inline(always)]
    fn reduce_modulo_p(&self, mut sums: [R; DIGITS + 2], tables: &Restoring) -> [R; DIGITS + 2] {
        let rounder = self.splat(ROUNDER);
        for (column, row) in [(SHARE, &tables.product), (QUOTIENT, &tables.prime)] {
            let multiple = rounder.sub(sums[column].add(rounder));
            self.add_row(&mut sums, multiple, row);
        }
        sums
    }

    /// Passes the upper bits of every digit but the last to the next, all at once, and adds [`ROUNDER`].
    #[inline(always)]
    fn carry(&self, sums: [R; DIGITS + 2]) -> [R; DIGITS] {
        let (rounder, radix) = (self.splat(ROUNDER), f64::from(1 << WIDTH));
        let mut digits = [rounder; DIGITS];
        for k in 0..DIGITS - 1 {
            digits[k + 1] = sums[k].mul_add(self.splat(1.0 / radix), rounder);
            digits[k] =
                digits[k].add(digits[k + 1].sub(rounder).mul_sub(self.splat(radix), sums[k]));
        }
        digits[DIGITS - 1] = digits[DIGITS - 1].add(sums[DIGITS - 1]);
        digits
    }
}
