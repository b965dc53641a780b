//! Each test compares a small record with lines of today.

use std::process::{self, Command};
use std::{env, fs};

use serde_json::{Value, json};

use super::names::{Names, Scope};
use super::{Difference, claims, compare};

/// The JSON of a library whose modules re-export (module, name, definition).
fn rustdoc(exports: &[(&str, &str, &str)]) -> Value {
    let mut json = json!({"root": 0, "index": {}, "paths": {}});
    let mut modules = Vec::new();
    for (k, (module, name, definition)) in exports.iter().enumerate() {
        let (outer, import, item) = (3 * k + 1, 3 * k + 2, 3 * k + 3);
        json["index"][outer.to_string()] =
            json!({"id": outer, "name": module, "inner": {"module": {"items": [import]}}});
        json["index"][import.to_string()] = json!({"inner": {"use": {"id": item, "name": name}}});
        json["paths"][item.to_string()] = json!({"path": Vec::from_iter(definition.split("::"))});
        modules.push(outer);
    }
    json["index"]["0"] = json!({"inner": {"module": {"items": modules}}});
    json
}

fn difference<'a>(record: &'a str, today: &[&'a str]) -> Difference<'a> {
    let mut names = Names::default();
    names.add_library("t", &rustdoc(&[("all", "Error", "t::moved::Error")]));
    let exports = [
        ("a", "Key", "crate::key::Key"),
        ("b", "Key", "crate::key::Key"),
        ("a", "P", "crate::a::P"),
        ("b", "P", "crate::b::P"),
        ("a", "Variant", "crate::a::Variant"),
        ("a", "Open", "crate::a::Open"),
        ("a", "f", "crate::a::f"),
    ];
    names.add_library("crate", &rustdoc(&exports));
    compare(Scope { names: &names, library: "crate" }, record, today)
}

fn is_kept(old: &str, new: &str) -> bool {
    // `Variant` is recorded in a later block than the line, and `Open` in the same.
    let (open, variant) = ("pub trait crate::a::Open", "pub trait crate::a::Variant");
    let is_open = old.starts_with(open);
    let record = format!("{old}\n{}\n\n{variant}", if is_open { old } else { open });
    let difference = difference(&record, &[new, variant, if is_open { new } else { open }]);
    assert_eq!(difference.claims, "");
    difference.gone.is_empty()
}

#[test]
fn what_users_cannot_name_may_change() {
    for (old, new) in [
        ("pub fn crate::a::f() -> t::error::Error", "pub fn crate::a::f() -> t::moved::Error"),
        ("pub struct crate::a::P(_, _)", "pub struct crate::a::P"),
        ("pub fn crate::a::f(crate::b::Key<u8>)", "pub fn crate::a::f(crate::a::Key<u8>)"),
        ("pub fn crate::b::Key<K>::new() -> K", "pub fn crate::a::Key<H>::new() -> H"),
        (
            "pub struct crate::b::Key<K: crate::x::Set>",
            "pub struct crate::b::Key<H: crate::y::Form>",
        ),
        (
            "impl<K: crate::x::Set> core::Debug for crate::b::Key<'_, K>",
            "impl<'a, H> core::Debug for crate::a::Key<'a, H> where <H as crate::y::Form>::B: core::Eq",
        ),
    ] {
        let difference = difference(old, &[new]);
        assert!(difference.gone.is_empty() && difference.added.is_empty(), "{difference:?}");
    }
}

#[test]
fn a_bound_may_go_and_a_later_trait_may_replace_a_private_one() {
    let key = |bounds: &str| format!("pub struct crate::a::Key<K{bounds}>");
    assert!(is_kept(&key(": core::Clone"), &key("")));
    assert!(is_kept(&key(": crate::x::Variant"), &key(": crate::a::Variant<Key = K>")));
    assert!(!is_kept(&key(": crate::x::Variant"), &key(": crate::a::Open")));
    assert!(!is_kept(&key(""), &key(": crate::a::Variant")));
    assert!(!is_kept(&key(""), &key(": crate::x::Set")));
    assert!(!is_kept(&key(": ?core::Sized"), &key("")));
}

#[test]
fn what_breaks_a_user_is_caught() {
    let send = "impl<K> core::Send for crate::a::Key<K>";
    for (old, new) in [
        ("pub fn crate::a::f()", "pub mod crate::a"),
        ("pub struct crate::a::P(pub u8, _)", "pub struct crate::a::P"),
        ("pub fn crate::a::f(u32)", "pub fn crate::a::f(u64)"),
        ("pub fn crate::a::f(crate::a::P)", "pub fn crate::a::f(crate::b::P)"),
        ("pub fn crate::a::f<A, B>(A, B)", "pub fn crate::a::f<A, B>(B, A)"),
        ("pub fn crate::a::f<K>(K)", "pub fn crate::a::f<K: core::Clone>(K)"),
        ("pub fn crate::a::f<K>(K)", "pub fn crate::a::f<K>(K) where K: core::Clone"),
        ("pub struct crate::b::Key", "pub struct crate::a::Key"),
        ("pub struct crate::c::Key", "pub struct crate::d::Key"),
        ("pub trait crate::a::Open: core::Clone", "pub trait crate::a::Open"),
        ("pub trait crate::a::Open", "pub trait crate::a::Open: core::Clone"),
        ("pub trait crate::a::Open", "pub trait crate::a::Open: crate::seal::Sealed"),
        (send, "impl<K> !core::Send for crate::a::Key<K>"),
        (send, "impl<K> core::Send for crate::a::Key<K> where K: core::Send"),
    ] {
        assert!(is_kept(old, old) && !is_kept(old, new), "{old} became {new}");
    }
}

#[test]
fn a_new_path_to_an_old_item_is_an_addition() {
    let today = ["pub struct crate::a::Key", "pub struct crate::b::Key"];
    assert_eq!(difference(today[0], &today).added, today[1..]);
    assert_eq!(difference("", &today).added, today);
}

#[test]
fn the_compiler_settles_implementations() {
    let record = "pub struct crate::b::Key<K: crate::x::Set>
impl core::convert::TryFrom<u8> for crate::b::Key<crate::b::P>
pub type crate::b::Key<crate::b::P>::Error = u16
impl<K> core::marker::Send for crate::b::Key<K>";
    let difference = difference(record, &["pub struct crate::b::Key<K: crate::y::Form>"]);
    assert!(difference.gone.is_empty());
    let source = "pub mod a { pub struct P; pub struct Key<K>(K, u32); }
        pub mod b { pub struct P; pub use crate::a::Key; }
        impl<K> TryFrom<u8> for a::Key<K> {
            type Error = u16;
            fn try_from(_: u8) -> Result<Self, Self::Error> { loop {} }
        }";
    let directory = env::temp_dir().join(format!("isosign-claims-{}", process::id()));
    fs::create_dir_all(&directory).unwrap();
    let verdict = |source: &str| {
        claims::check(Command::new("rustc"), &format!("{source}{}", difference.claims), &directory)
    };
    verdict(source).unwrap();
    for (old, new) in [
        ("u16", "u64"),
        ("u32", "*const u8"),
        ("<K> TryFrom<u8> for a::Key<K>", " TryFrom<u8> for a::Key<a::P>"),
    ] {
        let error = verdict(&source.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains("fn claim"), "{error}");
    }
    fs::remove_dir_all(directory).unwrap();
}
