"""Threads, small stacks, forks and signals."""

import itertools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from common import MIB, PUBLIC, SECRET, SIGNATURE, need, read, run_python
from isosign import SigningKey, VerifyingKey

ATTEMPTS = 2000


def runs_beside(operation, other=lambda: None):
    """Repeats `operation` until a second thread has run `other`, and says whether it came to that.

    The interpreter is told never to take the GIL from a thread. So the second thread can run only
    while `operation` has released it, however fast or slow the machine is.
    """
    gate, finished = threading.Lock(), []

    def second():
        with gate:
            try:
                other()
            finally:
                finished.append(True)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    thread = threading.Thread(target=second)
    try:
        with gate:
            thread.start()
        for _ in range(ATTEMPTS):
            operation()
            if finished:
                return True
        return False
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_the_probe_notices_an_operation_that_keeps_the_gil():
    assert not runs_beside(lambda: sum(range(2000)))


def test_long_operations_release_the_gil(key, public):
    file, piece = read("sqisign-r3-1.key"), bytes(1 << 16)
    signer, verifier = key.signer(), public.verifier(SIGNATURE)
    operations = {
        "generate": SigningKey.generate,
        "from_seed": lambda: SigningKey.from_seed(bytes(48), "sqisign-r3-1"),
        "secret from_bytes": lambda: SigningKey.from_bytes(SECRET, "sqisign-r3-1"),
        "secret from_pem": lambda: SigningKey.from_pem(file),
        "public from_bytes": lambda: VerifyingKey.from_bytes(PUBLIC, "sqisign-r3-1"),
        "sign": lambda: key.sign(b"frozen"),
        "sign a hash": lambda: key.sign(bytes(32), prehashed="sha256"),
        "verify": lambda: public.verify(SIGNATURE, b"frozen"),
        "signer": key.signer,
        "verifier": lambda: public.verifier(SIGNATURE),
        "Signer.update": lambda: signer.update(piece),
        "Verifier.update": lambda: verifier.update(piece),
    }
    assert [name for name, operation in operations.items() if not runs_beside(operation)] == []


def test_threads_share_keys(key, public):
    messages = [bytes([number]) for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        signatures = list(pool.map(key.sign, messages))
        assert list(pool.map(public.verify, signatures, messages)) == [None] * 4


def test_a_busy_signer_refuses_a_second_thread_and_goes_on(key, public):
    signer, pieces, errors = key.signer(), [], []

    def update():
        pieces.append(bytes(1 << 16))
        signer.update(pieces[-1])

    def intrude():
        for attempt in [lambda: signer.update(b"intruder"), signer.finalize]:
            try:
                attempt()
            except RuntimeError as error:
                errors.append(str(error))

    assert runs_beside(update, intrude)
    assert errors == ["another thread is using this signer or verifier"] * 2
    public.verify(signer.finalize(), b"".join(pieces))


def test_a_short_buffer_is_signed_as_it_was_at_the_call(key, public):
    message, signatures = bytearray(b"before"), []

    def overwrite():
        message[:] = b"and after"

    assert runs_beside(lambda: signatures.append(key.sign(message)), overwrite)
    public.verify(signatures[-1], b"before")


def test_a_long_buffer_that_changes_is_not_signed(key):
    message, stop = bytearray(MIB + 1), threading.Event()

    def scribble():
        for count in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            message[:8] = count.to_bytes(8, "little")

    with ThreadPoolExecutor(1) as pool:
        scribbling = pool.submit(scribble)
        try:
            with pytest.raises(RuntimeError, match="the message changed"):
                list(map(key.sign, [message] * 100))
        finally:
            stop.set()
        scribbling.result()


@pytest.mark.parametrize(
    "scheme", ["sqisign-r3-5", "sqisign-hd519", "sqisign-rigorous-p248", "csi-fish-simple-1"]
)
def test_a_thread_with_a_small_stack_can_do_everything(scheme):
    need(scheme)
    source = f"""
import concurrent.futures, threading
from isosign import *

def work():
    key = SigningKey.from_pem(SigningKey.generate({scheme!r}).to_pem())
    public = VerifyingKey.from_line(key.verifying_key().to_line())
    file = signature_to_pem(key.sign(b"small"), key=public)
    public.verify(signature_from_pem(file)[1], b"small")
    key.signer().update(b"dropped unfinished")
    signer = key.signer()
    signer.update(b"small")
    verifier = public.verifier(signer.finalize())
    verifier.update(b"small")
    verifier.verify()
    return "done"

threading.stack_size(64 << 10)
print(concurrent.futures.ThreadPoolExecutor().submit(work).result())
"""
    assert run_python(source) == "done\n"


@pytest.mark.parametrize("scheme", ["sqisign-r3-1", "csi-fish-simple-1"])
def test_a_key_crosses_a_fork_and_a_signer_does_not(scheme):
    need(scheme)
    source = f"""
import os, isosign

key = isosign.SigningKey.generate({scheme!r})
signer = key.signer()
if os.fork() == 0:
    key.verifying_key().verify(key.sign(b"child"), b"child")
    try:
        signer.finalize()
    except RuntimeError as error:
        print(error)
else:
    assert os.wait()[1] == 0
    key.verifying_key().verify(signer.finalize(), b"")
"""
    assert run_python(source).startswith("a signer must not cross a fork")


# Python's handler of Ctrl-C, on a timer. Each operation that it interrupts would run for minutes.
CTRL_C = """
import isosign, mmap, signal, tempfile

def interrupt(operation):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        operation()
    except KeyboardInterrupt:
        print("stopped")
"""


def test_ctrl_c_stops_key_generation():
    need("csi-fish-merkle-18")
    source = """
interrupt(lambda: isosign.SigningKey.generate("csi-fish-merkle-18"))
interrupt(lambda: isosign.SigningKey.from_seed(bytes(32), "csi-fish-merkle-18"))
"""
    assert run_python(CTRL_C + source) == "stopped\nstopped\n"


def test_ctrl_c_stops_a_long_message_and_ends_its_signer():
    source = """
file = tempfile.TemporaryFile()
file.truncate(1 << 40)
message = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
signer = isosign.SigningKey.generate().signer()
interrupt(lambda: signer.update(message))
try:
    signer.finalize()
except isosign.AlreadyFinalized:
    print("ended")
"""
    assert run_python(CTRL_C + source) == "stopped\nended\n"


def test_the_interpreter_exits_while_a_daemon_thread_works():
    source = """
import isosign, threading
started = threading.Event()

def work():
    public = isosign.SigningKey.generate().verifying_key()
    while True:
        public.for_scheme("sqisign-r3-1-compressed")
        started.set()

threading.Thread(target=work, daemon=True).start()
print(started.wait(60))
"""
    assert run_python(source) == "True\n"
