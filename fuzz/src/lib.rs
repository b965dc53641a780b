//! What the fuzzers share. The first byte of an input picks the parameter set.

pub mod edits;
pub mod fields;
pub mod primes;
#[path = "../../tests/integration/subject.rs"]
pub mod subject;
pub mod verification;

use subject::Subject;

/// The subject that the first byte picks, and the other bytes.
pub fn pick<'a>(
    subjects: &[&'static Subject],
    input: &'a [u8],
) -> Option<(&'static Subject, &'a [u8])> {
    let (&first, rest) = input.split_first()?;
    Some((subjects[usize::from(first) % subjects.len()], rest))
}
