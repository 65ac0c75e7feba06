"""Whether start.py can install with no compiler on each laptop: python -m tests.platforms.wheels

It resolves, and installs nothing. It needs the network, and takes some minutes.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
LAPTOPS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on Arm": "aarch64-pc-windows-msvc",
    "an Intel Mac": "x86_64-apple-darwin",
    "an Apple silicon Mac": "aarch64-apple-darwin",
}


def resolves(python, laptop, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *options]
    command += ["--python-version", python, "--python-platform", LAPTOPS[laptop]]
    command += ["--only-binary", ":all:"]
    if (python, laptop) == ("3.11", "Windows on Arm"):
        command += ["--no-binary", "pyyaml"]
    return not subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True
    ).returncode


def way_in(python, laptop):
    if resolves(python, laptop, "--constraint", "requirements.lock"):
        return "the lock"
    return "the ranges" if resolves(python, laptop) else None


if __name__ == "__main__":
    ways = []
    for python, laptop in product(PYTHONS, LAPTOPS):
        ways.append(way_in(python, laptop))
        print(f"Python {python} on {laptop}: {ways[-1] or 'CANNOT INSTALL'}", flush=True)
    sys.exit(not all(ways))
