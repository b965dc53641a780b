//! The schemes that the program knows.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use isosign::round3;

use crate::operations::Scheme;

/// The first is the default.
pub static SCHEMES: &[Scheme] = &[
    Scheme::of::<round3::Level1>(),
    Scheme::of::<round3::Level3>(),
    Scheme::of::<round3::Level5>(),
];

pub fn find(name: &str) -> Option<&'static Scheme> {
    SCHEMES.iter().find(|scheme| scheme.info.name == name)
}

pub fn default_name() -> &'static str {
    SCHEMES[0].info.name
}

/// Parses the value of `--scheme`.
pub fn parser() -> impl TypedValueParser<Value = &'static Scheme> {
    PossibleValuesParser::new(SCHEMES.iter().map(|scheme| scheme.info.name))
        .try_map(|name| find(&name).ok_or("unknown"))
}
