from playwright.sync_api import expect

from sessions.store.log import Log
from tests.browser.support import check_page, see, tap, visit
from tests.sessions.support import finish, new_table
from widgets.analysis.page import Dashboard


def open_every_page(page):
    drawn = 0
    for name in Dashboard.pages[:-1]:
        tap(page, name, exact=True)
        page.locator(f'[data-key="{name}"] :is(.bl-box, .bl-waiting)').first.wait_for()
        expect(page.locator("[data-figure]:not(:has(.main-svg))")).to_have_count(0)
        drawn += page.locator("[data-figure]").count()
        check_page(page)
    return drawn


def test_every_page_with_no_data_one_deal_and_the_example(kit, device, clock):
    page = device(kit, host=True)
    visit(page, "/dashboard")
    see(page, "No deals here yet")
    check_page(page)
    tap(page, "Show me with made-up data")
    assert open_every_page(page) == 34
    tap(page, "Made-up night 16")
    tap(page, "Replay deal 1", exact=True)
    tap(page, "Next move")
    check_page(page)
    tap(page, "Remove the example")
    see(page, "No deals here yet")

    with Log(kit.data, clock) as log:
        finish(new_table(log, people=3), clock)
    see(page, "People’s play · 1 deal")
    assert open_every_page(page) > 15
