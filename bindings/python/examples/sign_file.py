"""Usage: sign_file.py FILE DIRECTORY

Makes a key pair in the new DIRECTORY, signs FILE with it, and verifies from the files it wrote.
The isosign program reads the same files:

    isosign verify --pub DIRECTORY/key.pub --sig DIRECTORY/FILE.sig --context release FILE
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import isosign

CONTEXT = b"release"


def pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            yield piece


def make_keys(secret_file: Path, public_file: Path) -> None:
    key = isosign.SigningKey.generate(scheme="sqisign-r3-1")
    # The secret key is not encrypted, so only its owner may read it.
    secret_file.touch(mode=0o600, exist_ok=False)
    secret_file.write_bytes(key.to_pem())
    public_file.write_bytes(key.verifying_key().to_pem())


def sign(secret_file: Path, message_file: Path, signature_file: Path) -> None:
    key = isosign.SigningKey.from_pem(secret_file.read_bytes())
    signer = key.signer(context=CONTEXT)
    for piece in pieces(message_file):
        signer.update(piece)
    signature_file.write_bytes(isosign.signature_to_pem(signer.finalize(), key=key.verifying_key()))


def verify(public_file: Path, message_file: Path, signature_file: Path) -> None:
    """Raises InvalidSignature, or ValueError if a file is damaged or of another scheme."""
    public = isosign.VerifyingKey.from_pem(public_file.read_bytes())
    scheme, signature = isosign.signature_from_pem(signature_file.read_bytes())
    verifier = public.for_scheme(scheme).verifier(signature, context=CONTEXT)
    for piece in pieces(message_file):
        verifier.update(piece)
    verifier.verify()


def main(message_file: Path, directory: Path) -> None:
    secret_file, public_file = directory / "key.key", directory / "key.pub"
    signature_file = directory / f"{message_file.name}.sig"
    directory.mkdir()
    make_keys(secret_file, public_file)
    sign(secret_file, message_file, signature_file)
    verify(public_file, message_file, signature_file)
    print(f"{signature_file} is a valid signature of {message_file}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
