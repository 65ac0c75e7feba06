from playwright.sync_api import expect

READY = """() => {
  const count = (selector) => document.querySelectorAll(selector).length;
  return count(".bl-output") === count(".bl[data-ready]") && document.readyState === "complete";
}"""


def visit(page, url):
    page.goto(url)
    page.wait_for_function(READY)


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()
    page.wait_for_function(READY)


def settle(page):
    """Wait until the kernel has answered every tap."""
    expect(page.locator('.bl[aria-busy="true"]')).to_have_count(0)


def tap(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact, disabled=False).first.click()
    settle(page)


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


def see(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def fits(page):
    """Whether the page needs no sideways scrolling."""
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


TURN = ".bl-hand [data-focus], .bl-hand .bl-wagers, .bl-hand [data-key^=hand], .bl-cover button"


def take_turn(page):
    """Make one simple move in either game. False once the deal or game is over."""
    page.locator(TURN).first.wait_for()
    turn = page.locator(".bl-game").get_attribute("data-turn")
    offered = " ".join(page.locator(".bl-game button[data-do]").all_inner_texts())
    if "Next deal" in offered or "Play again" in offered:
        return False
    if "show my turn" in offered:
        tap(page, "show my turn")
        return True
    if "Liar!" in offered:
        lowest = page.locator(".bl-claim").inner_text() == "A pair"
        tap(page, "Accept" if lowest else "Liar!")
    elif "Keep all five" in offered:
        click(page, ".bl-choosable button")
        tap(page, "Swap 1 card")
    elif "Smallest raise" in offered:
        tap(page, "Smallest raise")
    elif "Straight flush" in offered:
        tap(page, "Pair", exact=True)
        tap(page, "Claim a pair")
    elif "Fold" in offered:
        tap(page, "Check" if "Check" in offered else "Call")
    elif page.locator("button.bl-pile[data-do]").count():
        click(page, "button.bl-pile[data-do]")
    elif page.locator(".bl-choosable button").count():
        click(page, ".bl-choosable button")
        click(page, ".bl-hand .bl-main[data-do]")
    else:
        click(page, "[data-key=piles] button[data-do]")
    expect(page.locator(".bl-game")).not_to_have_attribute("data-turn", turn)
    return True


def play_to_the_end(page):
    for _ in range(300):
        if not take_turn(page):
            return
    raise AssertionError("the game did not end")


def make_room(host, kind):
    visit(host, "/rooms")
    host.get_by_label("It is for").select_option(kind)
    tap(host, "Make the room")
    return host.locator(".bl-room-code").inner_text()
