//! `timing BACKEND SIGNATURES CALLS [NAME]` compares the times of a fixed input with those of random ones,
//! as dudect does (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?").
//!
//! Each constant-time block is followed by its variable-time counterpart, in which the test must find a
//! difference.

mod bench;
mod inputs;
mod integers;
mod lattices;
mod signature;
mod welch;

use anyhow::{Result, bail};
use bench::Bench;

fn main() -> Result<()> {
    let [signatures, calls, only @ ..] = &isosign_valgrind::start()?[..] else {
        bail!("the numbers of signatures and of calls are needed");
    };
    let (signatures, calls) = (signatures.parse()?, calls.parse()?);
    let mut bench = Bench::new(only.first().cloned());
    integers::time_blocks(&mut bench, calls);
    lattices::time_blocks(&mut bench, calls);
    signature::time_replays(&mut bench, signatures)?;
    bench.verdict()
}
