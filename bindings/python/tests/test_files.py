"""The program's frozen files, and files as people save and paste them."""

import base64
import hashlib

import pytest

import isosign
from common import FILE_MESSAGE, FILES, need, read
from isosign import InvalidSignature, SigningKey, VerifyingKey


def payload(name):
    """The bare bytes in a PEM file, by the definition in docs/formats.md."""
    body = base64.b64decode(b"".join(read(name).splitlines()[1:-1]))
    return body[2 + body[1] + 4 :]


def line(scheme):
    return f"isosign:{scheme}:{base64.b64encode(payload(f'{scheme}.pub')).decode()}"


@pytest.mark.parametrize("scheme", sorted(path.stem for path in FILES.glob("*[0-9].key")))
def test_frozen_files_are_read_and_written_back_unchanged(scheme):
    need(scheme)
    key = SigningKey.from_pem(read(f"{scheme}.key"))
    public = VerifyingKey.from_pem(read(f"{scheme}.pub"))
    named, signature = isosign.signature_from_pem(read(f"{scheme}.sig"))
    assert key.scheme == public.scheme == named == scheme
    assert key.verifying_key() == public
    public.verify(signature, FILE_MESSAGE)

    assert key.to_bytes() == payload(f"{scheme}.key")
    assert public.to_bytes() == payload(f"{scheme}.pub")
    assert key.to_pem() == read(f"{scheme}.key")
    assert public.to_pem() == read(f"{scheme}.pub")
    assert isosign.signature_to_pem(signature, scheme=scheme) == read(f"{scheme}.sig")
    assert public.to_line() == line(scheme)
    assert VerifyingKey.from_line(line(scheme) + "\r\n") == public


@pytest.mark.parametrize(
    ("owner", "form"),
    [
        ("sqisign-r3-1", "sqisign-r3-1-compressed"),
        ("sqisign-hd254", "pi-sign-hd254"),
        ("apres-p248", "apres-p248-seeded"),
        ("apres-p248", "apres-p248-uncompressed"),
        ("apres-p1973", "apres-p1973-seeded"),
    ],
)
def test_a_key_verifies_another_form_only_when_asked(owner, form):
    need(owner)
    public = VerifyingKey.from_pem(read(f"{owner}.pub"))
    named, signature = isosign.signature_from_pem(read(f"{form}.sig"))
    assert named == form
    public.for_scheme(named).verify(signature, FILE_MESSAGE)
    with pytest.raises(InvalidSignature):
        public.verify(signature, FILE_MESSAGE)

    hint = f"Key: {hashlib.sha3_256(payload(f'{owner}.pub')).hexdigest()}\n".encode()
    assert isosign.signature_to_pem(signature, key=public, scheme=form) == hint + read(
        f"{form}.sig"
    )


def test_the_hint_names_the_hash_function_as_the_program_does(public):
    file = isosign.signature_to_pem(payload("sqisign-r3-1.sig"), key=public, prehashed="sha3_256")
    assert file.splitlines()[0].endswith(b" (sha3-256)")


def test_compressed_pi_sign_verifies_with_its_list_and_does_not_sign():
    need(scheme := "pi-sign-hd254-compressed")
    key = SigningKey.from_pem(read("sqisign-hd254.key")).for_scheme(scheme)
    public, entries = key.verifying_key(), read(f"{scheme}.list")
    _, signature = isosign.signature_from_pem(read(f"{scheme}.sig"))
    public.verify(signature, FILE_MESSAGE, public_list=entries)
    with pytest.raises(InvalidSignature, match="needs public_list"):
        public.verify(signature, FILE_MESSAGE)
    with pytest.raises(InvalidSignature, match="the list has no commitment"):
        public.verify(signature, FILE_MESSAGE, public_list=entries[:63])
    for attempt in [lambda: key.sign(b""), key.signer]:
        with pytest.raises(ValueError, match="signs only from published tokens"):
            attempt()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: bytearray(text.strip().encode()),
        lambda text: "a comment in Latin-1, read with surrogateescape: \udce9\n" + text,
    ],
)
def test_pem_is_read_however_it_was_saved(save):
    file = save(read("sqisign-r3-1.key").decode())
    assert SigningKey.from_pem(file).to_bytes() == payload("sqisign-r3-1.key")


def test_a_file_gives_all_its_public_keys():
    file = f"# release keys\n{line('sqisign-r3-5')} old\n# {line('sqisign-r3-3')}\n"
    keys = isosign.load_verifying_keys(file + read("sqisign-r3-1.pub").decode())
    assert [key.to_bytes() for key in keys] == [payload(f"sqisign-r3-{n}.pub") for n in [1, 5]]
    with pytest.raises(ValueError, match="line 2: "):
        isosign.load_verifying_keys(f"\n{line('sqisign-r3-1')[:-8]}!!!!")
    with pytest.raises(ValueError, match="expected 83 bytes, found 78"):
        isosign.load_verifying_keys(f"\n{line('sqisign-r3-1')[:-8]}")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not PEM"),
        ("release.key", "not PEM"),
        (read("sqisign-r3-1.pub"), "holds a public key, where a secret key is needed"),
        (read("sqisign-r3-1.key")[:200], "cut short"),
        (read("sqisign-r3-1.key").decode().encode("utf-16"), "UTF-16"),
        (b"age-encryption.org/v1\n-> scrypt AAAA 18\nAAAA\n--- AAAA\n\xff", "encrypted with age"),
        (
            "-----BEGIN AGE ENCRYPTED FILE-----\nYWdl\n-----END AGE ENCRYPTED FILE-----\n",
            "encrypted with age",
        ),
    ],
    ids=["empty", "path", "public", "cut", "utf-16", "age", "armoured-age"],
)
def test_a_file_that_is_no_secret_key_is_refused_with_its_cause(file, cause):
    with pytest.raises(ValueError, match=cause):
        SigningKey.from_pem(file)
