//! `isosign bench`

use std::time::{Duration, Instant};
use std::{panic, thread};

use isosign::Backend;
use rayon::ThreadPoolBuilder;
use serde_json::json;

use crate::failure::Failure;
use crate::operations::{Scheme, Timings};
use crate::output::print;
use crate::registry::{self, SCHEMES};

/// A loop ends once it has both the rounds and the time of either pair.
const ENOUGH: [(usize, Duration); 2] = [(11, Duration::from_secs(2)), (3, Duration::from_secs(10))];
/// A key that takes this long to make serves all further rounds.
const SLOW_KEYGEN: Duration = Duration::from_millis(500);
/// What the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign bench --scheme sqisign-r3-1 --scheme sqisign-hd254
  isosign bench --json --threads 2 --scheme csi-fish-simple-4")]
pub struct Options {
    /// A scheme to time; may be repeated [default: a small set of each family and form]
    #[arg(long = "scheme", value_name = "NAME", value_parser = registry::parser())]
    schemes: Vec<&'static Scheme>,
    /// The threads of one operation in CSI-FiSh, apres-p7 and apres-p4. Other schemes run this many
    /// measurements at once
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
    if threads == 1 {
        crate::threads::start(false);
    }
    if !options.json {
        print(format!(
            "Medians in milliseconds. Back end: {backend}. Threads: {threads}.\n\
             {:<24}    keygen      sign    verify  rounds\n",
            "scheme"
        ))?;
    }
    for scheme in schemes {
        let timings = match threads {
            1 => measure(scheme, Instant::now()),
            _ if scheme.is_parallel => measure_on_pool(scheme, threads),
            _ => measure_at_once(scheme, threads),
        }?;
        let keygen = median_ms(timings.iter().filter_map(|round| round.keygen));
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

/// The loop itself runs in the pool, so no other thread works.
fn measure_on_pool(scheme: &Scheme, threads: u16) -> Result<Vec<Timings>, Failure> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.into()).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Failure::trouble("--threads", error))?;
    pool.install(|| measure(scheme, Instant::now()))
}

fn measure_at_once(scheme: &Scheme, threads: u16) -> Result<Vec<Timings>, Failure> {
    let start = Instant::now();
    thread::scope(|scope| {
        let spawn = |_| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, || measure(scheme, start))
        };
        let workers: Result<Vec<_>, _> = (0..threads).map(spawn).collect();
        let mut timings = Vec::new();
        for worker in workers.map_err(|error| Failure::trouble("--threads", error))? {
            timings.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(timings)
    })
}

fn measure(scheme: &Scheme, start: Instant) -> Result<Vec<Timings>, Failure> {
    let is_done =
        |done| ENOUGH.iter().any(|&(rounds, time)| done >= rounds && start.elapsed() >= time);
    let mut timings = Vec::new();
    while !is_done(timings.len()) {
        (scheme.time_key)(&mut |round| {
            let keeps_key = round.keygen.is_none_or(|time| time >= SLOW_KEYGEN);
            timings.push(round);
            keeps_key && !is_done(timings.len())
        })?;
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
    use crate::operations::Recorder;

    /// Stands in for a scheme whose keys take this many milliseconds.
    fn time_key<const MS: u64>(record: Recorder<'_>) -> Result<(), Failure> {
        let mut keygen = Some(Duration::from_millis(MS));
        while record(Timings {
            keygen: keygen.take(),
            sign: Duration::ZERO,
            verify: Duration::ZERO,
        }) {}
        Ok(())
    }

    #[test]
    fn a_slow_key_is_made_once_and_a_long_run_ends_after_three_rounds() {
        let long_ago = Instant::now() - Duration::from_secs(10);
        let quick = Scheme { time_key: time_key::<499>, ..SCHEMES[0] };
        let slow = Scheme { time_key: time_key::<500>, ..SCHEMES[0] };
        for (scheme, keys) in [(quick, 3), (slow, 1)] {
            let timings = measure(&scheme, long_ago).unwrap();
            assert_eq!(timings.len(), 3);
            assert_eq!(timings.iter().filter_map(|round| round.keygen).count(), keys);
        }
    }

    #[test]
    fn a_parallel_scheme_gets_the_threads_that_were_asked_for() {
        let time_key =
            |_: Recorder<'_>| Err(Failure::trouble("threads", rayon::current_num_threads()));
        for threads in [1, 3] {
            let failure = measure_on_pool(&Scheme { time_key, ..SCHEMES[0] }, threads).err();
            assert_eq!(failure.unwrap().to_string(), format!("threads: {threads}"));
        }
    }

    #[test]
    fn the_median_ignores_order_and_outliers() {
        assert_eq!(median_ms([900, 2, 3].map(Duration::from_millis).into_iter()), 3.0);
        assert_eq!(median_ms([900, 2, 1, 3].map(Duration::from_millis).into_iter()), 2.5);
    }
}
