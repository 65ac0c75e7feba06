"""A version of another shape, from its form to the tutorial, a room, the recorder and charts."""

import pytest
from playwright.sync_api import expect

import playtests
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
