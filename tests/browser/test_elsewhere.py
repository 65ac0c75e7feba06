"""The notebooks outside the kit's own server: in plain Voila, and exported."""

import subprocess
import sys
from types import SimpleNamespace

from playwright.sync_api import expect

from blufflab import library
from tests.browser.support import see, tap
from tests.serving import plain_voila

LESSON = "lessons/1-meet-the-hands.ipynb"


def test_plain_voila_works_and_says_that_it_is_for_one_person(device, tmp_path):
    library.copy_to(tmp_path / "notebooks")
    with plain_voila(tmp_path / "notebooks") as (url, _):
        page = device(SimpleNamespace(url=url), offline=True)
        page.goto(f"/voila/render/{LESSON}")
        expect(page.locator(".bl[data-ready]")).to_have_count(6)
        expect(page.get_by_text("every visitor is the host")).to_have_count(1)
        see(page, "blufflab serve --lan")
        tap(page, "Deal at random")
        see(page, "about 1 deal in")
        page.goto("/voila/render/host/board.ipynb")
        page.get_by_role("link", name="Make a room").click()
        see(page, "Make the room")
        page.close()


def test_an_exported_notebook_shows_stills(browser, tmp_path):
    options = ["--to=html", "--execute", f"--output-dir={tmp_path}", "--output=lesson"]
    command = [sys.executable, "-m", "nbconvert", library.shipped() / LESSON, *options]
    subprocess.run(command, check=True, capture_output=True)
    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "lesson.html").as_uri())
        expect(page.locator(".bl-still")).to_have_count(6)
        expect(page.locator(".bl-still .bl-card").first).to_be_visible()
        expect(page.get_by_role("button", name="Deal at random")).to_be_disabled()
