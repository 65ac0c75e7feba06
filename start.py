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
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FINISHED = VENV / "blufflab-installed"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def install(for_tests: bool) -> None:
    place, requirements = digest(bytes(ROOT)), digest((ROOT / "pyproject.toml").read_bytes())
    record = FINISHED.read_text(encoding="ascii").split() if FINISHED.exists() else []
    usable = place in record and PYTHON.exists()
    if usable and requirements in record and (not for_tests or "tests" in record):
        return
    if usable:
        FINISHED.unlink()
    else:  # new, moved or interrupted: a half-installed package can look whole to pip
        print("Making a virtual environment in", VENV, flush=True)
        shutil.rmtree(VENV, ignore_errors=True)
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit("That failed. On Debian or Ubuntu, install python3-venv first.")
    print("Installing Bluff Lab. This needs the internet, once, and a few minutes.", flush=True)
    target = ".[test]" if for_tests else "."
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "-e", target], cwd=ROOT):
        sys.exit("The install failed, for the reason above. Mend that, then run this again.")
    FINISHED.write_text(" ".join([place, requirements, "tests" * for_tests]), encoding="ascii")


def run(arguments: list[str], folder: Path) -> None:
    command = [str(PYTHON), *arguments]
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
    if command == "test":
        run(["-m", "pytest", *arguments[1:]], ROOT)
    run(["-P", "-m", "blufflab", *([] if command else ["serve"]), *arguments], Path.cwd())


if __name__ == "__main__":
    main(sys.argv[1:])
