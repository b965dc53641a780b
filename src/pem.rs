//! Keys and signatures as text, in the files of the `isosign` program.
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

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use pem_rfc7468::{self as rfc7468, LineEnding};
use zeroize::Zeroizing;

const VERSION: u8 = 1;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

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

    /// What the label of a PEM file announces, whatever its version and scheme.
    ///
    /// # Errors
    /// Unless it is PEM with one of this library's labels.
    pub fn announced_by(file: &[u8]) -> Result<Self, Error> {
        Self::from_label(rfc7468::decode_label(&without_layout(file)).map_err(syntax)?)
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
    /// The file does not end with its `END` line.
    #[error(
        "the last line is not the matching -----END line: the file is cut short, or text follows"
    )]
    EndLine,
    /// The base64 is malformed.
    #[error("the text between -----BEGIN and -----END is not one block of base64 in lines of 64")]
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
}

fn syntax(error: rfc7468::Error) -> Error {
    match error {
        rfc7468::Error::Preamble => Error::NotPem,
        rfc7468::Error::Label => Error::BeginLine,
        // The parser gives the first of these when the file does not end in dashes.
        rfc7468::Error::PreEncapsulationBoundary | rfc7468::Error::PostEncapsulationBoundary => {
            Error::EndLine
        }
        _ => Error::Base64,
    }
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

/// Unwraps a file. Any line ends will do, and so will a byte-order mark, blank lines, space around a
/// line and text above the first. It allocates twice the length of `file`, and the payload.
///
/// # Errors
/// Unless it is whole, of this kind, and in a format version that this release reads.
pub fn decode(expected: Kind, file: &[u8]) -> Result<Document, Error> {
    let text = without_layout(file);
    let found = Kind::from_label(rfc7468::decode_label(&text).map_err(syntax)?)?;
    if found != expected {
        return Err(Error::WrongKind { expected, found });
    }
    let mut buffer = Zeroizing::new(vec![0; text.len()]);
    let (_, body) = rfc7468::decode(&text, &mut buffer).map_err(syntax)?;
    let (scheme, announced, payload) = match body {
        [VERSION, fields @ ..] => split_fields(fields).ok_or(Error::Header)?,
        [] | [0, ..] => return Err(Error::Header),
        [newer, ..] => return Err(Error::NewerVersion(*newer)),
    };
    if usize::try_from(announced) != Ok(payload.len()) {
        return Err(Error::Length { announced, found: payload.len() });
    }
    Ok(Document { scheme: scheme.into(), payload: Zeroizing::new(payload.to_vec()) })
}

/// Names reach messages, which must carry neither control characters nor a misread secret.
#[doc(hidden)]
pub fn scheme_name(bytes: &[u8]) -> Option<&str> {
    let is_name = bytes.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    str::from_utf8(bytes).ok().filter(|name| is_name && !name.is_empty())
}

/// The name, the announced length and the payload.
fn split_fields(fields: &[u8]) -> Option<(&str, u32, &[u8])> {
    let (&name_length, rest) = fields.split_first()?;
    let (name, rest) = rest.split_at_checked(name_length.into())?;
    let (length, payload) = rest.split_first_chunk()?;
    Some((scheme_name(name)?, u32::from_le_bytes(*length), payload))
}

/// Drops what editors and mail add: a byte-order mark, blank lines, and space around a line.
fn without_layout(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let text = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let mut kept = Zeroizing::new(Vec::with_capacity(text.len() + 1));
    for line in lines.filter(|line| !line.is_empty()) {
        kept.extend_from_slice(line);
        kept.push(b'\n');
    }
    kept
}
