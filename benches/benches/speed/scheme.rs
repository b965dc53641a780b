//! Key generation, signing in one phase and in two, and verification from bytes. They take variable
//! time, so successive iterations take different keys, messages and randomness.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Bencher, Criterion, SamplingMode};
use isosign::round3::Compressed;
use isosign::{Context, OfflineSigningScheme, SignatureScheme, SigningScheme};
use isosign_benches::{Contender, Ours, Peer, SharedLevel, Signed, message};
use sqisign_rs::{CompressedSignature, PublicKey, Signature};

use crate::group::Group;

/// How many keys take turns to sign, and signatures to be verified.
const KEYS: u64 = 8;

pub fn beside_peer<L: SharedLevel>(criterion: &mut Criterion) {
    let signed = LazyCell::new(signatures::<L>);
    slow_group::<L>(criterion, "scheme/keygen")
        .each_backend(keygen::<Ours<L>>())
        .peer_as("sqisign-rs", keygen::<Peer<L>>());
    slow_group::<L>(criterion, "scheme/sign")
        .each_backend(sign::<Ours<L>>())
        .peer_as("sqisign-rs", sign::<Peer<L>>());
    slow_group::<L>(criterion, "scheme/verify")
        .each_backend(verify(&signed, Ours::<L>::accepts))
        .peer_as("sqisign-rs", verify(&signed, Peer::<L>::accepts));
}

/// The keys are the level's. Each library verifies its own compressed format, since they differ.
pub fn compressed_beside_peer<L: SharedLevel>(criterion: &mut Criterion)
where
    Compressed<L>: SigningScheme,
{
    let compress = |signed: Signed| {
        let signature = Signature::<L::Theirs>::from_bytes(&signed.signature).unwrap();
        Signed { signature: signature.compress().to_bytes().to_vec(), ..signed }
    };
    let peer_accepts = |Signed { key, message, signature }: &Signed| {
        PublicKey::<L::Theirs>::from_bytes(key)
            .and_then(|key| {
                key.verify_compressed(message, &CompressedSignature::from_bytes(signature)?)
            })
            .is_ok()
    };
    let theirs = LazyCell::new(|| Vec::from_iter(signatures::<L>().into_iter().map(compress)));
    slow_group::<Compressed<L>>(criterion, "scheme/sign")
        .each_backend(sign::<Ours<Compressed<L>>>());
    slow_group::<Compressed<L>>(criterion, "scheme/verify")
        .each_backend(verify(
            &LazyCell::new(signatures::<Compressed<L>>),
            Ours::<Compressed<L>>::accepts,
        ))
        .peer_as("sqisign-rs", verify(&theirs, peer_accepts));
}

pub fn alone<S: SigningScheme>(criterion: &mut Criterion) {
    slow_group::<S>(criterion, "scheme/keygen").each_backend(keygen::<Ours<S>>());
    slow_group::<S>(criterion, "scheme/sign").each_backend(sign::<Ours<S>>());
    let signed = LazyCell::new(signatures::<S>);
    slow_group::<S>(criterion, "scheme/verify").each_backend(verify(&signed, Ours::<S>::accepts));
}

pub fn offline<S: OfflineSigningScheme>(criterion: &mut Criterion) {
    let keys = LazyCell::new(|| Vec::from_iter((0..KEYS).map(Ours::<S>::generate)));
    let mut seed = 0;
    let mut presign = || {
        seed += 1;
        let key = &keys[(seed % KEYS) as usize];
        (key, Ours::<S>::presign(key, seed), message(seed))
    };
    let sign_online = |(key, token, message): (_, _, [u8; 32])| {
        S::sign_with_token(key, token, &message, Context::EMPTY).expect("isosign signs")
    };
    slow_group::<S>(criterion, "scheme/presign").each_backend(|bencher| bencher.iter(&mut presign));
    // A token signs once, so each iteration gets a new one, made while the clock is stopped.
    slow_group::<S>(criterion, "scheme/sign-online").each_backend(|bencher| {
        bencher.iter_batched(&mut presign, sign_online, BatchSize::PerIteration)
    });
}

fn signatures<S: SigningScheme>() -> Vec<Signed> {
    (0..KEYS).map(Signed::by::<Ours<S>>).collect()
}

fn slow_group<'a, S: SignatureScheme>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = Group::new::<S>(criterion, name);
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
    // Some keys take seconds, which a run of other benchmarks should not wait for.
    let (keys, mut seed) = (LazyCell::new(|| Vec::from_iter((0..KEYS).map(C::generate))), 0);
    move |bencher| {
        let keys = &*keys;
        bencher.iter(|| {
            seed += 1;
            C::sign(&keys[(seed % KEYS) as usize], &message(seed), seed)
        });
    }
}

fn verify(
    signed: &LazyCell<Vec<Signed>, impl FnOnce() -> Vec<Signed>>,
    accepts: fn(&Signed) -> bool,
) -> impl FnMut(&mut Bencher<'_>) {
    move |bencher| {
        let mut turns = signed.iter().cycle();
        bencher.iter(|| assert!(accepts(black_box(turns.next().unwrap()))))
    }
}
