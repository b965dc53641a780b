//! The library's schemes, as values of options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use isosign::dynamic::Scheme;

pub const DEFAULT: &str = "sqisign-r3-1";

/// The scheme whose public key serves every form of this one.
pub fn key_owner(scheme: &'static Scheme) -> &'static Scheme {
    scheme.derives_key_from().unwrap_or(scheme)
}

/// Parses the value of `--scheme`.
pub fn parser() -> impl TypedValueParser<Value = &'static Scheme> {
    parser_among(|_| true)
}

/// Parses the value of `--to`.
pub fn target_parser() -> impl TypedValueParser<Value = &'static Scheme> {
    parser_among(|to| Scheme::all().any(|from| from.shares_keys_with(to) && from.converts_to(to)))
}

fn parser_among(
    is_offered: fn(&&Scheme) -> bool,
) -> impl TypedValueParser<Value = &'static Scheme> {
    PossibleValuesParser::new(Scheme::all().filter(is_offered).map(|scheme| scheme.info().name))
        .try_map(|name| Scheme::from_name(&name).ok_or("unknown"))
}
