//! What each operation may declassify, by the rows D1 to D8 of `docs/constant-time.md`.

use anyhow::{Result, ensure};
use isosign::OfflineSigningScheme;
use isosign_fp::secrecy::Reason::{self, *};
use isosign_valgrind::session::{Operation, Session};
use isosign_valgrind::tape::{Entry, record};

/// The keys whose operations are compared.
const SESSIONS: u64 = 8;

fn allowed(operation: Operation) -> &'static [Reason] {
    match operation {
        Operation::Generate => &[ResidueDraw, KeyCandidate, NormRound, Validity, Output],
        Operation::Import => &[NormRound, Validity],
        Operation::Sign | Operation::Stream => {
            &[ResidueDraw, NormRound, ResponseDegree, ElementDraw, UnitDraw, Validity, Output]
        }
        Operation::Presign => &[ResidueDraw, NormRound, Validity],
        Operation::Spend => &[NormRound, ResponseDegree, ElementDraw, UnitDraw, Validity, Output],
        Operation::Upgrade => &[Validity],
    }
}

/// Fails unless the entries have each reason that the operation is allowed, and no other.
pub fn expect<'a>(operation: Operation, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
    let mut found = Vec::from_iter(entries.map(|entry| entry.reason));
    found.sort_by_key(|&reason| reason as u8);
    found.dedup();
    let allowed = allowed(operation);
    ensure!(found == allowed, "{operation:?} declassifies {found:?}, and not {allowed:?}");
    Ok(())
}

/// Also checks that the values of D7 are the same sequence for each honest key and seed.
pub fn check<S: OfflineSigningScheme>(operations: &[Operation]) -> Result<()> {
    let mut sessions = Vec::from_iter((0..SESSIONS).map(Session::<S>::new));
    for &operation in operations {
        let mut first = None;
        for session in &mut sessions {
            session.prepare(operation);
            let (outcome, mut tape) = record(|| session.run(operation));
            outcome?;
            expect(operation, tape.iter())?;
            tape.retain(|entry| entry.reason == Validity);
            let first = first.get_or_insert_with(|| tape.clone());
            let difference = first.iter().zip(&tape).find(|(a, b)| a != b);
            ensure!(tape == *first, "D7 varies in {operation:?}, first at {difference:#?}");
        }
    }
    Ok(())
}
