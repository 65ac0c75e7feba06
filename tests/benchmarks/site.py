"""The site in Chromium at 390 px, from a plain file server: python -m tests.benchmarks.site [DIR]

Its start is compared with that of the site in DIR, or else of one whose Python is not compiled.
"""

import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from blufflab.site import compiling, runtime
from blufflab.site.building import build, write
from tests.browser.conftest import fetch_pyodide, find_browser
from tests.browser.loads import LESSONS, LIVE_BUTTON
from tests.browser.support import READY, follow, play_to_the_end, settle, tap, visit
from tests.serving import file_server
from widgets.site.builder import Plan

ROUNDS = 5
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
WATCH_FRAMES = """() => {
  let last = performance.now();
  window.longestGap = 0;
  requestAnimationFrame(function onFrame() {
    window.longestGap = Math.max(window.longestGap, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(onFrame);
  });
}"""


def until_a_tap_works(page, go):
    began = time.perf_counter()
    go()
    page.locator(LIVE_BUTTON).first.click()
    settle(page)
    return time.perf_counter() - began


def open_page(browser, url):
    page = browser.new_page(base_url=url, viewport={"width": 390, "height": 800})
    page.set_default_timeout(120_000)
    return page


def time_visits(page):
    """Seconds until there is text, until a tap works, and until one works on a second visit."""

    def load():
        page.goto(f"{LESSONS[0]}/", wait_until="commit")

    first = until_a_tap_works(page, load)
    painted = page.evaluate(PAINTED)
    page.locator("#works-offline").wait_for()
    return painted, first, until_a_tap_works(page, load)


def compare_starts(browser, url):
    """The two sites take turns, each time with empty storage and an empty cache."""
    times = {"site": [], "other": []}
    for turn in range(ROUNDS):
        for name in sorted(times, reverse=turn % 2):
            with open_page(browser, f"{url}/{name}/") as page:
                times[name].append(time_visits(page))
    for number, what in enumerate(("text", "a first visit's tap", "a second visit's tap")):
        ours, others = ([each[number] for each in visits] for visits in times.values())
        ratios = [our / other for our, other in zip(ours, others, strict=True)]
        print(
            f"{what}: after {median(ours):.1f} s, beside {median(others):.1f} s: "
            f"{median(ratios):.2f} times as long ({min(ratios):.2f} to {max(ratios):.2f})"
        )


def measure_play(page):
    visit(page, f"{LESSONS[0]}/")

    def next_page():
        follow(page, "Play", exact=True)

    print(f"the next page: a tap after {until_a_tap_works(page, next_page):.2f} s")
    page.goto("play/trinity/")
    page.wait_for_function(READY)
    page.get_by_label("Bots play").select_option("strong")
    page.evaluate(WATCH_FRAMES)
    tap(page, "Deal", exact=True)
    play_to_the_end(page)
    print(f"a deal with strong bots: at most {page.evaluate('longestGap'):.0f} ms between frames")
    print(f"stored: {page.evaluate('navigator.storage.estimate()')['usage'] / 1e6:.0f} MB")


def build_from_source(pyodide):
    def as_they_are(kit, runtime_files):
        return compiling.Python(kit, runtime_files[runtime.LIBRARY], [])

    with patch.object(compiling, "compiled", as_they_are):
        return build(Plan(), None, pyodide)[0]


def print_size(folder):
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
    print(f"{folder.name}: {len(files)} files, {plain:.1f} MB, or {packed:.1f} MB compressed")


def main(scratch, other=None):
    pyodide = fetch_pyodide(scratch)
    write(build(Plan(), None, pyodide)[0], scratch / "site")
    if other:
        shutil.copytree(other, scratch / "other")
    else:
        write(build_from_source(pyodide), scratch / "other")
    print_size(scratch / "site")
    print_size(scratch / "other")
    with sync_playwright() as tools, file_server(scratch) as server:
        browser = tools.chromium.launch(executable_path=find_browser())
        compare_starts(browser, server.url)
        measure_play(open_page(browser, f"{server.url}/site/"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
