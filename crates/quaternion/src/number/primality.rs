//! The Baillie–PSW test (Baillie and Wagstaff, "Lucas pseudoprimes", 1980).

use isosign_fp::array::Map;

use super::{
    residues::{Residues, Task, power, run_modulo},
    sieve::{SIEVE_LIMIT, has_small_factor},
};
use crate::{Backend, Error, Integer};

/// How many of 5, −7, 9, … are tried. Over 500 are ± primes, each a non-residue half the time.
const DISCRIMINANT_TRIES: i64 = 2048;

impl<B: Backend> Integer<B> {
    /// Tests primality by trial division, a strong test to base 2 and a strong Lucas test.
    /// No composite number is known to pass.
    ///
    /// # Errors
    /// If the integer is invalid or leaves no room for the test, or, with probability below 2⁻⁵⁰⁰,
    /// if no Lucas parameter is found.
    pub fn is_probable_prime(&self) -> Result<bool, Error> {
        self.check()?;
        if *self < 2 || has_small_factor(self) {
            return Ok(false);
        }
        if *self < (SIEVE_LIMIT * SIEVE_LIMIT) as i64 {
            return Ok(true);
        }
        run_modulo(self, BailliePsw(self))
    }
}

struct BailliePsw<'a, B>(&'a Integer<B>);

impl<B: Backend> Task<B> for BailliePsw<'_, B> {
    type Output = Result<bool, Error>;

    fn run(self, ring: &impl Residues<B>) -> Result<bool, Error> {
        let n = self.0;
        // A square has no Lucas parameter.
        if !passes_base_two(ring, n)? || n.isqrt().square().checked()? == *n {
            return Ok(false);
        }
        // Selfridge's choice: the first D of 5, −7, 9, … with symbol −1, and Q = (1 − D)/4.
        for size in (5..).step_by(2).take(DISCRIMINANT_TRIES as usize) {
            let discriminant = if size % 4 == 1 { size } else { -size };
            match Integer::from(discriminant).jacobi(n)? {
                -1 => return passes_lucas(ring, n, (1 - discriminant) / 4),
                0 => return Ok(false),
                _ => {}
            }
        }
        Err(Error::ResidueSearchExhausted)
    }
}

/// With n − 1 = d·2^s and d odd: is 2^d = 1, or 2^(d·2^r) = −1 for some r < s?
fn passes_base_two<B: Backend>(ring: &impl Residues<B>, n: &Integer<B>) -> Result<bool, Error> {
    let order = n - 1;
    let twos = order.trailing_zeros();
    let minus_one = ring.element(&order);
    let mut x = power(ring, &Integer::from(2), &(order >> twos));
    if ring.integer(&x).checked()? == 1 {
        return Ok(true);
    }
    for _ in 1..twos {
        if x == minus_one {
            return Ok(true);
        }
        ring.square(&mut x);
    }
    ring.integer(&x).check()?;
    Ok(x == minus_one)
}

/// With n + 1 = d·2^s and d odd: is U_d = 0, or V_(d·2^r) = 0 for some r < s? Here U and V are the
/// Lucas sequences of X² − X + `q`.
fn passes_lucas<B: Backend, R: Residues<B>>(
    ring: &R,
    n: &Integer<B>,
    q: i64,
) -> Result<bool, Error> {
    let order = (n + 1).checked()?;
    let twos = order.trailing_zeros();
    let [zero, one, two, q] =
        [0, 1, 2, q].mapped(|value| ring.element(&(Integer::from(value) % n)));
    // V_2k = V_k² − 2Q^k.
    let double = |v: &mut R::Element, q_power: &R::Element| {
        ring.square(v);
        ring.sub(v, q_power);
        ring.sub(v, q_power);
    };

    // A ladder on V_k, V_(k+1) and Q^k, with V_(2k+1) = V_k·V_(k+1) − Q^k.
    let (mut v, mut v_next, mut q_power) = (two, one.clone(), one);
    for index in (twos..order.bits()).rev() {
        let mut q_factor = q_power.clone();
        let (added, doubled) = if order.bit(index) {
            ring.mul(&mut q_factor, &q);
            (&mut v, &mut v_next)
        } else {
            (&mut v_next, &mut v)
        };
        ring.mul(added, doubled);
        ring.sub(added, &q_power);
        double(doubled, &q_factor);
        ring.mul(&mut q_power, &q_factor);
    }

    // D·U_d = 2V_(d+1) − V_d.
    let mut twice_next = v_next.clone();
    ring.double(&mut twice_next);
    ring.integer(&twice_next).check()?;
    let mut passes = twice_next == v;
    for _ in 0..twos {
        passes |= v == zero;
        double(&mut v, &q_power);
        ring.square(&mut q_power);
    }
    ring.integer(&v).check()?;
    Ok(passes)
}
