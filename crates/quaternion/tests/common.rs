//! Seeded randomness, parameters, and a schoolbook model of the algebra over `num-bigint`.

use isosign_quaternion::{
    Algebra, Backend, ByteStream, Error, Gaussian, HomLattice, InertIdeal, Integer, Matrix,
    Quaternion, TorsionAction,
};
use num_bigint::{BigInt, Sign};
use proptest::test_runner::{Config, RngSeed};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

pub fn config(cases: u32) -> Config {
    Config { cases, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() }
}

/// Slow tests take a sample, unless `ISOSIGN_SOAK=full`.
pub fn size(sample: usize, full: usize) -> usize {
    if std::env::var("ISOSIGN_SOAK").is_ok_and(|mode| mode == "full") { full } else { sample }
}

/// SHAKE256 of a seed and a domain, with a count of the bytes read.
pub struct Stream {
    reader: Shake256Reader,
    pub used: usize,
}

impl Stream {
    pub fn new(seed: &[u8], domain: &str) -> Self {
        let reader = Shake256::default().chain(seed).chain(domain).finalize_xof();
        Self { reader, used: 0 }
    }

    pub fn integer<B: Backend>(&mut self, bits: u32) -> Integer<B> {
        let mut bytes = vec![0; bits.div_ceil(8) as usize];
        self.fill(&mut bytes);
        Integer::from_le_bytes(&bytes).low_bits(bits)
    }

    pub fn prime<B: Backend>(&mut self, bits: u32) -> Integer<B> {
        std::iter::repeat_with(|| self.integer(bits))
            .find(|n| *n > 2 && n.is_probable_prime().unwrap())
            .unwrap()
    }
}

impl ByteStream for Stream {
    fn fill(&mut self, bytes: &mut [u8]) {
        self.reader.read(bytes);
        self.used += bytes.len();
    }
}

pub fn int<B: Backend>(value: &BigInt) -> Integer<B> {
    let (sign, bytes) = value.to_bytes_le();
    Integer::from_le_bytes(&bytes) * if sign == Sign::Minus { -1 } else { 1 }
}

/// Returns `None` for an invalid integer.
pub fn try_big<B: Backend>(value: &Integer<B>) -> Option<BigInt> {
    let mut bytes = vec![0; value.bits().div_ceil(8) as usize];
    value.abs().write_le_bytes(&mut bytes).ok()?;
    Some(BigInt::from_bytes_le(if value.is_negative() { Sign::Minus } else { Sign::Plus }, &bytes))
}

pub fn big<B: Backend>(value: &Integer<B>) -> BigInt {
    try_big(value).expect("a valid integer")
}

/// The numbers of one SQIsign level, or of a toy one.
pub struct Level<B: Backend> {
    pub algebra: Algebra<B>,
    pub f: u32,
    pub lambda: u32,
    pub e: u32,
    /// D, the norm of random ideals.
    pub mixing_prime: Integer<B>,
    pub bound: u16,
    pub cofactor: Integer<B>,
}

impl<B: Backend> Level<B> {
    /// Level 0 is the toy one.
    pub fn new(level: u8) -> Self {
        let (c, f, lambda, e, offset, bound, cofactor) = match level {
            0 => (1, 127, 48, 78, 0, 10, (70, 25)),
            1 => (3, 324, 128, 196, 155, 15, (146, 85)),
            3 => (27, 500, 192, 302, 1295, 19, (220, 217)),
            _ => (17, 664, 256, 400, 81, 22, (286, 43)),
        };
        let p = Integer::power_of_two(f) * c - 1;
        let mixing_prime = if level == 0 {
            Integer::power_of_two(255) - 19
        } else {
            (&p << (2 * lambda)) + offset
        };
        let cofactor = Integer::power_of_two(cofactor.0) + cofactor.1;
        Self { algebra: Algebra::new(p).unwrap(), f, lambda, e, mixing_prime, bound, cofactor }
    }

    pub fn random_ideal(&self, seed: &[u8], stream: &mut Stream) -> InertIdeal<B> {
        let auxiliary = &mut Stream::new(seed, "def");
        InertIdeal::random(&self.algebra, &self.mixing_prime, stream, auxiliary).unwrap()
    }

    /// Returns matrices with the relations of i and (i + j)/2 modulo 2^(f − 2), a divisor of the
    /// norm (p + 1)/4 of the latter, on a random basis.
    pub fn some_action(&self, stream: &mut Stream) -> TorsionAction<B> {
        let bits = self.f - 2;
        let [a, b, c, d] = [(); 4].map(|()| stream.integer(bits));
        let change = Matrix::new([[a * 2 + 1, b], [c * 2, d * 2 + 1]], bits);
        let [i, half_i_plus_j] = [[[0, -1], [1, 0]], [[0, 0], [1, 0]]].map(|rows| {
            let matrix = Matrix::new(rows.map(|row| row.map(Integer::from)), bits);
            &change * matrix * change.inverse().unwrap()
        });
        TorsionAction::new(i, half_i_plus_j)
    }
}

