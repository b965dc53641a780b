//! One task on many files, on all cores, with a line for each file in the order of the arguments.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::{iter, thread};

use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{note, print};
use crate::{progress, shown};

/// What there is to say of a file that passed.
pub struct Passed {
    /// For people. It is empty, or ends in a line break.
    pub line: String,
    /// The fields of the file's object, besides `file` and `ok`.
    pub fields: Value,
    pub warning: Option<String>,
}

pub type Outcome = Result<Passed, Failure>;

/// Fails if the shell has split a secret key into these arguments. Each piece would get a line of its
/// own, and none would look like a key.
pub fn check_no_split_key<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    let missing = paths.into_iter().filter(|path| !path.exists());
    let missing = Vec::from_iter(missing.map(|path| path.as_os_str().as_encoded_bytes()));
    if missing.len() > 1 && shown::is_key_text(&missing.concat()) {
        let cause = "they are not shown, since together they look like the text of a key, where a path or - belongs";
        return Err(Failure::trouble(format_args!("{} files do not exist", missing.len()), cause));
    }
    Ok(())
}

/// Reports on the only file, or with `None` on a digest.
pub fn report_one(file: Option<&Path>, outcome: Outcome, as_json: bool) -> Result<(), Failure> {
    if as_json || outcome.is_ok() {
        report(file, &outcome, as_json)?;
    }
    outcome.map(drop)
}

/// Works on every file, whatever becomes of the others. It fails with the highest of their statuses.
///
/// `compute` takes the index of a file, and keeps a core busy. `finish` may wait for the disk, so it runs on a thread of its own while
/// the core takes the next file.
pub fn run<T: Send>(
    task: &'static str,
    files: &[&Path],
    as_json: bool,
    compute: impl Fn(usize) -> Result<T, Failure> + Sync,
    finish: impl Fn(T) -> Outcome + Sync,
) -> Result<(), Failure> {
    let (next, bar) = (AtomicUsize::new(0), progress::bar(task, files.len() as u64));
    let tally = Mutex::new(Tally::default());
    let conclude = |(index, computed): (usize, Result<T, Failure>)| {
        let outcome =
            computed.and_then(&finish).map_err(|failure| failure.about(&shown::name(files[index])));
        bar.inc(1);
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        tally.waiting.insert(index, outcome);
        if tally.lost_output.is_none() {
            tally.lost_output = tally.report_in_order(files, as_json).err();
        }
        if tally.lost_output.is_some() {
            next.store(files.len(), Ordering::Relaxed);
        }
    };
    // Each core holds about a dozen files open, which on a large machine passes the usual soft limit.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    bar.tick();
    // Each core takes one file at a time, so that a large one holds up no other.
    rayon::broadcast(|_| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(1);
            let _ = thread::Builder::new()
                .spawn_scoped(scope, || receiver.into_iter().for_each(conclude));
            let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < files.len()) {
                // Sending fails if that thread could not start.
                sender.send((index, compute(index))).unwrap_or_else(|unsent| conclude(unsent.0));
            }
        });
    });
    let Tally { failed, has_trouble, lost_output, .. } =
        tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    let summary = Failure::refused(task, format_args!("{failed} of {} files failed", files.len()));
    match lost_output {
        Some(failure) => Err(failure),
        None if has_trouble => Err(summary.into_trouble()),
        None if failed > 0 => Err(summary),
        None => Ok(()),
    }
}

#[derive(Default)]
struct Tally {
    reported: usize,
    /// The outcomes that wait for an earlier file, by their index.
    waiting: BTreeMap<usize, Outcome>,
    failed: usize,
    has_trouble: bool,
    /// Why standard output takes no more lines. No further file is begun then.
    lost_output: Option<Failure>,
}

impl Tally {
    fn report_in_order(&mut self, files: &[&Path], as_json: bool) -> Result<(), Failure> {
        while let Some(outcome) = self.waiting.remove(&self.reported) {
            report(Some(files[self.reported]), &outcome, as_json)?;
            self.reported += 1;
            if let Err(failure) = outcome {
                self.failed += 1;
                self.has_trouble |= !failure.is_refusal();
            }
        }
        Ok(())
    }
}

fn report(file: Option<&Path>, outcome: &Outcome, as_json: bool) -> Result<(), Failure> {
    if let Ok(Passed { warning: Some(warning), .. }) = outcome {
        note(format_args!("warning: {warning}"));
    }
    let mut object = match outcome {
        Ok(passed) if as_json => passed.fields.clone(),
        Err(failure) if as_json => {
            json!({ "status": failure.status(), "error": failure.to_string() })
        }
        Ok(passed) => return print(&passed.line),
        Err(failure) => {
            note(failure);
            return Ok(());
        }
    };
    object["file"] = file.map(shown::exact_name).into();
    object["ok"] = outcome.is_ok().into();
    print(shown::json_line(&object))
}
