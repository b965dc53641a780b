//! Matrices modulo a power of two, against their entries in `num-bigint`.

use isosign_quaternion::Error;
use isosign_quaternion::secret::{Flag, Matrix};
use num_bigint::BigInt;

use super::common::{entries, holds, matrix_product, power_of_two, random, samples, secret, value};
use crate::common::Stream;

fn matrix(entries: &[BigInt; 4], bits: u32) -> Matrix {
    Matrix::from_fn(bits, &|row, column| secret(&entries[2 * row + column], 700))
}

fn scalar(factor: &BigInt) -> [BigInt; 4] {
    [factor.clone(), BigInt::ZERO, BigInt::ZERO, factor.clone()]
}

#[test]
fn matrices_agree_with_their_entries() {
    let (stream, identity) = (&mut Stream::new(b"matrices", ""), &scalar(&1.into()));
    for bits in [1, 2, 63, 64, 65, 128, 198, 664] {
        let samples = samples(stream, bits + 1);
        let mut pick = || {
            let index: usize = random(stream, 16).try_into().unwrap();
            samples[index % samples.len()].0.clone()
        };
        for _ in 0..60 {
            let (x, y) = (&[pick(), pick(), pick(), pick()], &[pick(), pick(), pick(), pick()]);
            let (a, reduced) = (&matrix(x, bits), matrix_product(x, identity, bits));
            let product = matrix_product(x, y, bits);
            assert_eq!(entries(a), reduced);
            assert_eq!(entries(&(a * &matrix(y, bits + 9))), product);
            assert_eq!(entries(&a.truncated(bits / 2)), matrix_product(x, identity, bits / 2));

            let column = [secret(&y[0], 700), secret(&y[2], 700)];
            let [upper, lower] = &a.apply(&column);
            assert_eq!([&value(upper), &value(lower)], [&product[0], &product[2]]);
            assert_eq!(entries(&a.scaled(&column[0])), matrix_product(x, &scalar(&y[0]), bits));

            let (flag, determinant) = (&Flag::default(), &x[0] * &x[3] - &x[1] * &x[2]);
            let inverse = entries(&a.inverse(flag));
            assert_eq!((value(&a.determinant()) - &determinant) % power_of_two(bits), BigInt::ZERO);
            assert_eq!(flag.check().err(), (!determinant.bit(0)).then_some(Error::NotInvertible));
            assert!(!determinant.bit(0) || matrix_product(x, &inverse, bits) == *identity);

            let bytes = a.to_le_bytes::<83>();
            assert!(holds(Matrix::from_le_bytes(bytes.each_ref().map(|x| &x[..]), bits).equals(a)));
            assert_eq!(BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes[1]), reduced[1]);
            let negated = matrix_product(x, &scalar(&(-1).into()), bits);
            assert_eq!(holds(a.equals(&matrix(&negated, bits))), negated == reduced);
            assert_eq!(entries(&a.normalized()), reduced.min(negated));
        }
    }
}
