//! Montgomery products in assembly, modulo a number that no type names.

use isosign_fp::{Backend, assembly_product};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::common::{big, check};

fn words<const N: usize>(value: &BigUint) -> [u64; N] {
    let mut digits = value.iter_u64_digits();
    [(); N].map(|()| digits.next().unwrap_or(0))
}

fn integer(words: &[u64]) -> BigUint {
    words.iter().rev().fold(big(0), |sum, &word| (sum << 64) + word)
}

/// `product` gives a·b/2^(64·`length`) mod m, from a, b, m and −1/m mod 2⁶⁴.
fn agrees(length: usize, product: &dyn Fn([&BigUint; 3], u64) -> Option<BigUint>) {
    let word = prop_oneof![Just(0), Just(!0), Just(1 << 63), any::<u64>()];
    let number = prop::collection::vec(word, length).prop_map(|words| integer(&words));
    check(200, [number.clone(), number.clone(), number], |[a, b, m]| {
        let m: BigUint = (m >> 1) | big(1);
        let radix: BigUint = big(1) << 64;
        let minus_inverse = (&radix - m.modinv(&radix).unwrap()).try_into().unwrap();
        for b in [&b % &m, &m - 1u32] {
            let found = product([&a, &b, &m], minus_inverse);
            assert_eq!(
                found.is_none(),
                matches!(Backend::active(), Backend::Portable | Backend::Neon | Backend::Simd128)
            );
            if let Some(found) = found {
                assert!(found < m);
                assert_eq!((found << (64 * length)) % &m, &a * b % &m);
            }
        }
    });
}

#[test]
fn products_agree_with_bigint() {
    fn product<const N: usize>([a, b, m]: [&BigUint; 3], minus_inverse: u64) -> Option<BigUint> {
        let found = assembly_product(&words::<N>(a), &words(b), (&words(m), minus_inverse));
        found.map(|words| integer(&words))
    }
    agrees(2, &product::<2>);
    agrees(3, &product::<3>);
    agrees(6, &product::<6>);
    agrees(9, &product::<9>);
    agrees(11, &product::<11>);
}
