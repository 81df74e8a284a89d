import io
import sys
from unittest.mock import patch

import pytest

from lifelab.cli.streams import guard_standard_streams


@pytest.mark.parametrize(
    ("platform", "chosen", "expected"),
    [
        ("win32", "", "блок".encode()),
        ("win32", "cp1251", "блок".encode("cp1251")),
        ("linux", "", "блок".encode("cp1251")),
    ],
)
def test_windows_redirects_in_utf_8_unless_the_user_chose_otherwise(monkeypatch, platform, chosen, expected):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    out, err = (io.TextIOWrapper(io.BytesIO(), "cp1251") for _ in range(2))
    with patch.multiple(sys, platform=platform, stdout=out, stderr=err):
        guard_standard_streams()
        for stream in sys.stdout, sys.stderr:
            print("блок", end="", file=stream, flush=True)
    assert out.buffer.getvalue() == err.buffer.getvalue() == expected
