//! Takes the samples of each row, and prints its verdict.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::welch::{Sample, largest_t};

/// A |t| of this much shows a difference.
const THRESHOLD: f64 = 4.5;

/// A variable-time row stops once its |t| has passed this.
const BEYOND_DOUBT: f64 = 10.0 * THRESHOLD;

/// The inputs that are laid out at a time. Each is then as far from the cache as any other, whatever its class.
const BATCH: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    ConstantTime,
    VariableTime,
}

pub struct Row<'a> {
    pub block: &'a str,
    pub code: Code,
    /// Describes the fixed input.
    pub input: &'a str,
    pub calls: usize,
}

/// The inputs of a block. The typical fixed input is the first of the pool.
pub struct Inputs<I> {
    pub pool: Vec<I>,
    pub extreme: (&'static str, I),
}

impl<I> Inputs<I> {
    pub fn map<J>(&self, convert: impl Fn(&I) -> J) -> Inputs<J> {
        let (name, extreme) = &self.extreme;
        Inputs { pool: self.pool.iter().map(&convert).collect(), extreme: (name, convert(extreme)) }
    }
}

pub struct Bench {
    only: Option<String>,
    rng: StdRng,
    rows: usize,
    failures: usize,
}

/// The time of `work`, without that of dropping its result.
pub fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

impl Bench {
    pub fn new(only: Option<String>) -> Self {
        println!("| block | code | fixed input | calls | median | max \\|t\\| | verdict |");
        println!("|---|---|---|--:|--:|--:|---|");
        Self { only, rng: StdRng::seed_from_u64(0), rows: 0, failures: 0 }
    }

    pub fn wants(&self, block: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == block)
    }

    /// A row for the typical input, and one for the extreme input.
    pub fn constant_time<I: Clone, O>(
        &mut self,
        (block, calls): (&str, usize),
        Inputs { pool, extreme }: &Inputs<I>,
        work: impl Fn(&I) -> O,
    ) {
        for (input, fixed) in [("typical", &pool[0]), (extreme.0, &extreme.1)] {
            let row = Row { block, code: Code::ConstantTime, input, calls };
            self.compare(row, (fixed, pool), &|slot| time(|| work(slot)).0);
        }
    }

    /// A row for the extreme input. A typical one may take the mean time by chance.
    pub fn variable_time<I: Clone, O>(
        &mut self,
        (block, calls): (&str, usize),
        Inputs { pool, extreme: (input, fixed) }: &Inputs<I>,
        work: impl Fn(&I) -> O,
    ) {
        let row = Row { block, code: Code::VariableTime, input, calls };
        self.compare(row, (fixed, pool), &|slot| time(|| work(slot)).0);
    }

    /// Gives `timed` the fixed input or one from the pool, by the toss of a coin and at one address.
    pub fn compare<I: Clone>(
        &mut self,
        row: Row<'_>,
        (fixed, pool): (&I, &[I]),
        timed: &dyn Fn(&mut I) -> Duration,
    ) {
        let (mut samples, mut slot) = (Vec::with_capacity(row.calls), fixed.clone());
        while samples.len() < row.calls {
            let size = BATCH.min(row.calls - samples.len());
            let classes = Vec::from_iter((0..size).map(|_| self.rng.random::<bool>()));
            let batch = Vec::from_iter(classes.iter().map(|&is_fixed| {
                let random = &pool[self.rng.random_range(0..pool.len())];
                if is_fixed { fixed } else { random }.clone()
            }));
            let times = Vec::from_iter(batch.iter().map(|input| {
                slot.clone_from(input);
                timed(black_box(&mut slot)).as_nanos() as u64
            }));
            let taken = classes.into_iter().zip(times);
            samples.extend(taken.map(|(is_fixed, nanoseconds)| Sample { is_fixed, nanoseconds }));
            if row.code == Code::VariableTime && samples.len().is_power_of_two() {
                samples.sort_by_key(|sample| sample.nanoseconds);
                if largest_t(&samples).is_some_and(|t| t > BEYOND_DOUBT) {
                    break;
                }
            }
        }
        samples.sort_by_key(|sample| sample.nanoseconds);
        self.report(&row, &samples);
    }

    fn report(&mut self, Row { block, code, input, .. }: &Row<'_>, sorted: &[Sample]) {
        let t = largest_t(sorted).unwrap_or(f64::NAN);
        let (code, is_as_expected, [expected, unexpected]) = match code {
            Code::ConstantTime => {
                ("constant-time", t < THRESHOLD, ["no difference", "**DIFFERS**"])
            }
            Code::VariableTime => ("variable-time", t >= THRESHOLD, ["differs", "**MISSED**"]),
        };
        let verdict = if is_as_expected { expected } else { unexpected };
        let (calls, median) =
            (sorted.len(), Duration::from_nanos(sorted[sorted.len() / 2].nanoseconds));
        println!("| {block} | {code} | {input} | {calls} | {median:.1?} | {t:.1} | {verdict} |");
        self.rows += 1;
        self.failures += usize::from(!is_as_expected);
    }

    pub fn verdict(self) -> Result<()> {
        ensure!(self.rows > 0, "no block has that name");
        ensure!(self.failures == 0, "{} of {} rows are not as expected", self.failures, self.rows);
        Ok(())
    }
}
