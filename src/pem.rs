//! The PEM form of keys and signatures: RFC 7468 text around
//!
//! ```text
//! version (1) ‖ length of name (1) ‖ name of scheme ‖ length of payload (4, little-endian) ‖ payload
//! ```
//!
//! Any buffer here may hold a secret key. Each is wiped, and never grows, which would leave a copy.

use std::fmt;

use pem_rfc7468::{self as pem, LineEnding};
use zeroize::Zeroizing;

use crate::registry;

const VERSION: u8 = 1;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    SecretKey,
    PublicKey,
    Signature,
    /// An unfinished secret key.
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
    pub fn announced_by(file: &[u8]) -> Result<Self, EnvelopeError> {
        Self::from_label(pem::decode_label(&without_layout(file))?)
    }

    fn from_label(label: &str) -> Result<Self, EnvelopeError> {
        let kind = Self::ALL.into_iter().find(|kind| kind.label() == label);
        kind.ok_or_else(|| EnvelopeError::ForeignLabel(label.chars().take(40).collect()))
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

/// No message shows a byte of the payload.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnvelopeError {
    #[error(
        "not PEM: no line begins with -----BEGIN in ASCII or UTF-8 \
         (bare bytes need --raw and --scheme)"
    )]
    NotPem,
    #[error("the -----BEGIN line is damaged")]
    BeginLine,
    #[error(
        "the last line is not the matching -----END line: the file is cut short, or text follows"
    )]
    EndLine,
    #[error("the text between -----BEGIN and -----END is not one block of base64 in lines of 64")]
    Base64,
    #[error("the PEM label is \"{0}\", which is not one that this isosign reads")]
    ForeignLabel(String),
    #[error("holds a {found}, where a {expected} is needed")]
    WrongKind { expected: Kind, found: Kind },
    #[error(
        "has format version {0}, and this isosign reads version {VERSION}: use a newer isosign"
    )]
    NewerVersion(u8),
    #[error("the version, scheme name or length inside the PEM block is damaged")]
    Header,
    #[error("announces {announced} bytes but holds {found}: a line is lost, repeated or damaged")]
    Length { announced: u32, found: usize },
}

impl From<pem::Error> for EnvelopeError {
    fn from(error: pem::Error) -> Self {
        match error {
            pem::Error::Preamble => Self::NotPem,
            pem::Error::Label => Self::BeginLine,
            // The parser gives the first of these when the file does not end in dashes.
            pem::Error::PreEncapsulationBoundary | pem::Error::PostEncapsulationBoundary => {
                Self::EndLine
            }
            _ => Self::Base64,
        }
    }
}

pub struct Envelope {
    pub scheme: String,
    pub payload: Zeroizing<Vec<u8>>,
}

pub fn encode(kind: Kind, scheme: &str, payload: &[u8]) -> Result<Zeroizing<Vec<u8>>, pem::Error> {
    let name_length = u8::try_from(scheme.len()).map_err(|_| pem::Error::Length)?;
    let length = u32::try_from(payload.len()).map_err(|_| pem::Error::Length)?;
    let fields = [&[VERSION, name_length], scheme.as_bytes(), &length.to_le_bytes(), payload];
    let body = Zeroizing::new(fields.concat());
    Ok(Zeroizing::new(pem::encode_string(kind.label(), LineEnding::LF, &body)?.into_bytes()))
}

pub fn decode(expected: Kind, file: &[u8]) -> Result<Envelope, EnvelopeError> {
    let text = without_layout(file);
    let found = Kind::from_label(pem::decode_label(&text)?)?;
    if found != expected {
        return Err(EnvelopeError::WrongKind { expected, found });
    }
    let mut buffer = Zeroizing::new(vec![0; text.len()]);
    let (_, body) = pem::decode(&text, &mut buffer)?;
    let (scheme, announced, payload) = match body {
        [VERSION, fields @ ..] => split_fields(fields).ok_or(EnvelopeError::Header)?,
        [] | [0, ..] => return Err(EnvelopeError::Header),
        [newer, ..] => return Err(EnvelopeError::NewerVersion(*newer)),
    };
    if usize::try_from(announced) != Ok(payload.len()) {
        return Err(EnvelopeError::Length { announced, found: payload.len() });
    }
    Ok(Envelope { scheme: scheme.to_owned(), payload: Zeroizing::new(payload.to_vec()) })
}

/// The name, the announced length and the payload.
fn split_fields(fields: &[u8]) -> Option<(&str, u32, &[u8])> {
    let (&name_length, rest) = fields.split_first()?;
    let (name, rest) = rest.split_at_checked(name_length.into())?;
    let (length, payload) = rest.split_first_chunk()?;
    Some((registry::as_name(name)?, u32::from_le_bytes(*length), payload))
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

#[cfg(test)]
mod tests {
    use super::*;

    const SIGNATURE: &[u8] = include_bytes!("../tests/frozen/sqisign-r3-1.sig");

    #[test]
    fn a_file_cut_short_is_refused() {
        let last_dash = SIGNATURE.trim_ascii_end().len();
        for end in 0..=SIGNATURE.len() {
            let decodes = decode(Kind::Signature, &SIGNATURE[..end]).is_ok();
            assert_eq!(decodes, end >= last_dash, "cut at {end}");
        }
    }

    #[test]
    fn no_changed_or_lost_characters_give_a_payload_of_another_length() {
        for at in 0..SIGNATURE.len() {
            let (before, after) = SIGNATURE.split_at(at);
            let changed = (0..=u8::MAX).map(|byte| [before, &[byte], &after[1..]].concat());
            let lost = (1..after.len()).map(|count| [before, &after[count..]].concat());
            for file in changed.chain(lost) {
                if let Ok(envelope) = decode(Kind::Signature, &file) {
                    assert_eq!(envelope.payload.len(), 200, "{}", file.escape_ascii());
                }
            }
        }
    }

    #[test]
    fn the_largest_key_fits_the_size_limit_with_crlf() {
        let sizes = registry::SCHEMES.iter().map(|scheme| scheme.info.signing_key_bytes);
        let payload: Vec<u8> = (0..=250).cycle().take(sizes.max().unwrap()).collect();
        let file = encode(Kind::PublicKey, "large-15", &payload).unwrap();
        let file = str::from_utf8(&file).unwrap().replace('\n', "\r\n");
        assert!(file.len() as u64 <= crate::input::SIZE_LIMIT);
        assert!(*decode(Kind::PublicKey, file.as_bytes()).unwrap().payload == payload);
    }
}
