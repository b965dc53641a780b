//! Every place where a library makes a secret public. A new one needs an argument in
//! `docs/constant-time.md`, and then a change to this list.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::api::tokens::tokenise;
use crate::workspace_root;

/// Stands for a call that passes on the reason that it was given, and for a definition.
const FORWARDED: &str = "forwarded";

/// The file, the reason and the number of calls. `public` has the reason `Validity`.
const CALLS: &[(&str, &str, usize)] = &[
    ("crates/csi-fish/src/sign/token.rs", "Validity", 1),
    ("crates/curves/src/curve.rs", "Validity", 2),
    ("crates/curves/src/isogeny.rs", "Validity", 3),
    ("crates/curves/src/ladder.rs", "Validity", 2),
    ("crates/curves/src/logarithm.rs", "Validity", 1),
    ("crates/curves/src/signed.rs", "Validity", 4),
    ("crates/curves/src/three/mod.rs", "Validity", 2),
    ("crates/fp/src/backend/secrecy.rs", "Validity", 1),
    ("crates/fp/src/backend/secrecy.rs", FORWARDED, 5),
    ("crates/fp/src/fp.rs", "Validity", 2),
    ("crates/fp/src/fp2.rs", "Validity", 2),
    ("crates/quaternion/src/secret/int/flag.rs", "Validity", 1),
    ("crates/quaternion/src/secret/int/mask.rs", FORWARDED, 2),
    ("crates/quaternion/src/secret/qlapoti/mod.rs", "NormRound", 2),
    ("crates/quaternion/src/secret/random.rs", "KeyCandidate", 3),
    ("crates/quaternion/src/secret/random.rs", "ResidueDraw", 1),
    ("crates/quaternion/src/secret/response.rs", "ElementDraw", 1),
    ("crates/quaternion/src/secret/response.rs", "ResponseDegree", 1),
    ("crates/quaternion/src/secret/response.rs", "UnitDraw", 1),
    ("crates/sqisign-family/src/round3/sign/key.rs", "Validity", 1),
    ("crates/sqisign-family/src/round3/sign/mod.rs", "Output", 3),
    ("crates/sqisign-family/src/signing/token.rs", "Validity", 2),
    ("crates/theta/src/chain.rs", "Validity", 1),
    ("crates/theta/src/gluing.rs", "Validity", 4),
    ("crates/theta/src/line.rs", "Validity", 2),
    ("crates/theta/src/surface.rs", "Validity", 1),
    ("crates/traits/src/token.rs", FORWARDED, 2),
];

/// The reason of each declassification in a source file.
fn reasons(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let tokens = code.flat_map(tokenise).collect::<Vec<_>>();
    let names_secrecy = tokens.iter().any(|token| token.contains("secrecy"));
    let at = |index: usize| tokens.get(index).map_or("", String::as_str);
    let (mut reasons, mut is_import) = (Vec::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        is_import = token == "use" || is_import && token != ";";
        let (previous, next) = (at(index.wrapping_sub(1)), at(index + 1));
        let reason = match token.rsplit("::").next().unwrap_or_default() {
            // Under another name, its calls would be missed.
            "public" | "declassify" | "declassify_bytes" if next == "as" => "renamed",
            _ if is_import => continue,
            "declassify" | "declassify_bytes" => {
                at(index + 2).rsplit_once("Reason::").map_or(FORWARDED, |(_, reason)| reason)
            }
            // Fields, methods and variables have this name too.
            "public" if [".", "fn"].contains(&previous) => continue,
            "public" if next == "(" || token.contains("::") => "Validity",
            "public" if names_secrecy && [")", ",", ";"].contains(&next) => "Validity",
            _ => continue,
        };
        reasons.push(reason.to_owned());
    }
    reasons
}

fn sources(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn the_libraries_declassify_only_where_listed() {
    let (root, mut found) = (workspace_root(), BTreeMap::new());
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    for path in crates.chain([root.into()]).flat_map(|package| sources(&package.join("src"))) {
        let file = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        for reason in reasons(&fs::read_to_string(&path).unwrap()) {
            *found.entry((file.clone(), reason)).or_default() += 1;
        }
    }
    let found = found.iter().map(|((file, reason), &count)| (&file[..], &reason[..], count));
    assert_eq!(Vec::from_iter(found), CALLS);
}

#[test]
fn each_way_to_declassify_is_counted() {
    for (source, expected) in [
        ("if public(x) {}", &["Validity"][..]),
        ("load(secrecy::public)", &["Validity"]),
        ("use secrecy::public; load(public)", &["Validity"]),
        ("use secrecy::{public as shown};", &["renamed"]),
        ("mask\n.declassify(\nReason::UnitDraw)", &["UnitDraw"]),
        ("declassify_bytes(secrecy::Reason::Output, out)", &["Output"]),
        ("Mask::declassify(mask, reason)", &[FORWARDED]),
        ("// public(x)\nkey.public(); verify(public)", &[]),
    ] {
        assert_eq!(reasons(source), expected, "{source}");
    }
}
