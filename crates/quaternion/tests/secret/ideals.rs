//! Random, reduced and intersected ideals, against the variable-time ones.

use isosign_quaternion::secret::{Gaussian, Quaternion, Reduction};
use isosign_quaternion::{InertIdeal, Integer};

use super::common::{commitment, holds, parts, random_ideal, value};
use super::vartime::{Wide, at_each_level, hidden, hidden_ideal, shown};
use crate::common::{Model, Stream, big, contains, size};
use crate::sqisign::secret_ideal;

#[test]
fn random_ideals_and_keys_are_the_variable_time_ones() {
    at_each_level(|setting, oracle| {
        let order = &setting.order();
        for seed in 0..size(4, 200) as u32 {
            let seed = &seed.to_le_bytes();
            let (ours, theirs) = (&mut Stream::new(seed, "key"), &mut Stream::new(seed, "key"));
            let random = &order.random_ideal(ours, &mut Stream::new(seed, "def")).unwrap();
            assert!(oracle.shown_ideal(random) == oracle.random_ideal(seed, theirs));

            let key = &order.key_ideal(random, ours, &mut Stream::new(seed, "witnesses")).unwrap();
            let theirs = &mut Stream::new(seed, "key");
            assert!(oracle.shown_ideal(key) == secret_ideal(oracle, seed, theirs));
            assert_eq!(ours.used, theirs.used);
            assert_eq!(order.check_key(&order.read_ideal(&key.fields()), ours), Ok(()));
        }
    });
}

#[test]
fn reduced_forms_start_with_a_shortest_element() {
    at_each_level(|setting, oracle| {
        let (order, model) = (&setting.order(), Model::of(&oracle.algebra));
        let stream = &mut Stream::new(b"forms", "");
        for _ in 0..size(6, 300) {
            let ideal = &random_ideal(order, stream);
            let (form, known) =
                (order.reduced(ideal, Reduction::Random), oracle.shown_ideal(ideal));
            let least = oracle.least_norm(&known);
            assert_eq!(value(&form.a), big(&least));
            let [a, b] = &form.basis;
            for (k, norm) in [&form.a, &form.c].into_iter().enumerate() {
                let vector = &parts(&Quaternion { a: a[k].clone(), b: b[k].clone() });
                assert!(contains(&known, vector));
                assert_eq!(model.norm(vector), value(norm) * value(&ideal.norm));
            }

            let odd = &oracle.shown_ideal(&order.commitment_ideal(ideal).unwrap());
            assert!(odd.norm().is_odd() && oracle.least_norm(odd) == least);
        }
    });
}

#[test]
fn the_ideal_of_a_kernel_is_the_variable_time_one_for_both_split_parts() {
    at_each_level(|setting, oracle| {
        let (order, action) = (&setting.order(), setting.torsion_action());
        let (stream, mut splits) = (&mut Stream::new(b"kernels", ""), 0);
        let other = &oracle.shown_ideal(&commitment(order, stream));
        // Of the three points of order 2, i fixes one.
        for bits in [2, 64, oracle.lambda, setting.level.detour_bits()] {
            for parities in [[1, 0], [0, 1], [1, 1]] {
                let kernel: [Integer<Wide>; 2] =
                    parities.map(|low| stream.integer(bits - 1) * 2 + low);
                let (ideal, theta) =
                    action.kernel_to_ideal(&oracle.algebra, &kernel, bits).unwrap();
                let kernel = [hidden(&kernel[0]), hidden(&kernel[1])];
                let (found, is_split) = order.meet_kernel(&kernel, bits, &hidden_ideal(other));
                assert!(oracle.shown_ideal(&found) == ideal.meet(&theta, other).unwrap());
                assert_eq!(holds(is_split), theta.norm() == 2);
                splits += usize::from(holds(is_split));
            }
        }
        assert_eq!((splits, order.flag.check()), (4, Ok(())));
    });
}

#[test]
fn generators_split_as_in_variable_time_even_at_repeated_primes() {
    at_each_level(|setting, oracle| {
        let (order, algebra) = (&setting.order(), &oracle.algebra);
        let stream = &mut Stream::new(b"generators", "");
        let norm = &((stream.integer(oracle.e - 27) * 2 + 1) * (9 * 125 * 7 * 169 * 17));
        let gamma = algebra.element_of_norm(&(norm * &oracle.cofactor), stream).unwrap();
        let (mut inert, mut repeated) = (0, 0);
        for _ in 0..size(200, 2000) {
            let generator =
                algebra.mul(&gamma, &algebra.random_unit(norm, oracle.e, stream).unwrap());
            let (ideal, theta) = InertIdeal::from_generator(algebra, &generator, norm).unwrap();
            let [a, b] = [&generator.a, &generator.b]
                .map(|part| Gaussian { re: hidden(&part.re), im: hidden(&part.im) });
            let (found_norm, z, found) = order.split_generator(&Quaternion { a, b }, &hidden(norm));
            assert!(shown(&found_norm) == *ideal.norm());

            // The split part is fixed up to a unit, and taking i·θ for it negates z.
            let found = isosign_quaternion::Gaussian::new(shown(&found.re), shown(&found.im));
            let (mut associate, mut expected, mut turns) =
                (theta.clone(), ideal.basis()[1].a.clone(), 0);
            while associate != found {
                (associate, expected, turns) = (associate.times_i(), expected * -1, turns + 1);
                assert!(turns < 4, "the split parts differ");
            }
            let expected = expected % ideal.norm();
            assert!(shown(&z.re) == expected.re && shown(&z.im) == expected.im);
            inert += usize::from(theta.norm() == 1);
            repeated +=
                usize::from((theta.norm() % 25).is_zero() || (theta.norm() % 169).is_zero());
        }
        assert_eq!(order.flag.check(), Ok(()));
        assert!(inert > 0 && repeated > 0, "{inert} inert, and {repeated} with a square factor");
    });
}
