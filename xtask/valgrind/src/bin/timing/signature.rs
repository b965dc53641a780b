//! Whole signatures. The declassified counts change with the seed and would drown any leak, so every run
//! replays those of the fixed key and seed.

use anyhow::Result;
use isosign::round3::Level1;
use isosign_valgrind::session::Operation::{Generate, Import, Sign};
use isosign_valgrind::session::Session;
use isosign_valgrind::tape::{record, replay};

use crate::bench::{Bench, Code, Row, time};

/// The random keys, each with its own seed.
const POOL: u64 = 256;

pub fn time_replays(bench: &mut Bench, calls: usize) -> Result<()> {
    let block = "signature";
    if !bench.wants(block) {
        return Ok(());
    }
    let session = |number| Session::<Level1>::after(number, &[Generate, Import]);
    let (fixed, pool) = (session(0)?, Result::<Vec<_>>::from_iter((1..=POOL).map(session))?);
    let (outcome, tape) = record(|| fixed.clone().run(Sign));
    outcome?;
    let row = Row { block, code: Code::ConstantTime, input: "one key and seed", calls };
    bench.compare(row, (&fixed, &pool), &|session| {
        let (elapsed, outcome) = replay(&tape, || time(|| session.run(Sign)));
        outcome.expect("a replay succeeds as its recording did");
        elapsed
    });
    Ok(())
}
