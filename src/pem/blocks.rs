//! Finding blocks in text, by the lax grammar of RFC 7468.
//!
//! The text may hold a secret key. The code here asks of a byte of a block's body only whether it is
//! white space, punctuation or padding, which has one answer for all 64 digits of base64.

use alloc::vec::Vec;

use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

use super::{Error, Kind};

const BEGIN: &[u8] = b"-----BEGIN ";
/// Text in either byte order contains these bytes.
const BEGIN_IN_UTF16: &[u8] = b"-\0-\0-\0-\0-\0B\0E\0G\0I\0N";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A longer label has lost its closing dashes and run into the base64, which no message may show.
const LONGEST_LABEL: usize = 64;

/// The text from one `-----BEGIN` to the next. It may turn out to be a mere mention.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub begins_line: bool,
    /// Whether only blanks part it from dashes, as when two files are joined without a line break.
    pub follows_dashes: bool,
    /// Whether a `#` stands before it on its line.
    pub is_commented_out: bool,
    text: &'a [u8],
}

/// Gives the blocks in the order of the file.
pub fn blocks(file: &[u8]) -> impl Iterator<Item = Block<'_>> + Clone {
    let file = without_byte_order_mark(file);
    let (mut next, mut scanned, mut is_in_comment) = (find(file, BEGIN), 0, false);
    core::iter::from_fn(move || {
        let (above, rest) = file.split_at(next?);
        let rest = &rest[BEGIN.len()..];
        let length = find(rest, BEGIN);
        next = length.map(|length| above.len() + BEGIN.len() + length);
        // Only the text since the last block is scanned, so that one long line takes linear time.
        let mark = above[scanned..].iter().rfind(|byte| matches!(byte, b'#' | b'\n' | b'\r'));
        (scanned, is_in_comment) = (above.len(), mark.map_or(is_in_comment, |&mark| mark == b'#'));
        let blanks = above.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0c'));
        let above = &above[..above.len() - blanks.count()];
        // Joining files leaves their byte order marks in the middle.
        let above = above.strip_suffix(BYTE_ORDER_MARK).unwrap_or(above);
        Some(Block {
            begins_line: matches!(above.last(), None | Some(b'\n' | b'\r')),
            follows_dashes: above.ends_with(DASHES),
            is_commented_out: is_in_comment,
            text: &rest[..length.unwrap_or(rest.len())],
        })
    })
}

/// The number and text of each line, up to its first byte that is not UTF-8, and without white space around it.
pub fn lines(file: &[u8]) -> impl Iterator<Item = (usize, &str)> {
    let lines = file.split(|&byte| byte == b'\n').zip(1..);
    // A lone carriage return ends a line too, but is not counted.
    let lines = lines.flat_map(|(line, number)| {
        line.split(|&byte| byte == b'\r').zip(core::iter::repeat(number))
    });
    lines.filter_map(|(line, number)| {
        Some((number, without_byte_order_mark(line).utf8_chunks().next()?.valid().trim()))
    })
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// Says why a file has no block.
pub fn absence(file: &[u8]) -> Error {
    find(file, BEGIN_IN_UTF16).map_or(Error::NotPem, |_| Error::Utf16)
}

impl<'a> Block<'a> {
    pub fn kind(self) -> Result<Kind, Error> {
        Kind::from_label(self.label()?)
    }

    pub fn label(self) -> Result<&'a str, Error> {
        let label = find(self.text, DASHES)
            .filter(|&length| length <= LONGEST_LABEL)
            .and_then(|length| str::from_utf8(&self.text[..length]).ok())
            .filter(|label| label.bytes().all(|byte| matches!(byte, b' '..=b'~')));
        label.ok_or(Error::BeginLine)
    }

    /// The text between the `BEGIN` line and its `END` line.
    pub fn body(self) -> Result<&'a [u8], Error> {
        let label = self.label()?.as_bytes();
        let rest = &self.text[label.len() + DASHES.len()..];
        let length = find(rest, &[END, label, DASHES].concat()).ok_or(Error::EndLine)?;
        Ok(&rest[..length])
    }

    /// Decodes the base64, whose padding the lax grammar makes optional.
    pub fn bytes(self) -> Result<Zeroizing<Vec<u8>>, Error> {
        let body = self.body()?;
        if find(body, br"\n").or_else(|| find(body, br"\r")).is_some() {
            return Err(Error::EscapedNewline);
        }
        let mut text = Zeroizing::new(Vec::with_capacity(body.len()));
        text.extend(body.iter().filter(|byte| !matches!(byte, b'\t'..=b'\r' | b' ')));
        let padding = text.iter().rev().take(2).take_while(|&&byte| byte == b'=').count();
        let mut bytes = Zeroizing::new(alloc::vec![0; text.len()]);
        let decoded = Base64Unpadded::decode(&text[..text.len() - padding], &mut bytes);
        let length = decoded.or(Err(Error::Base64))?.len();
        bytes.truncate(length);
        Ok(bytes)
    }
}

/// No pattern begins with a digit of base64, so the first comparison is the only one to see a secret.
fn find(text: &[u8], pattern: &[u8]) -> Option<usize> {
    text.windows(pattern.len()).position(|window| window[0] == pattern[0] && window == pattern)
}
