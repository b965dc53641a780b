//! The schemes that the program knows, and the conversions between them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use isosign::apres::{self, P4, P7, Seeded, Uncompressed};
use isosign::csi_fish::{Merkle, Simple};
use isosign::hd::{self, Hd254, Hd326, Hd389, Hd519, PiSign};
use isosign::round3::{Compressed, Level1, Level3, Level5};
use isosign::west::{Heuristic, P248, P376, P500};

use crate::operations::{Conversion, Scheme};

type Listed<H> = hd::Compressed<PiSign<H>>;

/// The first is the default.
pub static SCHEMES: &[Scheme] = &[
    Scheme::of::<Level1>().representative(),
    Scheme::of::<Level3>(),
    Scheme::of::<Level5>(),
    Scheme::of::<Compressed<Level1>>().representative(),
    Scheme::of::<Compressed<Level3>>(),
    Scheme::of::<Compressed<Level5>>(),
    Scheme::of::<P248>().representative(),
    Scheme::of::<P376>(),
    Scheme::of::<P500>(),
    Scheme::of::<Heuristic<P248>>().representative(),
    Scheme::of::<Heuristic<P376>>(),
    Scheme::of::<Heuristic<P500>>(),
    Scheme::of::<Hd254>().representative(),
    Scheme::of::<Hd326>(),
    Scheme::of::<Hd389>(),
    Scheme::of::<Hd519>(),
    Scheme::of::<PiSign<Hd254>>().representative(),
    Scheme::of::<PiSign<Hd326>>(),
    Scheme::of::<PiSign<Hd389>>(),
    Scheme::of::<PiSign<Hd519>>(),
    Scheme::listed::<Listed<Hd254>>().representative(),
    Scheme::listed::<Listed<Hd326>>(),
    Scheme::listed::<Listed<Hd389>>(),
    Scheme::listed::<Listed<Hd519>>(),
    Scheme::apres::<P7>().parallel(),
    Scheme::apres::<Seeded<P7>>().parallel(),
    Scheme::apres::<Uncompressed<P7>>().parallel(),
    Scheme::apres::<P4>().parallel(),
    Scheme::apres::<Seeded<P4>>().parallel(),
    Scheme::apres::<Uncompressed<P4>>().parallel(),
    Scheme::apres::<apres::P248>().representative(),
    Scheme::apres::<Seeded<apres::P248>>().representative(),
    Scheme::APRES_P248_UNCOMPRESSED.representative(),
    Scheme::of::<Simple<1>>().parallel().representative(),
    Scheme::of::<Simple<2>>().parallel(),
    Scheme::of::<Simple<3>>().parallel(),
    Scheme::of::<Simple<4>>().parallel(),
    Scheme::of::<Simple<6>>().parallel(),
    Scheme::of::<Simple<8>>().parallel(),
    Scheme::of::<Simple<10>>().parallel(),
    Scheme::of::<Simple<12>>().parallel(),
    Scheme::of::<Simple<15>>().parallel(),
    Scheme::of::<Merkle<8>>().parallel().representative(),
    Scheme::of::<Merkle<10>>().parallel(),
    Scheme::of::<Merkle<12>>().parallel(),
    Scheme::of::<Merkle<15>>().parallel(),
    Scheme::of::<Merkle<18>>().parallel(),
];

/// Each leads from its first scheme to its second.
static CONVERSIONS: &[Conversion] = &[
    Conversion::of::<Level1, Compressed<Level1>>(),
    Conversion::of::<Level3, Compressed<Level3>>(),
    Conversion::of::<Level5, Compressed<Level5>>(),
    Conversion::of::<Compressed<Level1>, Level1>(),
    Conversion::of::<Compressed<Level3>, Level3>(),
    Conversion::of::<Compressed<Level5>, Level5>(),
    Conversion::listed::<Listed<Hd254>, PiSign<Hd254>>(),
    Conversion::listed::<Listed<Hd326>, PiSign<Hd326>>(),
    Conversion::listed::<Listed<Hd389>, PiSign<Hd389>>(),
    Conversion::listed::<Listed<Hd519>, PiSign<Hd519>>(),
    Conversion::of::<P7, Seeded<P7>>(),
    Conversion::of::<Seeded<P7>, P7>(),
    Conversion::EXPAND_P7,
    Conversion::COMPRESS_P7,
    Conversion::of::<P4, Seeded<P4>>(),
    Conversion::of::<Seeded<P4>, P4>(),
    Conversion::EXPAND_P4,
    Conversion::COMPRESS_P4,
    Conversion::of::<apres::P248, Seeded<apres::P248>>(),
    Conversion::of::<Seeded<apres::P248>, apres::P248>(),
    Conversion::EXPAND_P248,
    Conversion::COMPRESS_P248,
];

/// The one or two conversions that lead from a form to another, or why none do.
pub fn route(from: &str, to: &str) -> Result<Vec<&'static Conversion>, String> {
    if from == to {
        return Err(format!("is a {to} signature already"));
    }
    let step =
        |from: &str, to: &str| CONVERSIONS.iter().find(|step| (step.from, step.to) == (from, to));
    let by_way_of = |via: &Scheme| Some(vec![step(from, via.info.name)?, step(via.info.name, to)?]);
    (step(from, to).map(|direct| vec![direct]))
        .or_else(|| SCHEMES.iter().find_map(by_way_of))
        .ok_or_else(|| format!("is a {from} signature, which has no {to} form"))
}

pub fn find(name: &str) -> Option<&'static Scheme> {
    SCHEMES.iter().find(|scheme| scheme.info.name == name)
}

pub fn default_name() -> &'static str {
    SCHEMES[0].info.name
}

/// Parses the value of `--scheme`.
pub fn parser() -> impl TypedValueParser<Value = &'static Scheme> {
    parser_among(|_| true)
}

/// Parses the value of `--to`.
pub fn target_parser() -> impl TypedValueParser<Value = &'static Scheme> {
    parser_among(|name| CONVERSIONS.iter().any(|conversion| conversion.to == *name))
}

fn parser_among(is_offered: fn(&&str) -> bool) -> impl TypedValueParser<Value = &'static Scheme> {
    PossibleValuesParser::new(SCHEMES.iter().map(|scheme| scheme.info.name).filter(is_offered))
        .try_map(|name| find(&name).ok_or("unknown"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_program_has_the_schemes_of_the_library() {
        let library = isosign::dynamic::Scheme::all().map(|scheme| scheme.info());
        assert!(library.eq(super::SCHEMES.iter().map(|scheme| scheme.info)));
    }
}
