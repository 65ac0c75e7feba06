import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from blufflab.site import runtime
from tests.serving import Kit

PATIENCE_MS = int(os.environ.get("BLUFFLAB_PATIENCE_MS", 90_000))
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_browser():
    found = [os.environ.get("BLUFFLAB_BROWSER"), *map(shutil.which, _NAMES)]
    return next(filter(None, [*found, *(place for place in _PLACES if Path(place).exists())]), None)


def give_up(reason):
    (pytest.fail if os.environ.get("BLUFFLAB_REQUIRE_BROWSER") else pytest.skip)(reason)


def fetch_pyodide(folder):
    """A copy of the npm package: the one that BLUFFLAB_RUNTIME names, or else npm's."""
    if named := os.environ.get(runtime.VARIABLE):
        return Path(named)
    if (npm := shutil.which("npm")) is None:
        give_up(f"No npm on PATH; set {runtime.VARIABLE} to a copy of its package pyodide.")
    command = [npm, "pack", "--prefer-offline", f"pyodide@{runtime.VERSION}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    [package] = folder.glob("*.tgz")
    assert runtime.is_genuine(package.read_bytes())
    shutil.unpack_archive(package, folder, filter="data")
    return folder / "package"


@pytest.fixture(scope="package")
def pyodide(browser, tmp_path_factory):
    return fetch_pyodide(tmp_path_factory.mktemp("pyodide"))


@pytest.fixture(scope="package")
def browser():
    path = find_browser()
    if path is None:
        give_up("No Chrome or Chromium on PATH; set BLUFFLAB_BROWSER to one to run this test.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def kit(browser, tmp_path):
    with Kit(tmp_path / "data") as running:
        yield running


@pytest.fixture
def device(browser):
    """Opens a page in a browser of its own. Script errors and outside requests fail the test."""
    contexts, faults = [], []

    def note_console(message):
        # Refusals and restarts, which some tests cause, log failed requests.
        network = "Failed to load resource" in message.text or "WebSocket" in message.text
        if message.type == "error" and not network:
            faults.append(message.text)

    def note_request(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            faults.append(request.url)

    def open_page(kit, host=False, width=390, offline=False):
        size = {"width": width, "height": 800}
        context = browser.new_context(base_url=kit.url, viewport=size, ignore_https_errors=True)
        context.set_default_timeout(PATIENCE_MS)
        if offline:  # for pages that are not the kit's, which ask other hosts for fonts
            context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda r: r.abort())
        else:
            context.on("request", note_request)
            context.on("console", note_console)
            context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        if host:
            context.request.get(kit.link, max_redirects=0)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
