//! The normal form of a line, which holds only what users can name.

use std::collections::BTreeSet;

use super::names::{PRIVATE, Scope};
use super::tokens::{angled, cut, find, is_parameter, split, tokenise};

/// A subject, a colon and one trait or lifetime.
type Bound = Vec<String>;

#[derive(Default, PartialEq, Eq, Hash)]
pub struct Line {
    /// The line without its bounds. Parameters are numbered in the order of their appearance.
    head: Vec<String>,
    /// What a user has to satisfy.
    requirements: BTreeSet<Bound>,
    /// What a user may rely on: supertraits, and `?Sized`.
    guarantees: BTreeSet<Bound>,
    pub has_private_bound: bool,
}

/// Makes paths canonical, and replaces `<T as Private>::Type` by [`PRIVATE`].
pub fn resolve(scope: Scope<'_>, mut tokens: &[String]) -> Vec<String> {
    let mut resolved = Vec::new();
    while let [token, rest @ ..] = tokens {
        let (inside, after) = angled(tokens);
        if cut(inside, "as").1.first().is_some_and(|name| scope.resolve(name) == PRIVATE) {
            resolved.push(PRIVATE.to_owned());
            tokens = angled(after.get(1..).unwrap_or_default()).1;
        } else {
            resolved.push(scope.resolve(token));
            tokens = rest;
        }
    }
    resolved
}

impl Line {
    pub fn new(scope: Scope<'_>, text: &str) -> Self {
        let printed = tokenise(text);
        let mut tokens = resolve(scope, &printed);
        let is_impl = tokens.first().is_some_and(|token| token == "impl");
        let subject = printed.iter().position(|token| token.contains("::")).filter(|_| !is_impl);
        if let Some(at) = subject.filter(|&at| at < tokens.len()) {
            // Each path that exports an item is promised, so the item's own line keeps its path.
            let is_owner =
                angled(&printed[at + 1..]).1.first().is_some_and(|t| t.starts_with("::"));
            if tokens[at] == PRIVATE || scope.is_exported(&printed[at]) && !is_owner {
                tokens[at].clone_from(&printed[at]);
            }
        }

        let (mut rest, clauses) = cut(&tokens, "where");
        let (mut line, mut predicates) = (Self::default(), split(clauses, ","));
        if is_impl {
            let parameters;
            (parameters, rest) = angled(&rest[1..]);
            predicates.extend(split(parameters, ","));
            line.head.push("impl".to_owned());
        }
        while let Some(at) = find(rest, &["<", "(", "=", ":"]).filter(|&at| rest[at] == "<")
            && !is_impl
        {
            let (parameters, after) = angled(&rest[at..]);
            line.head.extend_from_slice(&rest[..=at]);
            for parameter in split(parameters, ",") {
                let (bounded, default) = cut(parameter, "=");
                let is_constant = parameter.first().is_some_and(|token| token == "const");
                line.head.extend_from_slice(if is_constant {
                    bounded
                } else {
                    cut(bounded, ":").0
                });
                line.head.extend(default.iter().cloned().chain([",".to_owned()]));
                predicates.push(bounded);
            }
            line.head.push(">".to_owned());
            rest = after;
        }
        let is_trait = tokens.iter().any(|token| token == "trait");
        let (rest, supertraits) = if is_trait { cut(rest, ":") } else { (rest, &[][..]) };
        line.head.extend_from_slice(rest);
        // If all fields are private, users cannot tell a tuple struct from another.
        if tokens.iter().any(|token| token == "struct")
            && let Some(at) = line.head.iter().position(|token| token == "(")
            && line.head[at..].iter().all(|token| ["(", "_", ",", ")"].contains(&token.as_str()))
        {
            line.head.truncate(at);
        }

        for bound in split(supertraits, "+") {
            line.add_bound(&["Self".to_owned()], bound, true);
        }
        for (subject, bounds) in predicates.into_iter().map(|predicate| cut(predicate, ":")) {
            if subject.first().is_some_and(|token| token != "const") {
                for bound in split(bounds, "+") {
                    line.add_bound(subject, bound, bound.first().is_some_and(|token| token == "?"));
                }
            }
        }
        line.number_parameters(is_impl)
    }

    fn add_bound(&mut self, subject: &[String], bound: &[String], is_guarantee: bool) {
        let name = match bound {
            [quantifier, rest @ ..] if quantifier == "for" => angled(rest).1,
            _ => bound,
        };
        if subject.iter().chain(name.first()).any(|token| token == PRIVATE) {
            self.has_private_bound = true;
        } else {
            let set = if is_guarantee { &mut self.guarantees } else { &mut self.requirements };
            set.insert([subject, &[":".to_owned()], bound].concat());
        }
    }

    fn number_parameters(self, is_impl: bool) -> Self {
        let mut seen = Vec::new();
        let mut number = |tokens: Vec<String>| {
            Vec::from_iter(tokens.iter().enumerate().map(|(at, token)| {
                // In the header of an `impl`, each `'_` is a parameter of its own.
                let is_fresh = is_impl && token == "'_";
                let is_named = token.starts_with('\'') && token != "'_" && token != "'static";
                if !(is_fresh || is_named || is_parameter(&tokens, at)) {
                    return token.clone();
                }
                let known = seen.iter().position(|name| name == token).filter(|_| !is_fresh);
                let index = known.unwrap_or_else(|| {
                    seen.push(token.clone());
                    seen.len() - 1
                });
                format!("${index}")
            }))
        };
        Self {
            head: number(self.head),
            requirements: self.requirements.into_iter().map(&mut number).collect(),
            guarantees: self.guarantees.into_iter().map(&mut number).collect(),
            ..self
        }
    }

    pub fn without_private_bounds(self) -> Self {
        Self { has_private_bound: false, ..self }
    }

    /// Whether this line promises all that `old` did. One of the `later` traits, which `old` could
    /// not name, may replace a private bound.
    pub fn keeps(&self, old: &Self, later: &BTreeSet<String>) -> bool {
        let replaces_private = |bound: &Bound| {
            old.has_private_bound && bound.iter().any(|token| later.contains(token))
        };
        // A first private bound shuts out the users' own types.
        let is_narrowed = self.has_private_bound && !old.has_private_bound;
        // Users can implement a trait that has no private bound, and would lack a new supertrait.
        let is_open_trait = old.head.iter().any(|token| token == "trait") && !old.has_private_bound;
        self.head == old.head
            && self.requirements.difference(&old.requirements).all(replaces_private)
            && self.guarantees.is_superset(&old.guarantees)
            && !is_narrowed
            && (!is_open_trait || self.guarantees == old.guarantees)
    }
}

/// The canonical paths of the traits that these lines declare.
pub fn traits(scope: Scope<'_>, lines: &[&str]) -> BTreeSet<String> {
    let name = |text: &&str| tokenise(text.strip_prefix("pub trait ")?).into_iter().next();
    lines.iter().filter_map(name).map(|name| scope.resolve(&name)).collect()
}
