//! Divisors, inverses, symbols, roots and primality, against their definitions over `num-bigint`.

use isosign_quaternion::Error;
use isosign_quaternion::secret::{Flag, Int, Residues, two_squares};
use num_bigint::BigInt;

use super::common::{
    LEVELS, WIDTHS, holds, magnitudes, power_of_two, random, residue, samples, secret, value,
};
use crate::common::{Stream, divides, size};

const ONE: BigInt = BigInt::ONE;

/// Euclid's algorithm with quadratic reciprocity gives the gcd with an odd n, and the Jacobi symbol.
fn gcd_and_symbol(x: &BigInt, n: &BigInt) -> (BigInt, i64) {
    let (mut x, mut n, mut flips) = (residue(x, n), n.clone(), false);
    while let Some(twos) = x.trailing_zeros() {
        let odd = x >> twos;
        flips ^= (twos % 2 == 1 && n.bit(1) != n.bit(2)) ^ (odd.bit(1) && n.bit(1));
        (x, n) = (n % &odd, odd);
    }
    let symbol = i64::from(n == ONE) * if flips { -1 } else { 1 };
    (n, symbol)
}

fn assert_inverts(x: &BigInt, modulus: &BigInt, exists: bool, invert: &dyn Fn(&Flag) -> Int) {
    let flag = &Flag::default();
    let inverse = invert(flag);
    assert_eq!(flag.check().err(), (!exists).then_some(Error::NotInvertible), "{x} mod {modulus}");
    if exists {
        let inverse = &value(&inverse);
        assert_eq!(*inverse, residue(inverse, modulus));
        assert!(divides(modulus, &(inverse * x - ONE)), "{x} mod {modulus}");
    }
}

/// For an odd modulus, and with the roles exchanged if x is even.
fn assert_euclid(x: &BigInt, modulus: &BigInt, width: u32) {
    let (a, m) = (&secret(x, width.max(x.bits() as u32)), &secret(modulus, width));
    let (gcd, symbol) = gcd_and_symbol(x, modulus);
    assert_eq!((&value(&a.gcd_with_odd(m)), a.jacobi(m)), (&gcd, symbol), "{x} and {modulus}");
    assert_inverts(x, modulus, gcd == ONE, &|flag| a.inverse_mod_odd(m, flag));
    if !x.bit(0) && *x > ONE {
        assert_inverts(modulus, x, gcd == ONE, &|flag| m.inverse_mod_even(a, flag));
        assert_inverts(&-modulus, x, gcd == ONE, &|flag| (-m).inverse_mod_even(a, flag));
        assert_inverts(&(modulus + ONE), x, false, &|flag| {
            (m + Int::one()).inverse_mod_even(a, flag)
        });
    }
}

#[test]
fn gcds_symbols_and_inverses_hold_on_extreme_values() {
    let stream = &mut Stream::new(b"gcd", "");
    for width in WIDTHS {
        let samples = samples(stream, width);
        for mut modulus in magnitudes(stream, width) {
            modulus.set_bit(0, true);
            samples.iter().for_each(|(x, _)| assert_euclid(x, &modulus, width));
        }
    }
}

/// The rounds are counted from the width, so no modulus here has bits to spare.
#[test]
fn gcds_symbols_and_inverses_finish_on_their_slowest_inputs() {
    let stream = &mut Stream::new(b"slow", "");
    let (mut smaller, mut larger) = (ONE, ONE);
    for width in (2..size(200, 1182) as u32).chain([582, 889, 1181]) {
        while larger.bits() < u64::from(width) || !larger.bit(0) {
            (larger, smaller) = (&larger + smaller, larger);
        }
        assert_euclid(&smaller, &larger, larger.bits() as u32);

        let (top, mut modulus) = (power_of_two(width - 1), random(stream, width));
        modulus.set_bit(0, true);
        modulus.set_bit(u64::from(width) - 1, true);
        assert_euclid(&top, &modulus, width);
        assert_euclid(&top, &(power_of_two(width) - ONE), width);
        // Close values look alike in the leading bits from which a round takes its decisions.
        assert_euclid(&(&modulus - (random(stream, width / 2) << 1u32)), &modulus, width);
        let mut odd = || (random(stream, (width - 2) / 2) << 1u32) + ONE;
        let factor = &odd();
        let multiple = factor * odd();
        assert_euclid(&(factor * (odd() - ONE)), &multiple, multiple.bits() as u32);
    }
}

