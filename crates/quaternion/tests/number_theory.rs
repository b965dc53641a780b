//! Euclid, powers, primes and roots, against `num-bigint` and definitions.

use isosign_quaternion::{Error, Int};
use num_bigint::BigInt;
use num_integer::Integer as _;
use proptest::prelude::*;

use crate::{
    common::{Stream, big, config, int, try_big},
    integers::integers,
};

type Z = Int<16>;

/// The Jacobi symbol by reciprocity and the supplement for 2.
fn jacobi(a: &BigInt, n: &BigInt) -> i8 {
    let a = a.mod_floor(n);
    let Some(twos) = a.trailing_zeros() else { return i8::from(*n == 1.into()) };
    let odd = a >> twos;
    let negated = (twos % 2 == 1 && n.bit(1) != n.bit(2)) != (odd.bit(1) && n.bit(1));
    jacobi(n, &odd) * if negated { -1 } else { 1 }
}

fn sieve(range: std::ops::Range<i64>) -> Vec<i64> {
    let mut is_prime: Vec<bool> = range.clone().map(|n| n > 1).collect();
    for factor in 2..=range.end.isqrt() {
        let first = (factor * factor).max((range.start + factor - 1) / factor * factor);
        for multiple in (first..range.end).step_by(factor as usize) {
            is_prime[(multiple - range.start) as usize] = false;
        }
    }
    range.zip(is_prime).filter_map(|(n, is_prime)| is_prime.then_some(n)).collect()
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn gcds_and_inverses_match(a in integers(5), b in integers(5), common in integers(2)) {
        for (a, b) in [(&a * &common, &b * &common), (a, b)] {
            let (x, y): (Z, Z) = (int(&a), int(&b));
            let (gcd, s, t) = x.xgcd(&y);
            prop_assert_eq!(big(&x.gcd(&y)), a.gcd(&b));
            prop_assert_eq!(big(&gcd), a.gcd(&b));
            prop_assert_eq!(big(&s) * &a + big(&t) * &b, a.gcd(&b));
            let inverse = (b > BigInt::ZERO).then(|| a.mod_floor(&b).modinv(&b)).flatten();
            prop_assert_eq!(x.inverse_mod(&y).ok().as_ref().map(big), inverse);
        }
    }

    #[test]
    fn inverses_modulo_powers_of_two_match(a in integers(8), bits in 1..=500u32) {
        let found = int::<_>(&a);
        let found = Z::inverse_mod_power_of_two(&found, bits).ok();
        prop_assert_eq!(found.as_ref().map(big), a.modinv(&(BigInt::from(1) << bits)));
    }

    #[test]
    fn jacobi_symbols_match(a in integers(7), n in integers(6)) {
        let n = BigInt::from(n.magnitude().clone()) | BigInt::from(1);
        prop_assert_eq!(Z::jacobi(&int(&a), &int(&n)), Ok(jacobi(&a, &n)));
    }

    #[test]
    fn integer_roots_match(a in integers(8), offset in -1..=1i64) {
        for n in [&a * &a + offset, a] {
            let expected = (n >= BigInt::ZERO).then(|| n.sqrt());
            prop_assert_eq!(try_big(&Z::isqrt(&int(&n))), expected);
        }
    }

    #[test]
    fn powers_match_in_every_kernel(
        base in prop_oneof![integers(36), Just(BigInt::from(2))],
        exponent in integers(2),
        modulus in integers(34),
    ) {
        let exponent = BigInt::from(exponent.magnitude().clone());
        let modulus = BigInt::from(modulus.magnitude().clone());
        let expected = (modulus > BigInt::ZERO).then(|| base.modpow(&exponent, &modulus));
        let found = Int::<68>::pow_mod(&int(&base), &int(&exponent), &int(&modulus));
        prop_assert_eq!(try_big(&found), expected);
    }
}

#[test]
fn primality_agrees_with_a_sieve() {
    // Trial division alone decides the first range and half of the second.
    for range in [0..20_000, 4_150_000..4_300_000, 1 << 40..(1 << 40) + 50_000] {
        let found = range.clone().filter(|&n| Int::<2>::from(n).is_probable_prime().unwrap());
        assert_eq!(found.collect::<Vec<_>>(), sieve(range));
    }
    assert_eq!(Z::from(-7).is_probable_prime(), Ok(false));
}

