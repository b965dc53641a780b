//! Prints how many times faster than sqisign-rs, or than another back end, each operation is, as a
//! Markdown table.
//!
//! The two sides take turns at single operations, and a ratio is taken of each pair of turns. So a
//! change in the machine's speed affects both alike.

use std::hint::black_box;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, value_parser};
use isosign::dynamic::{Scheme, SigningKey};
use isosign::hd::Hd326;
use isosign::round3::{Level1, Level3, Level5};
use isosign::{Backend, Context, SignatureScheme};
use isosign_benches::{CompactPeer, Contender, Peer, Purpose, Signed, median, message, stream};

/// Times isosign against sqisign-rs, or against itself on another back end, on one thread.
#[derive(Parser)]
struct Arguments {
    /// The back end of isosign. With `portable`, sqisign-rs goes without its assembly too.
    #[arg(long, value_name = "NAME", value_parser = backend_parser())]
    #[arg(default_value_t = Backend::active())]
    backend: Backend,
    /// The back end to compare with, in place of sqisign-rs. Any scheme without a list can be timed then.
    #[arg(long, value_name = "NAME", value_parser = backend_parser())]
    against: Option<Backend>,
    /// A scheme to time. May be repeated [default: those that sqisign-rs has]
    #[arg(long, value_name = "NAME", value_parser = scheme_parser())]
    scheme: Vec<&'static Scheme>,
    /// How many keys and messages each side takes.
    #[arg(long, value_name = "N", default_value_t = 75, value_parser = value_parser!(u64).range(1..))]
    samples: u64,
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::available().map(Backend::name)).map(|name| {
        Backend::available().find(|backend| backend.name() == name).expect("clap checked the name")
    })
}

fn scheme_parser() -> impl TypedValueParser<Value = &'static Scheme> {
    PossibleValuesParser::new(Scheme::all().map(|scheme| scheme.info().name))
        .map(|name| Scheme::from_name(&name).expect("clap checked the name"))
}

/// The time of an operation in milliseconds, and its output.
type Timed<T> = (f64, T);

fn timed<T>(operation: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let output = black_box(operation());
    (start.elapsed().as_secs_f64() * 1e3, output)
}

/// One side of a comparison. It signs with the key that it made last.
trait Side {
    fn generate(&mut self, seed: u64) -> f64;
    fn sign(&self, seed: u64) -> Timed<Signed>;
    fn accepts(&self, signed: &Signed) -> Timed<bool>;
}

