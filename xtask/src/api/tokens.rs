//! A line of the record as tokens, and its nesting.

/// A token is a path, a lifetime, a number, `->` or one sign. After `>`, a path starts with `::`.
pub fn tokenise(text: &str) -> Vec<String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let mut end = 0;
        while let Some(next) = rest[end..].chars().next() {
            end += match next {
                ':' if rest[end..].starts_with("::") => 2,
                _ if next.is_alphanumeric() || "_'".contains(next) => next.len_utf8(),
                _ => break,
            };
        }
        if end == 0 {
            end = if rest.starts_with("->") { 2 } else { first.len_utf8() };
        }
        tokens.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    tokens
}

/// The index of the first token outside all brackets that is one of `wanted`.
pub fn find(tokens: &[String], wanted: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        let is_found = depth == 0 && wanted.contains(&token.as_str());
        match token.as_str() {
            "<" | "(" | "[" | "{" => depth += 1,
            ">" | ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        is_found
    })
}

/// What stands before and after the first `separator` outside all brackets.
pub fn cut<'a>(tokens: &'a [String], separator: &str) -> (&'a [String], &'a [String]) {
    find(tokens, &[separator]).map_or((tokens, &[]), |at| (&tokens[..at], &tokens[at + 1..]))
}

/// The parts between the `separator`s outside all brackets.
pub fn split<'a>(mut tokens: &'a [String], separator: &str) -> Vec<&'a [String]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let part;
        (part, tokens) = cut(tokens, separator);
        parts.push(part);
    }
    parts
}

/// The contents of the angle brackets that open `tokens`, if any do, and what follows them.
pub fn angled(tokens: &[String]) -> (&[String], &[String]) {
    match tokens {
        [open, rest @ ..] if open == "<" => cut(rest, ">"),
        _ => (&[], tokens),
    }
}

/// Whether token `at` is a type or constant parameter. Items are printed with their paths, so any
/// other bare name with a capital is `Self` or the left side of a binding such as `Item = u8`.
pub fn is_parameter(tokens: &[String], at: usize) -> bool {
    let (token, (_, after)) = (&tokens[at], angled(&tokens[at + 1..]));
    token.starts_with(char::is_uppercase)
        && !token.contains("::")
        && token != "Self"
        && after.first().is_none_or(|next| next != "=")
}
