"""Python and the program, which ISOSIGN_PROGRAM names, read each other's files."""

import hashlib
import json
import os
import subprocess

import pytest

import isosign
from common import FILE_MESSAGE, FILES, MIB, SIGNING_SCHEMES, need
from isosign import InvalidSignature, SigningKey, VerifyingKey

KEY, PUB, MESSAGE = FILES / "sqisign-r3-1.key", FILES / "sqisign-r3-1.pub", FILES / "message.txt"


@pytest.fixture
def program(tmp_path):
    """Runs the program in `tmp_path`, checks its exit status, and returns its output."""
    if "ISOSIGN_PROGRAM" not in os.environ:
        pytest.skip("Python's exchange with the program: set ISOSIGN_PROGRAM")
    path = os.path.abspath(os.environ["ISOSIGN_PROGRAM"])

    def run(*arguments, status=0):
        done = subprocess.run([path, *arguments], cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("scheme", SIGNING_SCHEMES)
def test_keys_and_signatures_pass_both_ways(program, tmp_path, scheme):
    need(scheme)
    key = SigningKey.generate(scheme=scheme)
    public = key.verifying_key()
    signature = key.sign(FILE_MESSAGE, context="née".encode())
    (tmp_path / "key").write_bytes(key.to_pem())
    (tmp_path / "pub").write_bytes(public.to_pem())
    (tmp_path / "sig").write_bytes(isosign.signature_to_pem(signature, key=public))
    program("verify", "--pub", "pub", "--sig", "sig", "--context", "née", MESSAGE)
    program("verify", "--pub", "pub", "--sig", "sig", MESSAGE, status=1)

    file = program("sign", "--key", "key", "--context", "née", "--out", "-", MESSAGE)
    named, signature = isosign.signature_from_pem(file)
    assert named == scheme
    public.verify(signature, FILE_MESSAGE, context="née".encode())


def test_the_program_accepts_each_way_to_sign_a_long_message(program, tmp_path):
    key, message = SigningKey.from_pem(KEY.read_bytes()), bytes(range(251)) * (MIB // 100)
    signer = key.signer(context=b"long")
    for piece in [message[:7], b"", bytearray(message[7:])]:
        signer.update(piece)
    whole = [key.sign(data, context=b"long") for data in [message, bytearray(message)]]
    (tmp_path / "long").write_bytes(message)
    for signature in [signer.finalize(), *whole]:
        (tmp_path / "long.sig").write_bytes(isosign.signature_to_pem(signature, scheme=key.scheme))
        program("verify", "--pub", PUB, "--context", "long", "long")


@pytest.mark.parametrize("function", ["sha256", "sha3-512"])
def test_signatures_of_a_digest_pass_both_ways(program, tmp_path, function):
    key = SigningKey.from_pem(KEY.read_bytes())
    public = key.verifying_key()
    digest = hashlib.new(function.replace("-", "_"), FILE_MESSAGE).digest()
    option = f"--digest={function}:{digest.hex()}"
    signature = key.sign(digest, prehashed=function)
    (tmp_path / "sig").write_bytes(isosign.signature_to_pem(signature, scheme=key.scheme))
    program("verify", "--pub", PUB, "--sig", "sig", option)

    file = program("sign", "--key", KEY, "--out", "-", option)
    _, signature = isosign.signature_from_pem(file)
    public.verify(signature, digest, prehashed=function)
    assert isosign.signature_to_pem(signature, key=public, prehashed=function) == file
    with pytest.raises(InvalidSignature):
        public.verify(signature, digest)


def test_the_hint_line_is_the_one_that_the_program_writes(program):
    file = program("sign", "--key", KEY, "--out", "-", MESSAGE)
    _, signature = isosign.signature_from_pem(file)
    assert isosign.signature_to_pem(signature, key=VerifyingKey.from_pem(PUB.read_bytes())) == file


def test_the_fingerprint_is_the_one_that_the_program_shows(program):
    assert VerifyingKey.from_pem(PUB.read_bytes()).fingerprint().encode() in program("inspect", PUB)


def test_the_schemes_are_those_that_the_program_lists(program):
    listed = {
        row["scheme"]: row for row in map(json.loads, program("schemes", "--json").splitlines())
    }
    sizes = ["public_key_bytes", "secret_key_bytes", "signature_bytes", "list_entry_bytes"]
    assert "sqisign-r3-1" in isosign.schemes()
    for name, info in isosign.schemes().items():
        assert info.name == name
        for field in [*sizes, "key_scheme", "security", "constant_time_signing"]:
            assert getattr(info, field) == listed[name][field], (name, field)
