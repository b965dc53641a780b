//! The line above a signature that names its key.

use core::fmt;

use super::blocks::lines;
use crate::{Fingerprint, Prehash};

const PREFIX: &str = "Key: ";

/// What a signature's file says about how to verify it. `Display` gives the line that stands above
/// the block, without a line break. Readers that do not know it skip it.
///
/// **Nothing authenticates a hint.** Use it to order your own keys or to explain a refusal, and never
/// to choose whom to trust.
///
/// ```
/// use isosign::Fingerprint;
/// use isosign::pem::{self, Hint, Kind};
///
/// let hint = Hint::new(Fingerprint::of(b"the encoding of a public key"), None);
/// let file = format!("{hint}\n{}", *pem::encode(Kind::Signature, "sqisign-r3-1", &[7; 200])?);
/// assert_eq!(Hint::find(file.as_bytes()), Some(hint));
/// # Ok::<(), pem::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hint {
    /// The fingerprint of the public key.
    pub key: Fingerprint,
    /// The [function](Prehash::function) that hashed the message, if its hash was signed.
    pub prehash: Option<&'static str>,
}

impl Hint {
    /// The hint for a signature under this key, of a message or of its `prehash`.
    pub fn new(key: Fingerprint, prehash: Option<&Prehash>) -> Self {
        Self { key, prehash: prehash.map(Prehash::function) }
    }

    /// The first well-formed hint above the first block of a file.
    pub fn find(file: &[u8]) -> Option<Self> {
        let above = lines(file).take_while(|(_, line)| !line.starts_with("-----BEGIN "));
        above.filter_map(|(_, line)| line.strip_prefix(PREFIX)).find_map(|line| {
            let mut words = line.split_whitespace();
            let key = words.next()?.parse().ok()?;
            let function = words.next().and_then(|word| word.strip_prefix('(')?.strip_suffix(')'));
            let prehash = Prehash::FUNCTIONS.iter().copied().find(|&name| Some(name) == function);
            Some(Self { key, prehash })
        })
    }
}

/// It has at most 80 bytes. Every release of the program replaces a signature under such a line.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.key)?;
        self.prehash.map_or(Ok(()), |function| write!(f, " ({function})"))
    }
}
