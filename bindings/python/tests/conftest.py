import pytest

from common import PUBLIC, SECRET
from isosign import SigningKey, VerifyingKey


@pytest.fixture(scope="session")
def key():
    return SigningKey.from_bytes(SECRET, "sqisign-r3-1")


@pytest.fixture(scope="session")
def public():
    return VerifyingKey.from_bytes(PUBLIC, "sqisign-r3-1")