struct OnBackend(&'static Scheme, Backend, Option<SigningKey>);

impl OnBackend {
    fn timed<T>(&self, operation: impl FnOnce() -> T) -> Timed<T> {
        self.1.activate().expect("clap offers only available back ends");
        timed(operation)
    }
}

impl Side for OnBackend {
    fn generate(&mut self, seed: u64) -> f64 {
        let (time, key) = self.timed(|| self.0.generate(&mut stream(Purpose::Key, seed)));
        self.2 = Some(key.expect("isosign makes a key"));
        time
    }

    fn sign(&self, seed: u64) -> Timed<Signed> {
        let (key, message) = (self.2.as_ref().expect("a key comes first"), message(seed).to_vec());
        let (time, signature) = self
            .timed(|| key.sign(&message, Context::EMPTY, &mut stream(Purpose::Signature, seed)));
        let signature = signature.expect("isosign signs").as_ref().to_vec();
        (time, Signed { key: key.verifying_key(), message, signature })
    }

    fn accepts(&self, Signed { key, message, signature }: &Signed) -> Timed<bool> {
        self.timed(|| self.0.verify(key, message, signature, Context::EMPTY).is_ok())
    }
}

struct Other<C: Contender>(Option<C::Key>);

impl<C: Contender> Side for Other<C> {
    fn generate(&mut self, seed: u64) -> f64 {
        let (time, key) = timed(|| C::generate(seed));
        self.0 = Some(key);
        time
    }

    fn sign(&self, seed: u64) -> Timed<Signed> {
        let (key, message) = (self.0.as_ref().expect("a key comes first"), message(seed).to_vec());
        let (time, signature) = timed(|| C::sign(key, &message, seed));
        (time, Signed { key: C::public_key(key), message, signature })
    }

    fn accepts(&self, signed: &Signed) -> Timed<bool> {
        timed(|| C::accepts(signed))
    }
}

type MakePeer = fn() -> Box<dyn Side>;

/// Each scheme that sqisign-rs has, and whether the two have one format.
const PEERS: [(&str, MakePeer, bool); 4] = [
    (Level1::INFO.name, || Box::new(Other::<Peer<Level1>>(None)), true),
    (Level3::INFO.name, || Box::new(Other::<Peer<Level3>>(None)), true),
    (Level5::INFO.name, || Box::new(Other::<Peer<Level5>>(None)), true),
    (Hd326::INFO.name, || Box::new(Other::<CompactPeer>(None)), false),
];

/// Our time and the other side's, for key generation, signing and verification.
fn sample(ours: &mut dyn Side, other: &mut dyn Side, one_format: bool, seed: u64) -> [[f64; 2]; 3] {
    let keygen = [ours.generate(seed), other.generate(seed)];
    let ((our_time, our_signed), (other_time, other_signed)) = (ours.sign(seed), other.sign(seed));
    // The same signature for both where it can be, since the time depends a little on it.
    let verdicts = [
        ours.accepts(if one_format { &other_signed } else { &our_signed }),
        other.accepts(&other_signed),
    ];
    assert!(
        verdicts.iter().all(|&(_, is_valid)| is_valid),
        "a signature of seed {seed} was refused"
    );
    [keygen, [our_time, other_time], verdicts.map(|(time, _)| time)]
}

fn print_rows(scheme: &str, samples: &[[[f64; 2]; 3]]) {
    for (k, operation) in ["keygen", "sign", "verify from bytes"].into_iter().enumerate() {
        let times = || samples.iter().map(|sample| sample[k]);
        let ours = median(times().map(|[ours, _]| ours));
        let other = median(times().map(|[_, other]| other));
        let ratio = median(times().map(|[ours, other]| other / ours));
        println!("| {scheme} | {operation} | {ours:.3} | {other:.3} | {ratio:.2} |");
    }
}

fn main() {
    let Arguments { backend, against, scheme: mut schemes, samples } = Arguments::parse();
    if schemes.is_empty() {
        schemes.extend(PEERS.iter().filter_map(|(name, ..)| Scheme::from_name(name)));
    }
    let other_side = |scheme: &'static Scheme| -> (Box<dyn Side>, bool) {
        let name = scheme.info().name;
        match (against, PEERS.iter().find(|peer| peer.0 == name)) {
            (Some(backend), _) => (Box::new(OnBackend(scheme, backend, None)), true),
            (None, Some(&(_, peer, one_format))) => (peer(), one_format),
            (None, None) => {
                let message = format!("sqisign-rs has no {name}: name a back end with --against");
                Arguments::command().error(ErrorKind::InvalidValue, message).exit()
            }
        }
    };
    let others = Vec::from_iter(schemes.iter().copied().map(other_side));
    if backend == Backend::Portable {
        sqisign_verify::fp::force_portable_arithmetic();
    }
    let other_name = match against {
        Some(backend) => format!("isosign on {backend}"),
        None => format!("sqisign-rs on {}", sqisign_verify::fp::arithmetic_backend()),
    };
    println!("Medians over {samples} keys and messages, with the two sides taking turns.\n");
    println!("| scheme | operation | isosign on {backend} (ms) | {other_name} (ms) | ratio |");
    println!("|---|---|--:|--:|--:|");
    for (scheme, (mut other, one_format)) in schemes.into_iter().zip(others) {
        let ours = &mut OnBackend(scheme, backend, None);
        let samples =
            Vec::from_iter((0..samples).map(|seed| sample(ours, &mut *other, one_format, seed)));
        print_rows(scheme.info().name, &samples);
    }
}
