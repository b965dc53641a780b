//! Conversions to and from `num-bigint`, and the inputs of a signer that has no curves.

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::{Ideal, Int, Level, Mask, Matrix, Order};
use num_bigint::{BigInt, Sign};

use crate::common::Stream;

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
    assert!(value.bits() <= integer.width().into(), "{value} is wider than {}", integer.width());
    value
}

pub fn secret(value: &BigInt, width: u32) -> Int {
    assert!(value.bits() <= width.into(), "{value} is wider than {width}");
    let (sign, bytes) = value.to_bytes_le();
    let magnitude = Int::from_le_bytes(&bytes, width);
    if sign == Sign::Minus { -&magnitude } else { magnitude }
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

/// A level, and matrices with the relations of i and ω = (i + j)/2 modulo 2ᶠ.
pub struct Setting {
    pub level: Level,
    action: [[Vec<u8>; 4]; 2],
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

pub fn key(order: &Order<'_>, stream: &mut Stream) -> Ideal {
    let (random, witnesses) = (random_ideal(order, stream), &mut Stream::new(b"witnesses", ""));
    order.key_ideal(&random, stream, witnesses).unwrap()
}
