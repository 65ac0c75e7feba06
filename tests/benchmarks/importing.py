"""The importer beside pandas.read_csv plus executemany: python -m tests.benchmarks.importing

Each sheet is made up, and is imported in a fresh process. Of three turns, that with the median
ratio is shown. "Longest wait" is that of another connection,
 which writes every 20 ms meanwhile, as a game would.
"""

import io
import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pandas as pd

from playtests.importing.options import Options
from playtests.importing.steps import import_files
from sessions.store.log import Log

SIZES = (10_000, 100_000)
ACTIONS = ("swap", "add", "recover", "remove")


def deals(n, rng):
    length = f"{rng.randint(3, 11)}:{rng.randint(0, 59):02}"
    return f"Night {n // 100},2026-11-14,{n % 100 + 1},4,{length},{rng.randint(1, 4)},{n % 4 + 1}"


def actions(n, rng):
    move = f"{n % 12 // 4 + 1},{n % 4 + 1},{rng.choice(ACTIONS)},{rng.randint(2, 40)}"
    return f"Night {n // 240},2026-11-14,{n // 12 % 20 + 1},{move}"


def feedback(n, rng):
    sent = f"2026-11-14 21:{n // 60 % 60:02}:{n % 60:02}"
    return f"Fair,{sent},Tester {n},{rng.randint(1, 5)},{rng.randint(1, 5)},Made-up remark {n}"


HEADERS = {
    deals: "session,date,deal,players,duration,winner,first",
    actions: "session,date,deal,round,seat,action,seconds",
    feedback: "session,Timestamp,name,I enjoyed it.,The rules were clear.,What would you change?",
}


def baseline(content, path):
    frame = pd.read_csv(io.BytesIO(content))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TABLE rows ({', '.join(f'c{n}' for n in range(frame.shape[1]))})")
        blanks = ", ".join("?" * frame.shape[1])
        database.executemany(f"INSERT INTO rows VALUES ({blanks})", frame.to_numpy().tolist())


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def measure(folder):
    content = Path(folder, "sheet.csv").read_bytes()
    files, turns = [("sheet", content)], []
    for turn, place in enumerate((Path(folder, "first"), Path(folder, "second"), folder)):
        log = Log(place)
        import_files(log, [("warm-up", b"session,deal,duration\nA,1,5:00")], Options(preview=True))
        plain = seconds(baseline, content, Path(folder, f"{turn}.sqlite"))
        turns.append((plain, seconds(import_files, log, files, Options())))
    plain, first = sorted(turns, key=lambda turn: turn[1] / turn[0])[1]
    again = seconds(import_files, log, files, Options())
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(json.dumps([plain, first, first / plain, again, megabytes]))


def run(make, rows):
    rng, longest = Random(1), 0.0
    with tempfile.TemporaryDirectory() as folder, Log(folder) as log:
        lines = [HEADERS[make], *(make(n, rng) for n in range(rows))]
        Path(folder, "sheet.csv").write_text("\n".join(lines))
        with subprocess.Popen([sys.executable, "-m", __spec__.name, folder], stdout=-1) as child:
            while child.poll() is None:
                began = time.perf_counter()
                log.settings.count("moves")
                longest = max(longest, time.perf_counter() - began)
                time.sleep(0.02)
            return [*json.loads(child.stdout.read()), longest]


def main():
    names = ("plain CPU s", "import CPU s", "ratio", "again CPU s", "peak MB", "longest wait")
    print(f"{'':17}", *(f"{name:>13}" for name in names))
    for make in HEADERS:
        for rows in SIZES:
            print(f"{make.__name__:<9}{rows:>8,}", *(f"{each:13.2f}" for each in run(make, rows)))


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
