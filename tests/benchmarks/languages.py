"""Lesson 1 in Spanish beside English, until a tap works: python -m tests.benchmarks.languages"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from blufflab.site.building import build, write
from tests.benchmarks.site import until_a_tap_works
from tests.browser.conftest import fetch_pyodide, find_browser
from tests.browser.loads import LESSONS
from tests.serving import Kit, file_server
from widgets.site.builder import Plan


def first_visit(browser, url, locale):
    with browser.new_page(locale=locale, viewport={"width": 360, "height": 740}) as page:
        page.set_default_timeout(120_000)
        seconds = until_a_tap_works(page, lambda: page.goto(url, wait_until="commit"))
        assert page.locator("html").get_attribute("lang") == locale
        return seconds


def compare(what, browser, url, rounds):
    """The browser's language decides. The two take turns, after one visit each to warm up."""
    times = {"en": [], "es": []}
    for turn in range(rounds + 1):
        for locale in sorted(times, reverse=turn % 2):
            times[locale].append(first_visit(browser, url, locale))
    english, spanish = (each[1:] for each in times.values())
    ratio = median(ours / theirs for ours, theirs in zip(spanish, english, strict=True))
    print(
        f"{what}: {median(spanish):.2f} s beside {median(english):.2f} s, {ratio:.2f} times as long"
    )


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        browser = playwright.chromium.launch(executable_path=find_browser())
        with Kit(folder / "data") as kit:
            compare("served", browser, f"{kit.url}/{LESSONS[0]}", rounds=20)
        write(build(Plan("course"), None, fetch_pyodide(folder))[0], folder / "site")
        with file_server(folder / "site") as server:
            compare("a site", browser, f"{server.url}/{LESSONS[0]}/", rounds=10)


if __name__ == "__main__":
    main()
