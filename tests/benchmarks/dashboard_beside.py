"""Opening 100,000 deals beside another commit: python -m tests.benchmarks.dashboard_beside COMMIT

Each side builds its own log with its own dashboard benchmark. They then open it in turns, each time
in a fresh process, so that both meet the same machine.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROUNDS = 7
BUILD = """
with Log(sys.argv[1]) as log:
    add_example(log)
    originals = {info: cache.derive(log, info) for info in log.streams(*PLAY_STREAMS)}
    cache.remember(log, originals)
    grow(log, originals, 10 * round(10_000 / (NIGHTS * DEALS)) - 1)
"""
OPEN = """
for path in Log(sys.argv[1]).folder.glob("*.sqlite"):  # so that neither waits for the disk
    with path.open("rb") as file:
        while file.read(2**20):
            pass
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
_, seconds = timed(lambda: Page(Dashboard(Visitor(Log(sys.argv[1]), query={"source": "example"}))))
print(json.dumps([seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000]))
"""


def run(code, checkout, data):
    script = f"from tests.benchmarks.dashboard import *\n{code}"
    return subprocess.check_output([sys.executable, "-c", script, data], cwd=checkout)


def spread(figures):
    return f"{median(figures):7.2f} ({min(figures):.2f} to {max(figures):.2f})"


def main(commit):
    here = Path(__file__).parents[2]
    with tempfile.TemporaryDirectory() as folder:
        other = Path(folder, "checkout")
        subprocess.check_call(["git", "clone", "-q", "--no-checkout", here, other])
        subprocess.check_call(["git", "checkout", "-q", commit], cwd=other)
        sides = [(here, Path(folder, "ours")), (other, Path(folder, "theirs"))]
        for side in sides:
            run(BUILD, *side)
        rounds = [[json.loads(run(OPEN, *side)) for side in sides] for _ in range(ROUNDS)]
    for place, unit in enumerate(("seconds", "MB")):
        ours, theirs = ([each[side][place] for each in rounds] for side in (0, 1))
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        print(f"{unit:>8}: {spread(ours)}, {commit} {spread(theirs)}, ratio {spread(ratios)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
