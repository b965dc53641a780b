"""Measures what Python adds to a verification. It needs a build with the feature `benchmark`.

Each round times one `VerifyingKey.verify` from Python, and one verification of the same signature
from Rust, in the same library and with Rust's own clock. Which goes first alternates. The ratio is
the median over the rounds, so a machine whose speed drifts does not distort it.
"""

import argparse
import importlib
import json
import sys
from pathlib import Path
from statistics import median
from time import perf_counter_ns

import isosign

FROZEN = Path(__file__).resolve().parents[3] / "tests/frozen/schemes.jsonl"
# The smallest set of each family that verifies in milliseconds, where the overhead shows most.
SCHEMES = ["sqisign-r3-1", "sqisign2d-west-p248", "sqisign-hd254", "apres-p248-uncompressed"]
LONG_MESSAGE_BYTES = 4 << 20


def compare(
    label: str, key: isosign.VerifyingKey, signature: bytes, data: bytes | bytearray, rounds: int
) -> None:
    time_verification = importlib.import_module("isosign._native").time_verification
    message = bytes(data)

    def python() -> int:
        start = perf_counter_ns()
        key.verify(signature, data)
        return perf_counter_ns() - start

    def rust() -> int:
        return int(time_verification(key, signature, message))

    pairs = [(python(), rust()) if turn % 2 else (rust(), python())[::-1] for turn in range(rounds)]
    ratio = median(in_python / in_rust for in_python, in_rust in pairs)
    rust_microseconds = median(in_rust for _, in_rust in pairs) / 1000
    print(f"{key.scheme:26}{label:18}{rust_microseconds:10.0f}{ratio:16.4f}")


def main() -> None:
    frozen = {row["scheme"]: row for row in map(json.loads, FROZEN.read_text().splitlines())}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="long messages take a quarter")
    parser.add_argument("schemes", nargs="*", default=SCHEMES, metavar="SCHEME")
    arguments = parser.parse_args()
    if not hasattr(sys.modules["isosign._native"], "time_verification"):
        parser.error('install the package with MATURIN_PEP517_ARGS="--features benchmark"')

    print(f"{'scheme':26}{'message':18}{'Rust, µs':>10}{'Python / Rust':>16}")
    for scheme in arguments.schemes:
        key = isosign.VerifyingKey.from_bytes(bytes.fromhex(frozen[scheme]["pk"]), scheme)
        signature = bytes.fromhex(frozen[scheme]["sig"])
        compare("6 B, bytes", key, signature, b"frozen", arguments.rounds)
        compare("6 B, bytearray", key, signature, bytearray(b"frozen"), arguments.rounds)

    secret = isosign.SigningKey.generate()
    message = b"long" * (LONG_MESSAGE_BYTES // 4)
    key, signature, rounds = secret.verifying_key(), secret.sign(message), arguments.rounds // 4 + 1
    compare("4 MiB, bytes", key, signature, message, rounds)
    compare("4 MiB, bytearray", key, signature, bytearray(message), rounds)


if __name__ == "__main__":
    main()
