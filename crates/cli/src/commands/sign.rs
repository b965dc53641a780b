//! `isosign sign`

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use isosign::pem::Kind;
use serde_json::json;

use super::{context, with_suffix};
use crate::batch::{self, Outcome, Passed};
use crate::destination::{Destination, Output, passphrase_source, sources};
use crate::digest::Digests;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::{Input, check_one_standard_input, identity, is_standard_stream};
use crate::output::note;
use crate::passphrase::Passphrase;
use crate::signer::{FileSigner, Subject};
use crate::staged::{place, sync_directories_of};
use crate::token_store::TokenStore;
use crate::{shown, threads};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign sign --key release.key -- app.tar
  isosign sign --key release.key --json -- app.tar app.zip
  isosign sign --key release.key --context firmware --out boot.sig -- app.tar")]
pub struct Options {
    /// The secret key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    passphrase: Passphrase,
    #[command(flatten)]
    format: Format,
    /// What the signature is for, in up to 255 bytes. The verifier must give the same text
    #[arg(long, value_name = "TEXT")]
    context: Option<String>,
    /// A store that presign made. For each file, one token is erased from it, and signs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["digest", "prehash"])]
    tokens: Option<PathBuf>,
    #[command(flatten)]
    digests: Digests,
    /// Where the signature of one message goes, or - for standard output
    /// [default: MESSAGE.sig, or standard output for - and for --digest]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace a file even if it holds no signature. A file that this command reads is never replaced
    #[arg(long)]
    force: bool,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// The files to sign, or - for standard input
    #[arg(value_name = "MESSAGE", required_unless_present = "digest")]
    messages: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options { format, passphrase, messages, json, .. } = options;
    let context = context(options.context.as_deref())?;
    check_one_standard_input(messages.iter().chain([&options.key]).chain(&passphrase.file))?;
    batch::check_no_split_key(messages.iter().chain([&options.key]))?;
    let key = Input::open(&options.key)?;
    let key_file = &key.file.try_clone().map_err(|error| Failure::trouble(&key.name, error))?;
    let load = |store: Option<&TokenStore>| {
        FileSigner::new(&format.read_secret_key(key, passphrase)?, store, format, context)
    };
    if messages.len() <= 1 {
        let message = messages.first().map(PathBuf::as_path);
        let out = &signature_path(options, message);
        if *json && is_standard_stream(out) {
            return Err(Failure::trouble("--json", "needs standard output for itself: give --out"));
        }
        // The files are checked first, since the key may take long or ask for its passphrase.
        let outcome = Job::open(options, key_file, message, out).and_then(|job| {
            let signer = load(job.store.as_ref())?;
            let passed = job.sign(&signer).and_then(Signed::write);
            signer.note_tokens_left(options.tokens.as_deref());
            // Standard output may hold the signature, and earlier releases print nothing there.
            passed.map(|passed| Passed { line: String::new(), ..passed })
        });
        return batch::report_one(message, outcome, *json);
    }
    let files = distinct_files(options)?;
    threads::start(true);
    let signer = load(open_store(options)?.as_ref())?;
    let outs = Vec::from_iter(files.iter().map(|message| signature_path(options, Some(message))));
    let sign = |index: usize| {
        Job::open(options, key_file, Some(files[index]), &outs[index])?.sign(&signer)
    };
    let outcome = batch::run("signing", &files, *json, sign, Signed::write);
    sync_directories_of(&outs);
    signer.note_tokens_left(options.tokens.as_deref());
    outcome
}

/// The open files of one signature.
struct Job<'a> {
    subject: Subject<'a>,
    store: Option<TokenStore>,
    destination: Destination<'a>,
    out: &'a Path,
}

