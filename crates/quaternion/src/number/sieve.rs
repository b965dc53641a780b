//! Trial division by small primes, with multiplications only.

use crate::{Backend, Integer, integer::limbs::invert_limb};

/// Every prime below this is tried. More would cost about as much as the exponentiations saved.
pub const SIEVE_LIMIT: u64 = 2048;

/// Five primes below 2¹¹ have a product that fits a limb.
const GROUP_SIZE: usize = 5;

/// Enough groups for the 308 odd primes below the limit.
const GROUP_COUNT: usize = 62;

/// An odd number, with what it takes to test divisibility by it.
#[derive(Clone, Copy)]
struct Divisor {
    value: u64,
    /// The inverse modulo 2⁶⁴.
    inverse: u64,
}

impl Divisor {
    const fn new(value: u64) -> Self {
        Self { value, inverse: invert_limb(value) }
    }

    /// Returns a limb congruent to −|n|/2^(64·limbs), which shares the same factors with the
    /// divisor as n does. This is exact division from the low end, keeping only the borrow.
    fn residue<B: Backend>(self, n: &Integer<B>) -> u64 {
        n.limbs().fold(0, |borrow, limb| self.next_borrow(limb, borrow))
    }

    #[inline]
    fn next_borrow(self, limb: u64, borrow: u64) -> u64 {
        let (difference, wrapped) = limb.overflowing_sub(borrow);
        let digit = difference.wrapping_mul(self.inverse);
        digit.carrying_mul(self.value, 0).1 + u64::from(wrapped)
    }
}

struct Group {
    product: Divisor,
    primes: [Divisor; GROUP_SIZE],
}

static GROUPS: [Group; GROUP_COUNT] = {
    const ONE: Divisor = Divisor::new(1);
    let mut groups = [const { Group { product: ONE, primes: [ONE; GROUP_SIZE] } }; GROUP_COUNT];
    let (mut candidate, mut count) = (3, 0);
    while count < GROUP_COUNT * GROUP_SIZE {
        let mut factor = 3;
        while factor * factor <= candidate && candidate % factor != 0 {
            factor += 2;
        }
        if factor * factor > candidate {
            let group = &mut groups[count / GROUP_SIZE];
            group.primes[count % GROUP_SIZE] = Divisor::new(candidate);
            group.product = Divisor::new(group.product.value * candidate);
            count += 1;
        }
        candidate += 2;
    }
    assert!(candidate > SIEVE_LIMIT);
    groups
};

/// Returns the primes that the sieve tries, in increasing order.
pub fn small_primes() -> impl Iterator<Item = i64> {
    let odd = GROUPS.iter().flat_map(|group| &group.primes).map(|prime| prime.value as i64);
    [2].into_iter().chain(odd)
}

/// Returns the odd small primes that divide `n`, in increasing order.
pub fn small_odd_factors<B: Backend>(n: &Integer<B>) -> impl Iterator<Item = i64> {
    GROUPS.iter().flat_map(|group| {
        let residue = group.product.residue(n);
        let factors = group.primes.iter().filter(move |prime| prime.next_borrow(residue, 0) == 0);
        factors.map(|prime| prime.value as i64)
    })
}

/// Returns whether one of the small primes is a proper divisor of a positive `n`.
pub fn has_small_factor<B: Backend>(n: &Integer<B>) -> bool {
    if n.is_odd() { small_odd_factors(n).any(|prime| *n != prime) } else { *n != 2 }
}
