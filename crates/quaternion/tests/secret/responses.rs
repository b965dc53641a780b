//! The lattice of responses and the ideal of the middle curve, against the variable-time signer.

use isosign_quaternion::secret::{Cursor, Int, Level};
use isosign_quaternion::{ByteStream, HomLattice, Integer};

use super::common::{Setting, commitment, invertible_matrix, parts, random, secret, value};
use super::vartime::{Oracle, at_each_level, hidden_ideal, shown};
use crate::common::{Model, Stream, big, size};
use crate::hom::is_between;
use crate::sqisign::sign;

/// The oracle needs a target of odd norm, and gets an equivalent one. The minima and the degree depend
/// on the classes alone.
#[test]
fn minima_degrees_and_bytes_read_are_the_variable_time_ones() {
    at_each_level(|setting, oracle| {
        let (order, algebra, bits) = (&setting.order(), &oracle.algebra, oracle.lambda);
        let stream = &mut Stream::new(b"lattices", "");
        // The key and the first commitment are the widest that can be read.
        let mut widest = || hidden_ideal(&oracle.prime_ideal(setting.level.key_bits(), stream));
        let (key, mut source) = (widest(), widest());
        for seed in 0..size(4, 300) as u32 {
            let (seed, kernel) =
                (&seed.to_le_bytes(), [Int::one(), secret(&random(stream, bits), bits)]);
            let (target, _) = order.meet_kernel(&kernel, bits, &key);
            let (lattice, mut cursor) = (order.hom_lattice(&target, &source), Cursor::new(&[seed]));
            let (alpha, degree) = order.sample_response(&lattice, &mut cursor);
            assert_eq!(order.flag.check(), Ok(()));

            let (target, known) = (&oracle.shown_ideal(&target), &oracle.shown_ideal(&source));
            let (odd, _) = target
                .small_equivalent(algebra, 15, stream, |n| Ok(n.gcd(known.norm()) == 1))
                .unwrap();
            let (expected, draws) =
                (HomLattice::new(algebra, &odd, known).unwrap(), &mut Stream::new(seed, ""));
            assert!((0..4).all(|k| shown(&lattice.dual_minima[k]) == expected.dual_minima()[k]));
            assert!(
                shown(&degree)
                    == crate::common::sample_odd(&expected, oracle.e - 1, draws).unwrap().1
            );
            let (mut ours, mut theirs) = ([0; 16], [0; 16]);
            cursor.into_stream().fill(&mut ours);
            draws.fill(&mut theirs);
            assert_eq!(ours, theirs);

            let norm = value(&degree) * big(target.norm()) * big(known.norm());
            assert!(is_between(target, known, &parts(&alpha)));
            assert_eq!(Model::of(algebra).norm(&parts(&alpha)), norm);
            source = commitment(order, stream);
        }
    });
}

/// Only some lattices need a sum of three vectors to shorten the last, so this takes many cheap ones.
#[test]
fn the_reduction_finds_all_four_minima() {
    let (setting, oracle) = (Setting::new(&Level::I), Oracle::new(1));
    let (order, stream) = (setting.order(), &mut Stream::new(b"minima", ""));
    let primes = [Oracle::prime(100, stream), Oracle::prime(101, stream)];
    for _ in 0..size(200, 5000) {
        let (target, source) =
            (&oracle.ideal_of_norm(&primes[0], stream), &oracle.ideal_of_norm(&primes[1], stream));
        let lattice = order.hom_lattice(&hidden_ideal(target), &hidden_ideal(source));
        let expected = HomLattice::new(&oracle.algebra, target, source).unwrap();
        assert!((0..4).all(|k| shown(&lattice.dual_minima[k]) == expected.dual_minima()[k]));
    }
    assert_eq!(order.flag.check(), Ok(()));
}

#[test]
fn the_middle_curve_is_that_of_the_variable_time_signer() {
    at_each_level(|setting, oracle| {
        let (order, action, bits) = (&setting.order(), &setting.torsion_action(), oracle.lambda);
        let stream = &mut Stream::new(b"middle", "");
        let key = &oracle.prime_ideal(setting.level.key_bits(), stream);
        for seed in 0..size(2, 200) as u32 {
            let (seed, challenge) = (&seed.to_le_bytes(), secret(&random(stream, bits), bits));
            let matrix = &invertible_matrix(stream, bits);
            let kernel = matrix
                .rows()
                .each_ref()
                .map(|[x, y]| (shown(x) + shown(y) * shown(&challenge)).low_bits(bits));
            let expected = sign(oracle, action, key, &kernel, seed).unwrap();

            let (source, cursor) =
                (&hidden_ideal(&expected.commitment), Cursor::new(&[seed, b"res"]));
            let response =
                order.respond((&hidden_ideal(key), matrix), source, challenge, cursor).unwrap();
            let middle = &oracle.shown_ideal(&response.middle);
            assert!(middle.norm().is_odd());
            assert!(oracle.least_norm(middle) == oracle.least_norm(&expected.middle));

            // The twist stands for an isogeny of degree q·(2ᵉ − q), divided by q. The Weil pairing
            // ties its determinant to that degree and to the norms at both ends.
            let degree = &expected.degree;
            let left = shown(&response.twist.determinant()) * middle.norm() * degree;
            let right = (Integer::power_of_two(oracle.e) - degree) * expected.commitment.norm();
            assert!((left - right).low_bits(oracle.e + 2).is_zero());
        }
    });
}
