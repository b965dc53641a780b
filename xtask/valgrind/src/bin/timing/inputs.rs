//! Random inputs at the sizes of level I, as variable-time integers and as constant-time ones.

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::{Int, Level};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::bench::Inputs;

pub const LEVEL: &Level = &Level::I;

/// The random inputs of a block.
const POOL: usize = 1024;

pub const LIMBS: usize = 19;
pub type Integer = isosign_quaternion::Int<LIMBS>;

pub struct Random(StdRng);

impl ByteStream for Random {
    fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An integer below 2^`bits`.
    pub fn integer(&mut self, bits: u32) -> Integer {
        Integer::from_limbs((0..bits.div_ceil(64)).map(|_| self.word())).low_bits(bits)
    }

    /// An integer below 2^`bits` that is `residue` modulo 2^`low`.
    pub fn congruent(&mut self, bits: u32, residue: i64, low: u32) -> Integer {
        (self.integer(bits - low) << low) + residue
    }

    pub fn odd(&mut self, bits: u32) -> Integer {
        self.congruent(bits, 1, 1)
    }

    /// As [`Self::congruent`], but prime.
    pub fn prime(&mut self, bits: u32, residue: i64, low: u32) -> Integer {
        loop {
            let candidate = self.congruent(bits, residue, low);
            if candidate.is_probable_prime().expect("the integers have room for the test") {
                return candidate;
            }
        }
    }
}

pub fn inputs<I>(extreme: (&'static str, I), mut draw: impl FnMut(&mut Random) -> I) -> Inputs<I> {
    let random = &mut Random::new(1);
    Inputs { pool: (0..POOL).map(|_| draw(random)).collect(), extreme }
}

/// The same integer, which must not be negative, as a secret of that width.
pub fn secret(integer: &Integer, width: u32) -> Int {
    assert!(integer.bits() <= width, "an input is wider than its block");
    let mut bytes = [0; 8 * LIMBS];
    integer.write_le_bytes(&mut bytes).expect("the bytes hold every limb");
    Int::from_le_bytes(&bytes, width)
}

pub fn characteristic() -> Integer {
    Integer::power_of_two(LEVEL.two_adicity) * i64::from(LEVEL.cofactor) - 1
}

/// D, the norm of random ideals.
pub fn mixing_prime() -> Integer {
    (characteristic() << (2 * LEVEL.challenge_bits)) + LEVEL.mixing_offset
}