/// Runs a generic check at every level, in the width that the level is meant to need.
macro_rules! at_all_levels {
    ($check:ident) => {{
        use isosign_quaternion::Fixed;
        $check(&crate::common::Level::<Fixed<9>>::new(0));
        $check(&crate::common::Level::<Fixed<19>>::new(1));
        $check(&crate::common::Level::<Fixed<28>>::new(3));
        $check(&crate::common::Level::<Fixed<37>>::new(5));
        #[cfg(feature = "num-bigint")]
        $check(&crate::common::Level::<num_bigint::BigInt>::new(1));
        #[cfg(feature = "gmp")]
        $check(&crate::common::Level::<rug::Integer>::new(1));
    }};
}
pub(crate) use at_all_levels;

/// Twice the coefficients of 1, i, j and k.
pub type Doubled = [BigInt; 4];

pub fn doubled<B: Backend>(x: &Quaternion<B>) -> Doubled {
    [&x.a.re, &x.a.im, &x.b.re, &x.b.im].map(big)
}

pub fn quaternion<B: Backend>([x, y, z, t]: [Integer<B>; 4]) -> Quaternion<B> {
    Quaternion { a: Gaussian::new(x, y), b: Gaussian::new(z, t) }
}

/// The algebra from its multiplication table.
pub struct Model(pub BigInt);

impl Model {
    pub fn of<B: Backend>(algebra: &Algebra<B>) -> Self {
        Self(big(algebra.p()))
    }

    pub fn mul(&self, [a, b, c, d]: &Doubled, [x, y, z, t]: &Doubled) -> Doubled {
        let p = &self.0;
        [
            a * x - b * y - p * (c * z + d * t),
            a * y + b * x + p * (c * t - d * z),
            a * z + c * x - b * t + d * y,
            a * t + d * x + b * z - c * y,
        ]
        .map(|quadrupled| quadrupled / 2)
    }

    pub fn norm(&self, [a, b, c, d]: &Doubled) -> BigInt {
        (a * a + b * b + &self.0 * (c * c + d * d)) / 4
    }
}

pub fn conjugate([a, b, c, d]: &Doubled) -> Doubled {
    [a.clone(), -b, -c, -d]
}

pub fn divides(divisor: &BigInt, value: &BigInt) -> bool {
    value % divisor == BigInt::ZERO
}

pub fn divided(x: Doubled, divisor: &BigInt) -> Doubled {
    assert!(x.iter().all(|part| divides(divisor, part)), "inexact division");
    x.map(|part| part / divisor)
}

/// Is the element a Z\[i\]-combination of N and \[z, 1\]?
pub fn contains<B: Backend>(ideal: &InertIdeal<B>, [a, b, c, d]: &Doubled) -> bool {
    let [x, y] = ideal.coordinates().each_ref().map(big);
    let (re, im, modulus): (BigInt, BigInt, BigInt) = (2 * x, 2 * y + 1, 2 * big(ideal.norm()));
    divides(&modulus, &(a - c * &re + d * &im)) && divides(&modulus, &(b - c * &im - d * &re))
}

/// Is the element in `ideal`·θ?
pub fn contains_split<B: Backend>(
    model: &Model,
    (ideal, theta): &(InertIdeal<B>, Gaussian<B>),
    x: &Doubled,
) -> bool {
    let scaled = model.mul(x, &doubled(&theta.conjugate().into()));
    let norm = big(&theta.norm());
    scaled.iter().all(|part| divides(&norm, part)) && contains(ideal, &divided(scaled, &norm))
}

/// Returns every inert ideal of this norm.
pub fn all_ideals<B: Backend>(algebra: &Algebra<B>, norm: i64) -> Vec<InertIdeal<B>> {
    let pairs = (0..norm).flat_map(|x| (0..norm).map(move |y| (x, y)));
    pairs.flat_map(|(x, y)| InertIdeal::new(algebra, norm.into(), &x.into(), &y.into())).collect()
}

/// Returns every element of O₀ of norm at most `bound`, for a small p.
pub fn ball(p: i64, bound: i64) -> Vec<Doubled> {
    let within = |room: i64| -room.isqrt()..=room.isqrt();
    let mut points = Vec::new();
    for c in within(4 * bound / p) {
        for d in within(4 * bound / p - c * c) {
            let room = 4 * bound - p * (c * c + d * d);
            for a in within(room).filter(|a| (a - d) % 2 == 0) {
                let matching = within(room - a * a).filter(|b| (b - c) % 2 == 0);
                points.extend(matching.map(|b| [a, b, c, d].map(BigInt::from)));
            }
        }
    }
    points
}

/// SQIsign's response: (α, q(α)) with α uniform among the elements of odd degree below 2^`bits`.
pub fn sample_odd<B: Backend>(
    lattice: &HomLattice<'_, B>,
    bits: u32,
    stream: &mut dyn ByteStream,
) -> Result<(Quaternion<B>, Integer<B>), Error> {
    lattice.sample(&(Integer::power_of_two(bits) - 1), 1 << 12, stream, |q| Ok(q.is_odd()))
}
