//! The operations on secrets that Memcheck takes for undefined.

use anyhow::{Result, ensure};
use isosign::OfflineSigningScheme;
use isosign_quaternion::secret::{Flag, Int};
use isosign_valgrind::requests::{conceal, errors, is_secret};
use isosign_valgrind::session::{Operation, Session};
use isosign_valgrind::tape::record;

use crate::planted::{self, Leak};
use crate::reasons;

/// Memcheck's silence means something only if the secrets reach all that is computed from them. So
/// each kind of declassified value must arrive undefined, and secret outputs must stay so.
pub fn run<S: OfflineSigningScheme>(operations: &[Operation]) -> Result<Session<S>> {
    let mut session = Session::<S>::new(0);
    for &operation in operations {
        // The padding of a field comes out defined, but is a secret like any other when it is read.
        conceal(&mut session.seed.0);
        conceal(session.key_parts().1);
        conceal(session.token());
        session.prepare(operation);
        let (outcome, tape) = record(|| session.run(operation));
        outcome?;
        reasons::expect(operation, tape.iter().filter(|entry| entry.was_secret))?;
        match operation {
            Operation::Generate => {
                let (public, secret) = session.key_parts();
                ensure!(!public.iter().any(is_secret), "the public key is undefined");
                ensure!(is_mostly_secret(secret), "the secret key is defined");
            }
            Operation::Import => {}
            Operation::Presign | Operation::Upgrade => {
                ensure!(is_mostly_secret(session.token()), "the token is defined");
            }
            Operation::Sign | Operation::Stream | Operation::Spend => {
                ensure!(!session.signature().iter().any(is_secret), "the signature is undefined");
                session.verify_vartime()?;
            }
        }
    }
    Ok(session)
}

/// The fields of keys and tokens are padded with zeros, which fill less than half of them.
fn is_mostly_secret(bytes: &[u8]) -> bool {
    2 * bytes.iter().filter(|byte| is_secret(byte)).count() > bytes.len()
}

/// Leaks a result of the constant-time integers, and the curve of a commitment. The last operation must
/// make a token.
pub fn find_planted_leaks<S: OfflineSigningScheme>(operations: &[Operation]) -> Result<()> {
    let mut session = run::<S>(operations)?;
    let modulus = Int::power_of_two(127) - Int::one();
    let inverse: [u8; 8] = Int::from_le_bytes(&session.seed.0, 120)
        .inverse_mod_odd(&modulus, &Flag::default())
        .to_le_bytes();
    ensure!(errors() == 0, "there are errors before any leak is planted");
    for (source, bytes) in [("an inverse", &inverse[..]), ("a commitment", &session.token()[..8])] {
        for (kind, leak) in
            [("branch on", planted::branch as Leak), ("address from", planted::address)]
        {
            let before = errors();
            leak(bytes);
            ensure!(errors() > before, "Memcheck misses the {kind} {source}");
        }
    }
    Ok(())
}