#[test]
fn odd_integers_and_no_others_have_inverses_modulo_powers_of_two() {
    let stream = &mut Stream::new(b"newton", "");
    for width in [1, 64, 200, 700] {
        for (x, a) in &samples(stream, width) {
            for bits in WIDTHS {
                let invert = |flag: &Flag| a.inverse_mod_power_of_two(bits, flag);
                assert_inverts(x, &power_of_two(bits), x.bit(0), &invert);
            }
        }
    }
}

#[test]
fn the_power_of_two_is_a_root_of_minus_one_exactly_when_it_is_said_to_be() {
    let stream = &mut Stream::new(b"minus one", "");
    let mut cases = vec![(power_of_two(255) - BigInt::from(19), 256), (5.into(), 384)];
    (5..400).step_by(4).for_each(|m| cases.push((m.into(), 9)));
    for width in [64, 65, 128, 129, 192, 256, 384] {
        cases.push((power_of_two(width) - BigInt::from(3), width));
        cases.push(((random(stream, width - 3) << 3u32) + BigInt::from(5), width));
    }
    let mut roots = 0;
    for (m, width) in &cases {
        let (root, is_root) = Residues::new(&secret(m, *width)).root_of_minus_one();
        let expected = BigInt::from(2).modpow(&(m >> 2u32), m);
        assert_eq!(holds(is_root), divides(m, &(&expected * &expected + ONE)), "{m}");
        assert_eq!(value(&root), expected);
        roots += usize::from(holds(is_root));
    }
    assert!(roots > 20 && roots < cases.len() - 20);
}

/// With D − 1 = 2ˢ·o, the root is a^((o + 1)/2)·z^(o·k) for the k below 2ˢ⁻¹ with aᵒ·z^(2·o·k) = 1.
#[test]
fn square_roots_modulo_the_mixing_primes_are_those_of_the_submission() {
    let stream = &mut Stream::new(b"square roots", "");
    for (number, level) in LEVELS {
        let p = (BigInt::from(level.cofactor) << level.two_adicity) - ONE;
        let d = &((p << (2 * level.challenge_bits)) + BigInt::from(level.mixing_offset));
        let (width, twos) = (d.bits() as u32, if number == 5 { 4u32 } else { 1 });
        let (modulus, odd) = (secret(d, width), &(d >> twos));
        assert!(odd.bit(0));
        for _ in 0..size(if number == 5 { 16 } else { 3 }, 200) {
            let (x, mut z) = (random(stream, width), BigInt::ZERO);
            while gcd_and_symbol(&z, d).1 != -1 {
                z = random(stream, width) % d;
            }
            let (a, step) = (&(&x * &x % d), z.modpow(odd, d));
            // The condition on k says that this is a root.
            let mut expected = a.modpow(&((odd + ONE) >> 1u32), d);
            while &expected * &expected % d != *a {
                expected = expected * &step % d;
            }
            let non_residue = (number == 5).then(|| secret(&z, width));
            let root = Residues::new(&modulus).square_root(&secret(a, width), non_residue.as_ref());
            assert_eq!(value(&root), expected);
        }
    }
}

#[test]
fn the_sieve_finds_exactly_the_factors_up_to_263() {
    let stream = &mut Stream::new(b"sieve", "");
    let assert_sieves = |n: &BigInt, width: u32| {
        let expected = !(2..=263).any(|factor| divides(&factor.into(), n));
        assert_eq!(holds(secret(n, width).passes_sieve()), expected, "{n}");
    };
    for factor in 0..300 {
        assert_sieves(&factor.into(), 9);
        assert_sieves(&((power_of_two(127) - ONE) * BigInt::from(factor)), 192);
    }
    for width in WIDTHS {
        magnitudes(stream, width).iter().for_each(|n| assert_sieves(n, width));
        (0..30).for_each(|_| assert_sieves(&random(stream, width), width));
    }
}

