//! Instruction counts, under Callgrind.

use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use super::{BACKENDS, Registers, build};

/// An operation of `sqisign-r3-1` or CSIDH-512, and its budget in millions on each back end.
const BUDGETS: [(&str, [u64; 3]); 4] = [
    ("keygen", [189, 120, 51]),
    ("sign", [476, 305, 127]),
    ("verify", [90, 57, 22]),
    ("action", [278, 140, 140]),
];

pub fn instructions() -> Result<()> {
    let program = &build("instructions", Registers::Twin)?;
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
            let Output { status, stderr, .. } =
                (Command::new("valgrind").args(options).arg(program).args([backend, operation]))
                    .output()
                    .context("cannot run valgrind")?;
            let report = String::from_utf8(stderr)?;
            let count =
                report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
            let count: u64 =
                count.filter(|&count| count > 0 && status.success()).context(report)?;
            print!(" {:.1} M |", count as f64 / 1e6);
            exceeded
                .extend((count > budget * 1_000_000).then(|| format!("{operation} on {backend}")));
        }
        println!();
    }
    ensure!(exceeded.is_empty(), "past the budget: {}", exceeded.join(", "));
    Ok(())
}
