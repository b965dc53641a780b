//! What a path means today, from rustdoc's JSON. Two paths are equal if they reach one item.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// What stands for an item that users cannot name.
pub const PRIVATE: &str = "_";

/// The items that the modules of our libraries export.
#[derive(Default)]
pub struct Names {
    libraries: BTreeSet<String>,
    /// Where the item behind each public path is defined.
    definitions: BTreeMap<String, String>,
    /// The public path that stands for each definition.
    canonical: BTreeMap<String, String>,
}

/// The names, as the record of one library uses them.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub names: &'a Names,
    pub library: &'a str,
}

fn library_of(path: &str) -> &str {
    path.split("::").next().unwrap_or_default()
}

impl Names {
    pub fn add_library(&mut self, name: &str, json: &Value) {
        self.libraries.insert(name.to_owned());
        self.add_module(json, &json["root"], name, &[]);
    }

    /// `outer` holds the modules on the way here, which ends the cycles that `pub use` can make.
    fn add_module(&mut self, json: &Value, id: &Value, path: &str, outer: &[&Value]) {
        if outer.contains(&id) {
            return;
        }
        let outer = [outer, &[id]].concat();
        let members = json["index"][id.to_string()]["inner"]["module"]["items"].as_array();
        for member in members.into_iter().flatten() {
            let item = &json["index"][member.to_string()];
            let import = item["inner"].get("use");
            let (id, name) = (&import.unwrap_or(item)["id"], &import.unwrap_or(item)["name"]);
            if import.is_some_and(|import| import["is_glob"] == true) {
                self.add_module(json, id, path, &outer);
            } else if let Some(name) = name.as_str() {
                let path = format!("{path}::{name}");
                let definition = json["paths"][id.to_string()]["path"].as_array();
                let parts = definition.map(|parts| parts.iter().filter_map(Value::as_str));
                let definition = parts.map(|parts| Vec::from_iter(parts).join("::"));
                self.add_item(&path, definition.as_ref().unwrap_or(&path));
                self.add_module(json, id, &path, &outer);
            }
        }
    }

    fn add_item(&mut self, path: &str, definition: &str) {
        self.definitions.insert(path.to_owned(), definition.to_owned());
        if library_of(path) == library_of(definition) {
            self.canonical.entry(definition.to_owned()).or_insert_with(|| path.to_owned());
        }
    }

    /// The canonical path of a definition, or of the only exported item of its name in its library.
    /// The second case finds an item that has moved between private modules.
    fn by_definition(&self, path: &str) -> Option<String> {
        self.canonical.get(path).cloned().or_else(|| {
            let mut namesakes = self.canonical.iter().filter(|(other, _)| {
                library_of(other) == library_of(path)
                    && other.rsplit("::").next() == path.rsplit("::").next()
            });
            let (_, public) = namesakes.next()?;
            // Among several, the path stays as it is, and so equals none of them.
            Some(if namesakes.next().is_none() { public } else { path }.to_owned())
        })
    }
}

impl Scope<'_> {
    /// Whether a module exports an item under exactly this path.
    pub fn is_exported(self, path: &str) -> bool {
        self.names.definitions.contains_key(path)
    }

    pub fn is_ours(self, path: &str) -> bool {
        path.contains("::") && self.names.libraries.contains(library_of(path))
    }

    /// The canonical form of a path into our libraries, or [`PRIVATE`]. Other tokens are unchanged.
    pub fn resolve(self, token: &str) -> String {
        if !self.is_ours(token) {
            return token.to_owned();
        }
        let exported = |path: &str| {
            let definition = self.names.definitions.get(path)?;
            Some(self.names.canonical.get(definition).unwrap_or(definition).clone())
        };
        let member = || {
            // Types and traits have capitals. What a module does not export is private.
            let (owner, name) = token.rsplit_once("::")?;
            owner.rsplit("::").next().filter(|owner| owner.starts_with(char::is_uppercase))?;
            Some(format!("{}::{name}", exported(owner)?))
        };
        // A library's own items are printed with a public path if they have one, and those of
        // other libraries with the path of their definition.
        let foreign =
            || self.names.by_definition(token).filter(|_| library_of(token) != self.library);
        exported(token).or_else(member).or_else(foreign).unwrap_or_else(|| PRIVATE.to_owned())
    }
}
