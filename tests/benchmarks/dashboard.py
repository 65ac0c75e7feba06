"""The dashboards in Chromium, as data grows: python -m tests.benchmarks.dashboard [DEALS…]

The made-up example is copied up to each size, under new ids and as if people had played it. A host
then opens the list of playtests, as they would, and goes to the results. Times are medians over
fresh servers.
"""

import sys
import tempfile
import time
from collections import defaultdict
from statistics import median

from playwright.sync_api import sync_playwright

from playtests.frames import cache
from playtests.frames.replaying import rows_of
from playtests.frames.tables import tables_of
from playtests.simulation.example import DEALS, PLAYTESTS, add_example
from sessions.session import PLAY_STREAMS
from sessions.store.log import Log, new_id
from tests.browser.conftest import find_browser
from tests.browser.support import READY, visit
from tests.serving import Kit, until

SERVERS = 2
PAGES = ("timing", "choices", "balance", "feedback", "moments", "compare", "debrief")
FIRST_CHART = "document.querySelector('.bl-dots, .bl-chart, .bl-compare, .bl-orders')"


def grow(log, deals):
    """Copies are put straight into the cache, since replaying them all would take minutes."""
    add_example(log)
    streams = log.streams(*PLAY_STREAMS)
    tables = tables_of({info.id: rows_of(info, log.read(info.id)) for info in streams})
    copies = []
    for _ in range(round(deals / (PLAYTESTS * DEALS))):
        with log.transaction():
            ids = {old: new for info in streams for old, new in copy_playtest(log, info).items()}
        heads = {ids[info.id]: info.head for info in streams}
        copies.append(cache.Replayed(heads, {n: renamed(f, ids) for n, f in tables.items()}))
    cache.read(log, "screen", [], copies)


def copy_playtest(log, info):
    ids = {old: new_id() for old in (info.session, info.id, *log.personal.names(info.session))}
    for old, kind in ((info.session, "playtest"), (info.id, info.kind)):
        log.create(ids[old], kind, ids[info.session], map(as_peoples, log.read(old)))
    for record in log.personal.find("*", info.session):
        key = record.key.replace(info.id, ids[info.id])
        log.personal.restore(
            record._replace(session=ids[info.session], player=ids[record.player], key=key)
        )
    return ids


def as_peoples(event):
    return (
        event._replace(body=event.body | {"source": "screen"}) if "source" in event.body else event
    )


def renamed(frame, ids):
    def new_name(old):
        return ids[old[:24]] + old[24:]

    columns = frame.columns.intersection(
        ["deal", "stream", "session", "group", "player", "target_player"]
    )
    if "source" in frame:
        frame = frame.assign(source=frame["source"].cat.rename_categories(["screen"]))
    return frame.assign(**{each: frame[each].cat.rename_categories(new_name) for each in columns})


def is_idle(kit):
    return sum(worker.cpu_percent(0.3) for worker in kit.workers()) < 5


def timed_visit(page, url):
    """Seconds to the first chart, and to the whole page."""
    began = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function(FIRST_CHART)
    first = time.perf_counter() - began
    page.wait_for_function(READY)
    return first, time.perf_counter() - began


def one_server(browser, data, figures):
    with Kit(data, env={"BLUFFLAB_LAZY": ""}) as kit:
        page = browser.new_context(base_url=kit.url).new_page()
        page.request.get(kit.link)
        visit(page, "/playtests")
        until(lambda: is_idle(kit))
        figures["a first visit"].append(timed_visit(page, "/dashboard"))
        for name in PAGES:
            figures[name].append(timed_visit(page, f"/dashboards/{name}"))
        visit(page, "/dashboards/timing")
        page.get_by_text("Showing:").click()
        began = time.perf_counter()
        page.locator("select[name=players]").select_option("4")
        page.wait_for_function(f"!{FIRST_CHART}.textContent.includes('3 players')")
        first = time.perf_counter() - began
        page.wait_for_function("!document.querySelector('[aria-busy=true]')")
        figures["a filter"].append((first, time.perf_counter() - began))
        page.close()
        return max(map(peak_megabytes, kit.workers()))


def peak_megabytes(process):
    """Only Linux keeps the peak."""
    with open(f"/proc/{process.pid}/status", encoding="ascii") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000


def main(sizes):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for deals in sizes:
            with tempfile.TemporaryDirectory() as data:
                with Log(data) as log:
                    grow(log, deals)
                figures = defaultdict(list)
                peak = max(one_server(browser, data, figures) for _ in range(SERVERS))
            print(f"\n{deals:,} deals, in at most {peak:.0f} MB: first chart, whole page")
            for name, times in figures.items():
                first, whole = map(median, zip(*times, strict=True))
                print(f"{name:>14}: {first:5.2f} s {whole:5.2f} s", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [1_000, 100_000])
