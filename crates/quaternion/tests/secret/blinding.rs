//! The arguments for what the signer shows, which no check of its instructions can see.

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::{Ideal, Int, Level, Order};

use super::common::{Setting, holds, parts};
use super::vartime::{Oracle, hidden_ideal};
use crate::common::{Doubled, Model, Stream, all_ideals, size};
use crate::ideals::toy_algebra;
use crate::samplers::{DRAWS_PER_OUTCOME, is_same_ideal, is_uniform};

/// The most rounds in each bin but the last. Each holds an eighth to a fifth of all classes at level I.
const BINS: [u32; 5] = [1, 2, 4, 7, 12];

/// With five degrees of freedom, χ² passes this once in 1,000 times.
const CRITICAL: f64 = 20.52;

fn histogram(order: &Order<'_>, ideals: &[Ideal]) -> [f64; 6] {
    let mut counts = [0.0; 6];
    for ideal in ideals {
        let rounds = order.split_norm(ideal).unwrap().map_or(u32::MAX, |split| split.rounds);
        counts[BINS.iter().filter(|&&most| rounds > most).count()] += 1.0;
    }
    counts
}

/// Pearson's statistic for the rounds of two samples of one size.
fn distance(order: &Order<'_>, [first, second]: &[Vec<Ideal>; 2]) -> f64 {
    let (first, second) = (histogram(order, first), histogram(order, second));
    let statistic = (0..6).map(|k| (first[k] - second[k]).powi(2) / (first[k] + second[k])).sum();
    println!("{first:?} against {second:?}: χ² = {statistic:.1}");
    statistic
}

/// A class always takes the same rounds, so without the detour only sets of classes can be compared.
#[test]
fn rounds_show_the_least_norm_of_a_class_unless_it_takes_the_detour() {
    let (setting, oracle) = (Setting::new(&Level::I), Oracle::new(1));
    let (order, stream) = (&setting.order(), &mut Stream::new(b"blinding", ""));
    // Without the detour χ² grows by 0.12 for each pair of classes, so 400 pairs nearly always show it.
    let (mut classes, count) = ([Vec::new(), Vec::new()], size(400, 5000));
    let (small, large) = (Oracle::prime(158, stream), Oracle::prime(200, stream));
    while classes[1].len() < count {
        // The least norm is at most √(p/2), which is 2^162.3.
        let drawn = oracle.ideal_of_norm(&large, stream);
        let (smallest, _) = drawn.smallest_equivalent(&oracle.algebra).unwrap();
        if smallest.norm().is_odd() && smallest.norm().bits() > 162 {
            classes[0].push(hidden_ideal(&oracle.ideal_of_norm(&small, stream)));
            classes[1].push(hidden_ideal(&smallest));
        }
    }
    assert!(distance(order, &classes) > CRITICAL);

    // The claim is for each class, so this takes one of each kind. The soak test adds the whole sets.
    for step in 0..size(1, 2) {
        let mut neighbours = [Vec::new(), Vec::new()];
        for (ends, starts) in neighbours.iter_mut().zip(&classes) {
            (0..count).for_each(|k| ends.push(order.random_neighbour(&starts[k * step], stream).0));
        }
        assert!(distance(order, &neighbours) < CRITICAL);
    }
}

#[test]
fn detours_are_uniform_among_the_cyclic_ideals_of_their_norm() {
    // So long a challenge leaves a detour of degree 8.
    let (setting, oracle) =
        (Setting::new(&Level { challenge_bits: 620, ..Level::I }), Oracle::new(1));
    let (order, stream) = (&setting.order(), &mut Stream::new(b"kernels", ""));
    assert_eq!(setting.level.detour_bits(), 3);
    // A cyclic ideal of norm 8 is inert, or is 1 − i times an inert one of norm 4.
    let all = [all_ideals(&oracle.algebra, 8), all_ideals(&oracle.algebra, 4)].concat();
    let (whole, mut counts) = (&hidden_ideal(&all_ideals(&oracle.algebra, 1)[0]), [0; 12]);
    for _ in 0..DRAWS_PER_OUTCOME * size(2, 100) * counts.len() {
        let (ideal, is_split) = order.random_neighbour(whole, stream);
        let ideal = oracle.shown_ideal(&ideal);
        assert_eq!(holds(is_split), *ideal.norm() == 4);
        counts[all.iter().position(|known| *known == ideal).unwrap()] += 1;
    }
    assert!(is_uniform(&counts), "{counts:?}");
}

/// A stream that starts with fixed bytes.
struct Prefixed<'a>(&'a [u8], &'a mut Stream);

impl ByteStream for Prefixed<'_> {
    fn fill(&mut self, bytes: &mut [u8]) {
        let (fixed, fresh) = bytes.split_at_mut(bytes.len().min(self.0.len()));
        fixed.copy_from_slice(self.0.split_off(..fixed.len()).unwrap());
        self.1.fill(fresh);
    }
}

/// The search for γ runs in variable time. This is why it tells nothing of the signature.
#[test]
fn the_auxiliary_ideal_is_uniform_for_each_fixed_element() {
    // Here p = 27·2⁴ − 1 = 431, and the cofactor is the prime 2²⁰ + 7.
    let level = Level {
        cofactor: 27,
        two_adicity: 4,
        challenge_bits: 8,
        auxiliary_cofactor: (20, 7),
        ..Level::I
    };
    let (setting, model) = (Setting::new(&level), Model(431.into()));
    let (order, stream) = (&setting.order(), &mut Stream::new(b"units", ""));
    // There are ℓᵏ⁻¹(ℓ + 1) for each prime power.
    for (norm, ideals) in [(15, 4 * 6), (25, 5 * 6)] {
        for seed in 0..size(2, 20) as u8 {
            let search = &mut Stream::new(&[seed], "γ");
            toy_algebra().element_of_norm(&(norm * 1_048_583).into(), search).unwrap();
            let mut prefix = vec![0; search.used];
            Stream::new(&[seed], "γ").fill(&mut prefix);

            let (mut seen, mut counts) = (Vec::<Doubled>::new(), vec![0; ideals]);
            for _ in 0..DRAWS_PER_OUTCOME / 2 * ideals {
                let drawn =
                    order.auxiliary_generator(&Int::word(norm, 6), &mut Prefixed(&prefix, stream));
                let drawn = parts(&drawn.unwrap());
                let known = seen.iter().position(|x| is_same_ideal(&model, norm, x, &drawn));
                counts[known.unwrap_or(seen.len())] += 1;
                seen.extend(known.is_none().then_some(drawn));
            }
            assert!(is_uniform(&counts), "{norm}: {counts:?}");
        }
    }
}
