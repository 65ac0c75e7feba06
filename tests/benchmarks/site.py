"""The site in Chromium at 390 px, from a plain file server: python -m tests.benchmarks.site"""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from blufflab.site.building import build, write
from tests.browser.conftest import fetch_pyodide, find_browser
from tests.browser.loads import LESSONS, LIVE_BUTTON
from tests.browser.support import READY, follow, play_to_the_end, settle, tap
from tests.serving import file_server
from widgets.site.builder import Plan

WARM_LOADS = 5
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


def measure(page):
    def load():
        page.goto(f"{LESSONS[0]}/", wait_until="commit")

    first = until_a_tap_works(page, load)
    print(f"first visit: text after {page.evaluate(PAINTED):.2f} s, a tap after {first:.1f} s")
    page.locator("#works-offline").wait_for()
    warm = [until_a_tap_works(page, load) for _ in range(WARM_LOADS)]
    print(f"from a warm cache: a tap after {median(warm):.1f} s (at worst {max(warm):.1f} s)")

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


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as tools:
        files, _ = build(Plan(), None, fetch_pyodide(Path(scratch)))
        plain, packed = (
            sum(len(pack(f)) for f in files.values()) for pack in (bytes, gzip.compress)
        )
        print(f"{len(files)} files, {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB compressed")
        write(files, Path(scratch, "site"))
        with file_server(scratch) as server:
            browser = tools.chromium.launch(executable_path=find_browser())
            size = {"width": 390, "height": 800}
            page = browser.new_page(base_url=f"{server.url}/site/", viewport=size)
            page.set_default_timeout(120_000)
            measure(page)


if __name__ == "__main__":
    main()
