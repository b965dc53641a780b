//! Each cause of the failure flag, reached through the signer's own calls, beside a control that passes.

use isosign_quaternion::Error;
use isosign_quaternion::secret::{Cursor, Gaussian, Ideal, Int, Level, Order, Reduction, Response};

use super::common::{Setting, commitment, invertible_matrix, key, random_ideal};
use super::vartime::{Oracle, at_each_level, hidden_ideal};
use crate::common::{Stream, all_ideals};

/// A key and a commitment at level I.
fn ideals() -> (Ideal, Ideal) {
    let (setting, stream) = (Setting::new(&Level::I), &mut Stream::new(b"failures", ""));
    (key(&setting.order(), stream), commitment(&setting.order(), stream))
}

fn tiny_ideal(norm: i64) -> Ideal {
    hidden_ideal(&all_ideals(&Oracle::new(1).algebra, norm)[0])
}

fn respond(order: &Order<'_>, key: &Ideal, commitment: &Ideal) -> Result<Response, Error> {
    let matrix = &invertible_matrix(&mut Stream::new(b"matrix", ""), 128);
    order.respond((key, matrix), commitment, Int::word(12345, 128), Cursor::new(&[b"res"]))
}

/// The operation must fail on a schedule that is one step less than it needs, and not on one step more.
fn assert_needs_its_steps(
    kind: Reduction,
    with_steps: fn(u32) -> Level,
    operation: &dyn Fn(&Order<'_>) -> Option<Error>,
) {
    let setting = Setting::new(&Level::I);
    let order = &setting.order();
    assert_eq!(operation(order), None);
    let needed = order.steps_needed(kind) as u32;
    let failed = Some(Error::ReductionFailed);
    for (steps, expected) in [(needed + 1, None), (needed - 1, failed), (needed / 2, failed)] {
        let found = operation(&Setting::new(&with_steps(steps)).order());
        assert_eq!(found, expected, "{kind:?} in {steps} of {needed} steps");
    }
}

#[test]
fn a_short_schedule_fails_in_ranks_two_and_four() {
    let ((key, source), stream) = (&ideals(), || Stream::new(b"short", ""));
    let random = &random_ideal(&Setting::new(&Level::I).order(), &mut stream());
    let large = |large_steps| Level { large_steps, ..Level::I };
    assert_needs_its_steps(Reduction::Random, large, &|order| order.commitment_ideal(random).err());
    assert_needs_its_steps(Reduction::Random, large, &|order| {
        order.key_ideal(random, &mut stream(), &mut stream()).err()
    });
    assert_needs_its_steps(Reduction::Middle, large, &|order| respond(order, key, source).err());
    let detour = |detour_steps| Level { detour_steps, ..Level::I };
    assert_needs_its_steps(Reduction::Detour, detour, &|order| {
        order.detour(source, &mut stream()).err()
    });
    let sweeps = |sweeps| Level { sweeps, ..Level::I };
    assert_needs_its_steps(Reduction::Responses, sweeps, &|order| {
        respond(order, key, source).err()
    });
}

#[test]
fn a_failure_inside_a_round_costs_only_the_round() {
    let (_, ideal) = &ideals();
    let level = Level { multipliers: &Level::I.multipliers[..32], ..Level::I };
    for (level, is_solved) in [
        (level, true),
        (Level { plane_steps: 5, ..level }, false),
        (Level { candidate_bits: 128, ..level }, false),
    ] {
        let setting = Setting::new(&level);
        let order = setting.order();
        assert_eq!(order.split_norm(ideal).unwrap().is_some(), is_solved);
        assert_eq!(order.flag.check(), Ok(()));
    }
}

#[test]
fn a_key_norm_may_fill_its_width_and_no_more() {
    at_each_level(|setting, oracle| {
        let stream = &mut Stream::new(b"long keys", "");
        for (extra, expected) in [(0, Ok(())), (1, Err(Error::InvalidInteger))] {
            let ideal = hidden_ideal(&oracle.prime_ideal(setting.level.key_bits() + extra, stream));
            let order = setting.order();
            assert_eq!(order.check_key(&order.read_ideal(&ideal.fields()), stream), expected);
        }
    });
}

#[test]
fn fields_that_are_no_key_are_refused() {
    let (setting, (key, _)) = (Setting::new(&Level::I), ideals());
    let check = |fields: [Int; 3]| {
        let order = setting.order();
        order.check_key(&order.read_ideal(&fields), &mut Stream::new(b"witnesses", ""))
    };
    assert_eq!(check(key.fields()), Ok(()));
    // Adding N to x or y keeps the equation, but leaves the range.
    for (index, term) in
        [(0, &Int::word(2, 2)), (1, &Int::one()), (2, &Int::one()), (1, &key.norm), (2, &key.norm)]
    {
        let mut fields = key.fields();
        fields[index] = &fields[index] + term;
        assert_eq!(check(fields), Err(Error::NotAnIdeal), "field {index}");
    }
    // These are ideals. The last norm has no small factor, and is a strong pseudoprime to base 2.
    let (oracle, stream) = (Oracle::new(1), &mut Stream::new(b"composite", ""));
    let [first, second] = [641, 6_700_417].map(|prime| oracle.ideal_of_norm(&prime.into(), stream));
    let pseudoprime = first.meet(&isosign_quaternion::Gaussian::new(1, 0), &second).unwrap();
    for ideal in [tiny_ideal(1), tiny_ideal(2), tiny_ideal(15), hidden_ideal(&pseudoprime)] {
        assert_eq!(check(ideal.fields()), Err(Error::NotAnIdeal));
    }
}

/// With an ideal of norm 2 in the class, the least odd norm is near p/8.
#[test]
fn a_skew_class_overflows_in_rank_two() {
    let (setting, stream) = (Setting::new(&Level::I), || Stream::new(b"skew", ""));
    assert!(setting.order().commitment_ideal(&tiny_ideal(3)).is_ok());
    assert_eq!(setting.order().commitment_ideal(&tiny_ideal(2)).err(), Some(Error::InvalidInteger));
    let key = setting.order().key_ideal(&tiny_ideal(3), &mut stream(), &mut stream());
    assert_eq!(key.err(), Some(Error::InvalidInteger));
}

/// Two curves with a short isogeny between them have a box of responses that is too long for a draw.
#[test]
fn a_skew_lattice_overflows_in_rank_four() {
    let (setting, oracle) = (Setting::new(&Level::I), Oracle::new(1));
    let stream = &mut Stream::new(b"close", "");
    for (bits, expected) in [(100, Ok(())), (30, Err(Error::InvalidInteger))] {
        let mut ideal = || hidden_ideal(&oracle.prime_ideal(bits, stream));
        let order = setting.order();
        let lattice = order.hom_lattice(&ideal(), &ideal());
        assert_eq!(order.flag.check(), Ok(()));
        order.sample_response(&lattice, &mut Cursor::new(&[b"res"]));
        assert_eq!(order.flag.check(), expected, "{bits} bits");
    }
}

#[test]
fn shared_factors_are_not_invertible() {
    let (setting, (key, source)) = (Setting::new(&Level::I), &ideals());
    assert!(respond(&setting.order(), key, source).is_ok());
    assert_eq!(respond(&setting.order(), key, key).err(), Some(Error::NotInvertible));
    // The second kernel is not cyclic of its order.
    for (x, expected) in [(3, Ok(())), (2, Err(Error::NotInvertible))] {
        let order = setting.order();
        order.meet_kernel(&[Int::word(x, 3), Int::word(4, 3)], 128, key);
        assert_eq!(order.flag.check(), expected);
    }
}

#[test]
fn a_value_that_is_no_ideal_is_inexact_in_ranks_two_and_four() {
    let (setting, (key, source)) = (Setting::new(&Level::I), &ideals());
    let z = (&source.z + Gaussian::words([2, 0], 2)).wrapped(source.z.re.width());
    let (broken, error) = (&Ideal { norm: source.norm.clone(), z }, Some(Error::NotAnIdeal));
    assert_eq!(setting.order().detour(broken, &mut Stream::new(b"broken", "")).err(), error);
    assert_eq!(respond(&setting.order(), key, broken).err(), error);
}

#[test]
fn a_lattice_of_even_degrees_has_no_response() {
    let (setting, (key, source)) = (Setting::new(&Level::I), &ideals());
    for (factor, expected) in [([0, 1], Ok(())), ([1, 1], Err(Error::ResponseSearchExhausted))] {
        let order = setting.order();
        let mut lattice = order.hom_lattice(key, source);
        for vector in &mut lattice.basis {
            *vector = vector.left_scaled(&Gaussian::words(factor, 1));
        }
        order.sample_response(&lattice, &mut Cursor::new(&[b"res"]));
        assert_eq!(order.flag.check(), expected);
    }
}
