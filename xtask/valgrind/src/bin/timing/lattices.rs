//! The blocks on ideals and lattices. Their extreme input is O₀, whose lattices are the most skew.

use isosign::round3::{Level1, Stages};
use isosign_quaternion::secret::{self, Cursor, Gaussian, Ideal, Int, Reduction};
use isosign_quaternion::{Algebra, Fixed, HomLattice, InertIdeal};

use crate::bench::{Bench, Inputs};
use crate::inputs::{Integer, LEVEL, LIMBS, Random, characteristic, inputs, mixing_prime, secret};

type Limbs = Fixed<LIMBS>;

/// A lattice of responses, with the seed of the draws from it.
struct Sampling(secret::HomLattice, u64);

impl Clone for Sampling {
    fn clone(&self) -> Self {
        let Self(secret::HomLattice { norm, basis, dual_minima }, seed) = self;
        let (norm, basis, dual_minima) = (norm.clone(), basis.clone(), dual_minima.clone());
        Self(secret::HomLattice { norm, basis, dual_minima }, *seed)
    }
}

fn secret_ideal(ideal: &InertIdeal<Limbs>, width: u32) -> Ideal {
    let [x, y] = ideal.coordinates().map(|part| secret(&part, width));
    let z = Gaussian { re: x.shl(1), im: y.shl(1) + Int::one() };
    Ideal::from_residue(secret(ideal.norm(), width), &z)
}

pub fn time_blocks(bench: &mut Bench, calls: usize) {
    let (calls, order) = (calls / 10, &Stages::<Level1>::order());
    let algebra = &Algebra::new(characteristic()).expect("p is 3 modulo 4");
    let whole = InertIdeal::new(algebra, 1.into(), &0.into(), &0.into()).expect("O₀ is an ideal");
    let of_norm = |prime: &_, random: &mut Random| {
        InertIdeal::random(algebra, prime, random, &mut Random::new(0)).expect("the norm is prime")
    };

    if bench.wants("rank-2") {
        let (row, prime) = (("rank-2", calls), &mixing_prime());
        let ideals = inputs(("O₀", whole.clone()), |random| of_norm(prime, random));
        let secrets = ideals.map(|ideal| secret_ideal(ideal, prime.bits()));
        bench.constant_time(row, &secrets, |ideal| order.reduced::<2>(ideal, Reduction::Random));
        bench.variable_time(row, &ideals, |ideal| ideal.reduced_basis(algebra));
    }
    if !bench.wants("rank-4") && !bench.wants("sampling") {
        return;
    }

    // The norms have the sizes that are usual for the ideals of the challenge and of the commitment.
    let sizes = [LEVEL.least_norm_bits() + LEVEL.challenge_bits + 8, LEVEL.least_norm_bits()];
    let widths = [LEVEL.key_bits() + LEVEL.challenge_bits, LEVEL.key_bits()];
    let pairs = inputs(("O₀ and O₀", ([whole.clone(), whole], 0)), |random| {
        (sizes.map(|bits| of_norm(&random.prime(bits, 3, 2), random)), random.word())
    });
    let secrets: Inputs<_> =
        pairs.map(|(pair, seed)| ([0, 1].map(|k| secret_ideal(&pair[k], widths[k])), *seed));
    let reduce_secrets =
        |([target, source], _): &([Ideal; 2], u64)| order.hom_lattice(target, source);
    let reduce = |([target, source], _): &([InertIdeal<Limbs>; 2], u64)| {
        HomLattice::new(algebra, target, source).expect("the norms are odd and coprime")
    };

    if bench.wants("rank-4") {
        bench.constant_time(("rank-4", calls), &secrets, reduce_secrets);
        bench.variable_time(("rank-4", calls), &pairs, reduce);
    }
    if bench.wants("sampling") {
        let lattices = secrets.map(|input| Sampling(reduce_secrets(input), input.1));
        bench.constant_time(("sampling", calls), &lattices, |Sampling(lattice, seed)| {
            order.sample_response(lattice, &mut Cursor::new(&[&seed.to_le_bytes()]))
        });
        let limit = &(Integer::power_of_two(LEVEL.response_bits() - 1) - 1);
        let lattices = pairs.map(|input| (reduce(input), input.1));
        bench.variable_time(("sampling", calls), &lattices, |(lattice, seed)| {
            lattice.sample(limit, 1 << 12, &mut Random::new(*seed), |degree| Ok(degree.is_odd()))
        });
    }
}
