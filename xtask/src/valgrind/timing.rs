//! Starts the timing test, which runs natively.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::{BACKENDS, Registers, WIDE_BACKENDS, build};

#[derive(Args)]
pub struct Timing {
    /// Replayed level-I signatures.
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(100..))]
    signatures: u64,
    /// Calls of a block for each fixed input. The slowest blocks get a tenth of them.
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1000..))]
    calls: u64,
    /// Time only the block of this name, or `signature`.
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// The back end of the signatures.
    #[arg(long, default_value = "avx2", value_parser = [&BACKENDS[..], &WIDE_BACKENDS].concat())]
    backend: String,
}

impl Timing {
    pub fn run(self) -> Result<()> {
        let status = Command::new(build("timing", Registers::Real)?)
            .args([self.backend, self.signatures.to_string(), self.calls.to_string()])
            .args(self.only)
            .status()?;
        ensure!(status.success(), "the timing test failed");
        Ok(())
    }
}
