//! Extension fields against polynomial arithmetic by the book.

use isosign_fp::extension::{Element, Extension, Row, Vector};
use isosign_fp::{Fp, Fp2};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::*;
use crate::for_primes;

fn schoolbook<P: Known>(a: &[Fp2<P>], b: &[Fp2<P>]) -> Vec<Fp2<P>> {
    let mut product = vec![Fp2::ZERO; a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        product[i..].iter_mut().zip(b).for_each(|(sum, b)| *sum += *a * *b);
    }
    product
}

/// By long division, modulo Xᵏ + X + t + i.
fn modular_product<P: Known>(a: &Element<P>, b: &Element<P>) -> Vec<Fp2<P>> {
    let (k, t) = (a.field().degree(), u32::from(a.field().constant()));
    let mut product = schoolbook(a.coefficients(), b.coefficients());
    while product.len() > k {
        let (top, shift) = (product.pop().unwrap(), product.len() - k);
        product[shift + 1] -= top;
        product[shift] -= top * Fp2::new(t.into(), Fp::ONE);
    }
    product
}

fn products_agree_with_long_multiplication<P: Known>() {
    let constant = prop_oneof![Just(0), Just(u16::MAX), any::<u16>()];
    // Repeated coefficients drive the unreduced sums to their extremes.
    let inputs = (1..=64u8, constant, vec(complex::<P>(), 1..9), 1..=64usize);
    check(48, inputs, |(degree, constant, values, length)| {
        let ring = Extension::<P>::new(degree, constant);
        let values: Vec<_> = values.iter().map(fp2::<P>).collect();
        let [a, b] = [1, 3].map(|step| ring.element(|k| values[step * (k + 1) % values.len()]));
        assert_eq!((&a * &b).coefficients(), modular_product(&a, &b));
        assert_eq!(a.square().coefficients(), modular_product(&a, &a));
        assert_eq!(&(&a + &b) - &b, -&-&a);
        if let Some(inverse) = a.invert_vartime() {
            assert_eq!(modular_product(&a, &inverse), ring.embed(Fp2::ONE).coefficients());
        }

        let [a, b] = [a.coefficients(), &b.coefficients()[..length.min(degree.into())]];
        let factors = [a, b, b].map(|values| Vector::from_fn(values.len(), |k| values[k]));
        assert_eq!(*Vector::product(&factors), schoolbook(&schoolbook(a, b), b));
        let inverses = a.iter().map(Fp2::invert);
        assert!(factors[0].inverses_vartime().iter().copied().eq(inverses));
        let [left, right] = [a, b].map(|values| Row::from_fn(values.len(), |k| values[k]));
        let terms = a.iter().skip(2).zip(b).map(|(a, b)| *a * *b);
        assert_eq!(left.dot(2, &right), terms.fold(Fp2::ZERO, |sum, term| sum + term));
    });
}
for_primes!(products_agree_with_long_multiplication: Toy, FullWord, Mersenne, Hd254, NoSpareBit);

fn squaring_chains_agree_with_long_multiplication<P: Known>() {
    let degree = prop_oneof![1..=12u8, 13..=64u8, Just(64)];
    let constant = prop_oneof![Just(0), Just(u16::MAX), any::<u16>()];
    let inputs = (degree, constant, vec(complex::<P>(), 1..9), vec(complex::<P>(), 0..5));
    check(24, inputs, |(degree, constant, values, ratios)| {
        let ring = Extension::<P>::new(degree, constant);
        let [values, ratios] =
            [values, ratios].map(|list| Vec::from_iter(list.iter().map(fp2::<P>)));
        let start = [1, 3].map(|step| ring.element(|k| values[step * (k + 1) % values.len()]));
        let expected = ratios.iter().fold(start.clone(), |pair, &ratio| {
            let [xx, zz] = pair.map(|value| modular_product(&value, &value));
            [Fp2::ONE, -Fp2::ONE]
                .map(|sign| ring.element(|k| ratio * (xx[k] + zz[k]) + sign * (xx[k] - zz[k])))
        });
        assert_eq!(Element::squaring_chain(start, &ratios), expected);
    });
}
for_primes!(squaring_chains_agree_with_long_multiplication: Toy, Hd254, NoSpareBit);

#[test]
fn fields_have_their_frobenius_trace_and_inverses() {
    for degree in [1, 2, 3, 6, 7, 12] {
        let field = Extension::<Toy>::find(degree).unwrap();
        for seed in 0..20 {
            let x = field.element(|k| Fp2::new((seed * k as u32).into(), (seed + 1).into()));
            let (mut conjugate, mut sum) = (x.clone(), field.embed(Fp2::ZERO));
            for _ in 0..degree {
                conjugate = conjugate.frobenius().frobenius();
                sum = &sum + &conjugate;
            }
            assert_eq!((&conjugate, sum), (&x, field.embed(x.trace())));
            assert_eq!(&x * &x.invert_vartime().unwrap(), field.embed(Fp2::ONE));
        }
        assert_eq!(field.embed(Fp2::ZERO).invert_vartime(), None);
    }
}

#[test]
fn a_quadratic_modulus_is_irreducible_when_its_discriminant_is_no_square() {
    for t in 0..100 {
        let discriminant = Fp2::<Toy>::ONE - Fp2::from(4) * Fp2::new(u32::from(t).into(), Fp::ONE);
        assert_eq!(Extension::<Toy>::new(2, t).is_field(), !bool::from(discriminant.is_square()));
    }
}
