import re

import pytest
from playwright.sync_api import expect

from engine.cards import full_deck
from sessions.store.log import Log
from sessions.tables.table import Table
from tests.browser.support import READY, fits, make_room, see, settle, take_turn, tap, visit
from tests.widgets.support import may_see

CARD = re.compile("|".join(sorted({card.name for card in full_deck(2)})))
# Any other way that a card could be written: "10h 2c", Card('10h') or "deck".
RAW = re.compile(r"\b(?:10|[2-9JQKA])[cdhs] (?:10|[2-9JQKA])[cdhs]\b|Card\(|seed|Traceback")


def listen(page):
    """Keeps every page and websocket frame that this browser receives."""
    frames = []

    def keep(payload):
        frames.append(payload if isinstance(payload, str) else payload.decode(errors="replace"))

    page.on("websocket", lambda socket: socket.on("framereceived", keep))

    def keep_page(request):
        if request.is_navigation_request():
            keep(request.response().text())

    page.on("requestfinished", keep_page)
    return frames


def table_of(kit, game):
    with Log(kit.data) as log:
        table = Table(log, log.streams(game)[-1].id)
        return table, log.personal.names(table.session)


@pytest.mark.parametrize("game", ["liars", "trinity"])
def test_three_browsers_finish_a_game_through_a_reload_and_a_crash(kit, device, game):
    host = device(kit, host=True, width=1366)
    code = make_room(host, "class" if game == "liars" else "playtest")
    pages, heard = {}, {}
    for _ in range(3):
        page = device(kit)
        frames = listen(page)
        visit(page, f"/join?code={code}")
        alias = page.locator(".bl-alias").inner_text()
        pages[alias], heard[alias] = page, frames
    see(host, "3 here")
    if game == "liars":
        host.get_by_label("Points that end the game").select_option("2")
        settle(host)
    tap(host, "Seat everyone")
    tap(host, "Start all tables")

    for step in range(100):
        table, names = table_of(kit, game)
        if table.deal.end:
            break
        page = pages[names[table.to_move]]
        if step == 2:
            page.reload()
            page.wait_for_function(READY)
        if step == 5:
            kit.kill()
            see(page, "Connection lost")
            for each in pages.values():
                each.evaluate("window.beforeTheCrash = true")
            kit.start()
            for each in pages.values():
                each.wait_for_function(f"!window.beforeTheCrash && ({READY})()")
        expect(page.locator(".bl-game")).to_have_attribute("data-turn", str(table.turn))
        assert fits(page)
        take_turn(page)
    assert len(table.deal.moves) == step > 5

    states = table.deal.states()
    for seat, player in enumerate(table.deal.players):
        see(pages[names[player]], re.compile("Next deal|Play again"))
        shown = set()
        for frame in heard[names[player]]:
            cards, turn = set(CARD.findall(frame)), re.search(r'data-turn=\\"(\d+)', frame)
            assert cards <= (may_see(states[int(turn[1]) - 1], seat) if turn else set())
            assert not RAW.search(frame)
            shown |= cards
        assert shown or game == "liars"


def hand_on(page):
    return CARD.findall(page.locator(".bl-choosable").inner_html())


def test_a_second_tab_a_killed_kernel_and_a_dropped_network_keep_the_seat(kit, device):
    host, page = device(kit, host=True), device(kit)
    code = make_room(host, "playtest")
    visit(page, "/")
    page.get_by_label("Room code").fill(code.lower())
    page.keyboard.press("Enter")
    see(page, "You’re in")
    see(host, "1 here")
    tap(host, "Seat everyone")
    tap(host, "Start all tables")
    see(page, "Tap cards for your pile")
    hand = hand_on(page)

    tab = page.context.new_page()
    visit(tab, "/join")
    assert hand_on(tab) == hand
    tab.close()

    with page.expect_navigation():
        for kernel in kit.workers():
            kernel.kill()
    page.wait_for_function(READY)
    assert hand_on(page) == hand

    page.context.set_offline(True)
    for kernel in kit.workers():
        kernel.kill()
    see(page, "Connection lost")
    with page.expect_navigation():
        page.context.set_offline(False)
    page.wait_for_function(READY)
    assert hand_on(page) == hand
    assert take_turn(page)
