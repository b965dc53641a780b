//! Prints how many times faster than sqisign-rs each operation is, as a Markdown table.
//!
//! The libraries take turns, and a ratio is taken within each round, so that a change in the
//! machine's speed affects both alike.

use std::hint::black_box;
use std::time::Instant;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use isosign::hd::Hd326;
use isosign::round3::{Level1, Level3, Level5};
use isosign::{Backend, SignatureScheme, UnavailableBackend};
use isosign_benches::{CompactPeer, Contender, Ours, Peer, Signed, median, message};

// Both are odd, so that a median is one of the measurements.
const ROUNDS: u64 = 5;
const SAMPLES: u64 = 15;

/// Times isosign against sqisign-rs, on one thread.
#[derive(Parser)]
struct Arguments {
    /// The back end of isosign. With `portable`, sqisign-rs goes without its assembly too.
    #[arg(long, value_name = "NAME", value_parser = backend_parser())]
    #[arg(default_value_t = Backend::active())]
    backend: Backend,
    /// A scheme to time. May be repeated [default: all]
    #[arg(long, value_name = "NAME", value_parser = SCHEMES.map(|(name, _)| name))]
    scheme: Vec<String>,
}

/// Our time and the peer's, for key generation, signing and verification.
type Round = [[f64; 2]; 3];
type Measure = fn(u64) -> Round;

const SCHEMES: [(&str, Measure); 4] = [
    (Level1::INFO.name, round::<Ours<Level1>, Peer<Level1>, true>),
    (Level3::INFO.name, round::<Ours<Level3>, Peer<Level3>, true>),
    (Level5::INFO.name, round::<Ours<Level5>, Peer<Level5>, true>),
    (Hd326::INFO.name, round::<Ours<Hd326>, CompactPeer, false>),
];

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::available().map(Backend::name)).map(|name| {
        Backend::available().find(|backend| backend.name() == name).expect("clap checked the name")
    })
}

/// The median time of an operation over some inputs, in milliseconds, and its outputs.
fn time<I, O>(inputs: impl IntoIterator<Item = I>, operation: impl Fn(I) -> O) -> (f64, Vec<O>) {
    let timed = |input| {
        let start = Instant::now();
        let output = black_box(operation(black_box(input)));
        (start.elapsed().as_secs_f64() * 1e3, output)
    };
    let (times, outputs): (Vec<_>, _) = inputs.into_iter().map(timed).unzip();
    (median(times), outputs)
}

fn time_signing<C: Contender>(keys: &[C::Key], seeds: &[u64]) -> (f64, Vec<Signed>) {
    let messages = Vec::from_iter(seeds.iter().copied().map(message));
    let (median, signatures) = time(0..keys.len(), |k| C::sign(&keys[k], &messages[k], seeds[k]));
    let signed = keys.iter().zip(messages).zip(signatures).map(|((key, message), signature)| {
        Signed { key: C::public_key(key), message: message.to_vec(), signature }
    });
    (median, signed.collect())
}

fn time_verification<C: Contender>(signed: &[Signed]) -> f64 {
    time(signed, |signed| assert!(C::accepts(signed), "refused: {signed:?}")).0
}

fn round<A: Contender, B: Contender, const ONE_FORMAT: bool>(round: u64) -> Round {
    let seeds = Vec::from_iter(round * SAMPLES..(round + 1) * SAMPLES);
    let (our_keygen, our_keys) = time(seeds.clone(), A::generate);
    let (peer_keygen, peer_keys) = time(seeds.clone(), B::generate);
    let (our_sign, ours) = time_signing::<A>(&our_keys, &seeds);
    let (peer_sign, theirs) = time_signing::<B>(&peer_keys, &seeds);
    // The same signatures for both where they can be, since the time depends a little on them.
    let verify = [
        time_verification::<A>(if ONE_FORMAT { &theirs } else { &ours }),
        time_verification::<B>(&theirs),
    ];
    [[our_keygen, peer_keygen], [our_sign, peer_sign], verify]
}

fn print_rows(scheme: &str, round: Measure) {
    let rounds = Vec::from_iter((0..ROUNDS).map(round));
    for (k, operation) in ["keygen", "sign", "verify from bytes"].into_iter().enumerate() {
        let times = || rounds.iter().map(|round| round[k]);
        let ours = median(times().map(|[ours, _]| ours));
        let peer = median(times().map(|[_, peer]| peer));
        let ratio = median(times().map(|[ours, peer]| peer / ours));
        println!("| {scheme} | {operation} | {ours:.3} | {peer:.3} | {ratio:.2} |");
    }
}

fn main() -> Result<(), UnavailableBackend> {
    let Arguments { backend, scheme: chosen } = Arguments::parse();
    backend.activate()?;
    if backend == Backend::Portable {
        sqisign_verify::fp::force_portable_arithmetic();
    }
    let peer_backend = sqisign_verify::fp::arithmetic_backend();
    println!("Medians of {ROUNDS} alternating rounds, each over {SAMPLES} keys and messages.");
    println!("sqisign-rs runs on {peer_backend}.\n");
    println!("| scheme | operation | isosign on {backend} (ms) | sqisign-rs (ms) | ratio |");
    println!("|---|---|--:|--:|--:|");
    for (scheme, round) in SCHEMES {
        if chosen.is_empty() || chosen.iter().any(|name| name == scheme) {
            print_rows(scheme, round);
        }
    }
    Ok(())
}
