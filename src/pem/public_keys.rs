//! Files that hold several public keys.

use alloc::boxed::Box;
use alloc::vec::Vec;

use isosign_traits::key_line::KeyLine;
use zeroize::Zeroizing;

use super::blocks::{blocks, lines};
use super::{Document, Error, Kind, decode, unwrap};

/// The most public keys that one file may hold.
pub const KEY_LIMIT: usize = 1024;

/// Unwraps all the public keys in a file: first its PEM blocks, and then its keys on one line. Each
/// has yet to be [prepared](Document::prepare).
///
/// A key counts if it begins a line, or if it is a block that directly follows one that counts. Any
/// text may follow a key on its line, after white space. If no key counts by that rule, this reads the
/// one block that [`decode`] finds. A key with a `#` before it on its line never counts.
///
/// # Errors
/// If a key that counts is damaged, or there is none, or there are more than [`KEY_LIMIT`].
pub fn decode_public_keys(file: &[u8]) -> Result<Vec<Document>, Error> {
    let mut counts = false;
    let counted = blocks(file).filter(move |block| {
        counts = block.begins_line || (counts && block.follows_dashes);
        counts && block.kind() == Ok(Kind::PublicKey)
    });
    let has_several_blocks = counted.clone().nth(1).is_some();
    let key_blocks = counted.zip(1..).map(|(block, number)| match unwrap(block) {
        Err(cause) if has_several_blocks => Err(Error::KeyBlock { number, cause: Box::new(cause) }),
        unwrapped => unwrapped,
    });
    let key_lines = lines(file).filter_map(|(number, line)| unwrap_line(number, line));
    let keys = key_blocks.chain(key_lines).take(KEY_LIMIT + 1).collect::<Result<Vec<_>, _>>()?;
    match keys.len() {
        0 if has_commented_key(file) => Err(Error::CommentedOut),
        0 => decode(Kind::PublicKey, file).map(|key| alloc::vec![key]),
        1..=KEY_LIMIT => Ok(keys),
        _ => Err(Error::TooManyKeys),
    }
}

/// The one public key of a file, by the same rules.
pub(super) fn decode_public_key(file: &[u8]) -> Result<Document, Error> {
    let [key] =
        decode_public_keys(file)?.try_into().or(Err(Error::SeveralBlocks(Kind::PublicKey)))?;
    Ok(key)
}

fn has_commented_key(file: &[u8]) -> bool {
    let mut comments = lines(file).filter_map(|(_, line)| Some(line.split_once('#')?.1));
    comments.any(|comment| comment.split_whitespace().any(|word| KeyLine::split(word).is_ok()))
        || blocks(file).any(|block| block.is_commented_out && block.kind() == Ok(Kind::PublicKey))
}

/// Gives `None` for a line that holds no key on one line.
fn unwrap_line(number: usize, line: &str) -> Option<Result<Document, Error>> {
    // Joining files that lack a last line break gives either of these two shapes.
    let after_block = line.strip_prefix("-----END ISOSIGN PUBLIC KEY-----");
    let key = KeyLine::split(after_block.unwrap_or(line).split_whitespace().next()?).ok()?;
    if after_block.is_some() || line.contains("-----BEGIN ") {
        return Some(Err(Error::JoinedKeys(number)));
    }
    let mut payload = Zeroizing::new(alloc::vec![0; key.key_bytes()]);
    let decoded =
        key.decode_any(&mut payload).map_err(|cause| Error::KeyLine { line: number, cause });
    Some(decoded.map(|()| Document { scheme: key.scheme.into(), payload }))
}
