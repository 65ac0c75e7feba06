"""start.py, with a stand-in for the installers, so that these need no network."""

import importlib.util
import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start(tmp_path):
    folder = tmp_path / "José’s clone"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml", "requirements.lock"):
        (folder / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.interrupt = [], False

    def succeeds(*command):
        module.calls.append(command[2])
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        if module.interrupt and command[2] == "uv":
            raise KeyboardInterrupt
        return command[2] not in module.failing or really_run(sys.executable, "-c", "1 / 0")

    really_run, module.succeeds, module.failing = module.succeeds, succeeds, ()
    module.run = lambda arguments, _: module.calls.append(" ".join(arguments))
    return module


def test_it_installs_once_and_passes_its_arguments_on(start):
    start.main(["--lan"])
    start.main(["summary", "--json"])
    assert start.calls == [
        "venv",
        "pip",
        "uv",
        "-P -m blufflab serve --lan",
        "-P -m blufflab summary --json",
    ]


def test_an_interrupted_install_starts_afresh(start):
    start.interrupt = True
    with pytest.raises(SystemExit, match="Run this again"):
        start.main([])
    start.interrupt = False
    start.main([])
    assert start.calls == ["venv", "pip", "uv"] * 2 + ["-P -m blufflab serve"]


def test_pip_stands_in_for_uv_and_a_failure_shows_the_log(start, capsys):
    start.failing = ("uv", "pip")
    with pytest.raises(SystemExit, match=r"(?s)ZeroDivisionError.*The lines above.*install\.log"):
        start.main([])
    start.failing, start.calls[:] = ("uv",), []
    capsys.readouterr()
    start.main([])
    assert start.calls == ["venv", "pip", "uv", "uv", "pip", "-P -m blufflab serve"]
    assert len(capsys.readouterr().out.splitlines()) == 1


def test_nothing_is_compiled_and_the_ranges_stand_in_for_a_lock_with_no_wheels(start):
    commands = []
    start.succeeds = lambda *command: commands.append(command) or start.LOCK not in command
    assert start.install_packages(".")
    assert [(each[2], start.LOCK in each) for each in commands[1:]] == [("uv", True), ("uv", False)]
    assert all(each[each.index("--only-binary") + 1] == ":all:" for each in commands)


@pytest.mark.parametrize(
    ("log", "advice"),
    [
        ("ERROR: No matching distribution found for numpy", "not built for this Python"),
        ("NewConnectionError(...)\nERROR: No matching distribution found", "Check the connection"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("[SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution", "certificate"),
    ],
)
def test_a_failure_names_its_cause(start, log, advice):
    assert advice in start.cause_in(log)


def test_the_source_is_found_by_a_path_that_any_encoding_reads(start):
    (folder := start.VENV / "Lib" / "site-packages").mkdir(parents=True)
    (pointer := folder / "_editable_impl_blufflab.pth").write_text(str(start.ROOT), "utf-8")
    start.point_at_the_source()
    assert (folder / pointer.read_text("ascii").strip()).resolve() == start.ROOT


def test_the_lock_pins_every_dependency_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "requirements.lock").read_text(), re.MULTILINE)
    for wanted in map(Requirement, project["dependencies"]):
        versions = [version for name, version in pins if name == wanted.name]
        assert versions, f"Run the command at the top of requirements.lock, for {wanted}"
        assert all(version in wanted.specifier for version in versions), wanted


def test_too_old_a_python_gets_one_sentence(start, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 0))
    with pytest.raises(SystemExit, match=r"^Bluff Lab needs Python 3\.11 or newer"):
        start.__spec__.loader.exec_module(start)
