//! `isosign completions`

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output::print;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isosign completions bash > ~/.local/share/bash-completion/completions/isosign
  isosign completions fish > ~/.config/fish/completions/isosign.fish")]
pub struct Options {
    /// The shell
    shell: Shell,
}

pub fn run(options: &Options, mut program: clap::Command) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut program, "isosign", &mut script);
    print(script)
}
