//! How much of each schedule the signer's real inputs need. This runs its whole sequence, less the
//! curves. To measure a level (1, 3 or 5) on a count of signatures from a seed:
//!
//! ```text
//! ISOSIGN_SCHEDULES="1 1000000 seed" cargo test --release -p isosign-quaternion schedules -- --nocapture
//! ```

use std::collections::BTreeMap;
use std::f64::consts::PI;

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::{Cursor, Ideal, Int, Level, Matrix, Order, Reduction};

use super::common::{LEVELS, Setting, invertible_matrix, key, random, random_ideal, secret, value};
use crate::common::{Stream, size};

/// A schedule must lie this many standard deviations above the mean.
const MARGIN: f64 = 8.0;

/// A key serves this many signatures, and one more whose commitment has prime norm.
const SIGNATURES_PER_KEY: usize = 8;

/// The counts, by what was counted, with their schedule.
#[derive(Default)]
struct Tally(BTreeMap<String, (Option<u32>, Vec<f64>)>);

impl Tally {
    fn add(&mut self, name: String, schedule: Option<u32>, count: f64) {
        self.0.entry(name).or_insert((schedule, Vec::new())).1.push(count);
    }

    fn add_steps(&mut self, order: &Order<'_>, kinds: &[Reduction], input: &str) {
        let level = order.level;
        for &kind in kinds {
            let schedule = match kind {
                Reduction::Random | Reduction::Middle => level.large_steps,
                Reduction::Detour => level.detour_steps,
                Reduction::TwoSquares => level.candidate_bits * 2 / 5 + 4,
                Reduction::SplitPart => level.response_bits() * 2 / 5 + 4,
                Reduction::Responses => level.sweeps,
            };
            self.add(format!("{kind:?}, {input}"), Some(schedule), order.steps_needed(kind) as f64);
        }
    }

    /// Prints the table, and returns the least margin in it.
    fn report(&self) -> f64 {
        let mut least_margin = f64::INFINITY;
        println!("| | count | mean | deviation | least | most | schedule | margin |");
        for (name, (schedule, counts)) in &self.0 {
            let (mut sum, mut squares, mut least, mut most) = (0.0, 0.0, f64::INFINITY, 0.0f64);
            for &x in counts {
                (sum, squares, least, most) = (sum + x, squares + x * x, least.min(x), most.max(x));
            }
            let count = counts.len() as f64;
            let (mean, deviation) = (sum / count, ((squares - sum * sum / count) / count).sqrt());
            print!("| {name} | {count} | {mean:.2} | {deviation:.2} | {least} | {most} |");
            let Some(schedule) = schedule else {
                println!(" | |");
                continue;
            };
            let margin = (f64::from(*schedule) - mean) / deviation;
            println!(" {schedule} | {margin:.1} |");
            least_margin = least_margin.min(margin);
        }
        least_margin
    }
}

struct Signer<'a> {
    order: Order<'a>,
    stream: Stream,
    tally: Tally,
}

impl Signer<'_> {
    fn detour(&mut self, ideal: &Ideal, input: &str) {
        self.order.detour(ideal, &mut self.stream).unwrap();
        self.tally.add_steps(&self.order, &[Reduction::Detour, Reduction::TwoSquares], input);
    }

    fn commit(&mut self) -> Ideal {
        let order = &self.order;
        let ideal = order.commitment_ideal(&random_ideal(order, &mut self.stream)).unwrap();
        self.tally.add_steps(order, &[Reduction::Random], "commitment");
        self.detour(&ideal, "commitment");
        self.order.read_ideal(&ideal.fields())
    }

    fn respond(&mut self, key: (&Ideal, &Matrix), commitment: &Ideal, input: &str) {
        let (bits, mut seed) = (self.order.level.challenge_bits, [0; 48]);
        self.stream.fill(&mut seed);
        let challenge = secret(&random(&mut self.stream, bits), bits);
        let cursor = Cursor::new(&[&seed, b"res"]);
        let response = self.order.respond(key, commitment, challenge, cursor).unwrap();
        let kinds = [Reduction::Responses, Reduction::SplitPart, Reduction::Middle];
        self.tally.add_steps(&self.order, &kinds, input);
        // What follows this reduction sees only a blinded class, as it does for the commitment.
        let (neighbour, _) = self.order.random_neighbour(&response.middle, &mut self.stream);
        self.order.reduced::<0>(&neighbour, Reduction::Detour);
        self.order.flag.check().unwrap();
        self.tally.add_steps(&self.order, &[Reduction::Detour], "middle curve");
    }

    /// The signer's calls hide the rounds and the lattice, so these take calls of their own.
    fn add_rates(&mut self, (key, matrix): (&Ideal, &Matrix), commitment: &Ideal) {
        let (order, stream, bits) = (&self.order, &mut self.stream, matrix.bits());
        let split = order.split_norm(&order.random_neighbour(commitment, stream).0).unwrap();
        let rounds = split.map_or(256, |split| split.rounds);
        self.tally.add("rounds of the norm equation".into(), None, rounds.into());

        let kernel = matrix.apply(&[Int::one(), secret(&random(stream, bits), bits)]);
        let lattice = order.hom_lattice(&order.meet_kernel(&kernel, bits, key).0, commitment);
        let float = |x: &Int| value(x).to_string().parse::<f64>().unwrap();
        let mut rate = PI * PI / 32.0 * 3.0 / 8.0 * float(&order.p);
        lattice.dual_minima.iter().for_each(|minimum| rate /= float(minimum).sqrt());
        self.tally.add("good tries for a response, in 10,000".into(), None, (1e4 * rate).floor());
    }
}

/// Returns the least margin. It panics if an operation fails.
fn measure(level: &Level, signatures: usize, seed: &str) -> f64 {
    let (setting, stream) = (Setting::new(level), Stream::new(seed.as_bytes(), "schedules"));
    let mut signer = Signer { order: setting.order(), stream, tally: Tally::default() };
    let mut previous = key(&signer.order, &mut signer.stream);
    for _ in 0..signatures.div_ceil(SIGNATURES_PER_KEY) {
        let ideal = key(&signer.order, &mut signer.stream);
        signer.detour(&ideal, "key");
        let key = (&ideal, &invertible_matrix(&mut signer.stream, level.challenge_bits));
        for index in 0..SIGNATURES_PER_KEY {
            let commitment = signer.commit();
            signer.respond(key, &commitment, "commitment");
            if index == 0 {
                signer.add_rates(key, &commitment);
            }
        }
        // Released tokens hold a commitment that is as wide as a key.
        signer.respond(key, &previous, "commitment of prime norm");
        previous = ideal;
    }
    signer.tally.report()
}

#[test]
fn schedules_lie_eight_deviations_above_the_mean() {
    let default = format!("1 {} quick", size(48, 4000));
    let arguments = std::env::var("ISOSIGN_SCHEDULES").unwrap_or(default);
    let [number, count, seed] = Vec::from_iter(arguments.split_whitespace())[..] else {
        panic!("ISOSIGN_SCHEDULES must hold a level, a count and a seed");
    };
    let found = LEVELS.iter().find(|(known, _)| number.parse() == Ok(*known));
    let (_, level) = found.expect("the level is 1, 3 or 5");
    let margin = measure(level, count.parse().expect("the count is a number"), seed);
    assert!(margin >= MARGIN, "a schedule is only {margin:.1} deviations above the mean");
}
