"""`run.py`, with nothing really installed."""

import ast
import runpy
import subprocess
import sys
import venv
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "run.py"


def test_an_older_python_gets_one_line(monkeypatch):
    ast.parse(SCRIPT.read_text(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 13, 2))
    monkeypatch.setattr(sys, "version", "3.13.2 (main)")
    with pytest.raises(SystemExit) as stopped:
        runpy.run_path(SCRIPT)
    assert stopped.value.code == "cardodds needs Python 3.14 or later, and this is 3.13.2."


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script stands in for Python")
@pytest.mark.parametrize(("maker", "kept"), [((3, 11), False), (sys.version_info[:2], True)])
def test_another_pythons_environment_is_replaced(tmp_path, monkeypatch, maker, kept):
    for name in ("run.py", "pyproject.toml", "requirements.lock"):
        SCRIPT.with_name(name).copy_into(tmp_path)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f"#!/bin/sh\necho '{maker}'\n")
    python.chmod(0o700)
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 0)
    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)
    runpy.run_path(tmp_path / "run.py")["install"]([])
    assert python.is_symlink() != kept
