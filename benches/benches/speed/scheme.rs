//! Key generation, signing and verification from bytes. They take variable time, so successive
//! iterations take different keys, messages and randomness.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Bencher, Criterion, SamplingMode};
use isosign_benches::{Contender, Ours, Peer, SharedLevel, Signed, message};

use crate::group::Group;

/// How many keys take turns to sign, and signatures to be verified.
const KEYS: u64 = 8;

pub fn bench<L: SharedLevel>(criterion: &mut Criterion) {
    let signed = Vec::from_iter((0..KEYS).map(Signed::by::<Ours<L>>));
    slow_group::<L>(criterion, "scheme/keygen")
        .each_backend(keygen::<Ours<L>>())
        .peer_as("sqisign-rs", keygen::<Peer<L>>());
    slow_group::<L>(criterion, "scheme/sign")
        .each_backend(sign::<Ours<L>>())
        .peer_as("sqisign-rs", sign::<Peer<L>>());
    slow_group::<L>(criterion, "scheme/verify")
        .each_backend(verify::<Ours<L>>(&signed))
        .peer_as("sqisign-rs", verify::<Peer<L>>(&signed));
}

fn slow_group<'a, L: SharedLevel>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = Group::new::<L>(criterion, name);
    group.0.sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(3));
    group.0.sample_size(10);
    group
}

// Criterion calls a benchmark once for each sample, so the counters live outside it.

fn keygen<C: Contender>() -> impl FnMut(&mut Bencher<'_>) {
    let mut seed = 0;
    move |bencher| {
        bencher.iter(|| {
            seed += 1;
            C::generate(seed)
        });
    }
}

fn sign<C: Contender>() -> impl FnMut(&mut Bencher<'_>) {
    let keys = Vec::from_iter((0..KEYS).map(C::generate));
    let mut seed = 0;
    move |bencher| {
        bencher.iter(|| {
            seed += 1;
            C::sign(&keys[(seed % KEYS) as usize], &message(seed), seed)
        });
    }
}

fn verify<C: Contender>(signed: &[Signed]) -> impl FnMut(&mut Bencher<'_>) {
    let mut turns = signed.iter().cycle();
    move |bencher| bencher.iter(|| assert!(C::accepts(black_box(turns.next().unwrap()))))
}
