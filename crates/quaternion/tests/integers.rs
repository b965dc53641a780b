//! Integer arithmetic against `num-bigint`.

use isosign_quaternion::{Backend, Error, Fixed, Int, Integer};
use num_bigint::{BigInt, Sign};
use num_integer::Integer as _;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::common::{big, config, int, try_big};

/// Signed integers whose limbs are often at a boundary.
pub fn integers(max_limbs: usize) -> impl Strategy<Value = BigInt> {
    let edges = vec![0, 1, 2, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, u64::MAX - 1, u64::MAX];
    let limb = prop_oneof![2 => select(edges), 1 => any::<u64>(), 1 => 0..1000u64];
    (vec(limb, 0..=max_limbs), any::<bool>())
        .prop_map(|(limbs, negative)| from_limbs(&limbs) * if negative { -1 } else { 1 })
}

fn from_limbs(limbs: &[u64]) -> BigInt {
    let bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    BigInt::from_bytes_le(Sign::Plus, &bytes)
}

/// Every result must be right if it fits `capacity` bits, and invalid if not.
fn check_operations<B: Backend>(a: &BigInt, b: &BigInt, k: i64, shift: u32, capacity: u64) {
    let (x, y) = (int::<B>(a), int::<B>(b));
    let power = BigInt::from(1) << shift;
    let cases = [
        ("+", &x + &y, a + b),
        ("-", &x - &y, a - b),
        ("*", &x * &y, a * b),
        ("neg", -&x, -a),
        ("+ word", &x + k, a + k),
        ("- word", &x - k, a - k),
        ("* word", &x * k, a * k),
        ("<<", &x << shift, a * &power),
        (">>", &x >> shift, a.div_floor(&power)),
        ("low bits", x.low_bits(shift), a.mod_floor(&power)),
    ];
    for (name, found, expected) in cases {
        assert_eq!(try_big(&found), (expected.bits() <= capacity).then_some(expected), "{name}");
    }
    assert_eq!(x.partial_cmp(&y), a.partial_cmp(b));
    assert_eq!(x.partial_cmp(&k), a.partial_cmp(&k.into()));
    assert_eq!(u64::from(x.bits()), a.bits());
    assert_eq!(u64::from(x.trailing_zeros()), a.trailing_zeros().unwrap_or(0));
    assert_eq!(x.to_i64(), i64::try_from(a).ok().filter(|&a| a != i64::MIN));
    assert_eq!(try_big(&x.convert::<Fixed<2>>()).as_ref(), (a.bits() <= 128).then_some(a));
    check_division::<B>(a, b);
}

fn check_division<B: Backend>(a: &BigInt, b: &BigInt) {
    let (x, y) = (int::<B>(a), int::<B>(b));
    let expected = (*b != BigInt::ZERO).then(|| a.div_mod_floor(b));
    assert_eq!(try_big(&(&x / &y)).zip(try_big(&(&x % &y))), expected);
    let Some((quotient, remainder)) = expected else { return };
    assert_eq!(try_big(&x.div_exact(&y)), (remainder == BigInt::ZERO).then_some(quotient));
    let distance = |q: &BigInt| ((a - q * b).magnitude().clone(), q.magnitude().clone());
    let nearest = big(&x.div_nearest(&y));
    assert!(distance(&nearest) < distance(&(&nearest + 1)).min(distance(&(&nearest - 1))));
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn operations_are_exact_or_invalid(
        a in integers(5),
        b in integers(5),
        k in prop_oneof![any::<i64>(), -2..=2i64, Just(i64::MIN), Just(i64::MAX)],
        shift in prop_oneof![0..400u32, (0..7u32).prop_map(|limbs| 64 * limbs)],
    ) {
        check_operations::<Fixed<5>>(&a, &b, k, shift, 320);
        #[cfg(feature = "num-bigint")]
        check_operations::<BigInt>(&a, &b, k, shift, u64::MAX);
    }

    #[test]
    fn division_is_right_next_to_multiples_and_halves(
        q in integers(4), b in integers(4), offset in -1..=1i64,
    ) {
        check_division::<Fixed<9>>(&(&q * &b + offset), &b);
        check_division::<Fixed<9>>(&(&q * &b + &b / 2 + offset), &b);
    }
}

#[test]
fn long_division_survives_every_mix_of_extreme_limbs() {
    // These reach the saturated estimate, both corrections of it, and the add-back step.
    let limbs = [0, 1, (1 << 63) - 1, 1 << 63, u64::MAX];
    let all = |len: u32| {
        (0..5usize.pow(len)).map(move |code| {
            from_limbs(&(0..len).map(|k| limbs[code / 5usize.pow(k) % 5]).collect::<Vec<_>>())
        })
    };
    for a in all(4) {
        all(3).for_each(|b| check_division::<Fixed<4>>(&a, &b));
    }
}

#[test]
fn the_invalid_state_is_sticky_and_ends_every_loop() {
    let (bad, seven) = (Int::<2>::power_of_two(128), Int::<2>::from(7));
    assert!(Int::<2>::power_of_two(127).checked().is_ok());
    for (a, b) in [(&bad, &seven), (&seven, &bad), (&bad, &bad)] {
        let (gcd, s, t) = a.xgcd(b);
        let powers = [a.pow_mod(b, &seven), seven.pow_mod(a, b)];
        let results = [a + b, a - b, a * b, a / b, a % b, a.div_nearest(b), a.gcd(b), gcd, s, t];
        assert!(results.iter().chain(&powers).all(|result| try_big(result).is_none()));
        assert_eq!(a.partial_cmp(b), None);
        assert_eq!(a.inverse_mod(b), Err(Error::InvalidInteger));
        assert_eq!(a.jacobi(b), Err(Error::InvalidInteger));
        assert_eq!(a.sqrt_mod(b), Err(Error::InvalidInteger));
    }
    for result in [&bad * Int::zero(), &bad << 1, &bad >> 200, bad.low_bits(0), bad.isqrt(), -&bad]
    {
        assert_eq!(result.checked(), Err(Error::InvalidInteger));
    }
    assert!(!bad.is_zero());
    assert_eq!(bad.is_probable_prime(), Err(Error::InvalidInteger));
    assert_eq!(bad.two_squares(), Err(Error::InvalidInteger));
}

#[test]
fn bytes_are_little_endian_and_never_truncated() {
    let mut bytes = [0; 20];
    bytes[..2].copy_from_slice(&[1, 2]);
    let value = Int::<1>::from_le_bytes(&bytes);
    assert_eq!(value.to_i64(), Some(0x0201));
    let mut written = [0xff; 20];
    value.write_le_bytes(&mut written).unwrap();
    assert_eq!(written, bytes);
    assert!(value.write_le_bytes(&mut [0]).is_err());
    assert!((-value).write_le_bytes(&mut written).is_err());
    bytes[19] = 1;
    assert!(Int::<2>::from_le_bytes(&bytes).checked().is_err());
}

#[test]
fn debug_output_hides_the_value() {
    assert_eq!(format!("{:?}", Integer::<Fixed<1>>::from(123_456)), "Integer(..)");
}
