//! What can go wrong, by cause.

/// Why bytes are not a key or a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The length is wrong.
    #[error("expected {expected} bytes, found {found}")]
    Length {
        /// The length of the encoding.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A field element is not below p.
    #[error("a field element is not reduced")]
    NonCanonical,
    /// A curve coefficient is ±2.
    #[error("the curve is singular")]
    SingularCurve,
    /// A matrix entry has too many bits.
    #[error("a matrix entry is out of range")]
    MatrixOutOfRange,
    /// Of the matrices ±M, this is not the smaller.
    #[error("the sign of the matrix is not normalised")]
    MatrixNotNormalised,
    /// The secret integers describe no ideal that can sign.
    #[error("the secret ideal is not valid")]
    InvalidIdeal,
    /// The secret part of a key does not belong to its public part.
    #[error("the secret key does not match its public key")]
    KeyMismatch,
    /// A length or a challenge exceeds its range.
    #[error("a length or the challenge is out of range")]
    FieldOutOfRange,
    /// Bits that fill up the last byte are set.
    #[error("a padding bit is set")]
    Padding,
    /// A response is not below the class number.
    #[error("a response is out of range")]
    ResponseOutOfRange,
    /// A secret key does not have its checksum.
    #[error("the secret key is damaged: its checksum does not match")]
    Checksum,
    /// The bytes are no token of this key and scheme.
    #[error("the token is spent, damaged, or made for another key or scheme")]
    ForeignToken,
    /// The public key is the curve y² = x³ + x, or has it among its curves. Every scheme starts from
    /// that curve, so anyone can sign under such a key. Zeroed memory encodes it.
    #[error("the public key is the base curve, under which anyone can sign: is it blank?")]
    BaseCurve,
}

/// Why a signature is refused.
///
/// A signature under another key fails at an arbitrary check, so the cause is a diagnosis only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The verifying key does not decode.
    #[error("malformed key: {0}")]
    MalformedKey(DecodeError),
    /// The signature does not decode.
    #[error("malformed signature: {0}")]
    MalformedSignature(DecodeError),
    /// The key's curve and hint give no torsion basis.
    #[error("the key has no torsion basis")]
    KeyBasis,
    /// A curve and hint of the signature give no torsion basis.
    #[error("a hint in the signature gives no torsion basis")]
    SignatureBasis,
    /// The challenge names no isogeny from the key's curve.
    #[error("the challenge names no isogeny from the key's curve")]
    ChallengeKernel,
    /// The even part of the response names no isogeny.
    #[error("the response's even part names no isogeny")]
    EvenPart,
    /// The points of the response have the wrong order, or are dependent.
    #[error("the response's points are no torsion basis")]
    ResponsePoints,
    /// The points of the response generate no kernel of an isogeny of surfaces.
    #[error("the response's kernel is degenerate or not isotropic")]
    ResponseKernel,
    /// The response does not lead to a product of curves.
    #[error("the response does not lead to a commitment curve")]
    ResponseCodomain,
    /// A kernel point has the wrong order.
    #[error("a kernel point has the wrong order")]
    KernelOrder,
    /// The response, or the challenge after it, undoes the step before.
    #[error("the walk steps back")]
    StepsBack,
    /// The walk meets a curve at which its formulas are undefined.
    #[error("the walk meets a singular or special curve")]
    SpecialCurve,
    /// A curve of the key or the signature is not supersingular.
    #[error("a curve is not supersingular")]
    NotSupersingular,
    /// The curves and nodes of the signature do not hash to the key's root.
    #[error("the Merkle proof does not lead to the key")]
    MerkleProof,
    /// The stated degree of the response is not one that a signer may use.
    #[error("the response's degree is not allowed")]
    ResponseDegree,
    /// The response is an isogeny, but not of the stated degree.
    #[error("the response does not have its stated degree")]
    FalseDegree,
    /// The list of commitments has no such entry, or one that does not fit the signature.
    #[error("the list has no commitment for this signature")]
    ListEntry,
    /// The signature is well formed, but for another message or context.
    #[error("the signature is not for this message and context")]
    Mismatch,
}

/// Why no key or signature was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SignError {
    /// The random generator failed.
    #[error("the random generator failed")]
    Randomness,
    /// The token was made under another key.
    #[error("the token was made under another key")]
    ForeignToken,
    /// The progress callback asked to stop.
    #[error("stopped on request")]
    Stopped,
    /// A bounded search or a size limit was exhausted, which has negligible probability. Trying
    /// again with fresh randomness is safe.
    #[error("gave up while {0}")]
    GaveUp(&'static str),
}

/// Why a text is not a public key on one line. No message shows the text.
#[cfg(feature = "text")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum KeyLineError {
    /// It does not begin as such a line does.
    #[error("a public key on one line has the form isosign:SCHEME:BASE64")]
    NotKeyLine,
    /// It names a scheme that this release does not have, or whose feature is off.
    #[error("the key is for a scheme that this isosign does not know")]
    UnknownScheme,
    /// It names another scheme than the type that reads it.
    #[error("the key is not one of {expected}")]
    WrongScheme {
        /// The scheme that names the keys of that type.
        expected: &'static str,
    },
    /// What follows the name is not base64.
    #[error("the base64 of the key is cut short or damaged")]
    Base64,
    /// The bytes are not a public key.
    #[error("not a valid public key: {0}")]
    Malformed(#[from] DecodeError),
    /// No signature is valid under the key, as its preparation shows.
    #[error("not a valid public key: {0}")]
    Unusable(VerifyError),
}
