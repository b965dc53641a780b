//! How many rounds `bench` runs, on which threads, and the median of their times.

use std::time::{Duration, Instant};
use std::{io, panic, thread};

use rayon::ThreadPoolBuilder;

use crate::threads::STACK_BYTES;

/// A loop ends once it has both the rounds and the time of either pair.
const ENOUGH: [(usize, Duration); 2] = [(11, Duration::from_secs(2)), (3, Duration::from_secs(10))];
/// A key that takes this long to make serves all further rounds.
const SLOW_KEYGEN: Duration = Duration::from_millis(500);

pub struct Round {
    /// `None` if the round reused a key.
    pub keygen: Option<Duration>,
    pub sign: Duration,
    pub verify: Duration,
}

/// `make_key` gives a key and its time, and `use_key` the times of signing and verifying.
pub fn measure<K, E>(
    start: Instant,
    make_key: impl Fn() -> Result<(K, Duration), E>,
    use_key: impl Fn(&K) -> Result<[Duration; 2], E>,
) -> Result<Vec<Round>, E> {
    let (mut rounds, mut kept) = (Vec::new(), None);
    while !ENOUGH.iter().any(|&(count, time)| rounds.len() >= count && start.elapsed() >= time) {
        let (key, keygen) = match kept {
            Some(key) => (key, None),
            None => make_key().map(|(key, time)| (key, Some(time)))?,
        };
        let [sign, verify] = use_key(&key)?;
        rounds.push(Round { keygen, sign, verify });
        kept = keygen.is_none_or(|time| time >= SLOW_KEYGEN).then_some(key);
    }
    Ok(rounds)
}

/// Runs one loop in a pool of threads, so that no other thread works.
pub fn on_pool<T: Send>(threads: u16, work: impl FnOnce() -> T + Send) -> io::Result<Vec<T>> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.into()).stack_size(STACK_BYTES).build();
    Ok(vec![pool.map_err(io::Error::other)?.install(work)])
}

/// Runs a loop on each of several threads.
pub fn at_once<T: Send>(threads: u16, work: impl Fn() -> T + Sync) -> io::Result<Vec<T>> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work);
        let workers = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
        let results = workers.into_iter().map(|worker| worker.join());
        Ok(results
            .map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect())
    })
}

/// To the microsecond. There must be at least one time.
pub fn median_ms(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    let median = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
    median.as_micros() as f64 / 1000.0
}
