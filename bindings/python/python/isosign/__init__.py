"""Isogeny-based post-quantum signatures.

>>> key = SigningKey.generate(scheme="sqisign-r3-1")
>>> signature = key.sign(b"release 1.0")
>>> key.verifying_key().verify(signature, b"release 1.0")

Nothing here is audited, and no scheme is a standard.
"""

from isosign._native import (
    AlreadyFinalized,
    InvalidSignature,
    SchemeInfo,
    Signer,
    SigningKey,
    Verifier,
    VerifyingKey,
    load_verifying_keys,
    schemes,
    signature_from_pem,
    signature_to_pem,
)

__all__ = [
    "AlreadyFinalized",
    "InvalidSignature",
    "SchemeInfo",
    "Signer",
    "SigningKey",
    "Verifier",
    "VerifyingKey",
    "load_verifying_keys",
    "schemes",
    "signature_from_pem",
    "signature_to_pem",
]
