"""Visits to the dashboards in Chromium: python -m tests.benchmarks.dashboards [DEALS]

The made-up example is copied up to that many deals, by the last release's own benchmark. Up to
10,000, that release is visited too, in turns. A first visit is to a fresh server, after the host
has been on Playtests until the server is idle. The frames' cache is filled.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

import playtests
from blufflab import library
from tests.benchmarks.classroom import family
from tests.browser.conftest import find_browser
from tests.browser.support import READY, visit
from tests.serving import Kit, until

RELEASE, ROUNDS = "e73ea62", 3
GROW = """
from tests.benchmarks.dashboard import *
with Log(sys.argv[1]) as log:
    add_example(log)
    originals = {info: cache.derive(log, info) for info in log.streams(*PLAY_STREAMS)}
    cache.remember(log, originals)
    grow(log, originals, round(int(sys.argv[2]) / (NIGHTS * DEALS)) - 1)
"""
WHEN = "(selector) => document.querySelector(selector) && performance.now() / 1000"
A_CHART, A_CARD = ".bl-chart .bl-track", ".bl-output ~ .bl-output .bl[data-ready]"


def when(page, selector):
    """By the browser's clock, from asking for the page."""
    return page.wait_for_function(WHEN, arg=selector, polling=10).json_value()


def seconds_until(page, url, selector):
    page.goto(f"{url}?source=example", wait_until="commit")
    return when(page, selector)


def is_idle(kit):
    def used():
        with suppress(psutil.Error):
            return sum(sum(each.cpu_times()[:2]) for each in family(kit.process.pid))

    before = used()
    time.sleep(1)
    return before is not None and used() - before < 0.05


def arrive(page, kit):
    page.request.get(kit.link, max_redirects=0)
    page.goto(f"{kit.url}/playtests")
    until(lambda: is_idle(kit))


def visit_release(page, checkout, data):
    with Kit(data, cwd=checkout, env={"PYTHONPATH": str(checkout)}) as kit:
        arrive(page, kit)
        opened = seconds_until(page, f"{kit.url}/dashboard", ".bl[data-ready] button")
        page.get_by_role("button", name="Timing", exact=True).click()
        charted = when(page, "[data-figure] .main-svg")
    return {"the release's first page, in s": opened, "the release's first chart, in s": charted}


def visit_ours(page, data):
    with Kit(data) as kit:
        arrive(page, kit)
        found = {"first chart, in s": seconds_until(page, f"{kit.url}/dashboards/timing", A_CHART)}
        page.wait_for_function(READY)
        for path in sorted((library.shipped() / "dashboards").glob("*.ipynb")):
            url = f"{kit.url}/dashboards/{path.stem}"
            found[f"on to {path.stem}: first card, in s"] = seconds_until(page, url, A_CARD)
            whole = when(page, "main:not(:has([data-waiting], .bl:not([data-ready])))")
            found[f"on to {path.stem}: whole, in s"] = whole
        largest = max(each.memory_info().rss for each in kit.workers())
        visit(page, f"{kit.url}/")
    return found | {"the dashboards' process after all pages, in MB": largest / 1e6}


def main(deals):
    here = Path(__file__).parents[2]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as tools:
        checkout, theirs, ours = (Path(folder, name) for name in ("checkout", "theirs", "ours"))
        subprocess.check_call(["git", "clone", "-q", "--no-checkout", here, checkout])
        subprocess.check_call(["git", "checkout", "-q", RELEASE], cwd=checkout)
        subprocess.check_call([sys.executable, "-c", GROW, theirs, str(deals)], cwd=checkout)
        shutil.copytree(theirs, ours)
        print(len(playtests.load(ours, source="example").deals), "deals", flush=True)
        page = tools.chromium.launch(executable_path=find_browser()).new_page()
        page.set_default_timeout(60_000)
        rounds = []
        for _ in range(ROUNDS if deals <= 10_000 else 2):
            beside = visit_release(page, checkout, theirs) if deals <= 10_000 else {}
            rounds.append(beside | visit_ours(page, ours))
    print(f"load average at the end: {psutil.getloadavg()[0]:.1f}")
    for name in rounds[0]:
        figures = [each[name] for each in rounds]
        print(f"{name}: {median(figures):.2f} ({min(figures):.2f} to {max(figures):.2f})")


if __name__ == "__main__":
    main(min(int(sys.argv[1]), 100_000) if sys.argv[1:] else 1000)
