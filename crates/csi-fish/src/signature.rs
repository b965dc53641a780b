//! The encoding of signatures: a head, the responses, and in a Merkle set a path.

use core::fmt;

use isosign_traits::DecodeError;

use crate::Exponent;
use crate::curve::coefficient;
use crate::params::{ParameterSet, require_length};
use crate::tree::{NODE_BYTES, Node};

/// No set has longer signatures.
const MAX_BYTES: usize = ParameterSet::merkle(10).unwrap().signature_bytes();

/// A signature, in a set chosen at run time. `as_ref` gives its encoding.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    set: ParameterSet,
    length: usize,
    bytes: [u8; MAX_BYTES],
}

impl Signature {
    /// Decodes a signature. The exact length of a Merkle path depends on the message, and is
    /// checked by verification.
    ///
    /// # Errors
    /// Unless the length is one that the set can have, and the encoding canonical.
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, DecodeError> {
        let path_bytes = bytes.len().min(set.signature_bytes()).saturating_sub(set.fixed_bytes());
        require_length(bytes, set.fixed_bytes() + path_bytes / NODE_BYTES * NODE_BYTES)?;
        let mut signature = Self::empty(set);
        signature.append(bytes);

        if set.is_merkle() {
            signature
                .head()
                .as_chunks()
                .0
                .iter()
                .try_for_each(|curve| coefficient(curve).map(drop))?;
        }
        let used_bits = 2 * (set.rounds() % 4);
        if used_bits > 0 && bytes[set.fixed_bytes() - 1] >> used_bits != 0 {
            return Err(DecodeError::Padding);
        }
        (0..set.rounds()).try_for_each(|round| signature.response(round).map(drop))?;
        Ok(signature)
    }

    /// Its parameter set.
    pub fn set(&self) -> ParameterSet {
        self.set
    }

    pub(crate) fn empty(set: ParameterSet) -> Self {
        Self { set, length: 0, bytes: [0; MAX_BYTES] }
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    /// Appends the low 256 bits of every response, and then the top two bits of each.
    #[cfg(feature = "sign")]
    pub(crate) fn append_responses(&mut self, responses: impl Iterator<Item = Exponent>) {
        let mut tops = [0; crate::params::MAX_ROUNDS.div_ceil(4)];
        for (round, response) in responses.enumerate() {
            let [low @ .., top] = response.to_bytes();
            self.append(&low);
            tops[round / 4] |= top << (2 * (round % 4));
        }
        self.append(&tops[..self.set.rounds().div_ceil(4)]);
    }

    /// The hash h in a simple set, and the commitments in a Merkle set.
    pub(crate) fn head(&self) -> &[u8] {
        &self.bytes[..self.set.head_bytes()]
    }

    pub(crate) fn response(&self, round: usize) -> Result<Exponent, DecodeError> {
        let (lows, tops) = self.bytes[self.set.head_bytes()..].split_at(32 * self.set.rounds());
        let mut bytes = [tops[round / 4] >> (2 * (round % 4)) & 3; Exponent::BYTES];
        bytes[..32].copy_from_slice(&lows[32 * round..][..32]);
        Exponent::from_bytes(&bytes).ok_or(DecodeError::ResponseOutOfRange)
    }

    pub(crate) fn path(&self) -> &[Node] {
        self.as_ref()[self.set.fixed_bytes()..].as_chunks().0
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(f, "Signature", self.as_ref(), MAX_BYTES)
    }
}

/// Writes `name(hex)`, with at most `limit` of the bytes.
pub fn write_hex(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    bytes: &[u8],
    limit: usize,
) -> fmt::Result {
    write!(f, "{name}(")?;
    bytes.iter().take(limit).try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(if bytes.len() > limit { "…)" } else { ")" })
}
