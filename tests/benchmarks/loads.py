"""Lessons on a slow phone and a busy host: python -m tests.benchmarks.loads [LOADS]

Chromium is slowed 4 times and held to 10 Mbit. First come loads with an empty cache, timed until
the first button has worked. Then, while a process spins on each core, come loads by link, by Send
and after a crash of the server. A load is dead if a tap does not redraw its box within a minute.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Error, sync_playwright

from tests.browser.conftest import find_browser
from tests.browser.loads import LESSONS, LIVE_BUTTON, one_round, slow_down
from tests.browser.support import make_room, settle, visit
from tests.serving import Kit

FIRST_LOADS, PHONES, VISITS_A_ROUND, MOST_SECONDS = 9, 2, 4, 3600
SPIN = f"import time\nend = time.time() + {MOST_SECONDS}\nwhile time.time() < end: pass"
TOTALS = """() => {
  const all = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const [painted] = performance.getEntriesByName("first-contentful-paint");
  const bytes = all.reduce((sum, each) => sum + each.transferSize, 0);
  return [painted.startTime / 1000, all.length, bytes];
}"""


def phone(browser, kit):
    page = browser.new_page(base_url=kit.url, viewport={"width": 390, "height": 800})
    page.set_default_timeout(60_000)
    slow_down(page)
    return page


def first_load(browser, kit):
    page, began = phone(browser, kit), time.perf_counter()
    page.goto(f"/{LESSONS[0]}", wait_until="commit")
    page.locator(LIVE_BUTTON).first.click()
    settle(page)
    result = time.perf_counter() - began, *page.evaluate(TOTALS)
    page.close()
    return result


@contextmanager
def busy_cores():
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", SPIN]))
            stack.callback(spinner.kill)
        yield


def count_dead(browser, kit, wanted):
    host, pages = phone(browser, kit), [phone(browser, kit) for _ in range(PHONES)]
    host.goto(kit.link)
    code = make_room(host, "class")
    host.close()
    for page in pages:
        visit(page, f"/join?code={code}")
    alive = dead = 0
    with busy_cores():
        while alive + dead < wanted:
            try:
                for _ in one_round(kit, pages, VISITS_A_ROUND):
                    alive += 1
            except Error as error:
                dead += 1
                print(error)
    return dead, alive + dead


def main(wanted):
    with tempfile.TemporaryDirectory() as data, Kit(Path(data)) as kit, sync_playwright() as tools:
        browser = tools.chromium.launch(executable_path=find_browser())
        loads = [first_load(browser, kit) for _ in range(FIRST_LOADS)]
        worked, painted, requests, size = map(median, zip(*loads, strict=True))
        print(
            f"a first load: text after {painted:.2f} s, a button has worked after {worked:.2f} s, "
            f"{requests} requests, {size / 1000:.0f} kB",
            flush=True,
        )
        if wanted:
            print("{} dead of {} loads".format(*count_dead(browser, kit, wanted)))


if __name__ == "__main__":
    main(min(int(sys.argv[1]), 1000) if sys.argv[1:] else 200)
