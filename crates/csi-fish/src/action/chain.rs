//! Multiplication by one ℓᵢ, along a differential addition chain.
//!
//! A chain holds (a, b, a + b), from (1, 2, 3) on. Each addition replaces b or a by a + b.

use super::montgomery::{Model, Point};
use super::{DEGREES, Element, PRIMES};

#[derive(Clone, Copy)]
struct Chain {
    additions: u8,
    /// Bit k says whether addition k keeps a, and not b.
    keeps_smaller: u16,
}

static CHAINS: [Chain; PRIMES] = {
    let mut chains = [Chain { additions: 0, keeps_smaller: 0 }; PRIMES];
    let mut i = 0;
    while i < PRIMES {
        chains[i] = Chain::shortest(DEGREES[i]);
        i += 1;
    }
    chains
};

impl Chain {
    /// The last pair (a, b) fixes a chain: run backwards, it is Euclid's algorithm by subtraction.
    const fn shortest(prime: u16) -> Self {
        let mut best = Self { additions: u16::BITS as u8, keeps_smaller: 0 };
        let mut last = prime / 2;
        while last > 0 {
            let (mut a, mut b) = (last, prime - last);
            let mut chain = Self { additions: 0, keeps_smaller: 0 };
            while b > 2 && chain.additions < best.additions {
                let kept_smaller = a < b - a;
                (a, b) = if kept_smaller { (a, b - a) } else { (b - a, a) };
                chain.keeps_smaller = chain.keeps_smaller << 1 | kept_smaller as u16;
                chain.additions += 1;
            }
            if chain.additions < best.additions {
                best = chain;
            }
            last -= 1;
        }
        assert!(best.additions < u16::BITS as u8);
        best
    }
}

/// The field products of a multiplication by ℓᵢ.
pub fn cost(i: usize) -> u32 {
    6 * (2 + u32::from(CHAINS[i].additions))
}

/// A generator of the group of ℓᵢ·P, for a point of odd order.
pub fn multiply(model: &Model, point: &Point, i: usize) -> Point {
    if point.is_identity() {
        return *point;
    }
    let Chain { additions, keeps_smaller } = CHAINS[i];
    let twice = model.double(point);
    let mut multiples = [*point, twice, twice.add(point, point)];
    let [mut a, mut b, mut sum] = multiples.each_mut();
    for k in 0..additions {
        let (kept, dropped) = if keeps_smaller >> k & 1 == 1 { (a, b) } else { (b, a) };
        *dropped = sum.add(kept, dropped);
        (a, b, sum) = (kept, sum, dropped);
    }
    // The identity as a difference gives (0 : 0) from there on. The order is below ℓᵢ then, so
    // the point generates the same group as its multiple.
    if sum.x == Element::ZERO { *point } else { *sum }
}
