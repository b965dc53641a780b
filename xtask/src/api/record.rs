//! Reading today's API from rustdoc, and bringing the files of `api/` up to date.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use public_api::PublicItem;
use serde_json::Value;

use super::names::{Names, Scope};
use super::{claims, compare};
use crate::{output, workspace_root};

/// rustdoc's JSON is unstable, so it comes from one version of Rust.
fn tool(name: &str) -> Command {
    let mut command = Command::new("rustup");
    command.args(["run", concat!(env!("CARGO_PKG_RUST_VERSION"), ".0"), name]);
    command.current_dir(workspace_root()).env("RUSTC_BOOTSTRAP", "1");
    command
}

pub fn record(only_check: bool) -> Result<()> {
    let (directory, target) = (workspace_root().join("api"), workspace_root().join("target/api"));
    let cargo = |arguments: &str| {
        output(
            (tool("cargo").args(arguments.split(' ')))
                .env("CARGO_TARGET_DIR", &target)
                .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json"),
        )
    };
    cargo("doc --no-deps --all-features")?;
    let metadata: Value = serde_json::from_slice(&cargo("metadata --no-deps --format-version=1")?)?;

    let (mut names, mut libraries) = (Names::default(), BTreeMap::new());
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let name = package["name"].as_str().unwrap_or_default();
        if package["publish"].is_null() && name != "isosign-cli" {
            let library = name.replace('-', "_");
            let json = target.join(format!("doc/{library}.json"));
            names.add_library(&library, &serde_json::from_slice(&fs::read(&json)?)?);
            libraries
                .insert(directory.join(format!("{name}.txt")), (library, lines(package, &json)?));
        }
    }
    for entry in fs::read_dir(&directory)? {
        let path = entry?.path();
        ensure!(libraries.contains_key(&path), "the library of {} is gone", path.display());
    }

    let (mut gone, mut claims, mut updates) = (0, String::new(), Vec::new());
    for (path, (library, lines)) in &libraries {
        let record = if path.exists() { fs::read_to_string(path)? } else { String::new() };
        let today = Vec::from_iter(lines.iter().map(String::as_str));
        let difference = compare(Scope { names: &names, library }, &record, &today);
        difference.gone.iter().for_each(|line| println!("{library}: gone: {line}"));
        difference.added.iter().for_each(|line| println!("{library}: added: {line}"));
        gone += difference.gone.len();
        claims += &difference.claims;
        if !difference.added.is_empty() {
            let gap = if record.is_empty() { "" } else { "\n" };
            updates.push((path, format!("{record}{gap}{}\n", difference.added.join("\n"))));
        }
    }
    if !claims.is_empty() {
        let messages =
            cargo("check --lib --all-features --message-format=json-render-diagnostics")?;
        claims::check(rustc(&messages, &target)?, &claims, &target)
            .context("a recorded implementation is gone")?;
    }
    ensure!(gone == 0, "recorded lines may not go, and {gone} did");
    ensure!(!only_check || updates.is_empty(), "`cargo api` has additions to record");
    updates.into_iter().try_for_each(|(path, record)| Ok(fs::write(path, record)?))
}

/// The compiler, with each library that Cargo's messages report as checked.
fn rustc(messages: &[u8], target: &Path) -> Result<Command> {
    let mut libraries = BTreeMap::new();
    for message in serde_json::Deserializer::from_slice(messages).into_iter::<Value>() {
        let message = message?;
        if let (Some(name), Some(file)) =
            (message["target"]["name"].as_str(), message["filenames"][0].as_str())
            && file.ends_with(".rmeta")
        {
            libraries.insert(name.replace('-', "_"), file.to_owned());
        }
    }
    let mut rustc = tool("rustc");
    rustc.arg("-L").arg(target.join("debug/deps"));
    rustc.args(libraries.iter().map(|(name, file)| format!("--extern={name}={file}")));
    Ok(rustc)
}

/// The features and the items of a package, from Cargo's metadata and rustdoc's JSON.
fn lines(package: &Value, json: &Path) -> Result<Vec<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let features = package["features"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| format!("feature {name}"));
    // A trait's record has its methods, so each `impl` of it need not repeat them.
    let is_trait_impl = |text: String| text.starts_with("impl") && text.contains(" for ");
    let impls = HashSet::<_>::from_iter(
        api.items().filter(|item| is_trait_impl(item.to_string())).map(PublicItem::id),
    );
    let is_implied = |item: &PublicItem| {
        item.parent_id().is_some_and(|id| impls.contains(&id))
            && !item.to_string().starts_with("pub type")
    };
    let items = api.items().filter(|item| !is_implied(item)).map(ToString::to_string);
    Ok(features.chain(items).filter(|line| is_promised(line)).collect())
}

/// Of the traits that the compiler implements, only `Send` and `Sync` are.
fn is_promised(line: &str) -> bool {
    let others =
        ["marker::Freeze", "marker::Unpin", "UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];
    !others.iter().any(|name| line.contains(name))
}
