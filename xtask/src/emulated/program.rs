//! The `isosign` program under an emulator, for targets with an operating system.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{BUILDS, cases};

/// Each scheme must give the verdicts of its vectors, and verify what it signs.
pub fn check(command: &[String]) -> Result<()> {
    let directory = crate::workspace_root().join("target/program");
    fs::create_dir_all(&directory)?;
    let (program, first_arguments) = command.split_first().context("no command")?;
    let expect = |status: i32, scheme: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.current_dir(&directory).args(first_arguments).args(arguments.split(' '));
        let output = command.args(["--raw", "--scheme", scheme]).output()?;
        ensure!(output.status.code() == Some(status), "{command:?}: {output:?}");
        Ok(())
    };
    for scheme in BUILDS.map(|build| build.scheme) {
        let cases = cases::verdicts(scheme)?;
        for case in &cases {
            for (name, bytes) in ["k.pub", "m", "m.sig"].into_iter().zip(&case.fields) {
                fs::write(directory.join(name), bytes)?;
            }
            expect((!case.is_valid).into(), scheme, "verify --pub k.pub m")
                .context(case.name.clone())?;
        }
        // A key of 2⁸ curves would take minutes here.
        let signer = if scheme == "csi-fish-merkle-8" { "csi-fish-simple-2" } else { scheme };
        // The last case left its signature, which may be malformed or of another scheme.
        fs::remove_file(directory.join("m.sig"))?;
        for arguments in ["keygen --force --out k", "sign --key k.key m", "verify --pub k.pub m"] {
            expect(0, signer, arguments)?;
        }
        println!("{scheme}: {} cases; {signer} signs", cases.len());
    }
    Ok(())
}
