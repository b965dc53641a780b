//! The primes under test, and their arithmetic by the book.

use std::sync::{Mutex, PoisonError};

use isosign_fp::{Backend, Fp, Fp2, Prime, prime};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub trait Known: Prime {
    fn p() -> BigUint;
}

pub fn big(value: u32) -> BigUint {
    value.into()
}

macro_rules! known {
    ($($name:ident = $text:literal = $value:expr;)*) => {$(
        prime!(pub $name = $text);
        impl Known for $name {
            fn p() -> BigUint {
                $value
            }
        }
    )*};
}

known! {
    Toy = "431" = big(431);
    FullWord = "2^64 - 189" = (big(1) << 64) - 189u32;
    Mersenne = "2^127 - 1" = (big(1) << 127) - 1u32;
    P248 = "5 * 2^248 - 1" = (big(5) << 248) - 1u32;
    Hd254 = "13 * 2^126 * 3^78 - 1" = (big(13) << 126) * big(3).pow(78) - 1u32;
    Curve25519 = "2^255 - 19" = (big(1) << 255) - 19u32;
    NoSpareBit = "2^255 - 765" = (big(1) << 255) - 765u32;
    P324 = "3 * 2^324 - 1" = (big(3) << 324) - 1u32;
    P500 = "27 * 2^500 - 1" = (big(27) << 500) - 1u32;
    Csidh = "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b" =
        (3..=373u32).filter(|n| (2..*n).all(|d| n % d != 0)).product::<BigUint>() * 587u32 * 4u32 - 1u32;
    Hd519 = "11 * 2^257 * 3^163 - 1" = (big(11) << 257) * big(3).pow(163) - 1u32;
    Mersenne607 = "2^607 - 1" = (big(1) << 607) - 1u32;
    P664 = "17 * 2^664 - 1" = (big(17) << 664) - 1u32;
    Mersenne1279 = "2^1279 - 1" = (big(1) << 1279) - 1u32;
}

/// Uniform residues, those near 0 and p, and those with long runs of equal bits, plain and in
/// Montgomery form.
pub fn residue<P: Known>() -> BoxedStrategy<BigUint> {
    residue_modulo(P::p())
}

/// The prime is data here, since each type of strategy is slow to compile.
fn residue_modulo(p: BigUint) -> BoxedStrategy<BigUint> {
    let (bits, p): (usize, &BigUint) = (p.bits() as usize, Box::leak(Box::new(p)));
    let uniform = prop::collection::vec(any::<u8>(), bits.div_ceil(8) + 8)
        .prop_map(|b| BigUint::from_bytes_le(&b));
    let runs = prop::collection::vec(
        prop_oneof![Just(0), Just(!0), Just(1), Just(1 << 31)],
        bits.div_ceil(32),
    );
    let special = prop_oneof![
        (0..4u32).prop_map(big),
        (1..4u32).prop_map(move |k| p - k),
        (0..bits).prop_map(|k| big(1) << k),
        (0..bits - 1).prop_map(move |k| p - (big(1) << k)),
        runs.prop_map(BigUint::new),
    ];
    let word = if cfg!(any(isosign_word32, not(target_pointer_width = "64"))) { 32 } else { 64 };
    let unscale = (big(1) << (bits + 1).next_multiple_of(word)).modinv(p).unwrap();
    let special =
        (special, any::<bool>()).prop_map(move |(x, raw)| if raw { x * &unscale } else { x });
    prop_oneof![uniform, special].prop_map(move |x| x % p).boxed()
}

pub fn fp<P: Known>(value: &BigUint) -> Fp<P> {
    let mut bytes = (value % P::p()).to_bytes_le();
    bytes.resize(P::BYTES, 0);
    Fp::from_bytes(&bytes).unwrap()
}

pub fn integer<P: Known>(value: Fp<P>) -> BigUint {
    let mut bytes = vec![0; P::BYTES];
    value.write_bytes(&mut bytes);
    BigUint::from_bytes_le(&bytes)
}

pub type Complex = [BigUint; 2];

pub fn complex<P: Known>() -> [BoxedStrategy<BigUint>; 2] {
    [residue::<P>(), residue::<P>()]
}

pub fn fp2<P: Known>([re, im]: &Complex) -> Fp2<P> {
    Fp2::new(fp(re), fp(im))
}

pub fn parts<P: Known>(value: Fp2<P>) -> Complex {
    [integer(value.re), integer(value.im)]
}

pub fn sum<P: Known>([a, b]: &Complex, [c, d]: &Complex) -> Complex {
    [(a + c) % P::p(), (b + d) % P::p()]
}

pub fn difference<P: Known>(x: &Complex, [c, d]: &Complex) -> Complex {
    sum::<P>(x, &[P::p() - c, P::p() - d])
}

pub fn product<P: Known>([a, b]: &Complex, [c, d]: &Complex) -> Complex {
    [(a * c + (P::p() - b) * d) % P::p(), (a * d + b * c) % P::p()]
}

/// Runs a seeded property on each back end of this machine.
pub fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    check_erased(cases, inputs, &property);
}

fn check_erased<S: Strategy>(cases: u32, inputs: S, property: &dyn Fn(S::Value)) {
    // The choice of back end belongs to the process.
    static CHOICE: Mutex<()> = Mutex::new(());
    let _alone = CHOICE.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        backend.activate().unwrap();
        assert_eq!(Backend::active(), backend);
        let config = Config { cases, failure_persistence: None, ..Config::default() };
        let outcome = TestRunner::new_with_rng(
            config,
            TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        )
        .run(&inputs, |input| {
            property(input);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{backend}: {failure}"));
    }
}

/// One test for each prime.
#[macro_export]
macro_rules! for_primes {
    ($property:ident: $($prime:ident),*) => {
        #[allow(non_snake_case)]
        mod $property {$(
            #[test]
            fn $prime() {
                super::$property::<$crate::common::$prime>();
            }
        )*}
    };
}
