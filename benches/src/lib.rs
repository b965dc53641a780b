//! Benchmarks of isosign, and comparisons with sqisign-rs. All need the feature `peers`.
//!
//! ```sh
//! cargo bench -p isosign-benches --features peers                       # Criterion
//! cargo run --release -p isosign-benches --features peers --bin ratios  # the table of ratios
//! cargo test --release -p isosign-benches --features peers              # the cross-checks
//! ```
//!
//! Both libraries run as a user gets them: in the default release profile, with no compiler flags.
//! sqisign-rs then picks its assembly from CPUID. None of its features affects speed.
#![cfg(feature = "peers")]

mod contender;
mod level;
mod peer;

pub use contender::{Contender, Exchange, Ours, Purpose, Signed, message, stream};
pub use level::SharedLevel;
pub use peer::{CompactPeer, Peer};

/// The middle value, or the greater of the two in the middle.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted = Vec::from_iter(values);
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
