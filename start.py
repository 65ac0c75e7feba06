"""Set Bluff Lab up in .venv beside this file, then run it.

python3 start.py [--lan] [--port N] ...   serve the kit
python3 start.py lab | summary | ...      any other blufflab command
python3 start.py test [pytest options]    run the tests
"""

# This file must get as far as its version check on any Python 3, so it avoids newer syntax.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Bluff Lab needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FINISHED = VENV / "blufflab-installed"
LOCK = "requirements.lock"
LOG = ROOT / "install.log"
UV = "uv>=0.9,<1"
NO_COMPILER = ["--only-binary", ":all:"]
if sysconfig.get_platform() == "win-arm64" and sys.version_info < (3, 12):
    NO_COMPILER += ["--no-binary", "pyyaml"]  # it has no wheel here, and builds as pure Python
CAUSES = {
    "No space left|not enough space": "The disk is full. Make some room, then run this again.",
    "CERTIFICATE_VERIFY_FAILED": "This network's certificate is not trusted. Try another network.",
    "NewConnectionError|ProxyError|timed out|Connection (refused|reset)": (
        "Check the connection, then run this again."
    ),
    "Permission denied|Access is denied": "This folder cannot be written to. Move it.",
    "No matching distribution|ResolutionImpossible": (
        "Something that Bluff Lab needs is not built for this Python on this computer yet. "
        "Install the previous version of Python, and run this with that."
    ),
}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def succeeds(*command: object) -> bool:
    """Its output goes to the log, and a dot a second to the terminal."""
    words = [str(word) for word in command]
    with LOG.open("ab") as log, subprocess.Popen(words, cwd=ROOT, stdout=log, stderr=log) as child:
        while child.returncode is None:
            print(".", end="", flush=True)
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
    return child.returncode == 0


def give_up(advice: str) -> None:
    ending = LOG.read_text(encoding="utf-8", errors="replace").splitlines()[-25:]
    sys.exit("\n".join([" failed.", "", *ending, "", advice, "All of the log is in " + str(LOG)]))


def install(for_tests: bool) -> None:
    place = digest(bytes(ROOT))
    wanted = digest((ROOT / "pyproject.toml").read_bytes() + (ROOT / LOCK).read_bytes())
    record = FINISHED.read_text(encoding="ascii").split() if FINISHED.exists() else []
    usable = place in record and PYTHON.exists()
    if usable and wanted in record and (not for_tests or "tests" in record):
        return
    print("Installing Bluff Lab, which needs the internet this once ", end="", flush=True)
    LOG.write_bytes(b"")
    if usable:
        FINISHED.unlink()
    else:  # new, moved or interrupted: a half-installed package can look whole
        shutil.rmtree(VENV, ignore_errors=True)
        if not succeeds(sys.executable, "-m", "venv", VENV):
            give_up("On Debian or Ubuntu, install python3-venv first.")
    if not install_packages(".[test]" if for_tests else "."):
        give_up(cause_in(LOG.read_text(encoding="utf-8", errors="replace")))
    point_at_the_source()
    FINISHED.write_text(" ".join([place, wanted, "tests" * for_tests]), encoding="ascii")
    LOG.unlink()
    print(" done.", flush=True)


def install_packages(target: str) -> bool:
    """The lock's versions or, where one has no wheel for this computer, the newest that do.

    uv is several times quicker, but only pip knows the proxy or mirror that it was given.
    """
    pip = [PYTHON, "-m", "pip", "install", *NO_COMPILER]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, *NO_COMPILER]
    has_uv = succeeds(*pip, "--no-compile", UV)
    installers = [uv, pip] if has_uv else [pip]
    for installer in installers:
        for versions in (["--constraint", LOCK], []):
            LOG.write_bytes(b"")  # only the last attempt's failure is the cause
            if succeeds(*installer, *versions, "--editable", target):
                return True
    return False


def cause_in(log: str) -> str:
    found = (advice for signs, advice in CAUSES.items() if re.search(signs, log))
    return next(found, "The lines above say what went wrong.")


def point_at_the_source() -> None:
    """By a relative path: before 3.12.4, Python on Windows misreads an accent in this file."""
    for file in VENV.glob("[Ll]ib/**/site-packages/*blufflab*.pth"):
        file.write_text(os.path.relpath(ROOT, file.parent) + "\n", encoding="ascii")


def run(arguments: list[str], folder: Path) -> None:
    command = [str(PYTHON), *arguments]
    # Python skips that file too where iCloud has marked .venv as hidden.
    paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # uv leaves each module to its first import
    os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child, which tidies up
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    command = arguments[0] if arguments and not arguments[0].startswith("-") else None
    try:
        install(for_tests=command == "test")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to install afresh.")
    except OSError as error:
        sys.exit("\nBluff Lab cannot be installed in this folder. Move it. " + str(error))
    if command == "test":
        run(["-m", "pytest", *arguments[1:]], ROOT)
    run(["-P", "-m", "blufflab", *([] if command else ["serve"]), *arguments], Path.cwd())


if __name__ == "__main__":
    main(sys.argv[1:])
