//! The variable-time half of the crate, which the published vectors check, as an oracle.

use isosign_quaternion::secret::{Gaussian, Ideal, Int};
use isosign_quaternion::{Fixed, InertIdeal, Integer, Matrix, TorsionAction};

use super::common::{LEVELS, Setting, secret, value};
use crate::common::{Level, Stream, big, int};

/// One back end serves all levels, so that the tests are compiled once.
pub type Wide = Fixed<37>;

pub type Oracle = Level<Wide>;

pub fn at_each_level(check: fn(&Setting, &Oracle)) {
    for (number, level) in LEVELS {
        check(&Setting::new(level), &Oracle::new(number));
    }
}

pub fn shown(integer: &Int) -> Integer<Wide> {
    int(&value(integer))
}

/// The secret form, at the least width.
pub fn hidden(integer: &Integer<Wide>) -> Int {
    secret(&big(integer), integer.bits())
}

pub fn hidden_ideal(ideal: &InertIdeal<Wide>) -> Ideal {
    let [_, generator] = ideal.basis();
    let part = |part| secret(&big(part), ideal.norm().bits() + 1);
    let z = Gaussian { re: part(&generator.a.re), im: part(&generator.a.im) };
    Ideal { norm: hidden(ideal.norm()), z }
}

impl Oracle {
    /// It panics unless its argument is an ideal.
    pub fn shown_ideal(&self, ideal: &Ideal) -> InertIdeal<Wide> {
        assert!(!value(&ideal.z.re).bit(0) && value(&ideal.z.im).bit(0));
        let [norm, x, y] = &ideal.fields();
        InertIdeal::new(&self.algebra, shown(norm), &shown(x), &shown(y)).unwrap()
    }

    /// The least norm in the class. Two random classes do not share it.
    pub fn least_norm(&self, ideal: &InertIdeal<Wide>) -> Integer<Wide> {
        ideal.smallest_equivalent(&self.algebra).unwrap().0.norm().clone()
    }

    /// A random prime of exactly this length.
    pub fn prime(bits: u32, stream: &mut Stream) -> Integer<Wide> {
        let mut prime = Integer::power_of_two(bits - 1) + stream.integer(bits - 3) * 2 + 1;
        while !prime.is_probable_prime().unwrap() {
            prime = prime + 2;
        }
        prime
    }

    pub fn ideal_of_norm(&self, prime: &Integer<Wide>, stream: &mut Stream) -> InertIdeal<Wide> {
        InertIdeal::random(&self.algebra, prime, stream, &mut Stream::new(b"", "def")).unwrap()
    }

    /// A random ideal whose norm is a prime of exactly this length.
    pub fn prime_ideal(&self, bits: u32, stream: &mut Stream) -> InertIdeal<Wide> {
        self.ideal_of_norm(&Self::prime(bits, stream), stream)
    }
}

impl Setting {
    pub fn torsion_action(&self) -> TorsionAction<Wide> {
        let matrix = |[a, b, c, d]: &[Vec<u8>; 4]| {
            let entry = Integer::from_le_bytes;
            Matrix::new([[entry(a), entry(b)], [entry(c), entry(d)]], self.level.two_adicity)
        };
        TorsionAction::new(matrix(&self.action[0]), matrix(&self.action[1]))
    }
}
