//! The programs of `xtask/valgrind`, under Valgrind on x86-64.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use crate::{output, workspace_root};

const BACKENDS: [&str; 3] = ["portable", "adx", "avx2"];
/// The exit status after a report from Memcheck.
const LEAKED: i32 = 9;

/// An operation of `sqisign-r3-1` or CSIDH-512, and its budget in millions on each back end.
const BUDGETS: [(&str, [u64; 3]); 4] = [
    ("keygen", [176, 113, 46]),
    ("sign", [444, 283, 110]),
    ("verify", [90, 57, 22]),
    ("action", [278, 142, 141]),
];

fn build(program: &str) -> Result<PathBuf> {
    let directory = workspace_root().join("target/valgrind");
    output(
        Command::new(env!("CARGO"))
            .current_dir(workspace_root().join("xtask/valgrind"))
            .args(["build", "--release", "--locked"])
            .env("CARGO_TARGET_DIR", &directory)
            .env_remove("RUSTFLAGS"),
    )?;
    Ok(directory.join("release").join(program))
}

fn valgrind(
    options: &[&str],
    program: &Path,
    arguments: [&str; 2],
) -> Result<(Option<i32>, String)> {
    let Output { status, stderr, .. } =
        (Command::new("valgrind").args(options).arg(program).args(arguments))
            .output()
            .context("cannot run valgrind")?;
    Ok((status.code(), String::from_utf8(stderr)?))
}

pub fn constant_time() -> Result<()> {
    let program = &build("constant_time")?;
    for backend in BACKENDS {
        for (operation, expected) in [("all", 0), ("branch", LEAKED), ("address", LEAKED)] {
            let options = ["--quiet", &format!("--error-exitcode={LEAKED}")];
            let (status, report) = valgrind(&options, program, [backend, operation])?;
            ensure!(
                status == Some(expected),
                "{operation} on {backend}: status {status:?}\n{report}"
            );
        }
        println!("{backend}: no secret branch or address, and both planted leaks were found");
    }
    scan_for_divisions(program)
}

/// Memcheck does not report a division of a secret, which takes variable time.
fn scan_for_divisions(program: &Path) -> Result<()> {
    let listing = output(Command::new("objdump").args(["-dC", "--no-show-raw-insn"]).arg(program))?;
    let listing = String::from_utf8(listing)?;
    let divides = |line: &str| {
        let mnemonic = line.split_whitespace().nth(1).unwrap_or_default();
        ["div", "sqrt"].iter().any(|word| mnemonic.contains(word))
            || ["divti3", "modti3"].iter().any(|call| line.contains(call))
    };
    let functions =
        Vec::from_iter(listing.split("\n\n").filter_map(|function| function.split_once('\n')));
    let dividing = Vec::from_iter(
        functions.iter().filter(|(_, code)| code.lines().any(divides)).map(|(name, _)| *name),
    );
    ensure!(
        dividing.iter().any(|name| name.contains("isosign_quaternion")),
        "the scan misses known divisions"
    );
    let is_covered = |name: &str| {
        ["isosign_fp", "isosign_curves", "isosign_theta", "constant_time", "Exponent"]
            .iter()
            .any(|part| name.contains(part))
    };
    let found = Vec::from_iter(dividing.into_iter().filter(|name| is_covered(name)));
    ensure!(found.is_empty(), "divisions in {found:#?}");
    println!(
        "no division in {} functions",
        functions.iter().filter(|(name, _)| is_covered(name)).count()
    );
    Ok(())
}

pub fn instructions() -> Result<()> {
    let program = &build("instructions")?;
    let options = [
        "--tool=callgrind",
        "--toggle-collect=instructions::measured*",
        "--callgrind-out-file=/dev/null",
    ];
    println!("| operation | {} |\n|---|--:|--:|--:|", BACKENDS.join(" | "));
    let mut exceeded = Vec::new();
    for (operation, budgets) in BUDGETS {
        print!("| {operation} |");
        for (backend, budget) in BACKENDS.into_iter().zip(budgets) {
            let (status, report) = valgrind(&options, program, [backend, operation])?;
            let count =
                report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
            let count: u64 =
                count.filter(|&count| count > 0 && status == Some(0)).context(report)?;
            print!(" {:.1} M |", count as f64 / 1e6);
            exceeded
                .extend((count > budget * 1_000_000).then(|| format!("{operation} on {backend}")));
        }
        println!();
    }
    ensure!(exceeded.is_empty(), "past the budget: {}", exceeded.join(", "));
    Ok(())
}
