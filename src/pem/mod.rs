//! Keys and signatures as text, in the files of the `isosign` program.
//!
//! [`ToPem`] and [`FromPem`] serve the keys and signatures of every scheme, and those of `dynamic`:
//!
//! ```
//! # #[cfg(all(feature = "sqisign-r3", feature = "sign", feature = "getrandom"))] {
//! use isosign::pem::{FromPem, ToPem};
//! use isosign::round3::{Level1, VerifyingKey};
//! use isosign::{SigningScheme, SysRng};
//!
//! let public = Level1::verifying_key(&Level1::generate(&mut SysRng)?);
//! let text = public.to_pem();
//! assert_eq!(VerifyingKey::<Level1>::from_pem(&text)?, public);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`encode`] and [`decode`] only wrap and unwrap bytes:
//!
//! ```
//! use isosign::pem::{self, Kind};
//!
//! let text = pem::encode(Kind::Signature, "sqisign-r3-1", &[7; 200])?;
//! assert!(text.starts_with("-----BEGIN ISOSIGN SIGNATURE-----"));
//!
//! let document = pem::decode(Kind::Signature, text.as_bytes())?;
//! assert_eq!((document.scheme(), document.payload()), ("sqisign-r3-1", &[7; 200][..]));
//! # Ok::<(), pem::Error>(())
//! ```
//!
//! The text is that of RFC 7468, around
//!
//! ```text
//! version (1) ‖ length of name (1) ‖ name of scheme ‖ length of payload (4, little-endian) ‖ payload
//! ```
//!
//! Any buffer here may hold a secret key. Each is wiped, and never grows, which would leave a copy.

mod blocks;
mod hint;
mod public_keys;
mod typed;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use pem_rfc7468::{self as rfc7468, LineEnding};
use zeroize::Zeroizing;

use crate::{DecodeError, KeyLineError, VerifyError};
use blocks::{Block, blocks};
pub use hint::Hint;
#[doc(hidden)]
pub use isosign_traits::key_line::scheme_name;
pub use public_keys::{KEY_LIMIT, decode_public_keys};
pub use typed::{FromPem, ToPem};

const VERSION: u8 = 1;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A secret key, unencrypted.
    SecretKey,
    /// A public key.
    PublicKey,
    /// A signature.
    Signature,
    /// An unfinished secret key of CSI-FiSh.
    Checkpoint,
}

impl Kind {
    const ALL: [Self; 4] = [Self::SecretKey, Self::PublicKey, Self::Signature, Self::Checkpoint];

    fn label(self) -> &'static str {
        match self {
            // Scanners for leaked secrets look for the words PRIVATE KEY.
            Self::SecretKey => "ISOSIGN PRIVATE KEY",
            Self::PublicKey => "ISOSIGN PUBLIC KEY",
            Self::Signature => "ISOSIGN SIGNATURE",
            Self::Checkpoint => "ISOSIGN UNFINISHED PRIVATE KEY",
        }
    }

    /// What the label of a PEM file announces, whatever its version and scheme. Of several blocks
    /// with this library's labels the first counts, and one that begins a line goes before others.
    ///
    /// # Errors
    /// Unless it is PEM with one of this library's labels.
    pub fn announced_by(file: &[u8]) -> Result<Self, Error> {
        let block = foremost(file)?;
        block.kind().and_then(|kind| block.body().map(|_| kind))
    }

    fn from_label(label: &str) -> Result<Self, Error> {
        let kind = Self::ALL.into_iter().find(|kind| kind.label() == label);
        kind.ok_or_else(|| Error::ForeignLabel(label.chars().take(40).collect()))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SecretKey => "secret key",
            Self::PublicKey => "public key",
            Self::Signature => "signature",
            Self::Checkpoint => "checkpoint",
        })
    }
}

