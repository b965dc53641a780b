//! `signer BACKEND CHECK SCHEME OPERATION...` checks these operations of a round-3 scheme, in turn.
//!
//! | Check | Runs | Shows |
//! |---|---|---|
//! | `memcheck` | under Memcheck | no branch or address depends on a secret |
//! | `leaks` | under Memcheck | it reports leaks that are planted after the operations |
//! | `reasons` | natively | only what is allowed is declassified |
//! | `replay` | under `trace.c` | all addresses follow from what is declassified |

mod memcheck;
mod planted;
mod reasons;
mod replay;

use anyhow::{Context, Result, bail};
use isosign::OfflineSigningScheme;
use isosign::round3::{Compressed, Level1, Level3, Level5};
use isosign_valgrind::session::Operation;

type Checker = fn(&str, &[Operation]) -> Result<()>;

fn check<S: OfflineSigningScheme>(name: &str, operations: &[Operation]) -> Result<()> {
    match name {
        "memcheck" => memcheck::run::<S>(operations).map(drop),
        "leaks" => memcheck::find_planted_leaks::<S>(operations),
        "reasons" => reasons::check::<S>(operations),
        "replay" => replay::check::<S>(operations),
        _ => bail!("no check {name}"),
    }
}

fn scheme<S: OfflineSigningScheme>() -> (&'static str, Checker) {
    (S::INFO.name, check::<S>)
}

fn main() -> Result<()> {
    let [check, name, operations @ ..] = &isosign_valgrind::start()?[..] else {
        bail!("a check and a scheme are needed");
    };
    let operations = Result::<Vec<_>>::from_iter(operations.iter().map(|o| Operation::parse(o)))?;
    let schemes = [
        scheme::<Level1>(),
        scheme::<Level3>(),
        scheme::<Level5>(),
        scheme::<Compressed<Level1>>(),
        scheme::<Compressed<Level3>>(),
        scheme::<Compressed<Level5>>(),
    ];
    let (_, checker) = schemes.iter().find(|row| row.0 == name).context("no such scheme")?;
    planted::link_slow_instructions();
    checker(check, &operations)
}
