//! The `isosign` program: makes keys and tokens, signs, verifies, converts and measures.
#![forbid(unsafe_code)]

mod asn1;
mod autosave;
mod batch;
mod checkpoint;
mod commands;
mod contents;
mod destination;
mod digest;
mod encryption;
mod failure;
mod format;
mod input;
mod keyring;
mod list;
mod lock;
mod message;
mod output;
mod passphrase;
mod progress;
mod registry;
mod rounds;
mod shown;
mod signer;
mod staged;
mod stored;
mod text;
mod threads;
mod token_cipher;
mod token_store;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use isosign::Backend;

use commands::{
    bench, completions, convert, export, import, inspect, keygen, presign, protect, schemes, sign,
    verify,
};
use failure::Failure;

/// Isogeny-based post-quantum signatures. Nothing here is audited.
#[derive(Parser)]
#[command(name = "isosign", bin_name = "isosign", version, after_help = AFTER_HELP)]
struct Arguments {
    /// The field arithmetic to use [default: the fastest that this processor runs]
    #[arg(long, global = true, value_name = "NAME", value_parser = backend_parser(), display_order = 100)]
    backend: Option<Backend>,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  isosign keygen --out release
  isosign sign --key release.key app.tar
  isosign verify --pub release.pub app.tar

Exit status:
  0  done, or every signature is valid
  1  a signature is refused, or a key or signature does not decode
  2  anything else";

#[derive(Subcommand)]
enum Command {
    /// List the schemes, with their sizes and what they claim
    Schemes(schemes::Options),
    /// Make a secret key and its public key
    Keygen(keygen::Options),
    /// Add, change or remove the passphrase of a secret key
    Passphrase(protect::Options),
    /// Sign files
    Sign(sign::Options),
    /// Verify the signatures of files
    Verify(verify::Options),
    /// Do part of the work of later signatures now, as tokens
    Presign(presign::Options),
    /// Turn a signature or a public key into another form of itself
    Convert(convert::Options),
    /// Write a key or signature in another encoding, such as hex, SPKI or one line
    Export(export::Options),
    /// Read a key or signature in another encoding, and write it as PEM
    Import(import::Options),
    /// Show the scheme, kind, size and fingerprint of a file
    Inspect(inspect::Options),
    /// Time key generation, signing and verification
    Bench(bench::Options),
    /// Print a script that completes these commands in a shell
    Completions(completions::Options),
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
        Command::Presign(options) => presign::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Passphrase(options) => protect::run(&options),
        Command::Export(options) => export::run(&options),
        Command::Import(options) => import::run(&options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Completions(options) => completions::run(&options, Arguments::command()),
    }
}

/// clap quotes the arguments that it refuses, so it reports on escaped copies, and never on a key.
fn parse() -> Result<Arguments, Failure> {
    Arguments::try_parse().or_else(|error| {
        // The shell may have split a key into many words.
        let words = env::args_os().skip(1).filter(|word| !Path::new(word).exists());
        let joined = Vec::from_iter(words.flat_map(|word| word.into_encoded_bytes()));
        if error.use_stderr() && shown::is_key_text(&joined) {
            return Err(Failure::trouble("wrong arguments", shown::KEY_TEXT));
        }
        let escaped = env::args_os().map(|word| shown::escaped(word.as_encoded_bytes()));
        Arguments::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    // A preloaded library may have unmasked floating-point exceptions. New threads inherit the reset.
    let outcome = isosign::with_default_floats(|| parse().and_then(run));
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    output::note(&failure);
    failure.status().into()
}
