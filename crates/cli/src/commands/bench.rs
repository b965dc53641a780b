//! `isosign bench`

use std::time::{Duration, Instant};
use std::{panic, thread};

use isosign::Backend;
use serde_json::json;

use crate::failure::Failure;
use crate::operations::{Scheme, Timings};
use crate::output::print;
use crate::registry::{self, SCHEMES};

/// Each thread runs until it has reached both.
const MIN_TIME: Duration = Duration::from_secs(2);
const MIN_ROUNDS: usize = 11;
/// What the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// A scheme to time; may be repeated [default: the smallest of each family and form]
    #[arg(long = "scheme", value_name = "NAME", value_parser = registry::parser())]
    schemes: Vec<&'static Scheme>,
    /// Run this many measurements at once. The times are still those of one operation
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let schemes = match options.schemes.as_slice() {
        [] => SCHEMES.iter().filter(|scheme| scheme.is_representative).collect(),
        chosen => chosen.to_vec(),
    };
    let (backend, threads) = (Backend::active().name(), options.threads);
    if !options.json {
        print(format!(
            "Medians in milliseconds. Back end: {backend}. Threads: {threads}.\n\
             {:<24}    keygen      sign    verify  rounds\n",
            "scheme"
        ))?;
    }
    for scheme in schemes {
        let timings = measure_at_once(scheme, threads)?;
        let keygen = median_ms(timings.iter().map(|round| round.keygen));
        let sign = median_ms(timings.iter().map(|round| round.sign));
        let verify = median_ms(timings.iter().map(|round| round.verify));
        let (name, rounds) = (scheme.info.name, timings.len());
        let line = if options.json {
            let object = json!({
                "scheme": name,
                "backend": backend,
                "threads": threads,
                "keygen_ms": keygen,
                "sign_ms": sign,
                "verify_ms": verify,
            });
            format!("{object}\n")
        } else {
            format!("{name:<24} {keygen:>9.3} {sign:>9.3} {verify:>9.3} {rounds:>7}\n")
        };
        print(line)?;
    }
    Ok(())
}

fn measure_at_once(scheme: &Scheme, threads: u16) -> Result<Vec<Timings>, Failure> {
    let deadline = Instant::now() + MIN_TIME;
    thread::scope(|scope| {
        let spawn = |_| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, || measure(scheme, deadline))
        };
        let workers: Result<Vec<_>, _> = (0..threads).map(spawn).collect();
        let mut timings = Vec::new();
        for worker in workers.map_err(|error| Failure::trouble("--threads", error))? {
            timings.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(timings)
    })
}

fn measure(scheme: &Scheme, deadline: Instant) -> Result<Vec<Timings>, Failure> {
    let mut timings = Vec::new();
    while timings.len() < MIN_ROUNDS || Instant::now() < deadline {
        timings.push((scheme.time_round)()?);
    }
    Ok(timings)
}

/// To the microsecond. There must be at least one time.
fn median_ms(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    let median = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
    median.as_micros() as f64 / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_order_and_outliers() {
        assert_eq!(median_ms([900, 2, 3].map(Duration::from_millis).into_iter()), 3.0);
        assert_eq!(median_ms([900, 2, 1, 3].map(Duration::from_millis).into_iter()), 2.5);
    }
}
