//! Building the probe, and running it under an emulator.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use object::{Object, ObjectSegment, ObjectSymbol};

use super::cases::Case;
use crate::output;

/// Under `-icount shift=0` an instruction takes a nanosecond, and the board's timer runs at 25 MHz.
const INSTRUCTIONS_PER_TICK: u64 = 40;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    CortexM4,
    /// Its code runs on the same board.
    CortexM0,
    Riscv32,
    Wasm32,
}

pub struct Probe {
    target: Target,
    path: PathBuf,
}

pub struct Report {
    pub instructions: u64,
    pub ram_bytes: u64,
}

fn source() -> PathBuf {
    crate::workspace_root().join("xtask/probe")
}

impl Probe {
    pub fn build(target: Target, feature: &str, opt_level: &str) -> Result<Self> {
        let (triple, file) = match target {
            Target::CortexM4 => ("thumbv7em-none-eabihf", "isosign-probe"),
            Target::CortexM0 => ("thumbv6m-none-eabi", "isosign-probe"),
            Target::Riscv32 => ("riscv32imac-unknown-none-elf", "isosign-probe"),
            Target::Wasm32 => ("wasm32-unknown-unknown", "isosign-probe.wasm"),
        };
        let directory = crate::workspace_root().join("target/probe").join(opt_level);
        output(
            Command::new(env!("CARGO"))
                .current_dir(source())
                .args(["build", "--release", "--locked", "--target", triple, "--features", feature])
                .env("CARGO_TARGET_DIR", &directory)
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level),
        )?;
        Ok(Self { target, path: directory.join(triple).join("release").join(file) })
    }

    /// All that is loaded: vectors, code, constants, and the first values of statics.
    pub fn flash_bytes(&self) -> Result<u64> {
        let bytes = fs::read(&self.path)?;
        Ok(object::File::parse(&*bytes)?.segments().map(|segment| segment.file_range().1).sum())
    }

    /// Whether a mangled name has this part.
    pub fn has_symbol(&self, part: &str) -> Result<bool> {
        let bytes = fs::read(&self.path)?;
        let file = object::File::parse(&*bytes)?;
        Ok(file.symbols().any(|symbol| symbol.name().is_ok_and(|name| name.contains(part))))
    }

    fn emulator(&self, input: &Path) -> Result<Command> {
        let program = match self.target {
            Target::CortexM4 | Target::CortexM0 => "qemu-system-arm",
            Target::Riscv32 => "qemu-riscv32",
            Target::Wasm32 => "node",
        };
        let mut command = Command::new("timeout");
        command.args(["900", program]).stdin(File::open(input)?);
        match self.target {
            Target::CortexM4 | Target::CortexM0 => command
                .args("-M mps2-an386 -nographic -monitor none -serial none -nic none".split(' '))
                .args(
                    "-semihosting-config enable=on,target=native -icount shift=0,sleep=off"
                        .split(' '),
                )
                .args([
                    "-device",
                    &format!("loader,file={},addr=0x200000", input.display()),
                    "-kernel",
                ])
                .stdin(Stdio::null()),
            Target::Riscv32 => &mut command,
            Target::Wasm32 => command.arg(source().join("run-wasm.js")),
        }
        .arg(&self.path);
        Ok(command)
    }

    /// Fails unless each case gets its verdict.
    pub fn run(&self, cases: &[Case]) -> Result<Vec<Report>> {
        let mut input = Vec::new();
        for field in cases.iter().flat_map(|case| &case.fields).chain([&Vec::new()]) {
            input.extend(u16::try_from(field.len())?.to_le_bytes().iter().chain(field));
        }
        let path = self.path.with_extension("cases");
        fs::write(&path, input)?;
        let words = output(&mut self.emulator(&path)?)?;
        let words =
            Vec::from_iter(words.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word).into()));
        let reports: &[[u64; 3]] = words.as_chunks().0;
        ensure!(reports.len() == cases.len(), "{} reports on {} cases", reports.len(), cases.len());
        let checked = |(case, &[is_valid, ticks, ram_bytes]): (&Case, &[u64; 3])| {
            ensure!(is_valid == u64::from(case.is_valid), "wrong verdict on {}", case.name);
            Ok(Report { instructions: ticks * INSTRUCTIONS_PER_TICK, ram_bytes })
        };
        cases.iter().zip(reports).map(checked).collect()
    }
}
