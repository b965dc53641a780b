//! Prints how many times faster `verify_many` is on all cores than on one.

use std::error::Error;
use std::time::Instant;

use isosign::round3::Level1;
use isosign::{Context, SignatureScheme, Signed, SigningScheme, verify_many};
use isosign_benches::{Contender, Ours, median, message};
use rayon::{ThreadPool, ThreadPoolBuilder};

const ROUNDS: usize = 5;
const SIGNATURES: u64 = 128;

fn main() -> Result<(), Box<dyn Error>> {
    let mut inputs = Vec::new();
    for seed in 0..SIGNATURES {
        let (secret, message) = (Ours::<Level1>::generate(seed), message(seed));
        let signature = Level1::decode_signature(&Ours::<Level1>::sign(&secret, &message, seed))?;
        inputs.push((Level1::prepare(&Level1::verifying_key(&secret))?, message, signature));
    }
    let context = Context::EMPTY;
    let batch = Vec::from_iter(inputs.iter().map(|(key, message, signature)| Signed::<Level1> {
        key,
        message,
        signature,
        context,
    }));
    let milliseconds = |pool: &ThreadPool| {
        let start = Instant::now();
        assert!(pool.install(|| verify_many(&batch)).iter().all(Result::is_ok));
        start.elapsed().as_secs_f64() * 1e3
    };
    let pools =
        [ThreadPoolBuilder::new().num_threads(1).build()?, ThreadPoolBuilder::new().build()?];
    let rounds = [(); ROUNDS].map(|()| pools.each_ref().map(milliseconds));
    println!(
        "{SIGNATURES} signatures of {}: {:.0} ms on one thread, {:.0} ms on {}, ratio {:.2}",
        Level1::INFO.name,
        median(rounds.map(|[one, _]| one)),
        median(rounds.map(|[_, all]| all)),
        pools[1].current_num_threads(),
        median(rounds.map(|[one, all]| one / all)),
    );
    Ok(())
}
