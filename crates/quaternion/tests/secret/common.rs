//! Conversions to and from `num-bigint`, and the inputs of a signer that has no curves.

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::{Ideal, Int, Level, Mask, Matrix, Order, Quaternion};
use num_bigint::{BigInt, Sign};

use crate::common::{Doubled, Stream};

/// Each level with its number.
pub const LEVELS: [(u8, &Level); 3] = [(1, &Level::I), (3, &Level::III), (5, &Level::V)];

/// They hold any secret integer, with its sign.
const BYTES: usize = 304;

pub fn holds(mask: Mask) -> bool {
    assert!(mask.word() == 0 || mask.word() == u64::MAX, "a mask is all ones or all zeros");
    mask.word() != 0
}

/// The value of an integer, which must keep within its width.
pub fn value(integer: &Int) -> BigInt {
    let value = BigInt::from_signed_bytes_le(&integer.to_le_bytes::<BYTES>());
    assert!(
        value.bits() <= u64::from(integer.width()),
        "{value} is wider than {}",
        integer.width()
    );
    value
}

pub fn secret(value: &BigInt, width: u32) -> Int {
    assert!(value.bits() <= u64::from(width), "{value} is wider than {width}");
    let (sign, bytes) = value.to_bytes_le();
    let magnitude = Int::from_le_bytes(&bytes, width);
    if sign == Sign::Minus { -&magnitude } else { magnitude }
}

pub fn parts(x: &Quaternion) -> Doubled {
    [value(&x.a.re), value(&x.a.im), value(&x.b.re), value(&x.b.im)]
}

/// The entries by rows.
pub fn entries(matrix: &Matrix) -> [BigInt; 4] {
    let [[a, b], [c, d]] = matrix.rows();
    [value(a), value(b), value(c), value(d)]
}

/// The residue in [0, `modulus`).
pub fn residue(x: &BigInt, modulus: &BigInt) -> BigInt {
    (x % modulus + modulus) % modulus
}

pub fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

/// A uniform integer in [0, 2^`bits`).
pub fn random(stream: &mut Stream, bits: u32) -> BigInt {
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    stream.fill(&mut bytes);
    BigInt::from_bytes_le(Sign::Plus, &bytes) % power_of_two(bits)
}

/// Widths on both sides of the ends of limbs, and some that the signer uses.
pub const WIDTHS: [u32; 14] = [1, 2, 31, 63, 64, 65, 127, 128, 129, 191, 192, 257, 582, 1181];

/// Extreme and random values in [0, 2^`width`).
pub fn magnitudes(stream: &mut Stream, width: u32) -> Vec<BigInt> {
    let (limit, top_limb) = (power_of_two(width), (width - 1) / 64 * 64);
    let mut values = Vec::new();
    for value in [
        BigInt::ZERO,
        1.into(),
        &limit - 1,
        &limit >> 1,
        (&limit >> 1) + 1,
        &limit - power_of_two(width / 2),
        power_of_two(top_limb),
        power_of_two(top_limb) - 1,
        power_of_two(top_limb + 1) - 1,
        power_of_two(63),
        random(stream, width),
        random(stream, width.div_ceil(3)),
    ] {
        let value = value % &limit;
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values
}

/// The [`magnitudes`] with both signs, each with its secret form.
pub fn samples(stream: &mut Stream, width: u32) -> Vec<(BigInt, Int)> {
    let mut samples = Vec::new();
    for magnitude in magnitudes(stream, width) {
        samples.push((-&magnitude, secret(&-&magnitude, width)));
        samples.push((magnitude.clone(), secret(&magnitude, width)));
    }
    samples
}

/// A level, and matrices with the relations of i and ω = (i + j)/2 modulo 2ᶠ.
pub struct Setting {
    pub level: Level,
    /// By rows, and little-endian.
    pub action: [[Vec<u8>; 4]; 2],
}

impl Setting {
    /// The relations are i² = −1, i·ω + ω·i = −1 and ω² = −n, where n = (p + 1)/4 has the square 0.
    /// A change of basis makes every entry large.
    pub fn new(level: &Level) -> Self {
        let (f, stream) = (level.two_adicity, &mut Stream::new(b"action", ""));
        let n = BigInt::from(level.cofactor) << (f - 2);
        let (x, y) = (&random(stream, f), &random(stream, f));
        let plain: [[BigInt; 4]; 2] =
            [[0, -1, 1, 0].map(BigInt::from), [0.into(), -&n, 1 - &n, 0.into()]];
        let change = [x * y + 1, x.clone(), y.clone(), 1.into()];
        let inverse = [1.into(), -x, -y, x * y + 1];
        let action = plain.map(|matrix| {
            let entries = matrix_product(&matrix_product(&change, &matrix, f), &inverse, f);
            entries.map(|entry| entry.to_bytes_le().1)
        });
        Self { level: *level, action }
    }

    /// The order, with a clear flag.
    pub fn order(&self) -> Order<'_> {
        let action = self.action.each_ref().map(|matrix| matrix.each_ref().map(Vec::as_slice));
        Order::new(&self.level, action)
    }
}

/// The product of two matrices modulo 2^`bits`, by rows.
pub fn matrix_product(x: &[BigInt; 4], y: &[BigInt; 4], bits: u32) -> [BigInt; 4] {
    [0, 1, 2, 3].map(|k| (&x[k & 2] * &y[k & 1] + &x[k | 1] * &y[k | 2]) & (power_of_two(bits) - 1))
}

pub fn invertible_matrix(stream: &mut Stream, bits: u32) -> Matrix {
    loop {
        let entries = [(); 4].map(|()| secret(&random(stream, bits), bits));
        let matrix = Matrix::from_fn(bits, &|row, column| entries[2 * row + column].clone());
        if holds(matrix.determinant().is_odd()) {
            return matrix;
        }
    }
}

pub fn random_ideal(order: &Order<'_>, stream: &mut Stream) -> Ideal {
    let auxiliary = &mut Stream::new(&random(stream, 64).to_signed_bytes_le(), "def");
    order.random_ideal(stream, auxiliary).unwrap()
}

/// A commitment, as a signer reads it from a token.
pub fn commitment(order: &Order<'_>, stream: &mut Stream) -> Ideal {
    order.read_ideal(&order.commitment_ideal(&random_ideal(order, stream)).unwrap().fields())
}

pub fn key(order: &Order<'_>, stream: &mut Stream) -> Ideal {
    let (random, witnesses) = (random_ideal(order, stream), &mut Stream::new(b"witnesses", ""));
    order.key_ideal(&random, stream, witnesses).unwrap()
}
