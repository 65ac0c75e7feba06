"""A version of another shape, from its form to the tutorial, a room, the recorder and charts."""

import pytest
from playwright.sync_api import expect

import playtests
from engine.trinity import Rules
from playtests.design import Design
from sessions.store.log import Log
from sessions.versions import Version
from tests.browser.support import (
    TURN,
    check_page,
    click,
    follow,
    go_to,
    play_to_the_end,
    see,
    settle,
    take_turn,
    tap,
    visit,
)

SHAPES = {"No chips": "cards", "Either": "either"}
TAPS = {
    "No chips": ["2", "2", "Swap", "Swap", "North"],
    "Either": ["2", "2", "Bet", "Call", "Swap", "North"],
}


def make_the_version(host, name):
    visit(host, "/")
    follow(host, "Record a real table")
    go_to(host, "Rules", "Versions")
    tap(host, "Make a variant")
    host.get_by_label("Name of the version").fill(name)
    host.get_by_label("Rounds", exact=True).fill("1")
    host.get_by_label("Shared cards").fill("2")
    host.locator('[name="uses remove"]').fill("1")
    host.locator('[name="phase 0"]').select_option(SHAPES[name])
    host.locator('[name="phase 1"]').select_option("")
    settle(host)
    expect(host.get_by_label("Ante")).to_be_visible(visible=name == "Either")
    check_page(host)
    tap(host, "Save the version")


def follow_the_guide(page):
    """Tap whatever is on offer, and give the title of every tip."""
    tips = set()
    tap(page, "Start the guided deal")
    while page.locator(".bl-game").count():
        page.locator(TURN).first.wait_for()
        tips.update(page.locator('[data-key="tip"] b').all_inner_texts())
        offered = ".bl-hand .bl-main[data-do]"
        click(
            page,
            offered if page.locator(offered).count() else '.bl-choosable [aria-pressed="false"]',
        )
    return tips


def test_a_real_table_plays_by_house_rules(kit, device):
    with Log(kit.data) as log:
        words = "Partners sit opposite, and win together.\nEveryone chooses an action at once."
        Design(log).save(Version("Teams", Rules(rounds=1, wins="lowest", house_rules=words)))
    host = device(kit, host=True)
    visit(host, "/record")
    host.get_by_label("Name of the playtest").fill("Kitchen table")
    host.get_by_label("Players, clockwise").fill("North, East, South, West")
    host.locator('select[name="version"]').select_option("Teams")
    tap(host, "Start the playtest")
    visit(host, "/record")
    for label in ("These are the seats", "Start the deal", *"2222"):
        tap(host, label, exact=True)
    for label in ("South", "Swap", "The rules"):
        tap(host, label)
    see(host, "Everyone chooses an action at once.")
    check_page(host)
    for label in ("To the showdown", "End the deal, and say who won", "North", "South"):
        tap(host, label)
    check_page(host)
    assert playtests.load(kit.data).seats["won"].tolist() == [0.5, 0, 0.5, 0]


@pytest.mark.parametrize("name", SHAPES)
def test_another_shape_is_taught_played_recorded_and_charted(kit, device, name):
    host, phone = device(kit, host=True, width=1366), device(kit)
    has_chips = name == "Either"
    make_the_version(host, name)

    visit(host, "/rooms")
    host.get_by_label("It is for").select_option("playtest")
    host.get_by_label("Rules version").select_option(name)
    tap(host, "Make the room")
    visit(phone, f"/join?code={host.locator('.bl-room-code').inner_text()}")
    follow(phone, "Learn the game")
    tips = follow_the_guide(phone)
    assert {"Try swap.", "Try add.", "Try recover.", "Try remove."} <= tips
    assert ("Try a bet." in tips) == has_chips
    tap(phone, "Rules", exact=True)
    see(phone, "Answering uses up nobody’s turn" if has_chips else "There are no chips")
    check_page(phone)

    follow(phone, "Back to the room")
    tap(host, "Seat everyone")
    tap(host, "Start all tables")
    take_turn(phone)
    phone.locator(TURN).first.wait_for()
    assert phone.locator(".bl-pot").count() == has_chips
    assert phone.locator(".bl-shared .bl-card").count() == 2
    check_page(phone)
    play_to_the_end(phone)
    see(phone, "chips to" if has_chips else "1 deal won")
    check_page(phone)

    visit(host, "/record")
    host.get_by_label("Add players").fill("North, East")
    tap(host, "Add", exact=True)
    for chosen in host.locator('.bl-ranked[aria-pressed="true"]').all_inner_texts():
        if chosen.split()[-1] not in ("North", "East"):
            tap(host, chosen.split()[-1])
    tap(host, "These are the seats")
    tap(host, "Start the deal")
    for number, key in enumerate(TAPS[name]):
        if number == 2:
            check_page(host)
        host.locator(".bl-keypad").get_by_role("button", name=key, exact=True).click()
        settle(host)
    frames = playtests.load(kit.data)
    assert sorted(frames.finished["source"]) == ["screen", "table"]
    assert frames.actions["warning"].isna().all()

    visit(host, "/dashboards/debrief")
    see(host, "2 deals")
    assert ("fold" in host.locator("main").inner_text().lower()) == has_chips
    check_page(host)
    go_to(host, "Results", "Balance")
    see(host, "Which hands win showdowns?")
    assert ("mean pot" in host.locator("main").inner_text().lower()) == has_chips
    check_page(host)