/// The verdicts of base 2 and of the random bases, which spare bits in the width must not change.
fn verdicts(n: &BigInt, stream: &mut Stream) -> [bool; 2] {
    let [tight, loose] = [0, 67].map(|spare| {
        let n = secret(n, n.bits() as u32 + spare);
        [holds(n.passes_base_two()), holds(n.passes_random_bases(stream))]
    });
    assert_eq!(tight, loose, "{n}");
    tight
}

#[test]
fn miller_rabin_is_right_on_small_numbers() {
    // These are the first strong pseudoprimes to base 2 (OEIS A001262). The range also holds the
    // Carmichael numbers 561, 1105 and 1729.
    const PSEUDOPRIMES: [usize; 6] = [2047, 3277, 4033, 4681, 8321, 15841];
    let stream = &mut Stream::new(b"small primes", "");
    for n in (3..size(600, 16000)).step_by(2).chain([1105, 1729]).chain(PSEUDOPRIMES) {
        let is_prime = (2..n).all(|factor| n % factor != 0);
        let expected = [is_prime || PSEUDOPRIMES.contains(&n), is_prime];
        assert_eq!(verdicts(&n.into(), stream), expected, "{n}");
    }
}

#[test]
fn miller_rabin_accepts_primes_with_many_twos_and_refuses_pseudoprimes() {
    let stream = &mut Stream::new(b"large primes", "");
    let proth = |k: u64, twos: u32| (BigInt::from(k) << twos) + ONE;
    let mersenne = |exponent| power_of_two(exponent) - ONE;
    // The first two are those of Goldilocks and P-224. The next three are in OEIS A002253.
    let p224 = (mersenne(128) << 96u32) + ONE;
    for prime in [proth(0xffff_ffff, 32), p224, proth(3, 66), proth(3, 189), proth(3, 353)] {
        assert_eq!(verdicts(&prime, stream), [true, true], "{prime}");
    }
    assert_eq!(verdicts(&mersenne(127), stream), [true, true]);
    // Composite Fermat and Mersenne numbers pass base 2, and the last passes all prime bases up to 41.
    let strongest = 3_317_044_064_679_887_385_961_981u128.into();
    for n in [proth(1, 64), proth(1, 128), proth(1, 256), mersenne(67), mersenne(257), strongest] {
        assert_eq!(verdicts(&n, stream), [true, false], "{n}");
    }
}

/// For coprime x and y, the divisors of x/y + i of norm x² + y² are the associates of x + y·i.
fn assert_two_squares(x: &BigInt, y: &BigInt) {
    let m = &(x * x + y * y);
    let Some(inverse) = y.modinv(m) else { return };
    let (width, flag) = (m.bits() as u32, &Flag::default());
    let (found, _) = two_squares(&secret(m, width), &secret(&(x * inverse % m), width), flag);
    assert_eq!(flag.check(), Ok(()), "{x} and {y}");
    let associates = [(x.clone(), y.clone()), (-y, x.clone()), (-x, -y), (y.clone(), -x)];
    assert!(associates.contains(&(value(&found.re), value(&found.im))), "{x} and {y}");
}

#[test]
fn two_squares_recovers_the_parts_within_its_schedule() {
    let stream = &mut Stream::new(b"two squares", "");
    for code in 0..400 {
        assert_two_squares(&(code / 20).into(), &(code % 20 + 1).into());
    }
    for bits in 1..=200 {
        assert_two_squares(&random(stream, bits), &(random(stream, bits) + ONE));
    }
    // Pell's numbers take the most steps, and Fibonacci's come next.
    for quotient in [1u32, 2] {
        let (mut x, mut y) = (ONE, ONE << (quotient - 1));
        while y.bits() <= 200 {
            assert_two_squares(&x, &y);
            assert_two_squares(&y, &x);
            (y, x) = (&y * BigInt::from(quotient) + x, y);
        }
    }
    // One quotient is then at the end of the range of a step.
    assert_two_squares(&(power_of_two(62) + ONE), &ONE);
}
