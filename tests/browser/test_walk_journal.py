"""From a hunch to a verdict in one evening, and the results shared."""

import re
from time import time

from playwright.sync_api import expect

from playtests.recorder.recording import Recording
from sessions.session import playtests_in
from sessions.store.log import Log
from tests.browser.support import READY, check_page, follow, see, settle, tap, visit

PLAYERS = ("Priyanka", "Osric", "Wilhelmina")


def predict_a_variant(page):
    visit(page, "/host/journal")
    expect(page.get_by_role("heading", name="No deals here yet")).to_be_hidden()
    follow(page, "Make a variant")
    page.wait_for_function(READY)
    page.locator("[name=name]").fill("Two rounds")
    page.locator("[name=rounds]").fill("2")
    tap(page, "Save")
    visit(page, "/host/journal")
    tap(page, "Predict for Two rounds")
    page.get_by_label("I predict that").select_option("length of a deal")
    page.get_by_label("Your opening words").fill("A quicker game, I hope.")
    check_page(page)
    tap(page, "Save")
    see(page, "Length of a deal will be lower than under Standard.")


def start_the_night(page):
    follow(page, "Start a night with both")
    page.wait_for_function(READY)
    page.locator("[name=name]").fill("Friday at Osric’s")
    page.locator("[name=players]").fill(", ".join(PLAYERS))
    page.locator("form .bl-main").first.click()
    see(page, "A B B A B A A B B A A B")
    follow(page, "Print the rules")
    for paper in ("A4", "Letter"):  # two sets of rules, the tally sheet and the questionnaire
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4


def record_the_night(data, clock):
    with Log(data, clock) as log:
        clock.wait(time() - clock() + 60)  # the server keeps the real time
        [session] = playtests_in(log)
        players = list(session.names())
        recording = Recording.open(session, players)
        for deal in range(12):
            version = recording.proposed
            recording.start_deal(False, version)
            for player in recording.deal.players:
                clock.wait(10)
                recording.act(player, "open", None, 2, 0)
            if deal == 3:
                recording.stamp("great moment")
            clock.wait(150 * version.rules.rounds + 20 * (deal % 3))
            recording.end(players[deal % 3])


def test_a_hunch_becomes_a_verdict_and_a_link(kit, device, clock):
    page = device(kit, host=True)
    predict_a_variant(page)
    start_the_night(page)
    visit(page, "/host/journal")
    record_the_night(kit.data, clock)
    expect(page.locator("[data-verdict=held] h2")).to_have_text("Two rounds")
    expect(page.get_by_text("written after play began")).to_have_count(0)
    check_page(page)

    visit(page, "/dashboards/moments")
    tap(page, "Replay Friday")
    page.get_by_role("slider").fill("2")
    settle(page)
    see(page, "2 of 3.")
    tap(page, "Great moment, move 3")
    expect(page.get_by_role("slider")).to_have_value("3")
    check_page(page)

    visit(page, "/host/share")
    tap(page, "Make a link")
    link = page.locator(".bl-invitation a").inner_text()
    guest = device(kit)
    guest.goto(link)
    see(guest, "12 deals in")
    assert "Player 1" in guest.content()
    assert not [name for name in PLAYERS if name in guest.content()]
    expect(guest.locator("script, form, [data-do]")).to_have_count(0)
    tap(page, "Withdraw the link")
    tap(page, "Yes, withdraw")
    assert guest.request.get(link).status == 404
