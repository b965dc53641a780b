//! Where a passphrase comes from: a file, or else the terminal.

use std::path::PathBuf;
use std::sync::OnceLock;

use age::secrecy::{ExposeSecret, SecretString};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::Input;
use crate::output::note;
use crate::text;

/// A passphrase, which is read when it is first needed, and only once.
#[derive(clap::Args)]
pub struct Passphrase {
    /// Take the passphrase of an encrypted key from the first line of this file, not from the terminal
    #[arg(long = "passphrase-file", id = "passphrase_file", value_name = "FILE")]
    pub file: Option<PathBuf>,
    #[arg(skip = "--passphrase-file")]
    option: &'static str,
    #[arg(skip)]
    known: OnceLock<SecretString>,
}

impl Passphrase {
    /// One whose file another `option` names.
    pub fn from_option(option: &'static str, file: Option<PathBuf>) -> Self {
        Self { file, option, known: OnceLock::new() }
    }

    /// The passphrase that opens the file of this name.
    pub fn to_open(&self, name: &str) -> Result<SecretString, Failure> {
        self.get(name, || self.ask(name, &format!("Passphrase for {name}: ")))
    }

    /// The passphrase that is to protect the file of this name. A terminal asks twice, since nothing
    /// else would show a typing error.
    pub fn to_protect(&self, name: &str) -> Result<SecretString, Failure> {
        self.get(name, || {
            let first = self.ask(name, &format!("New passphrase for {name}: "))?;
            if first.expose_secret() != self.ask(name, "The same again: ")?.expose_secret() {
                return Err(Failure::trouble(name, "the two passphrases differ"));
            }
            Ok(first)
        })
    }

    fn get(
        &self,
        name: &str,
        ask: impl FnOnce() -> Result<SecretString, Failure>,
    ) -> Result<SecretString, Failure> {
        if let Some(known) = self.known.get() {
            return Ok(known.clone());
        }
        let passphrase = match &self.file {
            Some(path) => first_line(Input::open_secret(path, self.option)?)?,
            None => ask()?,
        };
        if passphrase.expose_secret().is_empty() {
            return Err(Failure::trouble(name, "the passphrase is empty"));
        }
        Ok(self.known.get_or_init(|| passphrase).clone())
    }

    fn ask(&self, name: &str, prompt: &str) -> Result<SecretString, Failure> {
        let typed = rpassword::prompt_password(prompt).map(Zeroizing::new).map_err(|error| {
            Failure::trouble(
                name,
                format_args!("needs a passphrase, and no terminal gave one ({error})"),
            )
            .with_hint(format_args!("give {}", self.option))
        })?;
        Ok(typed.as_str().into())
    }
}

/// The line without its line break. Spaces belong to the passphrase, as they do on a terminal.
fn first_line(input: Input) -> Result<SecretString, Failure> {
    let name = input.name.clone();
    let file = input.read_limited().map_err(Failure::into_trouble)?;
    let text = text::decode(&file).map_err(|error| Failure::trouble(&name, error))?;
    match text.split(['\n', '\r']).next() {
        None | Some("") => Err(Failure::trouble(name, "has no passphrase on its first line")),
        Some(line) if line.starts_with("-----BEGIN ") => {
            Err(Failure::trouble(name, "holds a key, where a passphrase is needed"))
        }
        Some(line) => {
            // The `echo` of Windows adds such a space, which nobody would then type.
            if line.trim() != line {
                note(format_args!(
                    "warning: {name}: the white space at the start or end of the line is part of the passphrase"
                ));
            }
            Ok(line.into())
        }
    }
}
