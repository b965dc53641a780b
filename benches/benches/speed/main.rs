//! Criterion benchmarks, named `SCHEME/LAYER/OPERATION/IMPLEMENTATION`. The implementations are our
//! back ends, and sqisign-rs where it offers the operation.

mod chains;
mod convert;
mod field;
mod group;
mod scheme;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use isosign::round3::{Level1, Level3, Level5};
use isosign_benches::SharedLevel;

fn level<L: SharedLevel>(criterion: &mut Criterion) {
    field::bench::<L>(criterion);
    chains::bench::<L>(criterion);
    scheme::bench::<L>(criterion);
}

/// Criterion's defaults would take over half an hour on this many benchmarks.
fn brief() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(10_000)
}

criterion_group! {
    name = benches;
    config = brief();
    targets = level::<Level1>, level::<Level3>, level::<Level5>
}
criterion_main!(benches);
