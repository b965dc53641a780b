//! `isosign verify`

use std::path::{Path, PathBuf};

use isosign::Context;
use isosign::csi_fish::ParameterSet;
use isosign::pem::Hint;
use serde_json::json;

use super::{context, with_suffix};
use crate::batch::{self, Outcome, Passed};
use crate::contents::Origin;
use crate::digest::{self, Digests};
use crate::failure::Failure;
use crate::format::Format;
use crate::input::{Input, check_one_standard_input, is_standard_stream};
use crate::keyring::{Keyring, Signed};
use crate::threads;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign verify --pub release.pub -- app.tar
  isosign verify --pub release.pub --pub old.pub --json -- app.tar app.zip
  isosign verify --pub release.pub --context firmware --sig boot.sig -- app.tar")]
pub struct Options {
    /// A file of one or more public keys, or a key on one line. May be repeated: any key may have signed
    #[arg(long = "pub", value_name = "FILE", required = true)]
    keys: Vec<PathBuf>,
    /// The signature of one message [default: MESSAGE.sig; required if MESSAGE is -]
    #[arg(long = "sig", value_name = "FILE", required_unless_present = "messages")]
    signature: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    /// The context that the signer gave
    #[arg(long, value_name = "TEXT")]
    context: Option<String>,
    /// The signer's list of commitments, which a compressed Π-signHD signature needs
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    digests: Digests,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// The signed files, or - for standard input
    #[arg(value_name = "MESSAGE", required_unless_present = "digest")]
    messages: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options { keys, signature, format, list, messages, .. } = options;
    let context = context(options.context.as_deref())?;
    check_one_standard_input(keys.iter().chain(signature).chain(messages).chain(list))?;
    if signature.is_none() && messages.iter().any(|path| is_standard_stream(path)) {
        return Err(Failure::trouble(
            "standard input",
            "has no signature file beside it: give --sig",
        ));
    }
    batch::check_no_split_key(messages)?;
    let origins = keys.iter().map(|key| Origin::open(key)).collect::<Result<_, _>>()?;
    if messages.len() <= 1 {
        let message = messages.first().map(PathBuf::as_path);
        // All are opened before any is judged, so that a missing file never looks like a refusal.
        let outcome = Job::open(options, message).and_then(|job| {
            let keyring = Keyring::read(format, origins)
                .map_err(|failure| failure.with_verdict(&job.signature.name))?;
            job.judge(options, &keyring, context)
        });
        return batch::report_one(message, outcome, options.json);
    }
    if signature.is_some() {
        return Err(Failure::trouble(
            "--sig",
            "names the signature of one message, not of several",
        ));
    }
    if let Some(path) = list
        && (is_standard_stream(path) || !Input::open(path)?.is_regular())
    {
        return Err(Failure::trouble("--list", "must be a regular file to serve several messages"));
    }
    threads::start(true);
    let keyring = Keyring::read(format, origins)?;
    let files = Vec::from_iter(messages.iter().map(PathBuf::as_path));
    let judge = |index| Job::open(options, Some(files[index]))?.judge(options, &keyring, context);
    batch::run("verifying", &files, options.json, judge, Ok)
}

/// The open files of one verification.
struct Job {
    signed: Signed,
    signature: Input,
    list: Option<Input>,
}

impl Job {
    fn open(options: &Options, message: Option<&Path>) -> Result<Self, Failure> {
        let signed = match options.digests.digest {
            Some(hash) => Signed::Hash { name: format!("the {} digest", hash.function()), hash },
            None => Signed::Message(Input::open(message.expect("clap requires one"))?),
        };
        let path = options.signature.clone().or(message.map(|path| with_suffix(path, ".sig")));
        let signature = Input::open(&path.expect("clap requires one"))?;
        Ok(Self { signed, signature, list: options.list.as_deref().map(Input::open).transpose()? })
    }

    fn judge(self, options: &Options, keyring: &Keyring, context: Context<'_>) -> Outcome {
        let Self { mut signed, signature, list } = self;
        let name = signature.name.clone();
        let stored = options
            .format
            .read_signature(signature)
            .map_err(|failure| failure.with_verdict(&name))?;
        let scheme = stored.scheme.info().name;
        // Only these two verify on several threads.
        threads::start(
            ParameterSet::from_name(scheme).is_some() || scheme.starts_with("sqisign-rigorous"),
        );
        if let (Some(function), Signed::Message(input)) = (&options.digests.prehash, &mut signed) {
            let hash = digest::hash(function, |take_piece| input.stream(take_piece))?;
            signed = Signed::Hash { name: input.name.clone(), hash };
        }
        let key = keyring.verify(&stored, list, &mut signed, context).map_err(|failure| {
            with_advice(&options.format, stored.hint, &signed, failure).with_verdict(&name)
        })?;

        let (fingerprint, source) = (key.fingerprint, &key.stored.name);
        // With one key, the line is the one that earlier releases print.
        let which = if keyring.has_several() {
            format!(" by {fingerprint} ({source})")
        } else {
            String::new()
        };
        let false_hint = stored.hint.map(|hint| hint.key).filter(|&hinted| !key.may_have(hinted));
        Ok(Passed {
            line: format!("{}: valid {scheme} signature{which}\n", signed.name()),
            fields: json!({ "scheme": scheme, "fingerprint": fingerprint.to_string(), "key": source }),
            warning: false_hint.map(|hinted| {
                format!("{name}: its hint is false: it names {hinted}, but {fingerprint} signed")
            }),
        })
    }
}

/// Adds the likely mistake to a refusal.
fn with_advice(format: &Format, hint: Option<Hint>, signed: &Signed, failure: Failure) -> Failure {
    let used = match signed {
        Signed::Hash { hash, .. } => Some(hash.function()),
        Signed::Message(_) => None,
    };
    match (format.raw_key_source(), hint.map(|hint| hint.prehash).filter(|&hinted| hinted != used)) {
        _ if !failure.is_refusal() => failure,
        (Some(source), _) => failure.with_hint(format_args!(
            "a raw public key of {source} serves this form only after `isosign convert --out-pub`"
        )),
        (_, Some(Some(function))) => failure.with_hint(format_args!(
            "its hint says that it signs a {function} digest, which needs --prehash {function} or --digest"
        )),
        (_, Some(None)) => failure.with_hint("its hint says that it signs the file itself, not a digest"),
        _ => failure,
    }
}
