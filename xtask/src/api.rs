//! The public API as text, one item a line. A line that goes away breaks a user's program.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use public_api::PublicItem;
use serde_json::Value;

use crate::{output, workspace_root};

pub fn record(only_check: bool) -> Result<()> {
    let (root, target) = (workspace_root(), workspace_root().join("target/api"));
    let cargo = |arguments: &str| {
        // rustdoc's JSON is unstable, so it comes from one version.
        let mut command = Command::new("rustup");
        command.args(["run", concat!(env!("CARGO_PKG_RUST_VERSION"), ".0"), "cargo"]);
        command.args(arguments.split(' ')).current_dir(root).env("CARGO_TARGET_DIR", &target);
        output(
            command
                .env("RUSTC_BOOTSTRAP", "1")
                .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json"),
        )
    };
    cargo("doc --no-deps --all-features")?;

    let metadata: Value = serde_json::from_slice(&cargo("metadata --no-deps --format-version=1")?)?;
    let mut is_recorded = true;
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let name = package["name"].as_str().unwrap_or_default();
        if !package["publish"].is_null() || name == "isosign-cli" {
            continue;
        }
        let json = target.join(format!("doc/{}.json", name.replace('-', "_")));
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
        let mut seen = HashSet::new();
        let lines = Vec::from_iter(
            features.chain(items).filter(|line| is_promised(line) && seen.insert(line.clone())),
        );

        let path = root.join(format!("api/{name}.txt"));
        if only_check {
            let recorded = fs::read_to_string(path)?;
            let (old, new) = (
                BTreeSet::from_iter(recorded.lines()),
                BTreeSet::from_iter(lines.iter().map(String::as_str)),
            );
            old.difference(&new).for_each(|line| println!("{name}: removed: {line}"));
            new.difference(&old).for_each(|line| println!("{name}: added: {line}"));
            is_recorded &= old == new;
        } else {
            fs::write(path, lines.join("\n") + "\n")?;
        }
    }
    ensure!(is_recorded, "the API differs from its record; `cargo api` records additions");
    Ok(())
}

/// Of the traits that the compiler implements, only `Send` and `Sync` are.
fn is_promised(line: &str) -> bool {
    let others =
        ["marker::Freeze", "marker::Unpin", "UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];
    !others.iter().any(|name| line.contains(name))
}
