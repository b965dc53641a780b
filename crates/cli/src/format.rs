//! Keys and signatures in files: PEM, or with `--raw` the bare bytes.

use std::fmt::Display;

use zeroize::Zeroizing;

use crate::envelope::{self, Kind};
use crate::failure::Failure;
use crate::input::Input;
use crate::operations::Scheme;
use crate::registry;

/// How to read keys and signatures.
#[derive(clap::Args)]
pub struct Format {
    /// The scheme of raw files. With PEM, files of any other scheme are refused
    #[arg(long, value_name = "NAME", value_parser = registry::parser())]
    scheme: Option<&'static Scheme>,
    /// Keys and signatures are bare bytes, not PEM. Needs --scheme
    #[arg(long, requires = "scheme")]
    pub raw: bool,
}

/// The bare bytes of a key or signature, which its scheme has yet to decode.
pub struct Stored {
    /// The file, for messages.
    pub name: String,
    kind: Kind,
    pub scheme: &'static Scheme,
    pub bytes: Zeroizing<Vec<u8>>,
}

impl Stored {
    pub fn invalid(&self, cause: impl Display) -> Failure {
        let (scheme, kind) = (self.scheme.info.name, self.kind);
        Failure::refused(&self.name, format_args!("not a valid {scheme} {kind}: {cause}"))
    }
}

impl Format {
    pub fn read(&self, kind: Kind, input: Input) -> Result<Stored, Failure> {
        let name = input.name.clone();
        let file = input.read_limited()?;
        let unwrapped = match self.scheme {
            _ if file.is_empty() => Err(format!("is empty, where a {kind} is needed")),
            Some(scheme) if self.raw => match Kind::announced_by(&file) {
                Ok(found) => Err(format!("holds a {found} in PEM: leave out --raw")),
                Err(_) => Ok((scheme, file)),
            },
            _ => self.unwrap_pem(kind, &file),
        };
        let (scheme, bytes) = unwrapped.map_err(|cause| Failure::refused(&name, cause))?;
        Ok(Stored { name, kind, scheme, bytes })
    }

    fn unwrap_pem(
        &self,
        kind: Kind,
        file: &[u8],
    ) -> Result<(&'static Scheme, Zeroizing<Vec<u8>>), String> {
        let envelope = envelope::decode(kind, file).map_err(|error| error.to_string())?;
        let found = envelope.scheme;
        if let Some(asked) = self.scheme.map(|scheme| scheme.info.name)
            && asked != found
        {
            return Err(format!("holds a {found} {kind}, but --scheme says {asked}"));
        }
        let scheme = registry::find(&found)
            .ok_or_else(|| format!("is for {found}, a scheme that this isosign does not know"))?;
        Ok((scheme, envelope.payload))
    }
}

/// The contents of the file for a key or signature.
pub fn file_contents(
    kind: Kind,
    scheme: &Scheme,
    bytes: &[u8],
    raw: bool,
) -> Result<Zeroizing<Vec<u8>>, Failure> {
    if raw {
        return Ok(Zeroizing::new(bytes.to_vec()));
    }
    envelope::encode(kind, scheme.info.name, bytes).map_err(|error| Failure::trouble(kind, error))
}
