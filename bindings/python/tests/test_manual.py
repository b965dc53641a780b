"""The code in docs/python.md runs."""

import re

from common import ROOT, run_python


def test_the_code_in_the_manual_runs():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert run_python(code + "print(scheme, len(signature))") == "sqisign-r3-1 200\n"
