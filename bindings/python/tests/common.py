"""The repository's vectors and frozen files, none of which Python made."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import isosign

ROOT = Path(__file__).resolve().parents[3]
# The program's files, whose signatures are of `FILE_MESSAGE`.
FILES = ROOT / "crates/cli/tests/frozen"
FILE_MESSAGE = (FILES / "message.txt").read_bytes()
MIB = 1 << 20

# One set for each family and form that signs without tokens.
SIGNING_SCHEMES = [
    "sqisign-r3-1",
    "sqisign-r3-1-compressed",
    "sqisign2d-west-p248",
    "sqisign2d-h-p248",
    "sqisign-hd254",
    "pi-sign-hd254",
    "sqisign-rigorous-p248",
    "apres-p248",
    "apres-p248-seeded",
    "apres-p248-uncompressed",
    "csi-fish-simple-1",
    "csi-fish-merkle-8",
]


def rows(path):
    found = [json.loads(line) for line in (ROOT / path).read_text("utf-8").splitlines()]
    assert found
    return found


def fields(row, *names):
    return [bytes.fromhex(row[name]) for name in names]


# For each scheme a key pair, and a signature of b"frozen".
FROZEN = {row["scheme"]: row for row in rows("tests/frozen/schemes.jsonl")}
SECRET, PUBLIC, SIGNATURE = fields(FROZEN["sqisign-r3-1"], "sk", "pk", "sig")


def need(scheme):
    """Skips the test if the build lacks this scheme, unless it is meant to have all."""
    may_lack = not scheme.startswith("sqisign-r3") and os.environ.get("ISOSIGN_SOAK") != "full"
    if may_lack and scheme not in isosign.schemes():
        pytest.skip("Python's tests of the schemes that this build leaves out")


def read(name):
    return (FILES / name).read_bytes()


def run_python(source):
    """Returns what a new interpreter prints, which must end cleanly and in time."""
    command = [sys.executable, "-c", source]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
