//! The `isosign` program: makes keys, signs, verifies and measures.
#![forbid(unsafe_code)]

mod commands;
mod envelope;
mod failure;
mod format;
mod input;
mod operations;
mod output;
mod registry;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use isosign::Backend;

use commands::{bench, keygen, schemes, sign, verify};
use failure::Failure;

/// Isogeny-based post-quantum signatures. Nothing here is audited.
#[derive(Parser)]
#[command(name = "isosign", version, after_help = EXIT_STATUS)]
struct Arguments {
    /// The field arithmetic to use [default: the fastest that this processor runs]
    #[arg(long, global = true, value_name = "NAME", value_parser = backend_parser(), display_order = 100)]
    backend: Option<Backend>,
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "\
Exit status:
  0  done, or the signature is valid
  1  the signature is refused, or a key or signature does not decode
  2  anything else";

#[derive(Subcommand)]
enum Command {
    /// List the schemes, with their sizes and what they claim
    Schemes(schemes::Options),
    /// Make a secret key and its public key
    Keygen(keygen::Options),
    /// Sign a message
    Sign(sign::Options),
    /// Verify the signature of a message
    Verify(verify::Options),
    /// Time key generation, signing and verification
    Bench(bench::Options),
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::ALL.iter().map(|backend| backend.name())).try_map(|name| {
        Backend::ALL.iter().copied().find(|backend| backend.name() == name).ok_or("unknown")
    })
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    if let Some(backend) = arguments.backend {
        backend.activate().map_err(|error| Failure::trouble("--backend", error))?;
    }
    match arguments.command {
        Command::Schemes(options) => schemes::run(&options),
        Command::Keygen(options) => keygen::run(&options),
        Command::Sign(options) => sign::run(&options),
        Command::Verify(options) => verify::run(&options),
        Command::Bench(options) => bench::run(&options),
    }
}

fn main() -> ExitCode {
    let Err(failure) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    // If standard error is closed too, the status is all that can be reported.
    let _ = writeln!(io::stderr(), "isosign: {failure}");
    failure.exit_code()
}
