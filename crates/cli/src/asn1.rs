//! Keys of round-2 SQIsign as SPKI (RFC 5280) and PKCS#8 (RFC 5958), the way Bouncy Castle has them.
//!
//! The algorithm has no parameters, and the key's bare bytes are wrapped in one more OCTET STRING.

use isosign::dynamic::Scheme;
use isosign::pem::{self, Kind};
use pkcs8::PrivateKeyInfoRef;
use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::pem::LineEnding;
use pkcs8::der::{self, Decode, SecretDocument};
use spki::{AlgorithmIdentifierRef, ObjectIdentifier, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

type Bytes = Zeroizing<Vec<u8>>;

/// Bouncy Castle assigned these, under its own arc. No standard has any yet.
const OIDS: [(&str, ObjectIdentifier); 3] = [
    ("sqisign2d-west-p248", ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.2.19.1")),
    ("sqisign2d-west-p376", ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.2.19.2")),
    ("sqisign2d-west-p500", ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.2.19.3")),
];

/// The tag of a SEQUENCE, with which both structures begin.
const SEQUENCE: u8 = 0x30;

#[derive(Debug, thiserror::Error)]
pub enum Asn1Error {
    #[error(
        "{0} has no object identifier: only sqisign2d-west-p248, -p376 and -p500 have SPKI and PKCS#8"
    )]
    NoOid(&'static str),
    #[error("is for the algorithm {0}, which is not round-2 SQIsign")]
    ForeignOid(ObjectIdentifier),
    #[error("gives parameters to an algorithm that has none")]
    Parameters,
    #[error("holds neither DER nor one PEM block with the label {0}")]
    NoBlock(&'static str),
    #[error("is encrypted PKCS#8: decrypt it with the program that wrote it")]
    Encrypted,
    #[error(transparent)]
    Pem(#[from] pem::Error),
    #[error("is not well-formed DER of this structure: {}", .0.kind())]
    Der(#[from] der::Error),
}

fn label(kind: Kind) -> &'static str {
    if kind == Kind::SecretKey { "PRIVATE KEY" } else { "PUBLIC KEY" }
}

/// PKCS#8 for a secret key, and SPKI for a public one.
pub fn encode(kind: Kind, scheme: &Scheme, key: &[u8], as_pem: bool) -> Result<Bytes, Asn1Error> {
    let name = scheme.info().name;
    let &(_, oid) = OIDS.iter().find(|(own, _)| *own == name).ok_or(Asn1Error::NoOid(name))?;
    let algorithm = AlgorithmIdentifierRef { oid, parameters: None };
    let mut buffer = Zeroizing::new(vec![0; key.len() + 4]);
    let wrapped = der::Encode::encode_to_slice(&OctetStringRef::new(key)?, &mut buffer)?;
    let document = if kind == Kind::SecretKey {
        SecretDocument::encode_msg(&PrivateKeyInfoRef::new(
            algorithm,
            OctetStringRef::new(wrapped)?,
        ))
    } else {
        let subject_public_key = BitStringRef::from_bytes(wrapped)?;
        SecretDocument::encode_msg(&SubjectPublicKeyInfoRef { algorithm, subject_public_key })
    }?;
    if as_pem {
        return Ok(document.to_pem(label(kind), LineEnding::LF)?.as_bytes().to_vec().into());
    }
    Ok(document.to_bytes())
}

/// Reads DER, or its PEM, and gives the scheme and the bare bytes.
pub fn decode(kind: Kind, file: &[u8]) -> Result<(&'static Scheme, Bytes), Asn1Error> {
    let mut blocks = pem::foreign_blocks(label(kind), file);
    let der = match (blocks.next(), blocks.next()) {
        (Some(block), None) => block?,
        (None, _) if file.first() == Some(&SEQUENCE) => file.to_vec().into(),
        _ if pem::foreign_blocks("ENCRYPTED PRIVATE KEY", file).next().is_some() => {
            return Err(Asn1Error::Encrypted);
        }
        _ if Kind::announced_by(file) == Err(pem::Error::Utf16) => {
            return Err(pem::Error::Utf16.into());
        }
        _ => return Err(Asn1Error::NoBlock(label(kind))),
    };
    let (algorithm, wrapped) = if kind == Kind::SecretKey {
        let info = PrivateKeyInfoRef::from_der(&der)?;
        (info.algorithm, info.private_key.as_bytes())
    } else {
        let info = SubjectPublicKeyInfoRef::from_der(&der)?;
        let whole_bytes = info.subject_public_key.as_bytes();
        (info.algorithm, whole_bytes.ok_or(der::Error::from(der::Tag::BitString.value_error()))?)
    };
    let name = OIDS.iter().find(|(_, oid)| *oid == algorithm.oid).map(|(name, _)| *name);
    let scheme = name.and_then(Scheme::from_name).ok_or(Asn1Error::ForeignOid(algorithm.oid))?;
    if algorithm.parameters.is_some() {
        return Err(Asn1Error::Parameters);
    }
    Ok((scheme, <&OctetStringRef>::from_der(wrapped)?.as_bytes().to_vec().into()))
}
