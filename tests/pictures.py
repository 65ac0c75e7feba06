"""Takes the manual's pictures again, of made-up people and play: python -m tests.pictures"""

import io
import tempfile
from pathlib import Path
from random import Random

import nbformat
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from blufflab import library
from engine.exercises import Asked
from engine.exercises.levels import LEVELS
from sessions.classes import course
from sessions.classes.learner import Learner
from sessions.rooms import members, presence
from sessions.rooms.room import open_rooms
from sessions.store.log import Log
from tests.browser.conftest import find_browser
from tests.browser.support import follow, see, settle, tap, visit
from tests.playtests.alternating_nights import alternating, take_night
from tests.serving import Kit

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
LAPTOP, PHONE = {"width": 1100, "height": 720}, {"width": 360, "height": 720}
GAP = 16
OWN_LESSON = """import widgets
from engine import Category, liars

rules = liars.Rules(top=Category.THREE_OF_A_KIND, jokers=0, points=2)
widgets.level("Beat the odds bot", rules, bot="odds", why="Can you fool a bot that counts?")"""
OWN_QUESTION = (
    """widgets.question("What is the chance that the top card is a heart?", answer="1/4")"""
)
OWN_FILTERS = "import widgets\nfrom playtests import measures\n\ndata = widgets.filters()\ndata"
OWN_CHART = """def pot(frames):
    return measures.estimate(frames, frames.deals, "pot", by="players")


widgets.chart(pot, data, title="How big is the pot?")"""


def shot(page):
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, *shots):
    """Side by side, in few enough colours to keep the file small."""
    width = sum(each.width + GAP for each in shots) - GAP
    sheet, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for each in shots:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def write_notebook(path, heading, *sources):
    cells = [nbformat.v4.new_markdown_cell(heading), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def make_up_a_class(data):
    rng = Random(1)
    with Log(data) as log:
        [room] = open_rooms(log)
        for number in range(14):
            player = members.enter(log, room.code, f"made-up {number}", "").player
            presence.mark(log, f"made-up {number}", "lessons/1-meet-the-hands")
            learner, skill = Learner(log, room.session.id, player), rng.uniform(0.4, 1)
            for level in list(LEVELS.values())[: 1 + round(3 * skill * rng.random())]:
                for drill in level.drills * 2:
                    asked = Asked(drill, rng.getrandbits(32))
                    exercise = asked.exercise()
                    slip = next(iter(exercise.traps), ((min(exercise.right)[0] + 1) % 2,))
                    given = min(exercise.right) if rng.random() < skill else slip
                    learner.answer(asked, exercise.mark(given))
                course.finish(learner, level)


def a_teachers(kit, laptop, phone):
    visit(laptop, "/rooms")
    laptop.get_by_label("Name").fill("A made-up class")
    tap(laptop, "Make the room")
    save("room", shot(laptop))
    visit(phone, "/lessons/1-meet-the-hands")
    opening = shot(phone)
    tap(phone, "Deal my cards")
    game = shot(phone)
    visit(phone, "/lessons/check-before?language=es")
    save("student", opening, game, shot(phone))
    make_up_a_class(kit.data)
    visit(laptop, "/board")
    save("board", shot(laptop))
    return game


def a_designers(kit, laptop, phone):
    visit(laptop, "/dashboard")
    tap(laptop, "Show me with made-up data")
    see(laptop, "deals in")
    debrief = shot(laptop)
    save("debrief", debrief)
    visit(laptop, "/dashboards/pots?" + laptop.url.partition("?")[2])
    see(laptop, "How big is the pot?")
    save("own-dashboard", shot(laptop))

    visit(laptop, "/playtests")
    laptop.get_by_label("Name of the playtest").fill("A made-up night")
    laptop.get_by_label("Players, clockwise").fill("North, East, South, West")
    tap(laptop, "Start the playtest")
    tap(laptop, "Record on a phone")
    visit(phone, laptop.locator(".bl-link").inner_text())
    tap(phone, "These are the seats")
    for key in ("Start the deal", "2", "5", "1", "3"):
        phone.locator(".bl-keypad").get_by_role("button", name=key, exact=True).click()
        settle(phone)
    phone.evaluate("scrollTo(0, 48)")
    save("recorder", shot(laptop), shot(phone))

    rng, order = Random(2), alternating(12)
    seconds = [rng.gauss(330 if is_short else 480, 50) for is_short in order]
    visit(laptop, "/host/journal")
    follow(laptop, "Make a variant")
    laptop.locator("[name=name]").fill("Two rounds")
    laptop.locator("[name=rounds]").fill("2")
    tap(laptop, "Save")
    visit(laptop, "/host/journal")
    tap(laptop, "Predict for Two rounds")
    laptop.get_by_label("I predict that").select_option("length of a deal")
    tap(laptop, "Save")
    with Log(kit.data) as log:
        take_night(log, "Another made-up night", order, seconds, date="2099-01-01")
    visit(laptop, "/host/journal")
    laptop.locator("[data-verdict=held]").evaluate("entry => scrollTo(0, 1e4)")
    save("journal", shot(laptop))
    return debrief


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        notebooks = Path(scratch, "notebooks")
        library.copy_to(notebooks)
        write_notebook(notebooks / "lessons/ours.ipynb", "# Our lesson", OWN_LESSON, OWN_QUESTION)
        write_notebook(notebooks / "dashboards/pots.ipynb", "# Pots", OWN_FILTERS, OWN_CHART)
        browser = playwright.chromium.launch(executable_path=find_browser())
        expect.set_options(timeout=90_000)
        with Kit(Path(scratch, "data"), "--notebooks", notebooks) as kit:
            laptop, phone = (
                browser.new_page(base_url=kit.url, viewport=size, reduced_motion="reduce")
                for size in (LAPTOP, PHONE)
            )
            visit(laptop, kit.link)
            visit(laptop, "/lessons/ours")
            save("own-lesson", shot(laptop))
            game = a_teachers(kit, laptop, phone)
            save("overview", game, a_designers(kit, laptop, phone))


if __name__ == "__main__":
    main()
