"""A designer records a night, collects feedback, imports a sheet, tries a rule, and reports."""

import nbformat
import pytest
from playwright.sync_api import expect

import playtests
from blufflab import library
from tests.browser.support import check_page, download, follow, go_to, see, settle, tap, visit
from tests.playtests.importing_support import SHEETS
from tests.serving import Kit

SET_THE_CLOCK = """
from pathlib import Path
from widgets.core.stage import Stage
Stage.current().visitor().log.now = lambda: float(Path({!r}).read_text())
"""


class FileClock:
    def __init__(self, path):
        self.path, self.now = path, 1_795_000_000
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        self.path.with_suffix(".next").write_text(str(self.now))
        self.path.with_suffix(".next").replace(self.path)


@pytest.fixture
def clock(tmp_path):
    return FileClock(tmp_path / "clock")


@pytest.fixture
def kit(browser, tmp_path, clock):
    """The real kit, with one more cell in the recorder's notebook: the one that sets its clock."""
    library.copy_to(tmp_path / "notebooks")
    recorder = tmp_path / "notebooks" / "host" / "record.ipynb"
    notebook = nbformat.read(recorder, 4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell(SET_THE_CLOCK.format(str(clock.path))))
    nbformat.write(notebook, recorder)
    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as running:
        yield running


def record_a_deal(phone, clock):
    def after(seconds, *buttons):
        clock.wait(seconds)
        for button in buttons:
            phone.locator(".bl-keypad").get_by_role("button", name=button, exact=True).click()
            settle(phone)

    after(0, "Start the deal")
    for cards in "2513":
        after(10, cards)
    after(20, "Swap")
    clock.wait(5)
    tap(phone, "Undo")
    after(5, "Remove", "South")
    see(phone, "South’s move")  # East has locked
    check_page(phone)
    clock.wait(4)
    tap(phone, "Pause")
    phone.reload()
    after(600, "Resume")
    after(8, "Recover", "Own pile")
    tap(phone, "Rules question")
    after(18, "Add", "2")
    for seconds in (20, 60, 30, 60, 30):
        clock.wait(seconds)
        tap(phone, "→")
    after(15, "West")
    see(phone, "5:15")


def test_a_designers_night(kit, device, clock):
    laptop, phone = device(kit, host=True, width=1366), device(kit)
    visit(laptop, "/")
    follow(laptop, "Record a real table")
    laptop.get_by_label("Name of the playtest").fill("Kitchen table")
    laptop.get_by_label("Players, clockwise").fill("North, East, South, West")
    tap(laptop, "Start the playtest")
    tap(laptop, "Record on a phone")
    check_page(laptop)
    visit(phone, laptop.locator(".bl-link").inner_text())
    assert phone.request.get("/dashboard").status == 403
    tap(phone, "These are the seats")
    record_a_deal(phone, clock)
    frames = playtests.load(kit.data)
    assert frames.deals[["source", "seconds"]].to_numpy().tolist() == [["table", 315]]
    assert frames.actions["seconds"].tolist() == [10, 10, 10, 10, 30, 12, 18]
    assert frames.rounds["seconds"].tolist() == [40, 80, 90, 90]

    tap(phone, "Ask for feedback")
    follow(phone, "pass this device round")
    for name in ("North", "East"):
        tap(phone, name)
        phone.get_by_role("group", name="I enjoyed").get_by_label("4").check()
        phone.get_by_label("What would you change?").fill(f"<b>{name}</b> wants to pass")
        check_page(phone)
        tap(phone, "Send")
        tap(phone, "Pass to the next player")
    see(laptop, "2 responses")

    go_to(laptop, "Sharing", "In and out")
    too_big = {"name": "deals-excel-de.csv", "mimeType": "text/csv", "buffer": b"x" * 8_000_001}
    laptop.get_by_label("Choose files").set_input_files(too_big)
    see(laptop, "8 MB at a time")
    expect(laptop.get_by_label("Choose files")).to_have_value("")
    laptop.get_by_label("Choose files").set_input_files(SHEETS / "deals-excel-de.csv")
    see(laptop, "Would add 2 playtests and 6 deals.")
    check_page(laptop)
    tap(laptop, "Import it")

    go_to(laptop, "Rules", "Versions")
    tap(laptop, "Make a variant")
    laptop.get_by_label("Name of the version").fill("Stealing")
    laptop.get_by_label("Recover, on another player").select_option("steal")
    check_page(laptop)
    tap(laptop, "Save the version")
    go_to(laptop, "Rules", "Rules lab")
    laptop.get_by_label("Stealing").check()
    laptop.get_by_label("Deals of each").fill("200")
    tap(laptop, "Run the bots")
    see(laptop, "Bots played 400 deals.")
    check_page(laptop)

    go_to(laptop, "Results", "Debrief")
    see(laptop, "People’s play · 7 deals")
    report = download(laptop, "Download the report")
    laptop.context.set_offline(True)
    laptop.goto(report.rename(report.with_suffix(".html")).as_uri())
    see(laptop, "<b>East</b> wants to pass")
    see(laptop, "to B, Bots: Stealing")
    charts = laptop.locator("figure.bl-figure")
    assert charts.count() > 8
