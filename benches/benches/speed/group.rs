//! The implementations of one operation, side by side.

use criterion::measurement::WallTime;
use criterion::{Bencher, BenchmarkGroup, Criterion};
use isosign::{Backend, SignatureScheme};

pub struct Group<'a>(pub BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    pub fn new<S: SignatureScheme>(criterion: &'a mut Criterion, name: &str) -> Self {
        Self(criterion.benchmark_group(format!("{}/{name}", S::INFO.name)))
    }

    /// Runs a benchmark on each back end. The fastest comes last, and stays active.
    pub fn each_backend(&mut self, mut benchmark: impl FnMut(&mut Bencher<'_>)) -> &mut Self {
        for backend in Backend::available() {
            backend.activate().expect("the back end is available");
            self.0.bench_function(backend.name(), &mut benchmark);
        }
        self
    }

    pub fn ours<O>(&mut self, operation: impl Fn() -> O) -> &mut Self {
        self.each_backend(|bencher| bencher.iter(&operation))
    }

    pub fn peer<O>(&mut self, operation: impl Fn() -> O) -> &mut Self {
        self.peer_as("sqisign-rs", |bencher| bencher.iter(&operation))
    }

    pub fn peer_as(&mut self, name: &str, benchmark: impl FnMut(&mut Bencher<'_>)) -> &mut Self {
        self.0.bench_function(name, benchmark);
        self
    }
}
