"""The dashboard as data grows: python -m tests.benchmarks.dashboard

The made-up example is copied, under new ids, up to 10,000 and then 100,000 deals. Each size is
measured in a fresh process. Times leave out Python's imports and the browser's drawing.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time

from playtests.frames import cache
from playtests.simulation.made_up import DEALS, NIGHTS, add_example
from sessions.session import PLAY_STREAMS
from sessions.store.log import Log, new_id
from tests.widgets.support import Page
from widgets.analysis.page import Dashboard
from widgets.core.visitor import Visitor


def grow(log, originals, copies):
    run = log.database.run
    for _ in range(copies):
        fresh = {}
        with log.transaction():
            for info, packed in originals.items():
                ids = {
                    old: new_id()
                    for old in (info.session, info.id, *log.personal.names(info.session))
                }
                for old in (info.session, info.id):
                    run(
                        "INSERT INTO streams SELECT ?, kind, ?, head FROM streams WHERE id = ?",
                        ids[old],
                        ids[info.session],
                        old,
                    )
                    run(
                        "INSERT INTO events SELECT ?, number, kind, at, body FROM events WHERE "
                        "stream = ?",
                        ids[old],
                        old,
                    )
                for record in log.personal.find("*", info.session):
                    key = record.key.replace(info.id, ids[info.id])
                    log.personal.restore(
                        record._replace(
                            session=ids[info.session], player=ids[record.player], key=key
                        )
                    )
                words = packed.words
                for old, new in ids.items():
                    words = words.replace(old, new)
                fresh[info._replace(id=ids[info.id], session=ids[info.session])] = packed._replace(
                    words=words
                )
        cache.remember(log, fresh)


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def measure(folder):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    page, opening = timed(
        lambda: Page(Dashboard(Visitor(Log(folder), query={"source": "example"})))
    )
    figures = {"deals": len(page.panel.frames.deals), "open s": opening}
    figures["open MB"] = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000
    for name in (*Dashboard.pages[1:-1], Dashboard.pages[0]):
        figures[f"{name} s"] = timed(lambda name=name: page.screen.press(f"show:{name}"))[1]
    fields = {"source": "example", "version": "Stealing"}
    figures["filter s"] = timed(lambda: page.screen.press("set_filters", fields))[1]
    figures["all pages MB"] = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000
    print(json.dumps(figures))


def main():
    with tempfile.TemporaryDirectory() as folder, Log(folder) as log:
        add_example(log)
        originals = {info: cache.derive(log, info) for info in log.streams(*PLAY_STREAMS)}
        cache.remember(log, originals)
        tenth, runs = round(10_000 / (NIGHTS * DEALS)), []
        for copies in (tenth - 1, 9 * tenth):
            grow(log, originals, copies)
            runs.append(
                json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name, folder]))
            )
    for name, small in runs[0].items():
        print(f"{name:>18}: {small:10.2f} {runs[1][name]:10.2f} {runs[1][name] / small:6.1f}×")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
