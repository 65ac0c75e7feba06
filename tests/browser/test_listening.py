"""Playing without sight of the screen: by the keyboard, the accessibility tree, and a voice."""

import re

from playwright.sync_api import expect

from sessions.store.log import Log
from sessions.tables.table import Table
from tests.browser.support import READY, make_room, see, settle, tap, visit

LISTEN = """() => {
  window.heard = [];
  const isLive = (node) => node.closest?.("[aria-live], [role=status], [role=alert], [role=log]");
  const note = ({ target, addedNodes, type }) => {
    const changed = type === "characterData" ? [target] : [...addedNodes];
    if (isLive(target.nodeType === Node.TEXT_NODE ? target.parentElement : target)) {
      heard.push(...changed.map((node) => node.textContent.trim()).filter(Boolean));
    }
  };
  const options = { subtree: true, childList: true, characterData: true };
  new MutationObserver((changes) => changes.forEach(note)).observe(document.body, options);
}"""
VOICES = """
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  const voices = [
    { name: "online", lang: "en-US", localService: false },
    { name: "online too", lang: "es-ES", localService: false },
    { name: "on the device", lang: "en-GB", localService: true },
  ];
  const speak = ({ text, voice }) => spoken.push([voice.name, text]);
  const speech = { getVoices: () => voices, speak, cancel() {} };
  Object.defineProperty(window, "speechSynthesis", { value: speech });
"""
ON_A_CONTROL = "() => document.activeElement.matches('.bl :is(button, a):not([data-held])')"


def focused(page):
    """Its role and name, as the accessibility tree has them."""
    return page.locator(":focus").aria_snapshot().splitlines()[0]


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        if re.search(name, focused(page)):
            return
    raise AssertionError(f"the keyboard never reached {name}")


def press(page, key="Enter"):
    page.wait_for_function(ON_A_CONTROL)
    page.keyboard.press(key)
    settle(page)
    assert page.evaluate("document.activeElement.closest('.bl-hand, .bl-box') !== null")


def take_a_step(page):
    """Whatever focus has landed on leads on, but for cards to pick and a claim to doubt."""
    page.wait_for_function(ON_A_CONTROL)
    control = focused(page)
    if re.search(r'"Accept"', control):
        tab_to(page, "Liar!")
    elif re.search(r'"\w+ of (clubs|diamonds|hearts|spades)"', control):
        press(page, "Space")
        tab_to(page, "Swap|Check")
    press(page)


def assert_each_move_was_heard_once(page, kit):
    with Log(kit.data) as log:
        [table] = [Table(log, each.id) for each in log.streams("liars")]
        kinds = [event.body["move"].split()[0] for event in table.deal.moves]
    heard = page.evaluate("heard")

    def count(pattern):
        return sum(len(re.findall(pattern, line)) for line in heard)

    assert count("opened with|and claimed") == kinds.count("claim") > 0
    assert count("called “Liar!”") == count("penalty point goes") == kinds.count("liar") > 0
    assert count("^Winner: |^Shared win: ") == 1


def test_a_level_is_played_by_ear_and_keyboard(kit, device):
    page = device(kit)
    visit(page, "/lessons/1-meet-the-hands")
    page.evaluate(LISTEN)
    tab_to(page, "Deal my cards")
    for _ in range(150):
        if "Next: Two pair" in focused(page):
            break
        take_a_step(page)
    heard = page.evaluate("heard")
    assert re.fullmatch(r"You hold (the \w+ of \w+(, | and |\.)){5}", heard[1])
    assert "Level 1 · ✓ done" in heard
    assert_each_move_was_heard_once(page, kit)


def test_a_class_game_and_a_class_question_are_too(kit, device):
    teacher, page = device(kit, host=True, width=1366), device(kit)
    visit(page, "/join")
    page.evaluate(LISTEN)
    tab_to(page, "Room code")
    page.keyboard.type(make_room(teacher, "class") + "\n")
    expect(teacher.get_by_role("heading", name="1 here")).to_be_visible()
    teacher.get_by_label("Points that end the game").select_option("1")
    settle(teacher)
    tap(teacher, "Seat everyone")
    tap(teacher, "Start all tables")
    for _ in range(60):
        page.wait_for_function(ON_A_CONTROL)
        if "Play again" in focused(page):
            break
        take_a_step(page)
    assert_each_move_was_heard_once(page, kit)

    visit(teacher, "/board")
    tap(teacher, "Ask the class")
    tap(teacher, "Put it on every screen")
    expect(page.locator("dialog :focus")).to_have_count(1)
    asked = page.locator("dialog h3").inner_text()
    tap(teacher, "End the question")
    expect(page.get_by_role("button", name="Play again")).to_be_focused()
    assert page.evaluate("heard").count(asked) == 1
    assert_each_move_was_heard_once(page, kit)


def test_reading_aloud_uses_only_a_voice_on_the_device(kit, device):
    page = device(kit)
    page.add_init_script(VOICES)
    visit(page, "/lessons/1-meet-the-hands")
    tap(page, "Deal my cards")
    assert page.evaluate("spoken") == []
    tap(page, "Read aloud")
    page.reload()
    page.wait_for_function(READY)
    tap(page, "Pair", exact=True)
    page.get_by_text("Make a claim, true or not").click()
    assert page.evaluate("spoken") == [
        ["on the device", "A pair. Of which rank?"],
        ["on the device", "Make a claim, true or not"],
    ]
    visit(page, "/lessons/course?language=es")
    tap(page, "Leer en voz alta")
    see(page, "no tiene una voz propia")
    assert page.evaluate("spoken") == []
