"""start.py, with a stand-in for pip, so that these need no network."""

import importlib.util
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "my clone"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml"):
        (folder / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.interrupt = [], False

    def call(command, **_):
        module.calls.append(command[2])
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        if module.interrupt and command[2] == "pip":
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(module.subprocess, "call", call)
    module.run = lambda arguments, _: module.calls.append(" ".join(arguments))
    return module


def test_it_installs_once_and_passes_its_arguments_on(start):
    start.main(["--lan"])
    start.main(["summary", "--json"])
    assert start.calls == [
        "venv",
        "pip",
        "-P -m blufflab serve --lan",
        "-P -m blufflab summary --json",
    ]


def test_an_interrupted_install_starts_afresh(start):
    start.interrupt = True
    with pytest.raises(SystemExit, match="Run this again"):
        start.main([])
    start.interrupt = False
    start.main([])
    assert start.calls == ["venv", "pip", "venv", "pip", "-P -m blufflab serve"]


def test_too_old_a_python_gets_one_sentence(start, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 0))
    with pytest.raises(SystemExit, match=r"^Bluff Lab needs Python 3\.11 or newer"):
        start.__spec__.loader.exec_module(start)