/// Why a file does not decode, or cannot be written. No message shows a byte of the payload.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file has no `BEGIN` line.
    #[error("not PEM: no line begins with -----BEGIN in ASCII or UTF-8")]
    NotPem,
    /// The `BEGIN` line is malformed.
    #[error("the -----BEGIN line is damaged")]
    BeginLine,
    /// The block has no `END` line with its label.
    #[error("the last line is not the matching -----END line: the file is cut short or damaged")]
    EndLine,
    /// The base64 is malformed.
    #[error("the text between -----BEGIN and -----END is not one block of base64")]
    Base64,
    /// The label, which starts like this, is another program's.
    #[error("the PEM label is \"{0}\", which is not one that this isosign reads")]
    ForeignLabel(String),
    /// The file holds something else.
    #[error("holds a {found}, where a {expected} is needed")]
    WrongKind {
        /// What was asked for.
        expected: Kind,
        /// What the label says.
        found: Kind,
    },
    /// A later release wrote the file, in this format version.
    #[error(
        "has format version {0}, and this isosign reads version {VERSION}: use a newer isosign"
    )]
    NewerVersion(u8),
    /// The fields before the payload are malformed, or would be.
    #[error("the version, scheme name or length inside the PEM block is damaged")]
    Header,
    /// The payload does not have its announced length.
    #[error("announces {announced} bytes but holds {found}: a line is lost, repeated or damaged")]
    Length {
        /// The length in the header.
        announced: u32,
        /// The length of the payload.
        found: usize,
    },
    /// The file holds more than one block of this kind, and does not say which is meant.
    #[error("holds more than one {0}: keep each in a file of its own")]
    SeveralBlocks(Kind),
    /// The line breaks are written as escapes, as in a JSON string.
    #[error(r"has a literal \n or \r where its line breaks belong: turn these into real ones")]
    EscapedNewline,
    /// The file is PEM in UTF-16.
    #[error("is text in UTF-16: save it as UTF-8 or ASCII")]
    Utf16,
    /// The file is for a scheme that this release does not have, or whose feature is off.
    #[error("is for {0}, a scheme that this isosign does not know")]
    UnknownScheme(String),
    /// The file is for a scheme whose keys or signatures the type does not hold.
    #[error("is for {found}, where {expected} is needed")]
    WrongScheme {
        /// The scheme of the type.
        expected: &'static str,
        /// The scheme that the file names.
        found: String,
    },
    /// The scheme does not decode the payload.
    #[error("is not a valid {0}: {1}")]
    Malformed(Kind, DecodeError),
    /// No signature is valid under the public key, as its preparation shows.
    #[error("is not a valid public key: {0}")]
    UnusableKey(VerifyError),
    /// A line begins as a public key on one line does, but is none.
    #[error("line {line}: {cause}")]
    KeyLine {
        /// Its number, from 1.
        line: usize,
        /// What is wrong with it.
        cause: KeyLineError,
    },
    /// One of several blocks is damaged.
    #[error("key {number}: {cause}")]
    KeyBlock {
        /// Its number among the blocks that count, from 1.
        number: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A key on one line shares the line of this number with a block's marker.
    #[error("line {0} joins two keys: put a line break between them")]
    JoinedKeys(usize),
    /// The file holds more public keys than [`KEY_LIMIT`].
    #[error("holds more than {KEY_LIMIT} public keys, which is the limit")]
    TooManyKeys,
    /// The file holds public keys only in comments.
    #[error("holds no public key that begins a line: # makes one a comment")]
    CommentedOut,
}

/// The contents of a file. It is wiped on drop, and `Debug` does not show the payload.
#[derive(Clone)]
pub struct Document {
    scheme: String,
    payload: Zeroizing<Vec<u8>>,
}

