//! Bytes written as text: hex and base64. They may be a secret key, so the codecs take constant time.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use zeroize::Zeroizing;

type Bytes = Zeroizing<Vec<u8>>;

/// No message shows a character of the text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("is not text in ASCII or UTF-8: if it is UTF-16, save it as UTF-8")]
    NotUtf8,
    #[error("is not an even number of hex digits")]
    Hex,
    #[error("is not base64, or is cut short")]
    Base64,
}

/// The text of a file, without a byte order mark. UTF-16 without one is told by its zero bytes.
pub fn decode(file: &[u8]) -> Result<&str, TextError> {
    let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    Ok(text.ok_or(TextError::NotUtf8)?.trim_start_matches('\u{feff}'))
}

/// Takes either case, a leading `0x`, and white space or colons between the digits.
pub fn from_hex(file: &[u8]) -> Result<Bytes, TextError> {
    let text = decode(file)?.trim();
    // The x comes first in the comparison, so that no branch depends on a digit.
    let has_prefix = matches!(text.as_bytes().get(1), Some(b'x' | b'X')) && text.starts_with('0');
    let digits = without(&text[if has_prefix { 2 } else { 0 }..], b':');
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(&digits, &mut bytes).or(Err(TextError::Hex))?;
    Ok(bytes)
}

/// Takes either alphabet of RFC 4648, with white space anywhere, and with or without padding.
pub fn from_base64(file: &[u8]) -> Result<Bytes, TextError> {
    let digits =
        without(decode(file)?.trim_end_matches(|c: char| c == '=' || c.is_whitespace()), b' ');
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let length = (Base64Unpadded::decode(&digits, &mut bytes).map(<[u8]>::len))
        .or_else(|_| Base64UrlUnpadded::decode(&digits, &mut bytes).map(<[u8]>::len));
    bytes.truncate(length.or(Err(TextError::Base64))?);
    Ok(bytes)
}

/// One line, in lower case.
pub fn to_hex(bytes: &[u8]) -> Bytes {
    line(base16ct::lower::encode_string(bytes))
}

/// One line, in the standard alphabet and with padding.
pub fn to_base64(bytes: &[u8]) -> Bytes {
    line(Base64::encode_string(bytes))
}

fn line(text: String) -> Bytes {
    Zeroizing::new([Zeroizing::new(text).as_bytes(), b"\n"].concat())
}

/// Leaves out white space and a separator, in a buffer that never grows.
fn without(text: &str, separator: u8) -> Bytes {
    let mut kept = Zeroizing::new(Vec::with_capacity(text.len()));
    kept.extend(text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != separator));
    kept
}
