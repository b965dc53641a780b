"""Any buffer is taken, in bounded memory, and bad input raises an exception."""

import array
import ctypes
import mmap
import random
import tracemalloc

import pytest

import isosign
from common import MIB, PUBLIC, SECRET, SIGNATURE, need, read
from isosign import InvalidSignature, SigningKey, VerifyingKey

R3 = "sqisign-r3-1"


def mapped(data):
    buffer = mmap.mmap(-1, len(data))
    buffer.write(data)
    return buffer


def with_gaps(data):
    spread = bytearray(2 * len(data))
    spread[::2] = data
    return memoryview(spread)[::2]


def in_reversed_rows(data):
    shape = [2, len(data) // 2]
    return memoryview(data[shape[1] :] + data[: shape[1]]).cast("B", shape)[::-1]


# Each gives a buffer with the same contents as an even number of bytes.
BUFFERS = [
    bytearray,
    memoryview,
    mapped,
    with_gaps,
    in_reversed_rows,
    lambda data: array.array("H", data),
    lambda data: memoryview(data).cast("B", [2, len(data) // 2]),
    lambda data: (ctypes.c_uint16.__ctype_be__ * (len(data) // 2)).from_buffer_copy(data),
]


@pytest.fixture(scope="module")
def long_signed(key):
    message = random.Random(1).randbytes(2 * MIB + 6)
    return message, key.sign(message)


@pytest.mark.parametrize("wrap", BUFFERS)
def test_any_buffer_stands_for_its_bytes(public, long_signed, wrap):
    public.verify(wrap(SIGNATURE), wrap(b"frozen"))
    assert SigningKey.from_bytes(wrap(SECRET), R3).to_bytes() == SECRET
    message, signature = long_signed
    public.verify(signature, wrap(message))
    with pytest.raises(InvalidSignature):
        public.verify(signature, wrap(message[:-1] + bytes([message[-1] ^ 1])))


def test_a_buffer_is_left_unchanged_and_released(key, public):
    secret, message = bytearray(SECRET), bytearray(MIB + 1)
    SigningKey.from_bytes(secret, R3)
    assert secret == SECRET
    with pytest.raises(InvalidSignature):
        public.verify(SIGNATURE, message)
    # A buffer that is still in use cannot be resized.
    secret.clear()
    message.clear()
    public.verify(key.sign(message), b"")


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_a_long_message_is_not_copied_whole(key, public, kind):
    message = kind(8 * MIB)
    tracemalloc.start()
    try:
        public.verify(key.sign(message), message)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 2 * MIB


@pytest.mark.parametrize("wrong", ["text", 200, None, [1, 2], object()])
def test_what_is_no_buffer_raises_type_error(key, public, wrong):
    for attempt in [
        lambda: key.sign(wrong),
        lambda: public.verify(wrong, b"frozen"),
        lambda: public.verify(SIGNATURE, wrong),
        lambda: public.verifier(SIGNATURE).update(wrong),
        lambda: SigningKey.from_bytes(wrong, R3),
        lambda: SigningKey.from_seed(wrong, R3),
        lambda: VerifyingKey.from_bytes(wrong, R3),
        lambda: isosign.signature_to_pem(wrong, scheme=R3),
    ]:
        with pytest.raises(TypeError):
            attempt()


def test_a_wrong_value_is_refused_with_its_cause(key, public):
    released = memoryview(b"frozen")
    released.release()
    causes = {
        'no scheme "rsa\\\\n"': lambda: SigningKey.generate("rsa\n"),
        "expected 270 bytes, found 83": lambda: SigningKey.from_bytes(PUBLIC, R3),
        "expected 83 bytes, found 270": lambda: VerifyingKey.from_bytes(SECRET, R3),
        "base curve": lambda: VerifyingKey.from_bytes(bytes(83), R3),
        "has 48 bytes, not 32": lambda: SigningKey.from_seed(bytes(32), R3),
        "the limit is 255": lambda: key.sign(b"", context=bytes(256)),
        "has 256 bytes": lambda: public.verify(SIGNATURE, b"", context=bytes(256)),
        "must be sha256": lambda: key.sign(bytes(16), prehashed="md5"),
        "have 32 bytes, not 6": lambda: public.verify(SIGNATURE, b"frozen", prehashed="sha256"),
        "give the hash": lambda: key.sign(bytearray(MIB + 1), prehashed="sha256"),
        "does not serve sqisign-r3-3": lambda: key.for_scheme("sqisign-r3-3"),
        "does not serve sqisign-r3-5": lambda: public.for_scheme("sqisign-r3-5"),
        "does not serve": lambda: isosign.signature_to_pem(b"", key=public, scheme="sqisign-r3-3"),
        "expected 200 bytes, found 0": lambda: isosign.signature_to_pem(b"", scheme=R3),
        "isosign:SCHEME:BASE64": lambda: VerifyingKey.from_line(b"\xff"),
        "released": lambda: public.verify(SIGNATURE, released),
    }
    for cause, attempt in causes.items():
        with pytest.raises(ValueError, match=cause):
            attempt()
    public.verify(key.sign(b"", context=bytes(255)), b"", context=bytes(255))


def test_a_signature_file_needs_a_scheme_and_a_hint_needs_a_key():
    with pytest.raises(TypeError, match="give key, scheme or both"):
        isosign.signature_to_pem(SIGNATURE)
    with pytest.raises(TypeError, match="only with key"):
        isosign.signature_to_pem(SIGNATURE, scheme=R3, prehashed="sha256")


def test_only_some_schemes_have_seeds():
    assert isosign.schemes()[R3].seed_bytes == 48
    need("sqisign-hd254")
    assert isosign.schemes()["sqisign-hd254"].seed_bytes is None
    with pytest.raises(ValueError, match="only round-3 SQIsign and CSI-FiSh"):
        SigningKey.from_seed(bytes(48), "sqisign-hd254")


@pytest.mark.parametrize("kind", [bytes, bytearray, lambda length: " " * length])
def test_a_file_may_have_16_mib(kind):
    with pytest.raises(ValueError, match="longer than 16 MiB"):
        VerifyingKey.from_pem(kind(16 * MIB + 1))


def test_a_signature_of_any_wrong_length_is_invalid(public):
    wrong = [(SIGNATURE * 2)[:length] for length in range(400) if length != 200]
    for signature in [*wrong, bytes(17 * MIB), bytearray(17 * MIB)]:
        with pytest.raises(InvalidSignature, match="malformed signature"):
            public.verify(signature, b"frozen")


@pytest.mark.parametrize(
    ("reader", "file"),
    [
        (SigningKey.from_pem, read("sqisign-r3-1.key")),
        (VerifyingKey.from_pem, read("sqisign-r3-1.pub")),
        (VerifyingKey.from_line, VerifyingKey.from_bytes(PUBLIC, R3).to_line().encode()),
        (isosign.load_verifying_keys, read("sqisign-r3-1.pub")),
        (isosign.signature_from_pem, read("sqisign-r3-1.sig")),
    ],
    ids=["secret", "public", "line", "keys", "signature"],
)
def test_a_file_that_is_cut_or_has_a_stray_byte_raises_value_error(reader, file):
    reader(file)
    generator = random.Random(2)
    for place in range(len(file.rstrip(b"=\n"))):
        stray = bytes([generator.randrange(0x80, 0x100)])
        for damaged in [file[:place], file[:place] + stray + file[place + 1 :]]:
            with pytest.raises(ValueError):
                reader(damaged)