impl Document {
    /// The name of the scheme, which this release may not know.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The bare bytes, which that scheme has yet to decode.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// Wraps the bare bytes of a key or signature.
///
/// # Errors
/// [`Error::Header`], unless `scheme` has 1 to 255 of `a`–`z`, `0`–`9` and `-`, and the payload is
/// below 4 GiB.
pub fn encode(kind: Kind, scheme: &str, payload: &[u8]) -> Result<Zeroizing<String>, Error> {
    let name = scheme_name(scheme.as_bytes()).ok_or(Error::Header)?.as_bytes();
    let name_length = u8::try_from(name.len()).or(Err(Error::Header))?;
    let length = u32::try_from(payload.len()).or(Err(Error::Header))?;
    let body =
        Zeroizing::new([&[VERSION, name_length], name, &length.to_le_bytes(), payload].concat());
    Ok(rfc7468::encode_string(kind.label(), LineEnding::LF, &body).or(Err(Error::Header))?.into())
}

/// Unwraps the one block of this kind in a file, by the lax grammar of RFC 7468. Its base64 may
/// have white space anywhere or nowhere. Any text may surround it, and so may blocks of other kinds.
/// It allocates twice the length of `file`, and the payload.
///
/// # Errors
/// Unless there is exactly one, whole and in a format version that this release reads.
pub fn decode(expected: Kind, file: &[u8]) -> Result<Document, Error> {
    let labelled = blocks(file).filter(|block| block.kind() == Ok(expected));
    // Whatever stands in mid-line above a block that begins a line is a comment on it.
    let comments = labelled.clone().position(|block| block.begins_line).unwrap_or(0);
    let mut meant = labelled.skip(comments).filter(|block| block.begins_line || is_whole(*block));
    let block = meant.next().map_or_else(|| foremost(file), Ok)?;
    match block.kind()? {
        found if found != expected => Err(Error::WrongKind { expected, found }),
        _ if meant.next().is_some() => Err(Error::SeveralBlocks(expected)),
        _ => unwrap(block),
    }
}

/// The bytes of the blocks with another program's label, by the grammar that [`decode`] reads.
#[doc(hidden)]
pub fn foreign_blocks<'a>(
    label: &'a str,
    file: &'a [u8],
) -> impl Iterator<Item = Result<Zeroizing<Vec<u8>>, Error>> + 'a {
    blocks(file).filter(move |block| block.label() == Ok(label)).map(Block::bytes)
}

/// Tells a block in mid-line from prose that mentions a `BEGIN` and an `END` line.
fn is_whole(block: Block<'_>) -> bool {
    matches!(unwrap(block), Ok(_) | Err(Error::Length { .. }))
}

/// The block that best says what a file is.
fn foremost(file: &[u8]) -> Result<Block<'_>, Error> {
    let rank = |block: &Block<'_>| match (block.kind().is_ok(), block.begins_line) {
        (true, true) => 0,
        (true, false) if is_whole(*block) => 1,
        (false, true) => 2,
        (true, false) => 3,
        (false, false) => 4,
    };
    blocks(file).min_by_key(rank).ok_or_else(|| blocks::absence(file))
}

fn unwrap(block: Block<'_>) -> Result<Document, Error> {
    let body = block.bytes()?;
    let (scheme, announced, payload) = match &body[..] {
        [VERSION, fields @ ..] => split_fields(fields).ok_or(Error::Header)?,
        [] | [0, ..] => return Err(Error::Header),
        [newer, ..] => return Err(Error::NewerVersion(*newer)),
    };
    if usize::try_from(announced) != Ok(payload.len()) {
        return Err(Error::Length { announced, found: payload.len() });
    }
    Ok(Document { scheme: scheme.into(), payload: Zeroizing::new(payload.to_vec()) })
}

/// The name, the announced length and the payload.
fn split_fields(fields: &[u8]) -> Option<(&str, u32, &[u8])> {
    let (&name_length, rest) = fields.split_first()?;
    let (name, rest) = rest.split_at_checked(name_length.into())?;
    let (length, payload) = rest.split_first_chunk()?;
    Some((scheme_name(name)?, u32::from_le_bytes(*length), payload))
}