#[test]
fn pseudoprimes_without_small_factors_are_refused() {
    let strong_to_base_two = [
        "12327121", // 3511², from a Wieferich prime
        "2152302898747",
        "341550071728321",
        "3825123056546413051",
        "318665857834031151167461",
        "3317044064679887385961981",
    ];
    for n in strong_to_base_two.map(|digits| digits.parse::<BigInt>().unwrap()) {
        assert_eq!(BigInt::from(2).modpow(&(&n - 1), &n), 1.into());
        assert_eq!(Z::is_probable_prime(&int(&n)), Ok(false), "{n}");
    }
    // Products of twin primes that pass the strong Lucas test with Selfridge's parameters.
    for p in [3929, 4049, 5879, 6299, 6449, 6569, 6779, 8819] {
        assert_eq!(Z::from(p * (p + 2)).is_probable_prime(), Ok(false), "{p}");
    }
}

#[test]
fn mersenne_primes_are_told_from_composites() {
    // Every composite 2^q − 1 with q prime is a strong pseudoprime to base 2.
    let is_prime = |&q: &i64| (Int::<70>::power_of_two(q as u32) - 1).is_probable_prime().unwrap();
    let exponents = [sieve(0..700), vec![1277, 1279, 2203, 2207]].concat();
    let found: Vec<_> = exponents.into_iter().filter(is_prime).collect();
    assert_eq!(found, [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607, 1279, 2203]);
    // Beyond the Montgomery kernels, a lack of room is an error and not a verdict.
    assert_eq!((Int::<40>::power_of_two(2203) - 1).is_probable_prime(), Err(Error::InvalidInteger));
}

#[test]
fn modular_roots_exist_exactly_for_squares() {
    for p in sieve(3..300) {
        for a in 0..p {
            let root = Z::from(a).sqrt_mod(&p.into()).map(|root| root.to_i64().unwrap());
            let is_square = (0..p).any(|x| x * x % p == a);
            let expected = if is_square { Ok(a) } else { Err(Error::NoSquareRoot) };
            assert_eq!(root.map(|root| root * root % p), expected, "{a} mod {p}");
        }
    }
    // The prime of NIST P-224 is 1 modulo 2⁹⁶.
    let p = Z::power_of_two(224) - Z::power_of_two(96) + 1;
    let x = Stream::new(b"root", "").integer(200);
    let root = x.square().sqrt_mod(&p).unwrap();
    assert!(root == x || root == p - x);
}

#[test]
fn cornacchia_finds_every_representation_of_a_prime() {
    for p in sieve(3..2000) {
        for d in 1..p.min(30) {
            let exists =
                (1..=(p / d).isqrt()).any(|y| (p - d * y * y).isqrt().pow(2) + d * y * y == p);
            let found = Z::from(p).cornacchia(&d.into()).unwrap();
            let value = found.map(|(x, y)| big(&x).pow(2) + d * big(&y).pow(2));
            assert_eq!(value, exists.then(|| p.into()), "p = {p}, d = {d}");
        }
    }
}

#[test]
fn two_squares_splits_the_primes_that_are_one_modulo_four() {
    let primes = sieve(0..10_000);
    let small = (-5..10_000).map(|n| (Z::from(n), primes.contains(&n)));
    let mut stream = Stream::new(b"two squares", "");
    let large: Vec<Z> = (0..40).map(|k| stream.prime(100 + 10 * k)).collect();
    let products = large.windows(2).take(10).map(|pair| (&pair[0] * &pair[1], false));
    let squares = large.iter().take(4).map(|prime| (prime.square(), false));
    let large_primes = large.iter().map(|prime| (prime.clone(), true));
    for (n, is_prime) in small.chain(products).chain(squares).chain(large_primes) {
        let found = n.two_squares().unwrap().map(|(x, y)| (big(&x), big(&y)));
        assert_eq!(found.is_some(), is_prime && big(&n) % 4 == 1.into());
        if let Some((x, y)) = found {
            assert!(BigInt::ZERO < x && x < y);
            assert_eq!(&x * &x + &y * &y, big(&n));
        }
    }
}

#[test]
fn a_draw_reduces_exactly_its_width_plus_64_bits() {
    for width in [7, 8, 9, 33, 63, 64, 65, 128, 584] {
        let (mut stream, mut copy) = (Stream::new(b"draw", ""), Stream::new(b"draw", ""));
        let raw: Z = copy.integer(width + 64);
        let drawn = Z::draw(-3, &100.into(), width, &mut stream).unwrap();
        assert_eq!((big(&drawn), stream.used), (big(&raw) % 104 - 3, copy.used));
    }
    assert!(Z::draw(1, &0.into(), 8, &mut Stream::new(b"", "")).is_err());
    assert!(Z::draw(0, &256.into(), 8, &mut Stream::new(b"", "")).is_err());
}