impl<'a> Job<'a> {
    fn open(
        options: &'a Options,
        key: &File,
        message: Option<&Path>,
        out: &'a Path,
    ) -> Result<Self, Failure> {
        let (message, store) = (message.map(Input::open).transpose()?, open_store(options)?);
        let mut sources = sources([
            (Some(key), "a secret key"),
            (message.as_ref().map(|message| &message.file), "the message"),
            (store.as_ref().map(|store| &store.file), "a token store"),
        ])?;
        if let (Some(message), Some(store)) = (&message, &store)
            && identity(&message.file)? == identity(&store.file)?
        {
            return Err(Failure::trouble(
                &message.name,
                "is the token store, which signing changes",
            ));
        }
        sources.extend(passphrase_source(&options.passphrase));
        let &Options { ref format, force, ref digests, .. } = options;
        let output = Output {
            path: out,
            kind: Kind::Signature,
            format,
            is_binary: format.raw,
            force,
            sources,
        };
        let subject = match message {
            Some(input) => Subject::File { input, prehash: digests.prehash.as_deref() },
            None => Subject::Digest(digests.digest.expect("clap requires one")),
        };
        let destination =
            if options.messages.len() > 1 { output.open_one_of_many() } else { output.open(None) }?;
        Ok(Self { subject, store, destination, out })
    }

    fn sign(mut self, signer: &FileSigner<'_>) -> Result<Signed<'a>, Failure> {
        let name = match &self.subject {
            Subject::File { input, .. } => input.name.clone(),
            Subject::Digest(_) => "the digest".into(),
        };
        let contents = signer.sign(self.subject, self.store, &mut self.destination)?;
        let passed = Passed {
            line: format!("{name}: signed as {}\n", shown::name(self.out)),
            fields: json!({
                "signature": shown::exact_name(self.out),
                "scheme": signer.scheme().info().name,
                "fingerprint": signer.fingerprint.to_string(),
            }),
            warning: None,
        };
        Ok(Signed { contents, destination: self.destination, passed })
    }
}

/// A signature that has yet to reach its file.
struct Signed<'a> {
    contents: Vec<u8>,
    destination: Destination<'a>,
    passed: Passed,
}

impl Signed<'_> {
    fn write(self) -> Outcome {
        self.destination.write(&self.contents).map(|()| self.passed)
    }
}

fn open_store(options: &Options) -> Result<Option<TokenStore>, Failure> {
    options.tokens.as_deref().map(|path| TokenStore::open(path, true)).transpose()
}

fn signature_path(options: &Options, message: Option<&Path>) -> PathBuf {
    let beside =
        message.filter(|path| !is_standard_stream(path)).map(|path| with_suffix(path, ".sig"));
    options.out.clone().or(beside).unwrap_or_else(|| "-".into())
}

/// Names each of several files once. It fails if one signature would replace another, or a message.
fn distinct_files(options: &Options) -> Result<Vec<&Path>, Failure> {
    if options.out.is_some() {
        return Err(Failure::trouble(
            "--out",
            "takes the signature of one message, not of several",
        ));
    }
    if options.messages.iter().any(|path| is_standard_stream(path)) {
        return Err(Failure::trouble("standard input", "cannot be one of several messages"));
    }
    let (mut files, mut outputs) = (Vec::new(), HashMap::<_, &Path>::new());
    for message in &options.messages {
        let out = signature_path(options, Some(message));
        match outputs.insert(place(&out), message) {
            None => files.push(message.as_path()),
            Some(other) if place(other) == place(message) => {
                note(format_args!("{}: is named twice, and signed once", shown::name(message)));
            }
            Some(other) => {
                let cause = format!(
                    "is also the signature file of {}, so nothing was signed",
                    shown::name(other)
                );
                return Err(Failure::at(&out, cause));
            }
        }
    }
    for file in &files {
        if let Some(signed) = outputs.get(&place(file)) {
            let cause = format!(
                "is a file to sign and also the signature file of {}, so nothing was signed",
                shown::name(signed)
            );
            return Err(Failure::at(file, cause).with_hint("leave it out"));
        }
    }
    Ok(files)
}
