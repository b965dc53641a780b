//! Recorded trait implementations and their associated types, as source for the compiler to check.
//!
//! Text cannot show that a generic `impl` covers a particular one, or that two aliases agree.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::line::{Line, resolve};
use super::names::{PRIVATE, Scope};
use super::tokens::{angled, cut, is_parameter, split, tokenise};
use crate::output;

/// Functions that compile only if line `index` of a block still holds, where such can be written.
pub fn of_line(scope: Scope<'_>, block: &[&str], index: usize) -> Option<String> {
    let text = block[index];
    // An associated type follows its `impl`.
    let header = block[..=index].iter().rfind(|line| !line.starts_with("pub type "))?;
    let header = tokenise(header.strip_prefix("impl")?);
    let (name, owner) = cut(cut(angled(&header).1, "where").0, "for");
    if owner.is_empty() || name.first()? == "!" {
        return None;
    }
    if resolve(scope, &[name, owner].concat()).iter().any(|token| token == PRIVATE) {
        // Users cannot rely on it. If the item was public, its own line reports the loss.
        return Some(String::new());
    }
    let (name_text, owner_text) = (name.join(" "), owner.join(" "));
    let body = match text.strip_prefix("pub type ") {
        None => {
            format!("fn holds<'a, 'de, Own: {name_text}>() {{}} holds::<{owner_text}>();")
        }
        Some(definition) => {
            let definition = tokenise(definition);
            let (left, right) = cut(cut(&definition, "where").0, "=");
            let left = left.join(" ");
            let member = left.strip_prefix(&owner_text)?.trim_start().strip_prefix("::")?;
            format!(
                "let _: *mut <{owner_text} as {name_text}>::{member} = core::ptr::null_mut::<{}>();",
                right.join(" ")
            )
        }
    };

    let parameters = parameters(&[name, owner].concat());
    let (parameter, arguments) = match &Vec::from_iter(parameters)[..] {
        [] => (String::new(), BTreeSet::from([Vec::new()])),
        [parameter] => (parameter.clone(), arguments(scope, block, owner, parameter)?),
        _ => return None,
    };
    let body = tokenise(&body);
    let claim = |argument: Vec<String>| {
        let tokens = body.iter().flat_map(|token| match token.as_str() {
            "Self" => owner,
            _ => std::slice::from_ref(token),
        });
        let tokens = tokens.flat_map(|token| match *token == parameter {
            true => &argument[..],
            false => std::slice::from_ref(token),
        });
        let tokens = resolve(scope, &Vec::from_iter(tokens.cloned()));
        let source = Vec::from_iter(tokens.iter().map(|token| nameable(scope, token))).join(" ");
        // A bound may not leave out the lifetime of a reference.
        let source = source.replace("& ", "&'a ").replace("&'a '", "&'");
        format!("const _: () = {{ fn claim<'a, 'de>() {{ {source} }} }}; // {text}\n")
    };
    Some(arguments.into_iter().map(claim).collect())
}

fn parameters(tokens: &[String]) -> BTreeSet<String> {
    (0..tokens.len()).filter(|&at| is_parameter(tokens, at)).map(|at| tokens[at].clone()).collect()
}

/// The types that the block puts for the last parameter of `owner`, if a private trait bounds it.
/// Users can then write no generic code over it, so these cases are all that was promised.
fn arguments(
    scope: Scope<'_>,
    block: &[&str],
    owner: &[String],
    parameter: &str,
) -> Option<BTreeSet<Vec<String>>> {
    let last = |rest: &[String]| split(angled(rest).0, ",").pop().map(<[_]>::to_vec);
    let (path, rest) = owner.split_first()?;
    let declaration = block.iter().find(|line| line.starts_with(&format!("pub struct {path}<")))?;
    if last(rest)? != [parameter] || !Line::new(scope, declaration).has_private_bound {
        return None;
    }
    let uses = block.iter().flat_map(|line| line.match_indices(path).map(|(at, _)| &line[at..]));
    let uses = uses.map(tokenise).filter(|tokens| tokens[0] == *path);
    let arguments =
        BTreeSet::from_iter(uses.filter_map(|tokens| last(&tokens[1..])).filter(|argument| {
            parameters(argument).is_empty() && !argument.iter().any(|token| token == "Self")
        }));
    Some(arguments).filter(|arguments| !arguments.is_empty())
}

/// Other people's items are printed with their private modules too. The standard library exports
/// them from its top modules, and our dependencies from their roots. A wrong guess fails to compile.
fn nameable(scope: Scope<'_>, token: &str) -> String {
    match Vec::from_iter(token.split("::"))[..] {
        ["'_"] => "'a".to_owned(),
        _ if scope.is_ours(token) => token.to_owned(),
        [library @ ("core" | "alloc" | "std"), module, _, .., name] if !name.is_empty() => {
            format!("{library}::{module}::{name}")
        }
        ["" | "core" | "alloc" | "std", ..] => token.to_owned(),
        [library, _, .., name] => format!("{library}::{name}"),
        _ => token.to_owned(),
    }
}

/// Fails, with the compiler's messages, unless the claims hold. `rustc` has the libraries to use.
pub fn check(mut rustc: Command, claims: &str, directory: &Path) -> Result<()> {
    let path = directory.join("claims.rs");
    fs::write(&path, format!("#![allow(warnings)]\nextern crate alloc;\n{claims}"))?;
    // The width keeps the recorded line, at the end of its claim, in the message.
    rustc.arg("--diagnostic-width=2000");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"]);
    output(rustc.arg(directory).arg(path)).map(drop)
}
