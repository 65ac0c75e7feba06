import nbformat
from playwright.sync_api import expect

from blufflab import library
from sessions.store.log import Log
from tests.browser.support import READY, check_page, download, go_to, see, settle, tap, visit
from tests.serving import Kit
from tests.sessions.support import finish, new_table

PAGES = ("Timing", "Choices", "Balance", "Feedback", "Moments", "Compare", "Debrief")
OWN_PAGE = """\
import widgets
from playtests import measures

def pot(frames):
    return measures.estimate(frames, frames.deals, "pot", by="players")

data = widgets.filters()
display(data, widgets.chart(pot, data, title="How big is the pot?"))
"""


def open_every_page(page):
    drawn = 0
    for name in PAGES:
        go_to(page, "Results", name)
        drawn += page.locator(".bl-chart").count()
        expect(page.locator(".bl-failed")).to_have_count(0)
        check_page(page)
    return drawn


def test_every_page_with_no_data_one_deal_and_the_example(kit, device, clock):
    page = device(kit, host=True)
    visit(page, "/dashboard")
    see(page, "No deals here yet")
    check_page(page)
    tap(page, "Show me with made-up data")
    assert open_every_page(page) == 30
    tap(page, "Replay Made-up night 16, deal 1")
    tap(page, "Next move")
    check_page(page)
    tap(page, "Remove the example")
    see(page, "No deals here yet")

    with Log(kit.data, clock) as log:
        finish(new_table(log, people=3), clock)
    see(page, "People’s play · 1 deal")
    assert open_every_page(page) > 15


def test_back_and_bookmarks_keep_the_page_the_filters_and_the_replay(kit, device):
    page = device(kit, host=True, width=1366)
    visit(page, "/dashboard")
    tap(page, "Show me with made-up data")
    page.get_by_text("Showing:").click()
    page.locator("select[name=version]").select_option("Stealing")
    see(page, "Stealing · 96 deals")
    go_to(page, "Results", "Timing")
    see(page, "Stealing · 96 deals")
    tap(page, "4 players")
    tap(page, "Replay")
    replay = page.get_by_role("region", name="Replay")
    title = replay.get_by_role("heading").inner_text()

    bookmarked = device(kit, host=True)
    visit(bookmarked, page.url)
    see(bookmarked, "Stealing · 96 deals")
    expect(bookmarked.get_by_role("heading", name=title)).to_be_visible()

    page.go_back()
    expect(replay).to_have_count(0)
    settle(page)
    page.go_forward()
    expect(replay).to_be_visible()
    settle(page)
    page.go_back()
    page.go_back()
    page.wait_for_function(READY)
    see(page, "What happened")
    see(page, "Stealing · 96 deals")
    page.go_back()
    see(page, "Made-up example · 192 deals")


def test_a_page_of_ones_own_is_in_the_menu_and_the_report_and_closed_to_guests(
    browser, device, tmp_path, clock
):
    library.copy_to(folder := tmp_path / "notebooks")
    with Log(tmp_path / "data", clock) as log:
        finish(new_table(log, people=3), clock)
    with Kit(tmp_path / "data", "--notebooks", folder) as kit:
        page = device(kit, host=True)
        visit(page, "/dashboard")
        cells = [nbformat.v4.new_markdown_cell("# Pots"), nbformat.v4.new_code_cell(OWN_PAGE)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "dashboards/my pots.ipynb")
        visit(page, "/dashboard")
        go_to(page, "Results", "Pots")
        see(page, "How big is the pot?")
        report = download(page, "Download the report").read_text(encoding="utf-8")
        assert report.count("How big is the pot?") == 2  # Balance asks it too
        assert device(kit).request.get("/dashboards/my pots").status == 403
