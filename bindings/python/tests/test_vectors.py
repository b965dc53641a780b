"""The bundled vectors give their verdicts, keys and seeds through Python."""

import hashlib

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from common import FROZEN, SIGNATURE, fields, need, rows
from isosign import InvalidSignature, SigningKey, VerifyingKey

ROUND_3 = ["sqisign-r3-1", "sqisign-r3-3", "sqisign-r3-5"]
WITH_OWN_FILE = [
    *ROUND_3,
    *["sqisign2d-west-p248", "sqisign2d-west-p376", "sqisign2d-west-p500"],
    *["apres-p7", "apres-p7-seeded", "apres-p7-uncompressed", "apres-p1973", "apres-p1973-seeded"],
]


def family(name):
    return rows(f"crates/sqisign-family/tests/vectors/{name}.jsonl")


def csi_fish():
    return rows("crates/csi-fish/tests/vectors/signatures.jsonl")


def cases_by_scheme():
    """All the cases, but those of parameter sets that exist only in the Rust tests."""
    cases = {scheme: family(scheme) for scheme in WITH_OWN_FILE}
    cases["sqisign2d-h-p248"] = family("heuristic-even")
    for row in family("hd"):
        if prefix := {"hd": "sqisign", "pi": "pi-sign"}.get(row["mode"]):
            suffix = "-compressed" if row["form"] == "compressed" else ""
            case = row | {"id": row["name"], "valid": row["expected"] == "accept"}
            cases.setdefault(f"{prefix}-{row['set']}{suffix}", []).append(case)
    for row in family("rigorous"):
        if row["set"] != "rigorous-toy":
            cases.setdefault(f"sqisign-{row['set']}", []).append(row)
    for row in csi_fish():
        cases.setdefault(f"csi-fish-{row['set']}", []).append(row)
    return cases


CASES = cases_by_scheme()


def is_accepted(scheme, row, in_pieces):
    key, message, signature = fields(row, "pk", "msg", "sig")
    options = {
        "context": bytes.fromhex(row.get("ctx", "")),
        "public_list": bytes.fromhex("".join(row.get("list", []))),
    }
    try:
        public = VerifyingKey.from_bytes(key * row.get("pk_repeat", 1), scheme)
    except ValueError:
        return False
    try:
        if in_pieces:
            verifier = public.verifier(signature, **options)
            for piece in [message[:1], b"", message[1:]]:
                verifier.update(piece)
            return verifier.verify() is None
        return public.verify(signature, message, **options) is None
    except InvalidSignature:
        return False


@pytest.mark.parametrize("in_pieces", [False, True])
@pytest.mark.parametrize("scheme", CASES)
def test_each_vector_gets_its_verdict(scheme, in_pieces):
    need(scheme)
    for row in CASES[scheme]:
        # The references accept the base curve as a key, and isosign refuses it.
        expected = row["valid"] and row["id"] not in ["pk-e0", "pk-is-e0"]
        assert is_accepted(scheme, row, in_pieces) == expected, row["id"]


@pytest.mark.parametrize("scheme", FROZEN)
def test_frozen_keys_and_signatures_are_read(scheme):
    need(scheme)
    secret, encoded, signature, entry = fields(FROZEN[scheme], "sk", "pk", "sig", "entry")
    key = SigningKey.from_bytes(secret, scheme)
    public = key.verifying_key()
    assert (key.to_bytes(), public.to_bytes()) == (secret, encoded)
    assert key.scheme == public.scheme == scheme
    public.verify(signature, b"frozen", public_list=entry)
    with pytest.raises(InvalidSignature):
        public.verify(signature, b"thawed", public_list=entry)


@pytest.mark.parametrize("row", rows("bindings/c/tests/contexts.jsonl"), ids=lambda r: r["prehash"])
def test_contexts_and_hashes_are_those_of_the_rust_library(public, row):
    signature, context = bytes.fromhex(row["sig"]), row["context"].encode()
    function = row["prehash"] or None
    data = hashlib.new(function, b"frozen").digest() if function else b"frozen"
    public.verify(signature, data, context=context, prehashed=function)
    with pytest.raises(InvalidSignature):
        public.verify(signature, data, context=context + b"!", prehashed=function)
    with pytest.raises(InvalidSignature):
        public.verify(signature, data)
    with pytest.raises(InvalidSignature):
        public.verify(SIGNATURE, data, context=context, prehashed=function)


def first_output_of_nist_generator(seed):
    """48 bytes of CTR_DRBG with AES-256 and no derivation function (SP 800-90A, 10.2.1)."""

    def encrypt(state, data):
        counter = (int.from_bytes(state[32:], "big") + 1).to_bytes(16, "big")
        return Cipher(algorithms.AES(state[:32]), modes.CTR(counter)).encryptor().update(data)

    return encrypt(encrypt(bytes(48), seed), bytes(48))


@pytest.mark.parametrize("scheme", ROUND_3)
def test_a_seed_of_round_3_gives_the_key_of_another_implementation(scheme):
    seed, secret = fields(CASES[scheme][0], "seed", "sk")
    assert SigningKey.from_seed(first_output_of_nist_generator(seed), scheme).to_bytes() == secret


def test_a_seed_of_csi_fish_gives_the_key_of_the_model():
    need("csi-fish-simple-1")
    seed, encoded = fields(CASES["csi-fish-simple-1"][0], "sk", "pk")
    assert SigningKey.from_seed(seed, "csi-fish-simple-1").verifying_key().to_bytes() == encoded
