//! The blocks on integers, at widths that the level-I signer uses.

use std::array::from_fn;

use isosign_quaternion::secret::{Flag, Int, Residues, two_squares};

use crate::bench::Bench;
use crate::inputs::{Integer, LEVEL, Random, inputs, mixing_prime, secret};

/// A function of `N` integers.
struct Block<'a, const N: usize> {
    name: &'static str,
    calls: usize,
    widths: [u32; N],
    draw: &'a dyn Fn(&mut Random) -> [Integer; N],
    extreme: (&'static str, [Integer; N]),
}

impl<const N: usize> Block<'_, N> {
    fn time<A, B>(
        self,
        bench: &mut Bench,
        constant_time: impl Fn(&[Int; N]) -> A,
        variable_time: impl Fn(&[Integer; N]) -> B,
    ) {
        if bench.wants(self.name) {
            let (row, inputs) = ((self.name, self.calls), inputs(self.extreme, self.draw));
            let secrets = inputs.map(|integers| from_fn(|k| secret(&integers[k], self.widths[k])));
            bench.constant_time(row, &secrets, constant_time);
            bench.variable_time(row, &inputs, variable_time);
        }
    }
}

pub fn time_blocks(bench: &mut Bench, calls: usize) {
    euclidean(bench, calls);
    roots(bench, calls);
    primality(bench, calls);
}

fn euclidean(bench: &mut Bench, calls: usize) {
    let (bits, prime) = (LEVEL.key_bits(), &mixing_prime());
    Block {
        name: "division",
        calls,
        widths: [2 * bits, bits],
        draw: &|random| [random.integer(2 * bits), random.odd(bits)],
        extreme: ("0 by 1", [0.into(), 1.into()]),
    }
    .time(bench, |[a, b]| a.div_rem(b), |[a, b]| a.div_rem(b));

    let pair = |name| Block {
        name,
        calls,
        widths: [bits; 2],
        draw: &|random| [random.integer(LEVEL.key_bits()), random.odd(LEVEL.key_bits())],
        extreme: ("1 and 3", [1.into(), 3.into()]),
    };
    pair("gcd").time(bench, |[a, b]| a.gcd_with_odd(b), |[a, b]| a.gcd(b));
    let inverse = |[a, b]: &[Int; 2]| a.inverse_mod_odd(b, &Flag::default());
    pair("inverse").time(bench, inverse, |[a, b]| a.inverse_mod(b));

    Block {
        name: "jacobi",
        calls,
        widths: [prime.bits(); 2],
        draw: &|random| [random.integer(prime.bits() - 1), prime.clone()],
        extreme: ("1", [1.into(), prime.clone()]),
    }
    .time(bench, |[a, b]| a.jacobi(b), |[a, b]| a.jacobi(b));
}

fn roots(bench: &mut Bench, calls: usize) {
    let (bits, prime) = (LEVEL.candidate_bits, &mixing_prime());
    Block {
        name: "small-root",
        calls,
        widths: [124],
        draw: &|random| [random.integer(124)],
        extreme: ("0", [0.into()]),
    }
    .time(bench, |[x]| x.small_root(), |[x]| x.isqrt());

    // The modulus of this root is public.
    Block {
        name: "modular-root",
        calls: calls / 10,
        widths: [prime.bits(); 2],
        draw: &|random| [random.integer(prime.bits()).square() % prime, prime.clone()],
        extreme: ("0", [0.into(), prime.clone()]),
    }
    .time(bench, |[x, m]| Residues::new(m).square_root(x, None), |[x, m]| x.sqrt_mod(m));

    let power_of_two = |m: &Integer| Integer::from(2).pow_mod(&(m >> 2), m);
    Block {
        name: "power-of-two",
        calls,
        widths: [bits],
        draw: &|random| [random.congruent(bits, 5, 3)],
        extreme: ("modulo 5", [5.into()]),
    }
    .time(bench, |[m]| Residues::new(m).root_of_minus_one(), |[m]| power_of_two(m));

    Block {
        name: "two-squares",
        calls,
        widths: [bits; 2],
        draw: &|random| {
            let m = random.prime(bits, 5, 3);
            [m.clone(), power_of_two(&m)]
        },
        extreme: ("5", [5.into(), 2.into()]),
    }
    .time(bench, |[m, root]| two_squares(m, root, &Flag::default()), |[m, _]| m.two_squares());
}

fn primality(bench: &mut Bench, calls: usize) {
    let bits = LEVEL.key_bits();
    let odd = |name, extreme| Block {
        name,
        calls,
        widths: [bits],
        draw: &|random| [random.odd(LEVEL.key_bits())],
        extreme,
    };
    let is_prime = |[n]: &[Integer; 1]| n.is_probable_prime();
    odd("sieve", ("3", [3.into()])).time(bench, |[n]| n.passes_sieve(), is_prime);
    let prime = ("a prime k·2¹⁶⁰ + 1", [Random::new(0).prime(bits, 1, 160)]);
    odd("miller-rabin", prime).time(bench, |[n]| n.passes_base_two(), is_prime);
}
