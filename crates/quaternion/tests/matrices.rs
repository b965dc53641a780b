//! Matrices modulo 2^k, and the action of O₀ through them.

use isosign_quaternion::{Backend, Error, Fixed, Int, Integer, Matrix};

use crate::{
    common::{Level, Stream, at_all_levels, big},
    ideals::random_element,
};

fn matrix([a, b, c, d]: [i64; 4], bits: u32) -> Matrix<Fixed<1>> {
    Matrix::new([[a, b], [c, d]].map(|row| row.map(Int::from)), bits)
}

#[test]
fn every_matrix_modulo_eight_behaves() {
    for code in 0..4096 {
        let entries = [0, 3, 6, 9].map(|shift| code >> shift & 7);
        let ([a, b, c, d], m) = (entries, matrix(entries, 3));
        let product = [a + 3 * b, 2 * a + 5 * b, c + 3 * d, 2 * c + 5 * d];
        assert_eq!(&m * matrix([1, 2, 3, 5], 10), matrix(product, 3));
        assert_eq!(
            m.apply(&[2.into(), (-3).into()]),
            [product[1], product[3]].map(|x| Int::from(x % 8))
        );
        assert_eq!(m.scaled(&(-3).into()), matrix(entries.map(|x| 5 * x), 3));
        assert_eq!(m.truncated(2), matrix(entries.map(|x| x % 4), 2));
        assert_eq!(m.normalized(), matrix(entries.min(entries.map(|x| (8 - x) % 8)), 3));
        let invertible = (a * d - b * c) % 2 != 0;
        let identity =
            if invertible { Ok(matrix([1, 0, 0, 1], 3)) } else { Err(Error::NotInvertible) };
        assert_eq!(m.inverse().map(|inverse| inverse * &m), identity);
    }
}

#[test]
fn the_action_turns_products_into_products_and_norms_into_determinants() {
    fn check<B: Backend>(level: &Level<B>) {
        let stream = &mut Stream::new(b"action", "");
        let (algebra, action) = (&level.algebra, level.some_action(stream));
        for _ in 0..20 {
            let (x, y) = (random_element(stream, level.f), random_element(stream, level.f));
            assert_eq!(action.matrix(&algebra.mul(&x, &y)), action.matrix(&x) * action.matrix(&y));
            assert_eq!(action.matrix(&x).determinant(), algebra.norm(&x).low_bits(level.f - 2));
        }
    }
    at_all_levels!(check);
}

#[test]
fn the_ideal_of_a_kernel_annihilates_it() {
    fn check<B: Backend>(level: &Level<B>) {
        let stream = &mut Stream::new(b"kernels", "");
        let (algebra, action, bits) = (&level.algebra, level.some_action(stream), level.lambda);
        let mut split_cases = 0;
        // Of the three points of order 2, i fixes one.
        for parities in [[1, 0], [0, 1], [1, 1]].repeat(8) {
            let kernel = parities.map(|parity| stream.integer(bits - 1) * 2 + parity);
            let (ideal, theta) = action.kernel_to_ideal(algebra, &kernel, bits).unwrap();
            assert_eq!(big(ideal.norm()) * big(&theta.norm()), num_bigint::BigInt::from(1) << bits);
            for generator in ideal.basis() {
                let element = algebra.mul(&generator, &theta.clone().into());
                let image = action.matrix(&element).truncated(bits).apply(&kernel);
                assert!(image.iter().all(Integer::is_zero));
            }
            split_cases += i32::from(theta.norm() == 2);
        }
        assert_eq!(split_cases, 8);
        let even = action.kernel_to_ideal(algebra, &[2.into(), 4.into()], bits);
        assert_eq!(even.err(), Some(Error::NotCyclic));
    }
    at_all_levels!(check);
}
