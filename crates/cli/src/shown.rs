//! What a message may show of text from outside: no key, and nothing that steers a terminal.

use std::collections::HashSet;
use std::path::Path;

pub const KEY_TEXT: &str =
    "an argument (not shown) looks like the text of a key, where a path or - belongs";

/// Every message names a file through this function.
pub fn name(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    if is_key_text(bytes) && !path.exists() { KEY_TEXT.into() } else { escaped(bytes) }
}

/// Backslashes stay as they are, so Windows paths are readable and escaping twice changes nothing.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_hidden(c) { text.extend(c.escape_default()) } else { text.push(c) }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// A name for a program to read. Only one that is no UTF-8, or is a key's text, is not given exactly.
pub fn exact_name(path: &Path) -> String {
    let shown = name(path);
    path.to_str().filter(|_| shown != KEY_TEXT).map_or(shown, str::to_owned)
}

/// One line of JSON. It escapes more than JSON must, which changes no value.
pub fn json_line(value: &serde_json::Value) -> String {
    let escape = |c| if is_hidden(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(escape).chain(["\n".into()]).collect()
}

/// These steer a terminal, reorder text, end a line or are invisible.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

/// Recognises PEM, a line of random base64, more hex than the name of a hashed file has, and the
/// bytes of a raw key.
pub fn is_key_text(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).replace(|c: char| c.is_whitespace() || c == ':', "");
    let is_random = |run: &str| {
        let count = |class: fn(&u8) -> bool| run.bytes().filter(class).count();
        let rarer_case = count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase));
        let is_base64 = run.len() >= 40 && 6 * rarer_case >= run.len();
        let is_long = run.len() >= 150 && 10 * count(u8::is_ascii_digit) >= run.len();
        (is_base64 || is_long) && run.bytes().collect::<HashSet<_>>().len() >= 12
    };
    let is_binary =
        text.matches(char::REPLACEMENT_CHARACTER).count() >= 20 && text.contains(char::is_control);
    is_binary
        || ["-----BEGIN", "-----END", "KEY-----"].iter().any(|armour| text.contains(armour))
        || text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/\\".contains(c)).any(is_random)
}
