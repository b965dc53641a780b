//! Runs on other secrets, which are given the values that one run declassified. They compute nonsense,
//! but must do so at the same addresses.

use anyhow::{Result, ensure};
use isosign::OfflineSigningScheme;
use isosign_valgrind::requests::Trace;
use isosign_valgrind::session::{Operation, Session};
use isosign_valgrind::tape::{Entry, record, replay};

use crate::planted::{self, Leak};

/// The session that is recorded, and two others.
const SESSIONS: usize = 3;

pub fn check<S: OfflineSigningScheme>(operations: &[Operation]) -> Result<()> {
    let mut sessions: [_; SESSIONS] = std::array::from_fn(|k| Session::<S>::new(k as u64));
    for &operation in operations {
        sessions.iter_mut().for_each(|session| session.prepare(operation));
        let mut inputs = sessions.clone();
        if operation == Operation::Import {
            // Import computes on the public key in variable time, so every run is given the same one.
            let public = sessions[0].key_parts().0;
            inputs.iter_mut().for_each(|input| input.key_parts().0.copy_from_slice(public));
        }

        let (slot, mut honest) = (&mut Session::new(0), Vec::new());
        for session in &mut sessions {
            slot.clone_from(session);
            let (trace, tape) = record(|| traced(slot, operation, |_| ()));
            honest.push((trace?, tape));
            session.clone_from(slot);
        }
        let (first, tape) = &honest[0];
        // Only an upgrade declassifies nothing that varies.
        let varies = honest.iter().any(|(trace, _)| trace.instructions != first.instructions);
        ensure!(
            varies == (operation != Operation::Upgrade),
            "without replay, {operation:?} gives {:#x?}",
            Vec::from_iter(honest.iter().map(|run| run.0))
        );

        let traces = replayed(&inputs, tape, operation, |_| ())?;
        ensure!(traces == [traces[0]; SESSIONS], "replays of {operation:?} differ: {traces:#x?}");
        let Trace { instructions, data } = traces[0];
        println!(
            "{operation:?}: {} instructions ({:016x}) and {} accesses ({:016x})",
            instructions.count, instructions.hash, data.count, data.hash
        );

        // This is the shortest operation with a secret output.
        if operation == Operation::Upgrade {
            let [a, b, _] = replayed(&inputs, tape, operation, planted::branch)?;
            ensure!(a.instructions.hash != b.instructions.hash, "the planted branch is missed");
            let [a, b, _] = replayed(&inputs, tape, operation, planted::address)?;
            ensure!(
                a.instructions == b.instructions && a.data.hash != b.data.hash,
                "the planted address is missed"
            );
        }
    }
    Ok(())
}

/// The trace of an operation, after which `leak` is given the token.
#[inline(never)]
fn traced<S: OfflineSigningScheme>(
    session: &mut Session<S>,
    operation: Operation,
    leak: Leak,
) -> Result<Trace> {
    let mut outcome = Ok(());
    let trace = Trace::of(&mut || {
        outcome = session.run(operation);
        leak(session.token());
    });
    ensure!(trace.instructions.count > 0 && trace.data.count > 0, "the trace is empty");
    outcome.map(|()| trace)
}

fn replayed<S: OfflineSigningScheme>(
    inputs: &[Session<S>; SESSIONS],
    tape: &[Entry],
    operation: Operation,
    leak: Leak,
) -> Result<[Trace; SESSIONS]> {
    let (slot, mut traces) = (&mut Session::new(0), [Trace::default(); SESSIONS]);
    for (trace, input) in traces.iter_mut().zip(inputs) {
        slot.clone_from(input);
        *trace = replay(tape, || traced(slot, operation, leak))?;
    }
    Ok(traces)
}
