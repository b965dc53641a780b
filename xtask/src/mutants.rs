//! Mutation testing of the rejection checks that `xtask/mutants.txt` lists.
//!
//! A copy of the workspace gets a switch on every check, so that one build serves all mutants.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{output, workspace_root};

/// Goes into each library. The switch is read once.
const SWITCH: &str = r#"
extern crate std as with_std;
#[allow(dead_code)]
fn is_mutant(line: usize) -> bool {
    static LINE: with_std::sync::LazyLock<Option<usize>> =
        with_std::sync::LazyLock::new(|| with_std::env::var("MUTANT").ok()?.parse().ok());
    *LINE == Some(line)
}
"#;
/// A test program that takes longer has met a search without its bound.
const SECONDS: &str = "40";

struct Mutant<'a> {
    /// In the list.
    line: usize,
    file: &'a str,
    tests: &'a str,
    /// The text before the check, the check, and the text after it.
    place: [&'a str; 3],
    replacement: &'a str,
    is_redundant: bool,
}

fn parse(list: &str) -> Result<Vec<Mutant<'_>>> {
    let (mut mutants, mut file, mut tests) = (Vec::<Mutant<'_>>::new(), "", "");
    for (line, text) in (1..).zip(list.lines()) {
        if let Some(rest) = text.strip_prefix("file: ") {
            file = rest;
        } else if let Some(rest) = text.strip_prefix("tests: ") {
            tests = rest;
        } else if text.starts_with("  redundant: ") {
            mutants.last_mut().context("a reason comes first")?.is_redundant = true;
        } else if !text.is_empty() && !text.starts_with(['#', ' ']) {
            let parts = || {
                let (place, replacement) = text.split_once(" → ")?;
                let (before, rest) = place.split_once('«')?;
                rest.split_once('»').map(|(check, after)| ([before, check, after], replacement))
            };
            let (place, replacement) =
                parts().with_context(|| format!("line {line} is malformed"))?;
            mutants.push(Mutant { line, file, tests, place, replacement, is_redundant: false });
        }
    }
    Ok(mutants)
}

/// The source of a file, with a switch on each of its checks.
fn with_switches(file: &str, mutants: &[Mutant<'_>]) -> Result<Vec<u8>> {
    let original = fs::read(workspace_root().join(file))?;
    if !file.ends_with(".rs") {
        return Ok(original);
    }
    let (mut source, mut places) = (String::from_utf8(original)?, BTreeMap::new());
    for mutant in mutants.iter().filter(|mutant| mutant.file == file) {
        let found = Vec::from_iter(
            source.match_indices(&mutant.place.concat().replace("\\n", "\n")).map(|(at, _)| at),
        );
        ensure!(found.len() == 1, "line {} matches {} places in {file}", mutant.line, found.len());
        places.insert(found[0] + mutant.place[0].len(), mutant);
    }
    for (start, Mutant { line, place: [_, check, _], replacement, .. }) in places.into_iter().rev()
    {
        let replacement = replacement.replace('$', check);
        let switch =
            format!("(if crate::is_mutant({line}) {{ {replacement} }} else {{ {check} }})");
        source.replace_range(start..start + check.len(), &switch);
    }
    Ok((source + if file.ends_with("src/lib.rs") { SWITCH } else { "" }).into())
}

/// Leaves unchanged files alone, so that a second run builds less.
fn write_copy(copy: &Path, mutants: &[Mutant<'_>]) -> Result<()> {
    let mut git = Command::new("git");
    git.current_dir(workspace_root()).args([
        "ls-files",
        "--cached",
        "--others",
        "--exclude-standard",
    ]);
    let files = String::from_utf8(output(&mut git)?)?;
    for Mutant { file, line, .. } in mutants {
        ensure!(files.lines().any(|other| other == *file), "line {line} is in no file");
    }
    for file in files.lines() {
        let (path, contents) = (copy.join(file), with_switches(file, mutants)?);
        if fs::read(&path).ok().as_ref() != Some(&contents) {
            fs::create_dir_all(path.parent().context("a file has a directory")?)?;
            fs::write(path, contents)?;
        }
    }
    Ok(())
}

/// The test programs, each with the directory of its package.
fn build(copy: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(copy).env("CARGO_TARGET_DIR", copy.join("target"));
    cargo.args(["test", "--tests", "--no-run", "--message-format=json-render-diagnostics"]);
    let messages = output(cargo.args(["--workspace", "--exclude=xtask", "--exclude=isosign-cli"]))?;
    let mut programs = Vec::new();
    for message in serde_json::Deserializer::from_slice(&messages).into_iter::<Value>() {
        let message = message?;
        if let [Some(program), Some(manifest)] =
            ["executable", "manifest_path"].map(|key| message[key].as_str())
        {
            programs.push((Path::new(manifest).with_file_name(""), program.into()));
        }
    }
    Ok(programs)
}

/// The first of these tests that fails with the check on this line removed.
fn first_failure(
    copy: &Path,
    programs: &[(PathBuf, PathBuf)],
    tests: &str,
    line: usize,
) -> Result<Option<String>> {
    for group in tests.split("; ") {
        let mut words = group.split(' ');
        let package = copy.join(words.next().unwrap_or_default());
        let own = Vec::from_iter(programs.iter().filter(|(directory, _)| *directory == package));
        ensure!(!own.is_empty(), "no tests in {}", package.display());
        for (_, program) in own {
            let mut command = Command::new("timeout");
            command.arg(SECONDS).arg(program).args(words.clone()).current_dir(&package);
            command.env("MUTANT", line.to_string()).env("RUST_TEST_THREADS", "1");
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
            let lines = BufReader::new(child.stdout.take().context("a pipe")?).lines();
            // The closed pipe then ends the program.
            let failure = lines.map_while(Result::ok).find(|line| line.ends_with("FAILED"));
            let status = child.wait()?;
            if !status.success() {
                return Ok(Some(failure.unwrap_or_else(|| status.to_string())));
            }
        }
    }
    Ok(None)
}

/// With `only_match`, it stops once every check is found in the source. `lines` picks some mutants.
pub fn run(only_match: bool, lines: &[usize]) -> Result<()> {
    let list = fs::read_to_string(workspace_root().join("xtask/mutants.txt"))?;
    let (mut mutants, copy) =
        (parse(&list)?, &workspace_root().canonicalize()?.join("target/mutants"));
    write_copy(copy, &mutants)?;
    if only_match {
        return Ok(());
    }
    let programs = &build(copy)?;
    mutants.retain(|mutant| lines.is_empty() || lines.contains(&mutant.line));
    for tests in BTreeSet::from_iter(mutants.iter().map(|mutant| mutant.tests)) {
        let failure = first_failure(copy, programs, tests, 0)?;
        ensure!(failure.is_none(), "without a mutant: {failure:?}");
    }
    let mut surprises: Vec<&usize> = Vec::new();
    for Mutant { line, tests, place, is_redundant, .. } in &mutants {
        let failure = first_failure(copy, programs, tests, *line)?;
        println!("{line}: {}: {}", place[1], failure.as_deref().unwrap_or("no test fails"));
        surprises.extend((failure.is_none() != *is_redundant).then_some(line));
    }
    let redundant = mutants.iter().filter(|mutant| mutant.is_redundant).count();
    println!("{} checks, of which {redundant} are listed as redundant", mutants.len());
    ensure!(surprises.is_empty(), "untested, or wrongly called redundant: lines {surprises:?}");
    Ok(())
}
