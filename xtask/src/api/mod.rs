//! The public API as text, one item a line. A line that goes away breaks a user's program.
//!
//! A record only grows: each run of `cargo api` that finds additions appends them as a block, after
//! an empty line. A recorded line that is no longer printed letter for letter is still kept if the
//! compiler confirms it ([`claims`]), or else if one of today's lines promises as much ([`line`]).

mod claims;
mod line;
mod names;
#[cfg(feature = "api")]
mod record;
#[cfg(test)]
mod tests;
pub mod tokens;

use std::collections::HashSet;

use self::line::Line;
use self::names::Scope;
#[cfg(feature = "api")]
pub use self::record::record;

/// How today's lines of one library differ from its record.
#[derive(Debug, Default)]
struct Difference<'a> {
    gone: Vec<&'a str>,
    added: Vec<&'a str>,
    /// Rust source that compiles only if the other changed lines of the record still hold.
    claims: String,
}

fn compare<'a>(scope: Scope<'_>, record: &'a str, today: &[&'a str]) -> Difference<'a> {
    let printed = HashSet::<_>::from_iter(today.iter().copied());
    let lines = Vec::from_iter(today.iter().map(|text| Line::new(scope, text)));
    let mut later = line::traits(scope, today);
    let (mut difference, mut recorded) = (Difference::default(), HashSet::new());
    for block in record.split("\n\n") {
        let block = Vec::from_iter(block.lines());
        later = &later - &line::traits(scope, &block);
        for (index, text) in block.iter().enumerate() {
            let old = Line::new(scope, text);
            if !printed.contains(text) {
                if let Some(claims) = claims::of_line(scope, &block, index) {
                    difference.claims += &claims;
                } else if !lines.iter().any(|new| new.keeps(&old, &later)) {
                    difference.gone.push(text);
                }
            }
            recorded.insert(old.without_private_bounds());
        }
    }
    for (text, line) in today.iter().zip(lines) {
        if recorded.insert(line.without_private_bounds()) {
            difference.added.push(text);
        }
    }
    difference
}
