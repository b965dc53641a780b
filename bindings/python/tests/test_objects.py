"""Keys, signers and verifiers behave as Python's objects should."""

import copy
import hashlib
import pickle

import pytest

import isosign
from common import PUBLIC, SECRET, SIGNATURE, read
from isosign import AlreadyFinalized, InvalidSignature, SigningKey, VerifyingKey


def test_new_keys_differ_and_default_to_round_3():
    first, second = SigningKey.generate(), SigningKey.generate()
    assert first.scheme == "sqisign-r3-1"
    assert first.to_bytes() != second.to_bytes()


def test_a_secret_key_signs_in_another_form(key, public):
    signature = key.for_scheme("sqisign-r3-1-compressed").sign(b"short")
    assert (type(signature), len(signature)) == (bytes, 174)
    public.for_scheme("sqisign-r3-1-compressed").verify(signature, b"short")


def test_public_keys_are_equal_across_forms_and_hashable(key, public):
    other = VerifyingKey.from_pem(read("sqisign-r3-1.pub"))
    same = [public, key.verifying_key(), public.for_scheme("sqisign-r3-1-compressed")]
    assert {*same, other} == {public, other}
    assert public != other
    assert public != PUBLIC


def test_no_repr_shows_a_secret(key, public):
    assert repr(key) == str(key) == "<isosign.SigningKey sqisign-r3-1>"
    assert repr(key.signer()).startswith("<isosign.Signer object at 0x")
    fingerprint = hashlib.sha3_256(PUBLIC).hexdigest()
    assert repr(public) == f"<isosign.VerifyingKey sqisign-r3-1 {fingerprint}>"


def test_no_exception_shows_a_secret_in_the_wrong_place(key, public):
    text, seed = key.to_pem().decode(), SECRET[100:132].hex()
    for attempt in [
        lambda: SigningKey.generate(seed),
        lambda: SigningKey.from_bytes(SECRET, text),
        lambda: SigningKey.from_pem(text[:-60] + "\udc80" + text[-60:]),
        lambda: SigningKey.from_pem(text.replace("KEY-----\n", "KEY", 1)),
        lambda: VerifyingKey.from_pem(text),
        lambda: VerifyingKey.from_line(text),
        lambda: public.for_scheme(text),
        lambda: key.sign(b"", prehashed=seed),
    ]:
        with pytest.raises(ValueError) as caught:
            attempt()
        assert seed[:16] not in repr(caught.value)
        assert not any(line[:16] in repr(caught.value) for line in text.splitlines()[1:-1])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_only_what_is_public_can_be_pickled(key, public, protocol):
    for secret in [key, key.signer()]:
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(secret, protocol)
    compressed = public.for_scheme("sqisign-r3-1-compressed")
    loaded = pickle.loads(pickle.dumps(compressed, protocol))
    assert (loaded.scheme, loaded.to_bytes()) == ("sqisign-r3-1-compressed", PUBLIC)
    assert type(pickle.loads(pickle.dumps(InvalidSignature(), protocol))) is InvalidSignature


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_keys_can_be_copied_but_a_signer_cannot(key, public, duplicate):
    assert duplicate(key) is key
    assert duplicate(public) == public
    with pytest.raises(TypeError):
        duplicate(key.signer())


@pytest.mark.parametrize("name", ["SigningKey", "VerifyingKey", "Signer", "Verifier", "SchemeInfo"])
def test_no_object_can_be_made_empty(name):
    kind = getattr(isosign, name)
    for make in [kind, lambda: object.__new__(kind)]:
        with pytest.raises(TypeError):
            make()


def test_a_signer_outlives_its_key_and_ends_once(public):
    signer = SigningKey.from_bytes(SECRET, "sqisign-r3-1").signer()
    with pytest.raises(TypeError):
        signer.update("text")
    signer.update(b"once")
    public.verify(signer.finalize(), b"once")
    for attempt in [signer.finalize, lambda: signer.update(b"")]:
        with pytest.raises(AlreadyFinalized):
            attempt()


def test_a_verifier_ends_with_either_verdict(public):
    accepting, refusing = public.verifier(SIGNATURE), public.verifier(SIGNATURE)
    accepting.update(b"frozen")
    accepting.verify()
    with pytest.raises(InvalidSignature):
        refusing.verify()
    for verifier in [accepting, refusing]:
        with pytest.raises(AlreadyFinalized):
            verifier.update(b"frozen")
        with pytest.raises(AlreadyFinalized):
            verifier.verify()
