//! Signing a file's hash in place of the file.

use clap::builder::PossibleValuesParser;
use isosign::Prehash;
use sha2::{Sha256, Sha384, Sha512};
use sha3::digest::DynDigest;
use sha3::{Sha3_256, Sha3_384, Sha3_512};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Digests {
    /// The hash of the message, such as sha256:HEX, in place of any file. Its signature verifies
    /// only with --digest or --prehash
    #[arg(long, value_name = "HASH:HEX", value_parser = parse, conflicts_with_all = ["prehash", "messages"])]
    pub digest: Option<Prehash>,
    /// Hash each file with this function, and treat the result as --digest does
    #[arg(long, value_name = "HASH", value_parser = PossibleValuesParser::new(Prehash::FUNCTIONS))]
    pub prehash: Option<String>,
}

fn parse(argument: &str) -> Result<Prehash, String> {
    let (function, hex) =
        argument.trim().split_once(':').ok_or("it must have the form sha256:HEX")?;
    let hash = base16ct::mixed::decode_vec(hex)
        .or(Err("after the colon, only the hash's hex digits may follow"))?;
    Prehash::new(&function.to_ascii_lowercase(), &hash).map_err(|error| error.to_string())
}

/// The hash of what `stream` passes on, by one of [`Prehash::FUNCTIONS`].
pub fn hash(
    function: &str,
    stream: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<(), Failure>,
) -> Result<Prehash, Failure> {
    let mut state: Box<dyn DynDigest> = match function {
        "sha256" => Box::<Sha256>::default(),
        "sha384" => Box::<Sha384>::default(),
        "sha512" => Box::<Sha512>::default(),
        "sha3-256" => Box::<Sha3_256>::default(),
        "sha3-384" => Box::<Sha3_384>::default(),
        "sha3-512" => Box::<Sha3_512>::default(),
        _ => return Err(Failure::trouble("--prehash", format_args!("{function} needs --digest"))),
    };
    stream(&mut |piece| state.update(piece))?;
    Prehash::new(function, &state.finalize()).map_err(|error| Failure::trouble("--prehash", error))
}
