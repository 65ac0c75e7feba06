"""In JupyterLab, someone plays, edits a lesson and serves it, writes a bot, and draws a chart."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    open_notebook,
    play_to_the_end,
    run_notebook,
    running_lab,
    see,
    tap,
    visit,
)
from tests.serving import Kit, until

OWN_BOT = """
def locker(view, rng):
    return f"open {view.hand}" if view.phase == "opening" else view.moves[0]

from playtests import lab
print("Locker:", int(lab.duel(locker, "raid", 40).loc["wins", "deals"]), "deals")
import playtests, plotly.express as px
px.histogram(playtests.actions(), x="action", title="My own chart")
"""


@pytest.fixture
def lab(browser, tmp_path):
    with running_lab(tmp_path) as running:
        yield running


def rewrite_first_cell(page, kind, source):
    page.evaluate(
        """([cell_type, source]) => {
          const cells = jupyterapp.shell.currentWidget.model.sharedModel;
          cells.deleteCell(0);
          cells.insertCell(0, { cell_type, source });
        }""",
        [kind, source],
    )


def test_a_data_minded_user_in_jupyterlab(lab, device):
    page = device(lab, width=1366)
    run_notebook(page, lab, "play/trinity")
    tap(page, "Fewer bots")
    tap(page, "Deal", exact=True)
    see(page, "Tap cards for your pile")
    play_to_the_end(page)
    page.get_by_role("link", name="See the dashboard").click()
    page.wait_for_url("**/tree/dashboards/debrief.ipynb")
    run_notebook(page, lab, "dashboards/timing")
    tap(page, "Show the deals")
    tap(page, "Replay")
    see(page, "The cards are dealt.")

    open_notebook(page, lab, "lessons/2-who-wins")
    rewrite_first_cell(page, "markdown", "# Who wins in room 12?")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    tap(page, "Harder")
    page.keyboard.press("ControlOrMeta+s")
    saved = lab.folder / "lessons/2-who-wins.ipynb"
    until(lambda: "A still picture" in saved.read_text(encoding="utf-8"))
    with Kit(lab.data, "--notebooks", lab.folder) as kit:
        student = device(kit)
        visit(student, "/lessons/2-who-wins")
        see(student, "Who wins in room 12?")
        tap(student, "Hand A")
        see(student, "Next question")
        student.close()

    open_notebook(page, lab, "host/analyse-it-yourself")
    rewrite_first_cell(page, "code", OWN_BOT)
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
    see(page, "Locker: 40 deals")
    expect(page.locator(".gtitle")).to_have_text("My own chart")
