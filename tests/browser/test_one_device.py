from playwright.sync_api import expect

import playtests
from tests.browser.support import fits, follow, play_to_the_end, see, see_a_chart, tap, visit


def test_liars_poker_against_a_bot(kit, device):
    page = device(kit)
    visit(page, "/")
    follow(page, "Play Liar’s Poker")
    tap(page, "Fewer bots")
    page.get_by_label("Points that end the game").select_option("1")
    tap(page, "Deal")
    play_to_the_end(page)
    see(page, "Winner:")
    expect(page.locator(".bl-markers .bl-on")).to_have_count(1)
    assert fits(page)


def test_a_deal_of_trinity_reaches_the_dashboard(kit, device):
    page = device(kit, host=True)
    visit(page, "/play/trinity")
    tap(page, "More people")
    tap(page, "Fewer bots")
    tap(page, "Deal")
    play_to_the_end(page)
    assert fits(page)
    follow(page, "See the dashboard")
    see_a_chart(page)
    deals = playtests.deals(kit.data)
    assert deals[["players", "people", "finished"]].to_numpy().tolist() == [[3, 2, True]]


def test_a_slow_next_page_is_not_cancelled_by_a_reload(kit, device):
    page, asked = device(kit), []
    page.clock.install()
    visit(page, "/")
    page.on("request", lambda request: asked.append(request.url))
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    kit.kill()
    page.clock.run_for(20_000)
    page.evaluate("fetch('/after').catch(() => {})")
    assert asked == [f"{kit.url}/after"]
    kit.start()
    with page.expect_navigation():  # the link came to nothing, so the page heals after all
        page.clock.run_for(10_000)
